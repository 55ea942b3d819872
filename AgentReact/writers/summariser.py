"""A model's side jobs: summing up weeks or a conversation, and rewording a search."""

from typing import Any

from langchain.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage

from AgentReact.evidence.material import whole_sources
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.models.client import ChatClient
from AgentReact.models.failures import ContextOverflow, UnusableReply
from AgentReact.models.window import in_batches
from AgentReact.prompts.templates import as_data, prompt
from AgentReact.tools.base import Need, offered
from AgentReact.tools.summaries import write_week_summary
from AgentReact.tools.toolboxes import PREPARATION_TOOLS
from AgentReact.writers.probation import Probation
from RAG.language.text import number_ranges
from RAG.weeks.journal import Week

LONGEST_SUMMARY = 400  # words
MOST_WEEKS_A_CALL, MOST_CHARACTERS_A_CALL = 9, 18_000  # Past these, models leave weeks out.


class Summariser:
    """Has a model sum up the weeks and the old messages, and reword a search that found nothing."""

    def __init__(self, model: ChatClient, has_web: bool, probation: Probation) -> None:
        self._model, self._probation = model, probation
        self._tools = offered(PREPARATION_TOOLS, {Need.WEB} if has_web else set())

    def batches(self, weeks: list[Week]) -> list[list[Week]]:
        """Group the weeks that one call can sum up."""
        room = min(MOST_CHARACTERS_A_CALL, self._model.window.text_room)
        return in_batches(
            weeks, lambda batch: len(batch) <= MOST_WEEKS_A_CALL and sum(len(week.text) for week in batch) <= room
        )

    def at_once(self, weeks: list[Week], snapshot: Snapshot) -> AIMessage | None:
        """Sum up many weeks in one call that opens with all the sources, as the other jobs' calls do.

        The reply is given as the calls that `reply` would have made. It is None if the sources do not fit.
        """
        if not (sources := whole_sources(snapshot, self._model.window.whole_room)):
            return None
        numbers = number_ranges(week.number for week in weeks)
        summaries = self._model.ask_for(list[dict[str, Any]], "preparation/at_once", "", sources, weeks=numbers)
        return AIMessage("", tool_calls=[write_week_summary.called_with(**summary) for summary in summaries or []])

    def opening(self, weeks: list[Week]) -> list[AnyMessage]:
        """Build the messages that ask for the summaries of these weeks. A week that is too long is condensed first."""
        texts = [
            week.text if len(week.text) <= self._model.window.text_room else self.condense(week.text) for week in weeks
        ]
        notes = "\n".join(f"Semaine {week.number}\n{as_data(text)}" for week, text in zip(weeks, texts, strict=True))
        return [SystemMessage(prompt("preparation/by_tool")), HumanMessage(notes)]

    def reply(self, exchange: list[AnyMessage]) -> AIMessage:
        with self._probation.watching():
            return self._model.complete(exchange, self._tools)

    def condense(self, text: str, summary: str = "") -> str:
        """Sum up a long text piece by piece, each with the summary so far, so that no piece is read twice."""
        room = self._model.window.text_room
        words = min(LONGEST_SUMMARY, self._model.window.tokens // 40)
        for start in range(0, len(text), room):
            piece = f"{summary}\n\n{text[start : start + room]}".strip()
            summary = self._model.ask("condense", piece, words=words)[: 10 * words]
        return summary

    def rephrase(self, tried: list[str]) -> str:
        """Return another wording of the queries that were `tried`, or nothing if the model gives none."""
        try:
            return self._model.ask("rephrase", "\n".join(tried)).split("\n")[0].strip('"«» ')[:300]
        except (UnusableReply, ContextOverflow):
            return ""
