"""Everything that a report may cite, cut into statements that can be matched against a sentence."""

import math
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
        return " ".join(statement.text for statement in self.paragraph)

    @property
    def source(self) -> Source:
        return self.sources[0]

    @property
    def with_neighbours(self) -> "list[Statement]":
        """This statement, with the statements just before and after it in its paragraph."""
        index = self.paragraph.index(self)
        return self.paragraph[max(0, index - 1) : index + 2]


def _split_statements(paragraph: Paragraph, sources: list[Source]) -> list[Statement]:
    """Cut a paragraph into statements, which all share the returned list as their `paragraph`."""
    statements: list[Statement] = []
    for sentence in sentences("\n".join(line.text for line in paragraph.lines)):
        statements.append(Statement(sentence, sources, paragraph.weeks, terms(sentence), statements))
    for index, statement in enumerate(statements):
        neighbours = statements[max(0, index - 2) : index + 3]
        statement.around = terms(paragraph.heading).union(*(neighbour.terms for neighbour in neighbours))
    return statements


class Corpus:
    """The sources by their citation keys, with a search of their statements by term."""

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
        """Find the statement that a quotation comes from, if a source really has its longest piece between ellipses."""
        pieces = [words(piece) for piece in without_citations(text).replace("...", "…").split("…")]
        longest = max(pieces, key=len)
        if len(longest) < SHORTEST_QUOTATION:
            return None
        near = (statement for statement, _ in self.matches(terms(text), self._by_key.values()))
        return next((statement for statement in near if "".join(longest) in statement.source.squashed), None)

    @cached_property
    def background(self) -> list[Source]:
        """What any sentence may draw on without citing it."""
        return self.having(Role.COVER) + self.having(Role.STUDENT)

    @cached_property
    def version(self) -> str:
        """A digest that changes whenever a source does."""
        return digest(repr([(source.key, source.text, source.period) for source in self._by_key.values()]))

    @cached_property
    def weeks(self) -> dict[int, Source]:
        return {source.week: source for source in self._by_key.values() if source.week is not None}

    @cached_property
    def statements(self) -> list[Statement]:
        """Every statement once, though its paragraph may be in several sources. The notes come first, in order."""
        by_id: dict[int, tuple[Paragraph, list[Source]]] = {
            id(paragraph): (paragraph, []) for paragraph in self.notes.paragraphs
        }
        for source in self._by_key.values():
            for paragraph in source.paragraphs:
                _, sources = by_id.setdefault(id(paragraph), (paragraph, []))
                sources.append(source)
        statements = []
        for paragraph, sources in by_id.values():
            if sources:
                statements += _split_statements(paragraph, sources)
        return statements

    @cached_property
    def statements_of(self) -> defaultdict[Source, list[Statement]]:
        by_source = defaultdict(list)
        for statement in self.statements:
            for source in statement.sources:
                by_source[source].append(statement)
        return by_source

    @cached_property
    def terms_of(self) -> dict[Source, frozenset[str]]:
        return {
            source: frozenset().union(*(statement.around for statement in self.statements_of[source]))
            for source in self._by_key.values()
        }

    @cached_property
    def own(self) -> list[Source]:
        """The student's own sources. A dated file is read through its weeks, and for what it has outside them."""
        sources = (source for statement in self.statements for source in statement.sources[: len(statement.weeks) or 1])
        return [source for source in dict.fromkeys(sources) if source.role is not Role.WEB]

    @cached_property
    def distinct(self) -> list[Source]:
        """The student's own sources, less the files that hold weeks."""
        return [source for source in self.own if source.week is not None or source.role is not Role.JOURNAL]

    @cached_property
    def _statements_by_term(self) -> dict[str, list[Statement]]:
        holders = defaultdict(list)
        for statement in self.statements:
            for term in statement.terms:
                holders[term].append(statement)
        return holders

    def count(self, term: str) -> int:
        """Count the statements that hold a term."""
        return len(self._statements_by_term.get(term, ()))

    def _weights(self, wanted: Iterable[str]) -> dict[str, float]:
        """Weigh terms by their rarity. A term that the notes never use is most often a synonym, and weighs less."""
        size = len(self.statements) + 2
        counts = {term: self.count(term) for term in sorted(wanted)}
        return {term: math.log(size / count) if count else math.log(size) / 2 for term, count in counts.items()}

    def share(self, wanted: Iterable[str], held: frozenset[str]) -> float:
        """Return the share of the `wanted` terms that are in `held`, from 0 to 1. Rare terms count more."""
        weights = self._weights(wanted)
        return sum(weight for term, weight in weights.items() if term in held) / (sum(weights.values()) or 1)

    def matches(self, wanted: frozenset[str], among: Iterable[Source]) -> list[tuple[Statement, float]]:
        """Return the statements that share terms with `wanted`, with the share that each holds, best first."""
        allowed = {source.key for source in among}
        weights = self._weights(wanted)
        scores: defaultdict[Statement, float] = defaultdict(float)
        for term, weight in weights.items():
            for statement in self._statements_by_term.get(term, ()):
                if any(source.key in allowed for source in statement.sources):
                    scores[statement] += weight

        def share(statement: Statement) -> float:
            nearby = sum(weights[term] for term in sorted(wanted & statement.around - statement.terms))
            return (scores[statement] + NEIGHBOUR_WEIGHT * nearby) / (sum(weights.values()) or 1)

        best = sorted(scores, key=lambda statement: -scores[statement])[:MOST_MATCHES]
        return sorted(((statement, share(statement)) for statement in best), key=lambda match: -match[1])
