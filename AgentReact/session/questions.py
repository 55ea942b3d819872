"""Every question that a session can put to the student. Each class says what its answer is."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Generic, Literal, TypeVar

from AgentReact.InterruptPayload import ApprovalPause

if TYPE_CHECKING:
    from AgentReact.evidence.guidelines.rule import SchoolRule
    from AgentReact.models.pasting.chat import Outgoing
    from AgentReact.publish.back.reading.tracked import Tracked
    from AgentReact.report.merging.three_way import Conflict
    from RAG.weeks.journal import Journal
    from RAG.weeks.places import Place

Answer = TypeVar("Answer")
ForeignUse = Literal["replace", "add", "refuse"]


class Question(Generic[Answer]):
    """Something that only the student can decide."""


@dataclass(frozen=True)
class Confirm(Question[bool]):
    text: str


@dataclass(frozen=True)
class FillIn(Question[str | None]):
    """One line of a form. The answer is None if the student leaves."""

    label: str
    default: str = ""
    is_secret: bool = False


@dataclass(frozen=True)
class OpenQuestion(Question[str | None]):
    """A question of the interview or of the jury. The answer is empty to skip it, and None to stop."""

    text: str
    hint: str = ""
    picture: str = ""  # the path of the one that it is about


@dataclass(frozen=True)
class PickAuthors(Question[list[str] | None]):
    """Which of a repository's authors are the student."""

    authors: list[str]


@dataclass(frozen=True)
class InterviewTurn(OpenQuestion):
    """A question of the interview. A front end that shows them all at once answers None when the student is done."""


@dataclass(frozen=True)
class FillForm(Question[dict[str, str] | None]):
    """A few facts, by label, each with what the notes seem to say. The answer is None if the student leaves."""

    title: str
    suggestions: dict[str, str]


@dataclass(frozen=True)
class Choose(Question[int | None]):
    """One of a few choices. The answer is its index, or None if the student leaves."""

    title: str
    labels: list[str]
    first: int = 1  # the number of the first, where they are numbered


@dataclass(frozen=True)
class TimelineCorrection:
    """What these places really are: a week's number, a date, `suite`, `aucune`, or their files' role."""

    places: "list[Place]"
    value: str


@dataclass(frozen=True)
class ReviewTimeline(Question[TimelineCorrection | None]):
    """How the notes were read, unmasked. The answer is None if all is right."""

    journal: "Journal"


@dataclass(frozen=True)
class PickRules(Question["list[SchoolRule] | None"]):
    """Which of the school's rules to apply. With None, they are offered again next time."""

    rules: "list[SchoolRule]"


@dataclass(frozen=True)
class PickPictures(Question[list[str] | None]):
    """Which pictures a model may see. The answer is None if the student leaves."""

    paths: list[str]


@dataclass(frozen=True)
class Decision:
    """The answer to an `Approval`. `text` is a refusal's reason, the modified text, or the sentences to confirm."""

    kind: Literal["accept", "accept_the_rest", "refuse", "modify", "confirm"]
    text: str = ""


@dataclass(frozen=True)
class Approval(Question[Decision]):
    """A change, or a web search, that the writer proposes."""

    payload: ApprovalPause
    is_a_search: bool
    is_a_draft: bool  # of a part: the student may accept the next ones with it
    is_long: bool  # It is better modified in an editor.
    is_a_plan: bool = False
    is_a_talk: bool = False
    was_shown: bool = False  # The student is asked again, after a sentence was confirmed or an edit was refused.


@dataclass(frozen=True)
class PasteAnswer:
    """The answer to a `Paste`. `text` is the reply, or its file's path.

    With no text, `next` means that a piece was sent, or that the reply is saved.
    """

    kind: Literal["next", "new_chat", "shorter", "skip", "cancel", "leave"]
    text: str = ""


@dataclass(frozen=True)
class Paste(Question[PasteAnswer]):
    """A message to paste into the student's own chat, whose reply they bring back."""

    outgoing: "Outgoing"
    file: Path  # that holds the same message
    has_saved_reply: Callable[[], bool]  # Once it is true, the front end may stop waiting.


@dataclass(frozen=True)
class PickTrackedChanges(Question["list[Tracked]"]):
    """Which of one author's tracked changes to accept."""

    author: str
    changes: "list[Tracked]"


@dataclass(frozen=True)
class ResolveConflict(Question[str]):
    """The text to keep, for a passage that changed both in the report and in the imported file."""

    conflict: "Conflict"


@dataclass(frozen=True)
class ApproveImport(Question[bool]):
    name: str
    diff: str


@dataclass(frozen=True)
class UseForeignFile(Question[ForeignUse]):
    """What to do with a DOCX that came from no export."""

    name: str
    outline: list[str]
    words: int
