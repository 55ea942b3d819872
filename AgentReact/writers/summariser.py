"""A model's side jobs: summing up a week or a conversation, and rewording a search."""

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage

from AgentReact.models.client import ChatClient
from AgentReact.models.failures import UnusableReply
from AgentReact.prompts import as_data, prompt
from AgentReact.tools import PREPARATION_TOOLS
from AgentReact.tools.base import Effect
from RAG.weeks.journal import Week

LONGEST_SUMMARY = 400  # words


class Summariser:
    def __init__(self, model: ChatClient, has_web: bool) -> None:
        self._model = model
        self._tools = [
            tool.definition for tool in PREPARATION_TOOLS.values() if has_web or tool.effect is not Effect.WEB
        ]

    def opening(self, week: Week) -> list[AnyMessage]:
        text = week.text if len(week.text) <= self._model.window.text_room else self.condense(week.text)
        rules = prompt("preparation", anti_injection=prompt("anti_injection"))
        return [SystemMessage(rules), HumanMessage(f"Semaine {week.number}\n{as_data(text)}")]

    def reply(self, exchange: list[AnyMessage]) -> AIMessage:
        return self._model.complete(exchange, self._tools)

    def condense(self, text: str, summary: str = "") -> str:
        """Go piece by piece, each with the summary so far, so that no piece is read twice."""
        room, words = self._model.window.text_room, min(LONGEST_SUMMARY, self._model.window.tokens // 40)
        for start in range(0, len(text), room):
            piece = f"{summary}\n\n{text[start : start + room]}".strip()
            summary = self._model.ask("condense", piece, words=words)[: 10 * words]
        return summary

    def rephrase(self, tried: list[str]) -> str:
        try:
            return self._model.ask("rephrase", "\n".join(tried)).split("\n")[0].strip('"«» ')[:300]
        except UnusableReply:
            return ""
