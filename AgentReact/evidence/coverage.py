"""Which weeks, tools and subjects of the notes the report has not used."""

import re
from dataclasses import dataclass
from functools import lru_cache

from AgentReact.evidence.corpus import Corpus
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.evidence.sources import complements
from AgentReact.report.citations import week_key
from AgentReact.report.claims import Claim, claims
from AgentReact.report.kinds import Kind
from AgentReact.report.outline import Outline, Part
from AgentReact.report.plan.sections import Section
from RAG.language.terms import terms
from RAG.language.text import fold, number_ranges, parse_ranges, sentences, stems, words
from RAG.weeks.paragraphs import Paragraph

STRONG_MATCH = 0.45
NAMES_WEEKS = re.compile(r"(?:semaines?|sem|s)? *\d+\b(?!-\d{3})")  # `5S` and `S7-1200` are subjects.
FEW_WEEKS = 3  # More after one sentence are a list, which covers only those that it has something from.


@dataclass(frozen=True)
class Gaps:
    weeks: list[int]
    topics: list[str]

    def lines(self) -> list[str]:
        weeks = [f"Semaines non utilisées : {number_ranges(self.weeks)}"] if self.weeks else []
        return weeks + ([f"Outils et sujets absents : {', '.join(self.topics)}"] if self.topics else [])

    @property
    def names(self) -> list[str]:
        return [*map(week_key, self.weeks), *self.topics]


def _weeks_used(claim: Claim, corpus: Corpus) -> set[int]:
    cited, said = corpus.cited(claim.keys), terms(claim.text)
    weeks = {source.week: corpus.terms_of[source] for source in cited if source.week is not None}
    if weeks:
        return {week for week, noted in weeks.items() if len(weeks) <= FEW_WEEKS or len(said & noted) >= 3}
    best = corpus.matches(said, cited or corpus.own)[:1]
    return {week for one, share in best if share >= STRONG_MATCH and len(said & one.terms) >= 2 for week in one.weeks}


def find_gaps(report: Outline, corpus: Corpus) -> Gaps:
    found = [claim for claim in claims(report) if claim.spec.kind != Kind.GLOSSARY]
    used = {week for claim in found for week in _weeks_used(claim, corpus)}
    set_aside = {fold(item): item for item in corpus.notes.stage.rapport.ecartes}
    used.update(week for plain, item in set_aside.items() if NAMES_WEEKS.match(plain) for week in parse_ranges(item))
    text = " ".join(f"{claim.heading} {claim.text}" for claim in found)
    said = f" {' '.join(words(text))} | {' '.join(stems(text))} "
    absent = [topic.name for topic in corpus.notes.topics.recurring if f" {topic.key} " not in said]
    return Gaps(
        [week for week in corpus.weeks if week not in used], [one for one in absent if fold(one) not in set_aside]
    )


@lru_cache(maxsize=4096)
def _retold(text: str, keys: tuple[str, ...], corpus: Corpus) -> list[str]:
    said = terms(text)
    near = (statement for statement, _ in corpus.matches(said, corpus.cited(keys))[:4])
    return [one.text for one in near if len(said & one.terms) >= max(2, STRONG_MATCH * len(one.terms))]


@lru_cache(maxsize=1)
def _tellers(snapshot: Snapshot) -> dict[str, Part]:
    """By each sentence of the sources, the first part of the body that retells it."""
    parts = reversed([part for part in snapshot.report.top_parts if part.spec.in_body])
    told = ((claim, part) for part in parts for claim in claims(snapshot.report, part) if claim.keys)
    return {text: part for claim, part in told for text in _retold(claim.text, claim.keys, snapshot.corpus)}


def told_in(paragraph: Paragraph, snapshot: Snapshot) -> Part | None:
    """Find the part that retells half of it or more."""
    own = [one for line in paragraph.lines for one in sentences(line.text)]
    parts = [_tellers(snapshot)[text] for text in own if text in _tellers(snapshot)]
    return max(parts, key=parts.count) if parts and 2 * len(parts) >= len(own) else None


def unused_answers(snapshot: Snapshot) -> list[tuple[Section, complements.Answer]]:
    """Find those that came after their section was written."""
    homes = [
        (home, one) for one in snapshot.answers if (home := snapshot.home_of(one)) and home not in snapshot.remaining
    ]
    cited = (claim.text for claim in (claims(snapshot.report) if homes else []) if complements.KEY in claim.keys)
    said = terms(" ".join(cited))
    return [(home, one) for home, one in homes if len(terms(one.text) & said) < STRONG_MATCH * len(terms(one.text))]
