"""A source: something that a report may cite."""

import re
from dataclasses import dataclass, field
from datetime import date
from enum import Enum, auto
from functools import cached_property

from RAG.language.quantities import Quantity, find_quantities
from RAG.language.text import WORD, fold_in_place, span_of_words, words
from RAG.sources.bibliography import Reference
from RAG.sources.readers.lines import Line
from RAG.weeks.paragraphs import Paragraph


class Role(Enum):
    """Where a source comes from, which decides what it may prove."""

    JOURNAL = auto()  # a week of notes, or a file that holds some
    DOCUMENT = auto()  # the subject sheet, or notes of the student's that have no week
    REFERENCE = auto()  # a specification, a brochure, a schedule, the school's guidelines
    STUDENT = auto()  # the student's answers, in `complements.md`
    COVER = auto()  # facts that go without citing: those of the cover, and what the pictures show
    WEB = auto()
    READING = auto()  # a link, a book or an article, of which we have only the name

    @property
    def may_prove_work(self) -> bool:
        return self not in (Role.REFERENCE, Role.WEB, Role.READING)


@dataclass(frozen=True)
class Source:
    """A text that a citation can name: a week, a file, a web page, a reading."""

    key: str  # as a citation writes it
    role: Role
    text: str = field(hash=False)
    described: dict[str, str] = field(default_factory=dict, compare=False)  # in a footnote, by language
    label: str = ""  # in a message, if not its key
    week: int | None = None
    period: tuple[date, date] | None = None
    reference: Reference | None = None
    read_in: tuple[int, ...] = ()  # the weeks whose notes name a reading
    noted: list[Paragraph] = field(default_factory=list, compare=False)  # its paragraphs, if it is in the notes

    @property
    def name(self) -> str:
        """How it is named to the student."""
        name = self.described.get("fr") or str(self)
        return name[:1].upper() + name[1:]

    def __str__(self) -> str:
        return self.label or self.key

    @cached_property
    def paragraphs(self) -> list[Paragraph]:
        """The source's paragraphs in the notes, or else the blocks of its text. A reading has none."""
        if self.noted or self.role is Role.READING:
            return self.noted
        is_a_heading = re.compile(r"#+ .*").fullmatch  # A question states nothing.
        blocks = re.split(r"\n\n+", self.text)
        return [Paragraph(self.key, (), "", None, block, (Line(block),)) for block in blocks if not is_a_heading(block)]

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(words(self.text))

    @cached_property
    def squashed(self) -> str:
        """The text's words joined with nothing between them, in which to look for a quotation."""
        return "".join(words(self.text))

    @cached_property
    def _folded(self) -> str:
        return fold_in_place(self.text)

    def passage(self, quotation: str) -> str:
        """Return the source's own spelling of a quotation, or nothing if it lacks these words in this order."""
        span = span_of_words(WORD.findall(fold_in_place(quotation)), self._folded)
        return self.text[slice(*span)] if span else ""

    @cached_property
    def quantities(self) -> list[Quantity]:
        return [quantity for line in self.text.split("\n") for quantity in find_quantities(line)]
