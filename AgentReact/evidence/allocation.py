"""Which paragraphs of the notes each section of a plan draws on."""

import math
from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from AgentReact.report.kinds import Kind, Spec
from AgentReact.report.plan.sections import Plan, Section
from RAG.index.encoders import Encoders
from RAG.language.dates import without_weekdays
from RAG.language.terms import terms
from RAG.language.text import finished, sentences
from RAG.notes import Notes
from RAG.sources.roles import FileRole
from RAG.weeks.paragraphs import Paragraph

Vector = dict[str, float]  # the weight of each term
Matrix = NDArray[Any]
# A schedule is read only if it is searched for.
UNDATED_ROLES = (FileRole.SUBJECT, FileRole.JOURNAL, FileRole.REFERENCE)
ROUNDS = 4
MOST_TERMS = 5_000
MEANING_WEIGHT = 0.35  # beside the words
# A paragraph tends to go on with the subject of the one before it. Its date says little: missions run side by side.
NEIGHBOUR_WEIGHT = 0.2
SHARPNESS = 15  # A paragraph that hesitates counts a little for each mission, so that an early slip does not spread.


def word_count(paragraphs: Iterable[Paragraph]) -> int:
    return sum(len(paragraph.text.split()) for paragraph in paragraphs)


def _sentences_to_embed(paragraph: Paragraph) -> list[str]:
    """Return a paragraph's sentences without code or weekdays, or its whole text if that leaves none."""
    prose = (sentence for line in paragraph.lines if not line.code for sentence in sentences(line.text))
    cleaned = (without_weekdays(finished(sentence)) for sentence in prose)
    return list(filter(None, cleaned)) or [paragraph.text]


def _unit_vector(vector: Vector) -> Vector:
    norm = math.sqrt(sum(value * value for value in vector.values())) or 1
    return {term: value / norm for term, value in vector.items()}


def likeness(first: Vector, second: Vector) -> float:
    """Return the cosine similarity of two unit vectors."""
    return sum(value * second.get(term, 0) for term, value in first.items())


def _unit_rows(matrix: Matrix) -> Matrix:
    return matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-9)


class Allocator:
    """Shares the notes' paragraphs among the missions of a plan, by their words and their meaning."""

    def __init__(self, notes: Notes, encoders: Encoders) -> None:
        self.encoders = encoders
        self.paragraphs = notes.paragraphs
        undated = [paragraph for paragraph in self.paragraphs if not paragraph.weeks]
        self.undated = [paragraph for role in UNDATED_ROLES for paragraph in undated if paragraph.role is role]
        self.dated = [paragraph for paragraph in self.paragraphs if paragraph.weeks]
        # The paragraphs to share among the missions.
        self.pool = self.dated or [paragraph for paragraph in self.undated if paragraph.role is FileRole.JOURNAL]
        self._allocated = lru_cache(maxsize=8)(self._allocate)

    @cached_property
    def counts(self) -> Counter[str]:
        """The number of paragraphs that hold each term."""
        return Counter(term for paragraph in self.paragraphs for term in terms(_with_heading(paragraph)))

    @cached_property
    def vectors(self) -> dict[Paragraph, Vector]:
        return {paragraph: self.vector(_with_heading(paragraph)) for paragraph in self.paragraphs}

    def vector(self, text: str) -> Vector:
        """Weigh terms by TF-IDF. A term of a single paragraph links it to nothing, so it weighs little."""
        counts = {term: self.counts[term] for term in sorted(terms(text)) if self.counts[term]}
        size = len(self.paragraphs)
        return _unit_vector({term: math.log(1 + size / count) * min(1, count / 3) for term, count in counts.items()})

    def seed(self, section: Section) -> Vector:
        """Return the vector of a section's title and subjects."""
        return self.vector(_title_and_subjects(section))

    def cued(self, spec: Spec) -> list[Paragraph]:
        """Return the paragraphs that sound like this kind of section, the clearest first."""
        roles = UNDATED_ROLES if spec.kind in (Kind.COMPANY, Kind.RESPONSIBILITY) else UNDATED_ROLES[:2]
        counts = {
            paragraph: spec.count_cues(_with_heading(paragraph))
            for paragraph in self.paragraphs
            if paragraph.role in roles
        }
        cued = [paragraph for paragraph, count in counts.items() if count]
        return sorted(cued, key=lambda paragraph: -counts[paragraph])

    def allocate(self, plan: Plan) -> dict[str, list[Paragraph]]:
        """Give each paragraph to one mission: the closest of those that draw on its week."""
        # Lengths are zeroed, so that a change of length still hits the cache.
        missions = [section.model_copy(update={"words": 0}) for section in plan if section.kind == Kind.MISSION]
        return self._allocated(*missions)

    def _allocate(self, *missions: Section) -> dict[str, list[Paragraph]]:
        indexes = self._mission_indexes(list(missions)) if missions and self.pool else []
        return {
            mission.title: [paragraph for paragraph, chosen in zip(self.pool, indexes, strict=True) if chosen == index]
            for index, mission in enumerate(missions)
        }

    def meanings(self, paragraphs: list[Paragraph]) -> Matrix:
        """Embed each paragraph as the mean of its sentences' vectors, weighted by their length.

        A writer embeds the sentences anyway, and the encoder would cut a long paragraph short.
        """
        by_paragraph = list(map(_sentences_to_embed, paragraphs))
        self.encoders.vectors([text for texts in by_paragraph for text in texts])  # all at once, on every core
        sums = [list(map(len, texts)) @ self.encoders.vectors(texts) for texts in by_paragraph]
        return _unit_rows(np.array(sums, np.float32))

    @cached_property
    def pool_meanings(self) -> Matrix:
        return self.meanings(self.pool)

    def _features(self, missions: Plan) -> tuple[Matrix, Matrix]:
        """Describe the paragraphs and the missions by their words, then by their meaning less what all notes share."""
        commonest = sorted(self.counts, key=lambda term: (-self.counts[term], term))[:MOST_TERMS]
        columns = {term: index for index, term in enumerate(commonest)}
        vectors = [self.vectors[paragraph] for paragraph in self.pool] + [self.seed(section) for section in missions]
        words = np.zeros((len(vectors), len(columns)), np.float32)
        for row, vector in enumerate(vectors):
            for term in vector.keys() & columns.keys():
                words[row, columns[term]] = vector[term]
        meanings = np.vstack([self.pool_meanings, self.encoders.vectors(list(map(_title_and_subjects, missions)))])
        centred = _unit_rows(meanings - self.pool_meanings.mean(axis=0))
        features = _unit_rows(np.hstack([words, MEANING_WEIGHT * centred]))
        return features[: len(self.pool)], features[len(self.pool) :]

    def _mission_indexes(self, missions: Plan) -> list[int]:
        """Return, for each paragraph, the index of its mission, or -1."""
        claimed = {week for mission in missions for week in mission.weeks}
        is_open = np.array(
            [[_may_draw_on(mission, paragraph, claimed) for mission in missions] for paragraph in self.pool]
        )
        scores = np.zeros(is_open.shape)
        if is_open.sum(axis=1).max() > 1:
            features, seeds = self._features(missions)
            same_week = np.array([above.weeks == below.weeks for above, below in pairwise(self.pool)], bool)[:, None]
            members = np.zeros(is_open.shape)
            for _ in range(ROUNDS):
                totals = members.T @ features
                # A paragraph's own share is left out, or it would never leave its first group.
                gathered = (features @ totals.T - members) / np.maximum(np.linalg.norm(totals, axis=1), 1)
                closeness = features @ seeds.T + gathered
                scores = closeness.copy()
                scores[1:] += NEIGHBOUR_WEIGHT * closeness[:-1] * same_week
                scores[:-1] += NEIGHBOUR_WEIGHT * closeness[1:] * same_week
                odds = np.exp(SHARPNESS * scores) * is_open
                members = odds / np.maximum(odds.sum(axis=1, keepdims=True), 1e-30)
        return np.where(is_open.any(axis=1), np.where(is_open, scores, -np.inf).argmax(axis=1), -1).tolist()


def _may_draw_on(mission: Section, paragraph: Paragraph, claimed: set[int]) -> bool:
    """Tell whether a mission may take a paragraph. A mission with no weeks takes none from the `claimed` weeks."""
    if not mission.weeks or not paragraph.weeks:
        return claimed.isdisjoint(paragraph.weeks)
    return not set(mission.weeks).isdisjoint(paragraph.weeks)


def _with_heading(paragraph: Paragraph) -> str:
    return f"{paragraph.heading} {paragraph.text}"


def _title_and_subjects(section: Section) -> str:
    return ", ".join([section.title, *section.subjects])
