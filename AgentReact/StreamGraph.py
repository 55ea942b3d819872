"""The recursive printer: runs the graph, shows each message once, and calls itself to resume after an interrupt."""

import json
from collections.abc import Callable
from typing import Any, Literal, Protocol

from langchain_core.messages import AIMessage, AnyMessage
from langchain_core.runnables import RunnableConfig
from langgraph.types import Command, Interrupt

from AgentReact.agent.context import Context
from AgentReact.graph import Graph
from AgentReact.InterruptPayload import InterruptPayload
from AgentReact.models.messages import Outcome, is_from_student, outcome_of
from RAG.language.text import clip

Detail = Literal["quiet", "normal", "verbose"]
DEEPEST = 50  # Python's stack would give way after some hundreds of interrupts.


class Screen(Protocol):
    def say(self, text: str, style: str) -> None: ...

    def notice(self, text: str) -> None: ...

    def reply(self, text: str) -> None: ...


def resume(pause: Interrupt, payload: InterruptPayload) -> Command[Any]:
    return Command(resume={pause.id: payload.toJSON()})


class StreamGraph:
    def __init__(
        self,
        graph: Graph,
        config: RunnableConfig,
        context: Context,
        terminal: Screen,
        answer: Callable[[InterruptPayload], InterruptPayload],
        detail: Detail = "normal",
    ) -> None:
        self._graph, self._config, self._context = graph, config, context
        self._terminal, self._answer, self._detail = terminal, answer, detail

    def run(self, command: Any) -> Interrupt | None:
        """Run until the graph waits at the user's prompt, or ends."""
        outcome = self._stream(command, depth=0)
        while isinstance(outcome, Command):
            outcome = self._stream(outcome, depth=0)
        return outcome

    def _stream(self, command: Any, depth: int) -> Interrupt | Command[Any] | None:
        pause = None
        for step in self._graph.stream(
            command, self._config, context=self._context, stream_mode="updates", durability="sync"
        ):
            if step.get("__metadata__", {}).get("cached"):  # replayed after a restart
                continue
            for node, update in step.items():
                if node == "__interrupt__":
                    pause = update[0]
                # Only new messages come from the other nodes: the shortener's are rewritten ones.
                elif node != "context_shortener":
                    for message in (update or {}).get("messages", []):
                        self._show(message)
        if not pause or (payload := InterruptPayload.fromJSON(pause.value)).kind == "prompt":
            return pause
        command = resume(pause, self._answer(payload))
        return self._stream(command, depth + 1) if depth < DEEPEST else command

    def _show(self, message: AnyMessage) -> None:
        terminal, detail = self._terminal, self._detail
        if isinstance(message, AIMessage):
            terminal.reply(message.text)
            for call in message.tool_calls if detail != "quiet" else []:
                first = next((value for value in call["args"].values() if isinstance(value, str)), "")
                shown = json.dumps(call["args"], ensure_ascii=False) if detail == "verbose" else clip(first, 70)
                terminal.say(f"→ {call['name']} {shown}", "dim")
        elif detail == "verbose" and not is_from_student(message):
            terminal.say(f"← {message.text}", "dim")
        elif detail == "normal" and outcome_of(message) is Outcome.RETURNED:
            terminal.say("  La vérification a renvoyé ce brouillon au modèle, qui le corrige.", "dim")
        elif detail == "normal" and outcome_of(message) is Outcome.ERROR:
            terminal.say(f"  {clip(message.text, 160)}", "dim")
        if outcome_of(message) is Outcome.KEPT:
            terminal.notice("Vous avez modifié cette partie dans rapport.md entre-temps : votre version est gardée.")
