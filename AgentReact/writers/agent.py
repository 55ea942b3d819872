"""The writer that is a language model, choosing its own tools."""

import sys
from dataclasses import replace

from langchain.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage, ToolCall

from AgentReact.models.client import ChatClient
from AgentReact.models.jobs import Opening
from AgentReact.models.messages import calls_of, last_request, system_note
from AgentReact.models.window import Schemas, estimate_tokens
from AgentReact.prompts.skills import FIGURE_SKILL, skill_text
from AgentReact.prompts.templates import prompt, style
from AgentReact.report.plan.sections import Plan
from AgentReact.settings import Settings
from AgentReact.tools.base import Need, offered
from AgentReact.tools.drafts import parts_in
from AgentReact.tools.parts import append_part_to_report
from AgentReact.tools.toolboxes import TOOLS
from AgentReact.writers.base import NothingWritten, Turn
from AgentReact.writers.phrases import plainly_asks_for_writing
from AgentReact.writers.probation import Probation

OPENING_CHARACTERS = 160  # shown as they come, of a reply that should have been a call
LONGEST_REMARK = 120  # words; a longer answer to a request to write is a draft in disguise


def _rules(language: str) -> str:
    return prompt("system", style=style(language))


def opening_before_sources(language: str, has_web: bool) -> Opening:
    """Return what the agent is given when all the sources fit: every tool, so that the start never changes."""
    needs = set(Need) - {Need.THE_SPEAKER} - (set() if has_web else {Need.WEB})
    return Opening(f"{_rules(language)}\n\nFigures. {skill_text(FIGURE_SKILL)}", offered(TOOLS, needs))


def _one_call_per_part(calls: list[ToolCall], plan: Plan) -> list[ToolCall]:
    """Split each call that writes several parts, so that every part gets its own approval."""
    split = []
    for call in calls:
        title, content = (call["args"].get(name) for name in ("title", "content"))
        is_draft = call["name"] == append_part_to_report.name and isinstance(title, str) and isinstance(content, str)
        parts = parts_in(str(title), str(content), plan) if is_draft and not call["args"].get("parent") else []
        first, *rest = [append_part_to_report.called_with(title=title, content=text) for title, text in parts] or [call]
        split += [first | {"id": call["id"]}, *rest]  # A provider's signature goes with the id.
    return split


def _proposes_a_change(message: AnyMessage) -> bool:
    return any(call["name"] in TOOLS and TOOLS[call["name"]].effect.needs_approval for call in calls_of(message))


class AgentWriter:
    """Lets the model choose each step, and stops it from writing the report in the chat."""

    reads_briefing = True
    most_returns = 2

    def __init__(self, model: ChatClient, settings: Settings, probation: Probation, is_small: bool) -> None:
        self.needs_watching = is_small
        self.opening = opening_before_sources(settings.language, settings.has_web)
        self._model, self._has_web, self._probation = model, settings.has_web, probation

    @property
    def name(self) -> str:
        return self._model.name

    def _messages(self, turn: Turn) -> list[AnyMessage]:
        """Build the model's input. What changes least comes first, so that a provider can cache it."""
        opening: list[AnyMessage] = [SystemMessage(_rules(turn.snapshot.language))]
        if sources := turn.sources():
            opening = [SystemMessage(self.opening.rules), HumanMessage(f"{sources}\n")]
        start = last_request(turn.history)
        return [*opening, *turn.history[:start], HumanMessage(turn.briefing()), *turn.history[start:]]

    def _tools(self, turn: Turn) -> Schemas:
        """Offer every tool beside all the sources, and otherwise only those that can serve."""
        if turn.sources():
            return self.opening.tools
        is_met = {
            Need.WEB: self._has_web,
            Need.A_PART: bool(turn.snapshot.report.parts),
            Need.A_TASK: turn.has_own_tasks,
            Need.A_RETURN: bool(turn.sent_back),
            Need.A_COMMENT: bool(turn.snapshot.open_comments),
            Need.A_CHOICE: not (turn.has_added_parts and turn.snapshot.remaining) or bool(turn.declined),
        }
        return offered(TOOLS, {need for need in is_met if is_met[need]})

    def next_step(self, turn: Turn, is_reminded: bool = False) -> AIMessage:
        so_far = turn.history[last_request(turn.history) :]
        owes_work = (
            plainly_asks_for_writing(turn.wish, turn.snapshot)
            and not any(map(_proposes_a_change, so_far))
            and not turn.has_added_parts
        )
        live_characters = sys.maxsize
        if owes_work:  # Until the model has proposed something, its prose may be an invented report.
            live_characters = 0 if self._probation.is_on else OPENING_CHARACTERS
        with self._probation.watching():
            reply = self._model.complete(self._messages(turn), self._tools(turn), live_characters)
        if _proposes_a_change(reply):
            self._probation.passed()
        if reply.tool_calls or not owes_work:
            return reply.model_copy(update={"tool_calls": _one_call_per_part(reply.tool_calls, turn.snapshot.plan)})
        is_long = len(reply.text.split()) > LONGEST_REMARK
        if self._probation.is_on and (is_long or not any(map(calls_of, so_far))):
            # A capable model may only have a question: told to go on, it will.
            if reply.text.endswith("?") and not is_long and not is_reminded:
                reminded = [*turn.history, reply, system_note(prompt("replies/call_a_tool"))]
                return self.next_step(replace(turn, history=reminded), is_reminded=True)
            raise self._probation.failed("Ce modèle répond sans appeler les outils.")
        if is_long:
            raise NothingWritten
        return reply

    def request_size(self, turn: Turn) -> int:
        return estimate_tokens(self._messages(turn), self._tools(turn))
