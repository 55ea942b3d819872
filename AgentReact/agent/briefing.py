"""The request that a writer sees: a start that never changes, then the history, with the state of the work in it."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage

from AgentReact.evidence.dossier import evidence
from AgentReact.evidence.snapshot import Desk
from AgentReact.prompts import LANGUAGES, prompt
from AgentReact.report.citations import GAP, gap
from AgentReact.report.kinds import title_key
from AgentReact.report.plan import remaining
from AgentReact.state import Request, State, is_from_student
from AgentReact.TodoElement import TodoElement
from RAG.language.text import clip, number_ranges

CHARACTERS_PER_TOKEN = 3  # a safe figure for French
MESSAGE_OVERHEAD = 70  # characters of JSON around each message and call


def estimate_tokens(messages: list[AnyMessage], tools: list[dict[str, Any]] | None = None) -> int:
    size = len(json.dumps(tools, ensure_ascii=False)) if tools else 0
    for message in messages:
        size += len(json.dumps(message.text, ensure_ascii=False)) + MESSAGE_OVERHEAD
        for call in message.tool_calls if isinstance(message, AIMessage) else []:
            size += (
                len(json.dumps(json.dumps(call["args"], ensure_ascii=False), ensure_ascii=False)) + 2 * MESSAGE_OVERHEAD
            )
    return size // CHARACTERS_PER_TOKEN


def mirrored_todo(state: State, desk: Desk) -> list[str]:
    """The plan's sections, ticked when the report has them, then the other tasks."""
    plan = desk.plan
    left = remaining(plan, desk.report.read())
    sections = [TodoElement(section.title, section not in left, section=True).toJSON() for section in plan]
    return sections + [task for task in state.get("todo", []) if not TodoElement.fromJSON(task).section]


def _situation(state: State, desk: Desk, room: int) -> str:
    journal, outline = desk.notes.journal, desk.report.read()
    lines = [f"Notes : semaines {number_ranges(journal.weeks) or 'non datées'}."]
    if journal.missing:
        lines.append(f"Semaines sans notes, à ne jamais combler : {number_ranges(journal.missing)}.")
    if facts := desk.notes.stage.facts:
        lines.append("Fiche du stage : " + " ; ".join(f"{name} = {value}" for name, value in facts.items()))
    if state.get("remarks"):
        lines.append(
            "Raisons données par l'étudiant à ses refus : " + " ; ".join(state["remarks"]).replace("\n", " : ")
        )
    written = {title_key(part.title): part for part in outline.top_parts}
    tasks = [TodoElement.fromJSON(task) for task in mirrored_todo(state, desk)]
    lines.append("TODO :" if tasks else "TODO : vide, aucun plan n'est approuvé.")
    for task in tasks:
        part = written.pop(title_key(task.name), None) if task.section else None
        lines.append(f"[x] {part.label}" if part else str(task) + ("" if task.section else " (hors plan)"))
    if written:
        lines.append(
            clip("Parties écrites hors plan : " + " ; ".join(part.label for part in written.values()), room // 3)
        )
    if left := remaining(desk.plan, outline):
        lines += [f"\nProchaine partie : {left[0].line()}", evidence(left[0], desk, room)]
    elif unfilled := [part.label for part in outline.top_parts if GAP.search(outline.body(part))]:
        lines.append(clip("Restent à compléter par l'étudiant : " + " ; ".join(unfilled), 400))
    return "\n".join(lines)


@dataclass
class Turn:
    """Everything that a writer may use to choose its next step."""

    state: State
    desk: Desk
    tools: list[dict[str, Any]]
    window: int

    @property
    def request(self) -> Request:
        return Request.of(self.state)

    @cached_property
    def briefing(self) -> str:
        room = self.window * CHARACTERS_PER_TOKEN // 5
        return prompt("replies/briefing", situation=_situation(self.state, self.desk, room))

    def messages(self, history: list[AnyMessage] | None = None) -> list[AnyMessage]:
        """The briefing goes before the student's last message, so that the work after it extends a cached prefix."""
        history = list(self.state["messages"] if history is None else history)
        at = max((index for index, message in enumerate(history) if is_from_student(message)), default=0)
        history.insert(at, HumanMessage(self.briefing))
        language = self.desk.language
        rules = prompt(
            "system", language=LANGUAGES[language], gap=gap("…", language), anti_injection=prompt("anti_injection")
        )
        return [SystemMessage(rules), *history]

    def tokens(self, history: list[AnyMessage] | None = None) -> int:
        return estimate_tokens(self.messages(history), self.tools)
