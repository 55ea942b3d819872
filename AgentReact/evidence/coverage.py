"""Which weeks, tools and subjects of the notes the report has not used."""

import re
from dataclasses import dataclass
from functools import lru_cache

from AgentReact.evidence.corpus import Corpus
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.evidence.sources import complements
from AgentReact.report.claims import Claim, claims
from AgentReact.report.kinds import Kind
from AgentReact.report.outline import Outline, Part
from AgentReact.report.plan.sections import Section
from RAG.language.terms import terms
from RAG.language.text import fold, number_ranges, parse_ranges, sentences, stems, words
from RAG.weeks.paragraphs import Paragraph
from RAG.workspace.files import digest

STRONG_MATCH = 0.45  # the share of its terms that a text must have in common with another to retell it
NAMES_WEEKS = re.compile(r"(?:semaines?|sem|s)? *\d+\b(?!-\d{3})")  # `5S` and `S7-1200` are subjects.
FEW_WEEKS = 3  # More after one sentence are a list, which covers only those that it has something from.


@dataclass(frozen=True)
class Gaps:
    """The weeks and topics of the notes that the report leaves out."""

    weeks: list[int]
    topics: list[str]

    def lines(self) -> list[str]:
        lines = []
        if self.weeks:
            lines.append(f"Semaines non utilisées : {number_ranges(self.weeks)}")
        if self.topics:
            lines.append(f"Outils et sujets absents : {', '.join(self.topics)}")
        return lines


def _weeks_used(claim: Claim, corpus: Corpus) -> set[int]:
    """Return the weeks that a claim cites, or else the weeks of the statement that it closely matches."""
    cited = corpus.cited(claim.keys)
    weeks = {source.week: source for source in cited if source.week is not None}
    if 0 < len(weeks) <= FEW_WEEKS:
        return set(weeks)
    claim_terms = terms(claim.text)
    if weeks:
        return {week for week, source in weeks.items() if len(claim_terms & corpus.terms_of[source]) >= 3}
    matches = corpus.matches(claim_terms, cited or corpus.own)
    if not matches:
        return set()
    best, share = matches[0]
    return set(best.weeks) if share >= STRONG_MATCH and len(claim_terms & best.terms) >= 2 else set()


def _claims_that_count(report: Outline) -> list[Claim]:
    return [claim for claim in claims(report) if claim.spec.kind != Kind.GLOSSARY]


def unused_weeks(report: Outline, corpus: Corpus) -> list[int]:
    """Find the weeks that the report leaves out, unless the student set them aside."""
    used = {week for claim in _claims_that_count(report) for week in _weeks_used(claim, corpus)}
    set_aside = corpus.notes.stage.rapport.ecartes
    used.update(week for item in set_aside if NAMES_WEEKS.match(fold(item)) for week in parse_ranges(item))
    return [week for week in corpus.weeks if week not in used]


def find_gaps(report: Outline, corpus: Corpus) -> Gaps:
    """Find the weeks and recurring topics that the report leaves out, unless the student set them aside."""
    text = " ".join(f"{claim.heading} {claim.text}" for claim in _claims_that_count(report))
    wording = f" {' '.join(words(text))} | {' '.join(stems(text))} "
    absent = [topic.name for topic in corpus.notes.topics.recurring if f" {topic.key} " not in wording]
    set_aside = set(map(fold, corpus.notes.stage.rapport.ecartes))
    return Gaps(unused_weeks(report, corpus), [name for name in absent if fold(name) not in set_aside])


@lru_cache(maxsize=4096)
def _retold_sentences(text: str, keys: tuple[str, ...], corpus: Corpus) -> list[str]:
    """Return the sentences of the cited sources that this text retells."""
    text_terms = terms(text)
    near = (statement for statement, _ in corpus.matches(text_terms, corpus.cited(keys))[:4])
    return [match.text for match in near if len(text_terms & match.terms) >= max(2, STRONG_MATCH * len(match.terms))]


@lru_cache(maxsize=1)
def _retelling_parts(snapshot: Snapshot) -> dict[str, Part]:
    """Map each retold sentence of the sources to the first part of the body that retells it."""
    parts: dict[str, Part] = {}
    for part in reversed([part for part in snapshot.report.top_parts if part.spec.in_body]):
        for claim in claims(snapshot.report, part):
            if claim.keys:
                parts |= dict.fromkeys(_retold_sentences(claim.text, claim.keys, snapshot.corpus), part)
    return parts


def told_in(paragraph: Paragraph, snapshot: Snapshot) -> Part | None:
    """Find the part of the report that retells most of a paragraph, if at least half of its sentences are retold."""
    noted = [sentence for line in paragraph.lines for sentence in sentences(line.text)]
    parts = [_retelling_parts(snapshot)[text] for text in noted if text in _retelling_parts(snapshot)]
    return max(parts, key=parts.count) if parts and 2 * len(parts) >= len(noted) else None


def unused_answers(snapshot: Snapshot) -> list[tuple[Section, complements.Answer]]:
    """Find the student's answers that the report does not use though their section is written, with that section."""
    candidates = []
    for answer in snapshot.answers:
        section = snapshot.home_of(answer)
        if section and section not in snapshot.remaining and digest(answer.text) not in snapshot.weighed_answers:
            candidates.append((section, answer))
    if not candidates or snapshot.notes.stage.student_writes:  # Only a citation shows that an answer is used.
        return []
    used = terms(" ".join(claim.text for claim in claims(snapshot.report) if complements.KEY in claim.keys))
    return [
        (section, answer)
        for section, answer in candidates
        if len(terms(answer.text) & used) < STRONG_MATCH * len(terms(answer.text))
    ]
