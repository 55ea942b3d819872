"""What we know of a message, kept in LangChain's own fields."""

from enum import StrEnum, auto

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, ToolCall, ToolMessage

PROGRAM = "programme"  # the name on a user message that the student did not write


class Outcome(StrEnum):
    """How a call ended. It is its result's `artifact`."""

    DONE = auto()
    ERROR = auto()
    RETURNED = auto()  # to the writer, by the check
    REFUSED = auto()
    ACCEPTED = auto()
    MODIFIED = auto()
    KEPT = auto()  # The student edited the part meanwhile, and their version stays.


APPLIED = (Outcome.ACCEPTED, Outcome.MODIFIED)


def result_of(call: ToolCall, text: str, outcome: Outcome, message_id: str | None = None) -> ToolMessage:
    return ToolMessage(text, id=message_id, tool_call_id=call["id"], name=call["name"], artifact=outcome.value)


def outcome_of(message: AnyMessage) -> Outcome | None:
    return Outcome(message.artifact or Outcome.DONE) if isinstance(message, ToolMessage) else None


def system_note(text: str, message_id: str | None = None) -> HumanMessage:
    """Make a message from the program. Some providers take no system message but the first."""
    return HumanMessage(text, id=message_id, name=PROGRAM)


def is_from_student(message: AnyMessage) -> bool:
    return isinstance(message, HumanMessage) and message.name != PROGRAM


def is_cut(reply: AIMessage) -> bool:
    return reply.response_metadata.get("finish_reason") in ("length", "content_filter")


def calls_of(message: AnyMessage) -> list[ToolCall]:
    return message.tool_calls if isinstance(message, AIMessage) else []


def last_turn(messages: list[AnyMessage]) -> int:
    """Return where the last message starts, counting a call and its results as one."""
    return next((index for index in reversed(range(len(messages))) if not isinstance(messages[index], ToolMessage)), 0)


def last_request(messages: list[AnyMessage]) -> int:
    return max((index for index, message in enumerate(messages) if is_from_student(message)), default=0)


def unanswered_calls(messages: list[AnyMessage]) -> list[ToolCall]:
    turn = messages[last_turn(messages) :]
    return calls_of(turn[0])[len(turn) - 1 :] if turn else []
