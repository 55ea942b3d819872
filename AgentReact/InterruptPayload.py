"""What the graph asks of the student, and the student's answer. JSON both ways."""

import json
from dataclasses import asdict, dataclass, field, replace
from typing import Literal, TypedDict

Decision = Literal["accepted", "refused", "modified"]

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


class SentenceJson(TypedDict):
    """A sentence of a draft beside its source, as it is stored and shown."""

    number: int
    key: str
    sentence: str
    source: str
    new_words: list[str]
    standing: str


@dataclass(frozen=True)
class InterruptPayload:
    """One pause of the graph. `session/` turns it into the question that a front end is asked."""

    kind: Literal["prompt", "question", "approval"]
    title: str = ""
    tool: str = ""
    text: str = ""  # exactly what will be sent or written, and what the student may modify
    diff: str = ""  # shown in its place, for a change to existing text
    findings: list[FindingJson] = field(default_factory=list)
    doubts: list[FindingJson] = field(default_factory=list)
    sentences: list[SentenceJson] = field(default_factory=list)  # beside their sources, the least supported first
    shows_sources: bool = False  # without being asked
    part: str = ""  # the section that a question is for
    left: int = 0  # the questions that wait, this one included; 0 for a follow-up
    # The way back.
    decision: Decision | None = None
    answer: str = ""  # a message, the reason for a refusal, or the modified text
    unread: bool = False  # decided by a flag, not by the student

    def toJSON(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)

    @staticmethod
    def fromJSON(text: str) -> "InterruptPayload":
        return InterruptPayload(**json.loads(text))

    def answered(self, answer: str = "", decision: Decision | None = None, unread: bool = False) -> "InterruptPayload":
        return replace(self, answer=answer, decision=decision, unread=unread)
