"""Everything that a report may cite, cut into statements that can be matched against a sentence."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from AgentReact.evidence.sources.web import read_web_sources
from AgentReact.report.citations import keys_for
from RAG.language.quantities import Quantity, find_quantities
from RAG.language.terms import terms
from RAG.language.text import sentences, words
from RAG.notes import Notes

STAGE = "stage.toml"
NEIGHBOUR_WEIGHT = 0.7


@dataclass(eq=False)
class Statement:
    text: str
    keys: tuple[str, ...]
    weeks: tuple[int, ...]
    terms: frozenset[str]
    paragraph: "list[Statement]" = field(repr=False)
    around: frozenset[str] = frozenset()  # the terms of its heading and of the sentences beside it

    @cached_property
    def quantities(self) -> list[Quantity]:
        return find_quantities(self.text)

    @property
    def key(self) -> str:
        return self.keys[0]


@dataclass
class Source:
    text: str
    statements: list[Statement] = field(default_factory=list)
    period: tuple[date, date] | None = None

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(words(self.text))

    @cached_property
    def squashed(self) -> str:
        return "".join(words(self.text))

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(term for statement in self.statements for term in statement.terms | statement.around)

    @cached_property
    def quantities(self) -> list[Quantity]:
        return [figure for line in self.text.split("\n") for figure in find_quantities(line)]


class Corpus:
    def __init__(self, notes: Notes) -> None:
        journal = notes.journal
        self.notes = notes
        self.statements: list[Statement] = []
        self.by_key = {
            f"S{number}": Source(week.text, period=(week.start, week.end) if week.start and week.end else None)
            for number, week in journal.weeks.items()
        }
        texts = defaultdict(list)
        for entry in journal.entries:
            texts[entry.source].append(entry.text)
        self.by_key |= {source: Source("\n\n".join(parts)) for source, parts in texts.items()}
        for paragraph in notes.paragraphs:
            keys = tuple(dict.fromkeys([*keys_for(paragraph), paragraph.source]))
            self._add(keys, paragraph.weeks, paragraph.heading, "\n".join(line.text for line in paragraph.lines))
        facts = "\n".join(
            f"{name.replace('_', ' ')} : {notes.mask(value)}" for name, value in notes.stage.facts.items()
        )
        others = {"complements": notes.complements, STAGE: facts}
        others |= {
            source.key: notes.mask(f"{source.title}\n{source.text}") for source in read_web_sources(notes.workspace)
        }
        for key, text in others.items():
            if text.strip():
                self.by_key[key] = Source(text)
                for block in re.split(r"\n\n+", text):
                    self._add((key,), (), "", block)
        self._holders: defaultdict[str, list[Statement]] = defaultdict(list)
        for statement in self.statements:
            for term in statement.terms:
                self._holders[term].append(statement)

    def _add(self, keys: tuple[str, ...], weeks: tuple[int, ...], heading: str, text: str) -> None:
        paragraph: list[Statement] = []
        paragraph += [Statement(sentence, keys, weeks, terms(sentence), paragraph) for sentence in sentences(text)]
        titled = terms(heading)
        for index, statement in enumerate(paragraph):
            statement.around = titled.union(*(other.terms for other in paragraph[max(0, index - 2) : index + 3]))
        self.statements += paragraph
        for key in keys:
            if key in self.by_key:
                self.by_key[key].statements += paragraph

    @cached_property
    def own_keys(self) -> list[str]:
        """The student's own sources, with no text twice: a dated file is read through its weeks."""
        keys = dict.fromkeys(
            key for statement in self.statements for key in statement.keys[: len(statement.weeks) or 1]
        )
        return [key for key in keys if key in self.by_key and not key.startswith("web:")]

    def weight(self, term: str) -> float:
        """Rare terms tell more. One that the notes never use is most often a synonym, and tells less."""
        count = len(self._holders.get(term, ()))
        rarest = math.log(len(self.statements) + 2)
        return math.log((len(self.statements) + 2) / count) if count else rarest / 2

    def count(self, term: str) -> int:
        return len(self._holders.get(term, ()))

    def share(self, wanted: Iterable[str], held: frozenset[str]) -> float:
        weights = {term: self.weight(term) for term in sorted(wanted)}
        return sum(weight for term, weight in weights.items() if term in held) / (sum(weights.values()) or 1)

    def matches(self, wanted: frozenset[str], keys: Iterable[str]) -> list[tuple[Statement, float]]:
        """The statements of these sources that share terms with `wanted`, by the share that they hold, best first."""
        allowed = set(keys)
        weights = {term: self.weight(term) for term in sorted(wanted)}
        whole = sum(weights.values()) or 1
        scores: Counter[Statement] = Counter()
        for term, weight in weights.items():
            for statement in self._holders.get(term, ()):
                if not allowed.isdisjoint(statement.keys):
                    scores[statement] += weight  # type: ignore[assignment]
        ranked = [
            (
                statement,
                (own + NEIGHBOUR_WEIGHT * sum(weights[t] for t in sorted(wanted & statement.around - statement.terms)))
                / whole,
            )
            for statement, own in scores.most_common(40)
        ]
        return sorted(ranked, key=lambda match: -match[1])
