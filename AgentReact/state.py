"""What the graph remembers between steps. The report and the plan are files, and are not here."""

from dataclasses import asdict, dataclass, field, replace
from typing import Annotated, Any, TypedDict

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, ToolCall, ToolMessage
from langgraph.graph import add_messages

Update = dict[str, Any]


class State(TypedDict, total=False):
    messages: Annotated[list[AnyMessage], add_messages]
    todo: list[str]  # TodoElement, as JSON
    lastSummarizedMessage: str  # its id: the summary of everything up to it has taken its place
    stop: bool
    request: dict[str, Any]  # Request
    pending: dict[str, Any] | None  # the call being approved: its payload, and what it was computed from
    preparing: dict[str, list[AnyMessage]]  # the conversations of weeks that wait for an approval
    remarks: list[str]  # the student's reasons for refusing, which outlive the messages that held them
    told: list[str]  # the gaps in coverage that the writer has been told of


@dataclass(frozen=True)
class Request:
    """The student's current request, and what has been spent and settled in serving it."""

    text: str = ""
    open: bool = False
    calls: int = 0
    tokens: int = 0
    overflows: int = 0
    recent: list[str] = field(default_factory=list)  # signatures of the turns since the report last changed
    refused: list[str] = field(default_factory=list)  # signatures of calls
    declined: list[str] = field(default_factory=list)  # the titles that those calls were about
    final: list[str] = field(default_factory=list)  # titles of the parts that the student rewrote
    returned: list[str] = field(default_factory=list)  # a title for each draft that the check sent back
    added_parts: bool = False
    reminded: bool = False

    @staticmethod
    def of(state: State) -> "Request":
        return Request(**state.get("request", {}))

    def update(self, **changes: Any) -> Update:
        return {"request": asdict(replace(self, **changes))}


def system_note(text: str, message_id: str | None = None) -> HumanMessage:
    """A message from the program. Some providers take no system message but the first."""
    return HumanMessage(text, id=message_id, response_metadata={"system": True})


def is_from_student(message: AnyMessage) -> bool:
    return isinstance(message, HumanMessage) and not message.response_metadata.get("system")


def last_turn(messages: list[AnyMessage]) -> int:
    """Where the last message starts, counting a call and its results as one."""
    return next((index for index in reversed(range(len(messages))) if not isinstance(messages[index], ToolMessage)), 0)


def unanswered_calls(messages: list[AnyMessage]) -> list[ToolCall]:
    turn = messages[last_turn(messages) :]
    return turn[0].tool_calls[len(turn) - 1 :] if turn and isinstance(turn[0], AIMessage) else []
