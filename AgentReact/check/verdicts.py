"""What the check concludes of each sentence, and of a draft."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Literal

from AgentReact.InterruptPayload import FindingJson, SentenceJson
from AgentReact.report.citations import cite
from AgentReact.report.claims import Claim

FaultKind = Literal[
    "citation",
    "name",
    "number",
    "week",
    "reversed",
    "unsupported",
    "superseded",
    "uncited",
    "language",
    "form",
    "private",
]
Reader = Literal["rules", "model", "writer", "student"]


class Standing(StrEnum):
    """How a sentence stands to its sources, the least supported first."""

    CONTRADICTED = auto()
    ABSENT = auto()
    UNREAD = auto()  # Its names and figures are right, and nobody has read the rest.
    REASONING = auto()  # It tells no fact of the internship.
    SUPPORTED = auto()
    QUOTED = auto()


@dataclass(frozen=True)
class Fault:
    """What one verifier holds against a sentence."""

    kind: FaultKind
    message: str
    source: str = ""  # the source's own words, if not the closest ones
    standing: Standing = Standing.ABSENT
    sure: bool = True
    subject: str = ""  # the name at fault
    correction: str | None = None  # the sentence as the judge would have it; empty to remove it


@dataclass(frozen=True)
class Support:
    """The very words of a source that bear out a fact."""

    key: str  # of the source
    words: str

    def __str__(self) -> str:
        return f"{cite([self.key])} {' '.join(self.words.split())}"


@dataclass(frozen=True)
class Ruling:
    """What a reader said of a sentence. It holds for as long as the sentence and its sources stay the same."""

    by: Reader
    standing: Standing
    faults: tuple[Fault, ...] = ()
    supports: tuple[Support, ...] = ()  # that the judge gave, and code found


@dataclass(frozen=True)
class Verdict:
    """What the check says of a sentence: the rules' ruling, until a reader's replaces it."""

    key: str  # a digest of the sentence with its sources
    ruling: Ruling
    source: str  # the words that it most likely came from
    new_words: tuple[str, ...]  # that its sources do not have
    support: float  # from 0 to 1

    @property
    def has_no_source(self) -> bool:
        return any(fault.kind == "citation" for fault in self.ruling.faults)

    def under(self, ruling: Ruling | None) -> "Verdict":
        """Apply a reader's ruling. It overrules the rules, but cannot make a missing source exist."""
        if not ruling or self.has_no_source:
            return self
        if ruling.by != "model":
            return replace(self, ruling=ruling)
        # The judge's passages take the place of the closest ones, which are only a guess.
        return replace(self, ruling=ruling, source=" … ".join(map(str, ruling.supports)), new_words=())


@dataclass(frozen=True)
class Finding:
    """A fault, with the place where it stands."""

    number: int  # of its sentence in the draft; 0 for a fault of a whole part or paragraph
    line: int
    sentence: str
    fault: Fault

    def to_json(self) -> FindingJson:
        fault = self.fault
        return FindingJson(
            line=self.line,
            kind=fault.kind,
            message=fault.message,
            source=fault.source,
            standing=str(fault.standing),
            subject=fault.subject,
            sentence=self.sentence,
            number=self.number,
        )


@dataclass(frozen=True)
class Judged:
    """A numbered sentence of a draft, with its verdict."""

    number: int
    claim: Claim
    verdict: Verdict

    @property
    def findings(self) -> list[Finding]:
        """The sentence's sure faults or, with none, its first doubt, which is enough to have it reread."""
        faults = self.verdict.ruling.faults
        shown = [fault for fault in faults if fault.sure] or faults[:1]
        quoted = [replace(fault, source=fault.source or self.verdict.source) for fault in shown]
        return [Finding(self.number, self.claim.line, self.claim.text, fault) for fault in quoted]

    def to_json(self) -> SentenceJson:
        verdict = self.verdict
        return SentenceJson(
            number=self.number,
            key=verdict.key,
            sentence=self.claim.text,
            source=verdict.source,
            new_words=list(verdict.new_words),
            standing=str(verdict.ruling.standing),
        )


@dataclass(frozen=True)
class Checked:
    """The result of checking a draft."""

    sentences: list[Judged] = field(default_factory=list)
    others: list[Finding] = field(default_factory=list)  # about whole parts and paragraphs
    unknown_names: list[str] = field(default_factory=list)  # that a person wrote, and the notes never use

    def _by_line(self, sure: bool) -> list[Finding]:
        findings = [*self.others, *(finding for sentence in self.sentences for finding in sentence.findings)]
        return sorted((finding for finding in findings if finding.fault.sure == sure), key=lambda finding: finding.line)

    @property
    def findings(self) -> list[Finding]:
        return self._by_line(sure=True)

    @property
    def doubts(self) -> list[Finding]:
        return self._by_line(sure=False)

    @property
    def least_supported_first(self) -> list[Judged]:
        order = list(Standing)
        return sorted(
            self.sentences,
            key=lambda sentence: (order.index(sentence.verdict.ruling.standing), sentence.verdict.support),
        )

    @property
    def counts(self) -> dict[str, int]:
        """How many sentences are the student's own words, and who ruled on the others."""
        rulings = (sentence.verdict.ruling for sentence in self.sentences)
        counts = Counter[str]("quoted" if ruling.standing is Standing.QUOTED else ruling.by for ruling in rulings)
        counts["rules"] += counts.pop("writer", 0)
        return {name: counts[name] for name in ("quoted", "student", "model", "rules")}
