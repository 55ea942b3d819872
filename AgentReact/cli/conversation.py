"""One run of the conversation: finish what was left, then serve the student's messages until they leave."""

from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.types import Interrupt

from AgentReact.agent.checkpoints import THREAD
from AgentReact.agent.context import Context
from AgentReact.cli.approvals import Approver, show_findings
from AgentReact.cli.commands.status import show_gaps
from AgentReact.cli.slash import run_slash_command
from AgentReact.cli.terminal import Terminal
from AgentReact.graph import Graph
from AgentReact.InterruptPayload import InterruptPayload
from AgentReact.state import Request
from AgentReact.StreamGraph import Detail, StreamGraph, resume
from RAG.workspace.errors import RapportError

# The budget of calls is our own: LangGraph's starts again at each resume.
UNLIMITED_STEPS = 1_000_000
FROM_THE_TOP: dict[str, Any] = {"stop": False, "pending": None, "preparing": {}, "request": {}}


class Conversation:
    def __init__(
        self,
        graph: Graph,
        context: Context,
        terminal: Terminal,
        approver: Approver,
        detail: Detail,
        callbacks: list[Any],
    ) -> None:
        self._graph, self._context, self._terminal, self._approver = graph, context, terminal, approver
        config: RunnableConfig = {**THREAD, "recursion_limit": UNLIMITED_STEPS, "callbacks": callbacks}
        self._printer = StreamGraph(graph, config, context, terminal, self._answer, detail)

    def run(self, first_message: str | None, then_leave: bool = False) -> None:
        left = self._graph.get_state(THREAD)
        request = Request(**left.values.get("request", {}))
        # A new input would drop an unfinished step, and with it an approval that waits or a reply that is paid for.
        is_unfinished = any(task.name != "user_prompt" for task in left.tasks)
        if is_unfinished and request.open:
            self._terminal.notice("Je reprends la demande laissée en cours.", "dim")
            if first_message and self._context.desk.notes.mask(first_message.strip()) == request.text:
                first_message = None
        pause = self._advance(None if is_unfinished else FROM_THE_TOP)
        while pause:
            message = first_message or (None if then_leave else self._read_message())
            first_message = None
            if message and message.startswith("/") and message not in ("/exit", "/quit"):
                self._slash(message)
                continue
            self._context.desk.notes.refresh()
            text = self._context.desk.notes.mask(message.strip()) if message else "exit"
            pause = self._advance(resume(pause, InterruptPayload("prompt").answered(text)))

    def _advance(self, command: Any) -> Interrupt | None:
        desk = self._context.desk
        before = desk.report.read().text
        try:
            pause = self._printer.run(command)
        except KeyboardInterrupt:
            left = self._graph.get_state(THREAD)
            # There is no prompt to go back to before the weeks are prepared.
            if any(task.name == "preparation" for task in left.tasks) or left.values.get("preparing"):
                raise
            self._terminal.notice("Interrompu. Ce qui était accepté est gardé ; « continue » reprend.")
            return self._printer.run(FROM_THE_TOP)
        if desk.report.read().text != before:
            show_findings(
                self._terminal, "Écarts avec vos notes, acceptés par --yes", self._approver.let_through, "red"
            )
            self._approver.let_through.clear()
            show_gaps(desk, self._terminal)
        return pause

    def _read_message(self) -> str | None:
        try:
            while (line := self._terminal.ask("\nVous › ")) is not None and not line.strip():
                pass
        except KeyboardInterrupt:
            return None
        return line and line.strip()

    def _slash(self, line: str) -> None:
        try:
            self._context.desk.notes.refresh()
            run_slash_command(line, self._context.desk, self._terminal)
        except RapportError as error:
            self._terminal.notice(str(error), "red")
        except KeyboardInterrupt:
            self._terminal.notice("Interrompu.")

    def _answer(self, payload: InterruptPayload) -> InterruptPayload:
        if payload.kind == "approval":
            return self._approver.decide(payload)
        self._terminal.rule(payload.title)
        self._terminal.say(f"{payload.text}\nVos mots seront gardés dans complements.md. Entrée pour passer.")
        return payload.answered(self._context.desk.notes.mask(self._terminal.ask("› ", fresh=True) or ""))
