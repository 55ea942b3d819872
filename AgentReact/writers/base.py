"""The only place where working with and without a language model differ."""

from typing import Any, Protocol

from langchain_core.messages import AIMessage, AnyMessage

from AgentReact.agent.briefing import Turn
from AgentReact.check import Checked
from RAG.weeks.journal import Week
from RAG.workspace.progress import Progress


class Listener(Progress, Protocol):
    def stream(self, text: str) -> None:
        """A piece of the reply that is being written."""


class ContextOverflow(Exception):
    """The server refused the request as too long."""


class UnusableReply(Exception):
    """The model answered, several times, with nothing that can be used."""


class Writer(Protocol):
    concurrency: int

    @property
    def name(self) -> str: ...

    @property
    def token_scale(self) -> float:
        """Real tokens for each one that we estimate."""

    def next_step(self, turn: Turn) -> AIMessage: ...

    def prepare(self, week: Week, messages: list[AnyMessage], tools: list[dict[str, Any]]) -> AIMessage: ...

    def condense(self, text: str, words: int) -> str: ...

    def rephrase(self, tried: list[str]) -> str: ...

    def judge(self, checked: Checked) -> Checked:
        """Settle the doubts that it can."""
