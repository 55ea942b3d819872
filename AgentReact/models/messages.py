"""What we know of a message, kept in LangChain's own fields."""

from dataclasses import asdict, dataclass, field
from enum import StrEnum, auto
from typing import Any

from langchain.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage, ToolCall, ToolMessage

from AgentReact.models.gathering import CUT_SHORT
from AgentReact.prompts.templates import prompt
from RAG.privacy.masking import Masker, in_strings

PROGRAM = "programme"  # the name on a user message that the student did not write
REASON = "Sa raison : "  # what opens the student's words, in the result of a refused call
EXAMINER = "examinateur"  # the name on a turn whose calls are the examiner's remarks


class Outcome(StrEnum):
    """How a call ended. It is its result's `artifact`."""

    DONE = auto()
    ERROR = auto()
    RETURNED = auto()  # to the writer, by the check
    HELD = auto()  # kept from the student, who has just refused an earlier draft of the same turn
    REFUSED = auto()
    ACCEPTED = auto()
    MODIFIED = auto()
    KEPT = auto()  # The student edited the part meanwhile, and their version stays.


APPLIED = (Outcome.ACCEPTED, Outcome.MODIFIED)


@dataclass(frozen=True)
class Attachments:
    """What a provider added to its own reply, such as reasoning or a signature. It goes back to that model alone."""

    origin: str = ""
    message: dict[str, Any] = field(default_factory=dict)
    calls: dict[str, dict[str, Any]] = field(default_factory=dict)  # by id
    items: list[dict[str, Any]] = field(default_factory=list)

    def stored(self) -> dict[str, Any]:
        """Return the attachments in the form of a message's `additional_kwargs`."""
        return {"attachments": asdict(self)} if self.message or self.calls or self.items else {}


def attachments_of(message: AnyMessage) -> Attachments:
    return Attachments(**message.additional_kwargs.get("attachments", {}))


def result_of(call: ToolCall, text: str, outcome: Outcome, message_id: str | None = None) -> ToolMessage:
    return ToolMessage(text, id=message_id, tool_call_id=call["id"], name=call["name"], artifact=outcome.value)


def outcome_of(message: AnyMessage) -> Outcome | None:
    return Outcome(message.artifact or Outcome.DONE) if isinstance(message, ToolMessage) else None


def objection_in(result: AnyMessage) -> str:
    """Return the reason that the student gave for refusing a call, if they gave one."""
    return result.text.partition(REASON)[2] if outcome_of(result) is Outcome.REFUSED else ""


def system_note(text: str, message_id: str | None = None) -> HumanMessage:
    """Make a message from the program. Some providers take no system message but the first."""
    return HumanMessage(text, id=message_id, name=PROGRAM)


def question(task: str, data: str, sources: str = "", rules: str = "") -> list[AnyMessage]:
    """Build a request that has none of the conversation.

    With `sources`, they come before the task, so that every such request starts with the same words. With the agent's
    `rules` too, it starts as the agent's own requests do.
    """
    if not sources:
        return [SystemMessage(task), HumanMessage(data)]
    asked = prompt("material/task", task=f"{prompt('material/aside') if rules else ''}\n{task}\n\n{data}".strip())
    return [SystemMessage(rules or prompt("material/reader")), system_note(sources), HumanMessage(f"\n{asked}")]


def has_pictures(message: AnyMessage) -> bool:
    return isinstance(message, HumanMessage) and isinstance(message.content, list)


def is_from_student(message: AnyMessage) -> bool:
    return isinstance(message, HumanMessage) and message.name != PROGRAM


def is_cut(reply: AIMessage) -> bool:
    return reply.response_metadata.get("finish_reason") in CUT_SHORT


def calls_of(message: AnyMessage) -> list[ToolCall]:
    return message.tool_calls if isinstance(message, AIMessage) else []


def last_turn(messages: list[AnyMessage]) -> int:
    """Return where the last message starts, counting a call and its results as one."""
    return next((index for index in reversed(range(len(messages))) if not isinstance(messages[index], ToolMessage)), 0)


def last_request(messages: list[AnyMessage]) -> int:
    """Return the index of the student's last message, or 0."""
    return max((index for index, message in enumerate(messages) if is_from_student(message)), default=0)


def unanswered_calls(messages: list[AnyMessage]) -> list[ToolCall]:
    turn = messages[last_turn(messages) :]
    return calls_of(turn[0])[len(turn) - 1 :] if turn else []


def portable(messages: list[AnyMessage], mask: Masker, origin: str) -> list[AnyMessage]:
    """Return the messages as they are sent: masked, and without another model's attachments.

    They suit the strictest providers: roles alternate, and no user message follows a tool's.
    """
    sent: list[AnyMessage] = []

    def hidden(text: str) -> str:
        return mask.people.hidden(mask(text))

    for message in messages:
        text = hidden(message.text)
        previous = sent[-1] if sent else None
        if isinstance(message, AIMessage):
            calls = [call | {"args": in_strings(hidden, call["args"])} for call in message.tool_calls]
            attached = message.additional_kwargs if attachments_of(message).origin == origin else {}
            sent.append(AIMessage(text, tool_calls=calls, additional_kwargs=attached))
        elif isinstance(message, ToolMessage):
            sent.append(ToolMessage(text, tool_call_id=message.tool_call_id))
        elif has_pictures(message):  # Only its words can be masked.
            blocks: list[Any] = list(message.content)
            sent.append(HumanMessage([in_strings(hidden, block) if "text" in block else block for block in blocks]))
        elif isinstance(message, HumanMessage) and isinstance(previous, HumanMessage):
            sent[-1] = HumanMessage(f"{previous.text}\n{text}")
        else:
            if isinstance(previous, ToolMessage):
                sent.append(AIMessage(prompt("replies/bridge")))
            sent.append(message.model_copy(update={"content": text, "name": None}))
    return sent
