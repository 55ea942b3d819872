"""The terminal's recursive printer: it shows a run's messages, and calls itself to resume after an interrupt."""

import json
from typing import Literal, Protocol

from langchain.messages import AIMessage, AnyMessage

from AgentReact.models.messages import Outcome, is_from_student, outcome_of
from AgentReact.session.graph_run import GraphRun
from AgentReact.session.narration import narration

Detail = Literal["quiet", "normal", "verbose"]
DEEPEST = 50  # Python's stack would give way after some hundreds of interrupts.


class Screen(Protocol):
    """What the printer needs of a terminal."""

    def say(self, text: str, style: str) -> None: ...

    def notice(self, text: str) -> None: ...

    def reply(self, text: str) -> None: ...


class StreamGraph:
    """Prints the conversation as the graph runs, at the chosen level of detail."""

    def __init__(self, terminal: Screen, detail: Detail = "normal") -> None:
        self._terminal, self._detail = terminal, detail

    def follow(self, run: GraphRun) -> GraphRun:
        """Print this run and those that follow it, until the graph waits at the prompt or ends. Return the last."""
        is_over = False
        while not is_over:
            run, is_over = self._print(run, depth=0)
        return run

    def _print(self, run: GraphRun, depth: int) -> tuple[GraphRun, bool]:
        """Print a run and recurse. Return the last run and True or, at `DEEPEST`, the next run and False."""
        for message in run.messages():
            self._show(message)
        if not (following := run.resumed()):
            return run, True
        return self._print(following, depth + 1) if depth < DEEPEST else (following, False)

    def _show_in_full(self, message: AnyMessage) -> None:
        if isinstance(message, AIMessage):
            for call in message.tool_calls:
                self._terminal.say(f"→ {call['name']} {json.dumps(call['args'], ensure_ascii=False)}", "dim")
        elif not is_from_student(message):
            self._terminal.say(f"← {message.text}", "dim")

    def _show(self, message: AnyMessage) -> None:
        if isinstance(message, AIMessage):
            self._terminal.reply(message.text)
        if self._detail == "verbose":
            self._show_in_full(message)
        elif self._detail == "normal":
            for line in narration(message):
                self._terminal.say(line, "dim")
        if outcome_of(message) is Outcome.KEPT:
            self._terminal.notice("Vous avez modifié cette partie entre-temps : votre version est gardée.")
