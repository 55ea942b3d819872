"""What a session tells its front end while a job runs."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from AgentReact.InterruptPayload import ApprovalPause, FindingJson

if TYPE_CHECKING:
    from langchain.messages import AnyMessage

    from AgentReact.defence.rehearsal import Feedback
    from AgentReact.session.questions import Question

Tone = Literal["plain", "aside", "success", "warning", "error"]


class Event:
    """Something to show. It needs no answer."""


@dataclass(frozen=True)
class Remark(Event):
    """A line that is part of the job's outcome."""

    text: str
    tone: Tone = "plain"


@dataclass(frozen=True)
class Notice(Event):
    """A line about how the work is going, such as a retry or a file that was not read."""

    text: str
    tone: Tone = "warning"


@dataclass(frozen=True)
class Title(Event):
    """The start of a new stage, such as the opening questions."""

    text: str


@dataclass(frozen=True)
class TextStreamed(Event):
    """A piece of the reply that the model is writing."""

    text: str


@dataclass(frozen=True)
class WaitStarted(Event):
    """With no reason, the wait is for the model's reply, and its length is not known."""

    reason: str = ""
    seconds: float = 0


@dataclass(frozen=True)
class ReplyAdvanced(Event):
    words: int  # that have come so far, roughly


class WaitEnded(Event):
    """The last wait that this thread started is over."""


@dataclass(frozen=True)
class TaskAdvanced(Event):
    label: str
    done: int
    total: int


class TaskEnded(Event):
    """The task that last advanced is over, whether it was finished or not."""


@dataclass(frozen=True)
class MessageAdded(Event):
    """A message of the conversation: the model's, or the result of one of its calls."""

    message: "AnyMessage"


@dataclass(frozen=True)
class Decided(Event):
    """A question that the session's options answered, so that the student was not asked."""

    question: "Question[Any]"


@dataclass(frozen=True)
class PassedUnread(Event):
    """A change to an accepted text went through with the rest. It is shown all the same."""

    payload: ApprovalPause


@dataclass(frozen=True)
class DoubtsRaised(Event):
    """What contradicts the notes, in a text that the student has just typed."""

    doubts: list[FindingJson]


@dataclass(frozen=True)
class MasksListed(Event):
    """What is hidden from the model, each with its mark."""

    masked: dict[str, str]


@dataclass(frozen=True)
class AnswerHeard(Event):
    """How an answer of the rehearsal stands to the sources."""

    feedback: "Feedback"
