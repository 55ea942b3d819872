"""One run of the conversation: finish what was left, then serve the student's messages until they leave."""

import re
from dataclasses import replace
from typing import Any, cast

from langchain_core.runnables import RunnableConfig
from langgraph.types import Interrupt

from AgentReact.agent.checkpoints import THREAD
from AgentReact.agent.context import Context
from AgentReact.cli.approvals import Approver
from AgentReact.cli.asking.pictures import with_pictures_brought_in
from AgentReact.cli.asking.questions import Rounds
from AgentReact.cli.commands.import_ import offer_import
from AgentReact.cli.commands.status import show_gaps, show_length
from AgentReact.cli.findings import show_findings
from AgentReact.cli.invocation import Invocation
from AgentReact.cli.prompting import read_message
from AgentReact.cli.shifts import follow_shifts
from AgentReact.cli.slash import run_slash_command
from AgentReact.cli.talk import export_the_talk, request_for
from AgentReact.graph import Graph
from AgentReact.InterruptPayload import EXITS, InterruptPayload
from AgentReact.report.comments import edited_docx
from AgentReact.report.gates import message_for_a_model
from AgentReact.state import Request, State, request_of
from AgentReact.StreamGraph import Detail, StreamGraph, resume
from AgentReact.writers.speaker import is_about_the_defence
from RAG.workspace.errors import RapportError

# The budget of calls is our own: LangGraph's starts again at each resume.
UNLIMITED_STEPS = 1_000_000
SOUTENANCE = re.compile(r"(?i)/soutenance(?: (\d+)(?: ?min\w*)?)?")
ONLY_TALKED = "Rien n'est écrit : le modèle a répondu sans rédiger. Relancez, ou mettez LLM_MODE=guided dans .env."
FROM_THE_TOP: State = {"stop": False, "pending": None, "preparing": {}, "request": Request()}


class Conversation:
    def __init__(self, invocation: Invocation, graph: Graph, context: Context, callbacks: list[Any]) -> None:
        arguments, self._terminal = invocation.arguments, invocation.terminal
        self._invocation, self._graph = invocation, graph
        self._approver = Approver(invocation, arguments.yes, arguments.allow_web)
        self._rounds, self._offered = Rounds(self._terminal), 0
        config: RunnableConfig = {**THREAD, "recursion_limit": UNLIMITED_STEPS, "callbacks": callbacks}
        detail: Detail = "verbose" if arguments.verbose else "quiet" if arguments.quiet else "normal"
        self._printer = StreamGraph(graph, config, context, self._terminal, self._answer, detail)

    def _masked(self, typed: str) -> str:
        """All that the student types goes through here on its way to the graph."""
        return message_for_a_model(typed.strip(), self._invocation.notes().mask)

    def run(self, first_message: str | None, then_leave: bool = False) -> None:
        left = self._graph.get_state(THREAD)
        request = request_of(cast(State, left.values))
        # A new input would drop an unfinished step, and with it an approval that waits or a reply that is paid for.
        is_unfinished = any(task.name != "user_prompt" for task in left.tasks)
        if is_unfinished and request.open:
            self._terminal.notice("Je reprends la demande laissée en cours.", "dim")
            if first_message and self._masked(first_message) == request.text:
                first_message = None
        pause = self._advance(None if is_unfinished else FROM_THE_TOP)
        if is_unfinished and request.open and is_about_the_defence(request.text):
            export_the_talk(self._invocation)
        while pause:
            message = first_message or (None if then_leave else self._read_message())
            first_message = None
            if message and (asked := SOUTENANCE.fullmatch(message)):
                message = request_for(asked[1])
            if message and message.startswith("/") and message.lower() not in EXITS:
                self._slash(message)
            else:
                message = self._masked(with_pictures_brought_in(message or "exit", self._invocation))
                self._approver.takes_the_rest = False
                pause = self._advance(resume(pause, InterruptPayload("prompt").answered(message)))
                if pause and not self._invocation.is_attended and self._request.only_talked:
                    self._terminal.notice(ONLY_TALKED)
                if is_about_the_defence(message):
                    export_the_talk(self._invocation)

    @property
    def _request(self) -> Request:
        return request_of(cast(State, self._graph.get_state(THREAD).values))

    @property
    def has_failed(self) -> bool:
        """Whether the last request was given up. A new run starts with none."""
        return self._request.failed

    def _advance(self, command: Any) -> Interrupt | None:
        follow_shifts(self._invocation, may_mend=True)
        before = self._invocation.snapshot().report.text
        try:
            pause = self._printer.run(command)
        except KeyboardInterrupt:
            left = self._graph.get_state(THREAD)
            # There is no prompt to go back to before the weeks are prepared.
            if any(task.name == "preparation" for task in left.tasks) or left.values.get("preparing"):
                raise
            self._terminal.notice("Interrompu. Ce qui était accepté est gardé ; « continue » reprend.")
            return self._printer.run(FROM_THE_TOP)
        if (snapshot := self._invocation.snapshot()).report.text != before:
            if self._approver.let_through:
                self._terminal.say("\n--yes a laissé passer ce qui suit.", "red")
            show_findings(self._terminal, self._approver.let_through, [])
            self._approver.let_through.clear()
            show_length(snapshot, self._terminal)
            show_gaps(snapshot.report, snapshot.corpus, self._terminal)
        return pause

    def _offer_import(self) -> None:
        """It is offered once for each time that the file is saved."""
        path = edited_docx(self._invocation.workspace)
        if path and (saved := path.stat().st_mtime_ns) != self._offered:
            self._offered = saved
            offer_import(self._invocation)

    def _read_message(self) -> str | None:
        try:
            self._offer_import()
        except KeyboardInterrupt:
            return None
        return read_message(self._invocation)

    def _slash(self, line: str) -> None:
        try:
            run_slash_command(line, self._invocation)
        except RapportError as error:
            self._terminal.notice(str(error), "red")
        except KeyboardInterrupt:
            self._terminal.notice("Interrompu.")

    def _answer(self, payload: InterruptPayload) -> InterruptPayload:
        if payload.kind == "question" and self._approver.yes:
            return payload.answered(decision="refused", unread=True)
        payload = self._approver.decide(payload) if payload.kind == "approval" else self._rounds.ask(payload)
        # A text that will be stored keeps its asides: they are taken out each time that its file is read.
        is_a_reason = payload.kind == "approval" and payload.decision == "refused"
        masked = self._masked(payload.answer) if is_a_reason else self._invocation.notes().mask(payload.answer.strip())
        if masked != payload.answer.strip():
            self._terminal.notice(
                "Une donnée sensible de votre texte est masquée : /masques dit laquelle, et comment la garder."
            )
        return replace(payload, answer=masked)
