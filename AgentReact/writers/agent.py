"""The writer that is a language model, choosing its own tools."""

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage

from AgentReact.models.client import ChatClient
from AgentReact.models.messages import last_request
from AgentReact.models.window import estimate_tokens
from AgentReact.prompts import LANGUAGES, prompt
from AgentReact.report.citations import gap
from AgentReact.tools import TOOLS
from AgentReact.writers.base import Turn


def _messages(turn: Turn) -> list[AnyMessage]:
    """The briefing goes before the student's last message, so that the work after it extends a cached prefix."""
    language, at = turn.now.language, last_request(turn.history)
    rules = prompt(
        "system", language=LANGUAGES[language], gap=gap("…", language), anti_injection=prompt("anti_injection")
    )
    return [SystemMessage(rules), *turn.history[:at], HumanMessage(turn.briefing()), *turn.history[at:]]


class AgentWriter:
    def __init__(self, model: ChatClient) -> None:
        self._model = model
        self._tools = [tool.definition for tool in TOOLS.values()]

    @property
    def name(self) -> str:
        return self._model.name

    def next_step(self, turn: Turn) -> AIMessage:
        return self._model.complete(_messages(turn), self._tools, live=True)

    def request_size(self, turn: Turn) -> int:
        return estimate_tokens(_messages(turn), self._tools)
