"""What the graph asks of the student, and the student's answer. JSON both ways."""

import json
from dataclasses import asdict, dataclass, field, replace
from typing import Literal, Self, TypedDict

Resolution = Literal["accepted", "refused", "modified"]

EXITS = ("exit", "/exit", "quit", "/quit")  # the answers to a prompt that end the conversation


class FindingJson(TypedDict):
    """A fault that the check found, as it is stored and shown."""

    line: int
    kind: str
    message: str
    source: str
    standing: str
    subject: str
    sentence: str
    number: int


def is_about_truth(finding: FindingJson) -> bool:
    """Tell a fault in what a sentence says from a remark on its form."""
    return finding["kind"] not in ("form", "uncited", "language")


class SentenceJson(TypedDict):
    """A sentence of a draft beside its source, as it is stored and shown."""

    number: int
    key: str
    sentence: str
    source: str
    new_words: list[str]
    standing: str


# Checkpoints store these classes by their path and their fields: changing either needs a migration.
@dataclass(frozen=True, kw_only=True)
class InterruptPayload:
    """A pause of the graph. It goes out with what is asked, and comes back with these three fields filled in."""

    decision: Resolution | None = None
    answer: str = ""  # a message, an answer, the reason for a refusal, or the modified text
    unread: bool = False  # An option of the session's decided, and the student did not.

    def answered(self, answer: str = "", decision: Resolution | None = None, unread: bool = False) -> Self:
        return replace(self, answer=answer, decision=decision, unread=unread)

    def toJSON(self) -> str:
        return json.dumps({"pause": type(self).__name__, **asdict(self)}, ensure_ascii=False)

    @staticmethod
    def fromJSON(text: str) -> "InterruptPayload":
        fields = json.loads(text)
        return PAUSES[fields.pop("pause")](**fields)


@dataclass(frozen=True)
class PromptPause(InterruptPayload):
    """The graph waits for the student's next message."""


@dataclass(frozen=True)
class QuestionPause(InterruptPayload):
    """The interview, or a writer's tool, asks what only the student can say."""

    title: str
    text: str
    tool: str = ""  # empty for the interview
    part: str = ""  # the section that the question is for
    left: int = 0  # the interview's questions that wait, this one included; 0 for a follow-up


@dataclass(frozen=True)
class ApprovalPause(InterruptPayload):
    """A call waits for the student's decision."""

    title: str
    tool: str
    text: str = ""  # exactly what will be sent or written, and what the student may modify
    diff: str = ""  # shown in place of the text, for a change to an existing one
    findings: list[FindingJson] = field(default_factory=list)
    doubts: list[FindingJson] = field(default_factory=list)
    sentences: list[SentenceJson] = field(default_factory=list)  # beside their sources, the least supported first
    shows_sources: bool = False  # without being asked
    part: str = ""  # the title of the part that it changes


PAUSES: dict[str, type[InterruptPayload]] = {
    pause.__name__: pause for pause in (PromptPause, QuestionPause, ApprovalPause)
}
