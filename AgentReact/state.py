"""What the graph remembers between steps. The report and the plan are files, and are not here."""

from dataclasses import dataclass, field
from typing import Annotated, TypedDict

from langchain.messages import AnyMessage
from langgraph.graph import add_messages

from AgentReact.InterruptPayload import ApprovalPause, QuestionPause
from AgentReact.report.mending import ReturnedDraft
from AgentReact.report.slides import DefenceOrder


# Checkpoints store these two classes by their path and their fields: changing either needs a migration.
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
    declined: list[str] = field(default_factory=list)  # the subjects of those calls
    final: list[str] = field(default_factory=list)  # the subjects that the student rewrote
    returned: list[str] = field(default_factory=list)  # a title for each draft that the check sent back
    objections: dict[str, str] = field(default_factory=dict)  # by subject, the reason given for the last refusal
    unread: list[str] = field(default_factory=list)  # the subject of each change that `--yes` let through
    sent_back: dict[str, ReturnedDraft] = field(default_factory=dict)  # by subject, until it is decided on
    added_parts: bool = False
    reminded: bool = False  # The writer was told of the notes that its parts leave out.
    awaits_examiner: bool = False  # This request wrote the plan's last section, and the whole is not read yet.
    failed: bool = False
    only_talked: bool = False  # Asked to write, the model answered in words.
    id: str = ""
    defence: DefenceOrder | None = None  # With one, the speaker serves this request.
    exports: bool = False  # The student wants the files when it ends.


@dataclass(frozen=True)
class Pending:
    """A call that was reviewed, with the student's decision once there is one."""

    payload: ApprovalPause | QuestionPause
    subject: str  # the title of the part that it changes, or else its tool's name
    base: str  # a digest of the text that the proposal was computed from


class State(TypedDict, total=False):
    """The graph's state. A node returns only the keys that it changes."""

    messages: Annotated[list[AnyMessage], add_messages]
    todo: list[str]  # TodoElement, as JSON
    lastSummarizedMessage: str  # a message's id; the summary of everything up to that message has taken its place
    stop: bool
    request: Request
    pending: Pending | None
    preparing: dict[str, list[AnyMessage]]  # by weeks, the exchanges in which the summariser asked for a tool
    remarks: list[str]  # the student's reasons for refusing, which outlive the messages that held them
    told: list[str]  # the gaps in coverage that the writer has been told of
    private: list[str]  # digests of the sentences that were private at the last request


def request_of(state: State) -> Request:
    return state.get("request") or Request()
