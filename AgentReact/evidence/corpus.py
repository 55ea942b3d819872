"""Everything that a report may cite, cut into statements that can be matched against a sentence."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from AgentReact.evidence.sources.source import Role, Source
from AgentReact.report.citations import without_citations
from RAG.language.quantities import Quantity, find_quantities
from RAG.language.terms import terms
from RAG.language.text import sentences, words
from RAG.notes import Notes
from RAG.weeks.paragraphs import Paragraph
from RAG.workspace.files import digest

NEIGHBOUR_WEIGHT = 0.7
MOST_MATCHES = 40
SHORTEST_QUOTATION = 2  # words


@dataclass(eq=False)
class Statement:
    """One sentence of a source."""

    text: str
    sources: list[Source]  # its weeks, then its file
    weeks: tuple[int, ...]
    terms: frozenset[str]
    paragraph: "list[Statement]" = field(repr=False)
    around: frozenset[str] = frozenset()  # the terms of its heading and of the sentences beside it

    @cached_property
    def quantities(self) -> list[Quantity]:
        return find_quantities(self.text)

    @property
    def paragraph_text(self) -> str:
        return " ".join(one.text for one in self.paragraph)

    @property
    def source(self) -> Source:
        return self.sources[0]

    @property
    def with_neighbours(self) -> "list[Statement]":
        at = self.paragraph.index(self)
        return self.paragraph[max(0, at - 1) : at + 2]


def _statements(paragraph: Paragraph, sources: list[Source]) -> list[Statement]:
    found: list[Statement] = []
    said = sentences("\n".join(line.text for line in paragraph.lines))
    found += [Statement(sentence, sources, paragraph.weeks, terms(sentence), found) for sentence in said]
    for index, statement in enumerate(found):
        statement.around = terms(paragraph.heading).union(*(one.terms for one in found[max(0, index - 2) : index + 3]))
    return found


class Corpus:
    def __init__(self, notes: Notes, sources: Iterable[Source]) -> None:
        self.notes = notes
        self._by_key = {source.key: source for source in sources}

    def get(self, key: str) -> Source | None:
        return self._by_key.get(key)

    def cited(self, keys: Iterable[str]) -> list[Source]:
        """Return the sources that these keys name. A key that names none is left out."""
        return [self._by_key[key] for key in keys if key in self._by_key]

    def having(self, role: Role) -> list[Source]:
        return [source for source in self._by_key.values() if source.role is role]

    def quoted(self, text: str) -> Statement | None:
        """Find where these words are, if a source really has them. What an ellipsis leaves out is passed over."""
        pieces = [words(piece) for piece in re.split(r"…|\.\.\.", without_citations(text))]
        if len(longest := max(pieces, key=len)) < SHORTEST_QUOTATION:
            return None
        near = (statement for statement, _ in self.matches(terms(text), self._by_key.values()))
        return next((one for one in near if "".join(longest) in one.source.squashed), None)

    @cached_property
    def background(self) -> list[Source]:
        """What any sentence may draw on without citing it."""
        return self.having(Role.COVER) + self.having(Role.STUDENT)

    @cached_property
    def version(self) -> str:
        """It changes with any source."""
        return digest(repr([(one.key, one.text, one.period) for one in self._by_key.values()]))

    @cached_property
    def weeks(self) -> dict[int, Source]:
        return {source.week: source for source in self._by_key.values() if source.week is not None}

    @cached_property
    def statements(self) -> list[Statement]:
        held: dict[int, tuple[Paragraph, list[Source]]] = {id(one): (one, []) for one in self.notes.paragraphs}
        for source in self._by_key.values():
            for paragraph in source.paragraphs:
                held.setdefault(id(paragraph), (paragraph, []))[1].append(source)
        return [one for paragraph, sources in held.values() if sources for one in _statements(paragraph, sources)]

    @cached_property
    def statements_of(self) -> defaultdict[Source, list[Statement]]:
        found = defaultdict(list)
        for statement in self.statements:
            for source in statement.sources:
                found[source].append(statement)
        return found

    @cached_property
    def terms_of(self) -> dict[Source, frozenset[str]]:
        return {
            source: frozenset().union(*(statement.around for statement in self.statements_of[source]))
            for source in self._by_key.values()
        }

    @cached_property
    def own(self) -> list[Source]:
        """The student's own sources. A dated file is read through its weeks, and for what it has outside them."""
        found = (source for one in self.statements for source in one.sources[: len(one.weeks) or 1])
        return [source for source in dict.fromkeys(found) if source.role is not Role.WEB]

    @cached_property
    def distinct(self) -> list[Source]:
        """The student's own sources, less the files that hold weeks."""
        return [source for source in self.own if source.week is not None or source.role is not Role.JOURNAL]

    @cached_property
    def _holders(self) -> dict[str, list[Statement]]:
        holders = defaultdict(list)
        for statement in self.statements:
            for term in statement.terms:
                holders[term].append(statement)
        return holders

    def count(self, term: str) -> int:
        return len(self._holders.get(term, ()))

    def _weights(self, wanted: Iterable[str]) -> dict[str, float]:
        """Rare terms tell more. One that the notes never use is most often a synonym, and tells less."""
        size = len(self.statements) + 2
        return {term: math.log(size / n) if (n := self.count(term)) else math.log(size) / 2 for term in sorted(wanted)}

    def share(self, wanted: Iterable[str], held: frozenset[str]) -> float:
        weights = self._weights(wanted)
        return sum(weight for term, weight in weights.items() if term in held) / (sum(weights.values()) or 1)

    def matches(self, wanted: frozenset[str], among: Iterable[Source]) -> list[tuple[Statement, float]]:
        """Return the statements that share terms with `wanted`, with the share that each holds, best first."""
        allowed, weights = {source.key for source in among}, self._weights(wanted)
        scores: defaultdict[Statement, float] = defaultdict(float)
        for term, weight in weights.items():
            for statement in self._holders.get(term, ()):
                if any(source.key in allowed for source in statement.sources):
                    scores[statement] += weight

        def share(statement: Statement) -> float:
            nearby = sum(weights[term] for term in sorted(wanted & statement.around - statement.terms))
            return (scores[statement] + NEIGHBOUR_WEIGHT * nearby) / (sum(weights.values()) or 1)

        best = sorted(scores, key=lambda statement: -scores[statement])[:MOST_MATCHES]
        return sorted(((statement, share(statement)) for statement in best), key=lambda match: -match[1])
