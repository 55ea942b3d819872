"""The writer that is a language model on an OpenAI-compatible server."""

from collections.abc import Callable
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage

from AgentReact.agent.briefing import Turn
from AgentReact.check import Checked
from AgentReact.check.judge import apply_verdicts, judge_request
from AgentReact.models.client import ChatClient
from AgentReact.models.usage import Ledger
from AgentReact.prompts import as_data, prompt
from AgentReact.settings import Settings
from AgentReact.writers.base import ContextOverflow, Listener, UnusableReply
from RAG.weeks.journal import Week


class LLMWriter:
    def __init__(self, settings: Settings, ledger: Ledger, listener: Listener, mask: Callable[[Any], Any]) -> None:
        self._client = ChatClient(settings, ledger, listener, mask)
        self._room = settings.context * 2  # characters
        self._cleared: set[tuple[str, str]] = set()  # A draft that comes back is not paid for twice.
        self.concurrency = settings.concurrency

    @property
    def name(self) -> str:
        return self._client.model_name

    @property
    def token_scale(self) -> float:
        return self._client.token_scale

    def next_step(self, turn: Turn) -> AIMessage:
        return self._client.complete(turn.messages(), turn.tools, live=True)

    def prepare(self, week: Week, messages: list[AnyMessage], tools: list[dict[str, Any]]) -> AIMessage:
        return self._client.complete(messages, tools)

    def _ask(self, name: str, text: str, **values: object) -> str:
        """One question, with none of the conversation."""
        rules = prompt(name, anti_injection=prompt("anti_injection"), **values)
        reply = self._client.complete([SystemMessage(rules), HumanMessage(as_data(text))], attempts=1)
        if not reply.text or reply.response_metadata["cut"]:
            raise UnusableReply
        return reply.text

    def condense(self, text: str, words: int) -> str:
        return self._ask("condense", text, words=words)

    def rephrase(self, tried: list[str]) -> str:
        try:
            return self._ask("rephrase", "\n".join(tried)).split("\n")[0].strip('"«» ')[:300]
        except UnusableReply:
            return ""

    def judge(self, checked: Checked) -> Checked:
        doubts, reworded = (
            [one for one in found if (one.sentence, one.cited) not in self._cleared]
            for found in (checked.doubts, checked.reworded)
        )
        checked = Checked(checked.findings, doubts, reworded)
        asked, text = judge_request(checked, self._room)
        try:
            judged, cleared = apply_verdicts(checked, asked, self._ask("judge", text) if asked else "")
        except (UnusableReply, ContextOverflow):
            return checked
        self._cleared.update((one.sentence, one.cited) for one in cleared)
        return judged
