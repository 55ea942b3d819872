"""What the graph asks of the student, and the student's answer. JSON both ways."""

import json
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal

Decision = Literal["accepted", "refused", "modified"]

EXITS = ("exit", "/exit", "quit", "/quit")  # the answers to a prompt that end the conversation


@dataclass(frozen=True)
class InterruptPayload:
    kind: Literal["prompt", "question", "approval"]
    title: str = ""
    tool: str = ""
    text: str = ""  # exactly what will be sent or written, and what the student may modify
    diff: str = ""  # shown in its place, for a change to existing text
    findings: list[dict[str, Any]] = field(default_factory=list)
    doubts: list[dict[str, Any]] = field(default_factory=list)
    sentences: list[dict[str, Any]] = field(default_factory=list)  # beside their sources, the least supported first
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
