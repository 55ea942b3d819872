"""The terminal's recursive printer: it shows a run's messages, and calls itself to resume after an interrupt."""

import json
from typing import Literal, Protocol

from langchain.messages import AIMessage, AnyMessage

from AgentReact.models.messages import Outcome, is_from_student, outcome_of
from AgentReact.session.graph_run import GraphRun
from RAG.language.text import clip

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

    def _show(self, message: AnyMessage) -> None:
        terminal, detail = self._terminal, self._detail
        if isinstance(message, AIMessage):
            terminal.reply(message.text)
            if detail != "quiet":
                for call in message.tool_calls:
                    first = next((value for value in call["args"].values() if isinstance(value, str)), "")
                    shown = json.dumps(call["args"], ensure_ascii=False) if detail == "verbose" else clip(first, 70)
                    terminal.say(f"→ {call['name']} {shown}", "dim")
        elif detail == "verbose" and not is_from_student(message):
            terminal.say(f"← {message.text}", "dim")
        elif detail == "normal" and outcome_of(message) is Outcome.RETURNED:
            terminal.say("  La vérification a renvoyé ce brouillon au modèle, qui le corrige.", "dim")
        elif detail == "normal" and outcome_of(message) is Outcome.HELD:
            terminal.say("  Cette partie repasse par le modèle, avec la raison de votre refus.", "dim")
        elif detail == "normal" and outcome_of(message) is Outcome.ERROR:
            terminal.say(f"  {clip(message.text, 160)}", "dim")
        if outcome_of(message) is Outcome.KEPT:
            terminal.notice("Vous avez modifié cette partie dans rapport.md entre-temps : votre version est gardée.")
