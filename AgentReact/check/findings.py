"""What the check reports."""

from dataclasses import dataclass, field
from typing import Any, Literal

FindingKind = Literal["citation", "name", "number", "week", "reversed", "unsupported", "superseded", "uncited"]


@dataclass(frozen=True)
class Finding:
    line: int
    kind: FindingKind
    message: str
    sentence: str
    source: str = ""  # the source's own words
    sure: bool = True
    cited: str = ""  # the citation that covers the sentence
    extracts: str = ""  # what a judge needs to settle a doubt

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("line", "kind", "message", "sentence", "source")}


@dataclass
class Checked:
    findings: list[Finding] = field(default_factory=list)
    doubts: list[Finding] = field(default_factory=list)
    reworded: list[Finding] = field(default_factory=list)  # nothing is wrong by the rules; a judge may see more

    def to_json(self) -> dict[str, list[dict[str, Any]]]:
        return {"findings": [one.to_json() for one in self.findings], "doubts": [one.to_json() for one in self.doubts]}
