"""Which paragraphs of the notes each section of a plan draws on."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from AgentReact.report.kinds import Kind
from AgentReact.report.plan import Plan, Section
from RAG.language.terms import terms
from RAG.language.text import fold
from RAG.notes import Notes
from RAG.weeks.paragraphs import Paragraph

Vector = dict[str, float]
Matrix = NDArray[Any]
ROUNDS = 4
MOST_TERMS = 5_000
MEANING_WEIGHT = 0.6  # beside the words
TIME_WEIGHT = 0.35  # A mission comes in bursts of a few weeks.
NEIGHBOUR_WEIGHT = 0.35  # A paragraph tends to go on with the subject of the one before it.
CUES = {
    Kind.DIFFICULTIES: r"\b(?:probleme|bug|bogue|echec|echou|erreur|difficult|souci|incident|bloqu|perdue?s?\b|ratee?\b"
    r"|plant[ea]|galere"
    r"|oubli|retard|a cause d|recommenc|refaire|tromp|impossible|problem|fail|error|stuck|mistake)",
    Kind.SKILLS: r"\b(?:appris|apprend|compris|comprend|retien|retenir|lecon|ne savais pas|je sais|decouv|progres"
    r"|autonom(?:e|ie d)"
    r"|a l'aise|premiere fois|maitris|forme[e]? a|learn|understood|lesson)",
    Kind.COMPANY: r"\b(?:salaries|employes|fondee?|creee? en|chiffre d'affaires|siege|filiale|pme|sas|sarl"
    r"|effectif|residents"
    r"|l'equipe (?:compte|technique|est)|specialisee?|directrice|directeur|employees|founded)\b",
    Kind.RESPONSIBILITY: r"\b(?:rse|environnement(?:al|aux)|ecolog|recycl|dechets|carbone|durable|handicap"
    r"|egalite|gaspillage"
    r"|teletravail|covoitur)",
    Kind.ASSESSMENT: r"\b(?:bilan du stage|evaluation|fiere?\b|j'aimerais|master|alternance|embauche|projet pro|metier"
    r"|apres le stage|points? forts?|career)",
}


def cue_count(kind: Kind, text: str) -> int:
    return len(re.findall(CUES[kind], fold(text))) if kind in CUES else 0


def word_count(paragraphs: Iterable[Paragraph]) -> int:
    return sum(len(paragraph.text.split()) for paragraph in paragraphs)


def _unit(vector: Vector) -> Vector:
    norm = math.sqrt(sum(value * value for value in vector.values())) or 1
    return {term: value / norm for term, value in vector.items()}


def likeness(one: Vector, other: Vector) -> float:
    return sum(value * other.get(term, 0) for term, value in one.items())


def _units(matrix: Matrix) -> Matrix:
    return matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-9)


class Allocator:
    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self.paragraphs = notes.paragraphs
        self.undated = [paragraph for paragraph in self.paragraphs if not paragraph.weeks]
        self.dated = [paragraph for paragraph in self.paragraphs if paragraph.weeks]
        self.pool = self.dated or self.undated
        self.counts = Counter(term for paragraph in self.paragraphs for term in terms(_titled(paragraph)))
        self.vectors = {paragraph: self.vector(_titled(paragraph)) for paragraph in self.paragraphs}
        self._allocations: dict[str, dict[str, list[Paragraph]]] = {}
        self._cued: dict[Kind, list[Paragraph]] = {}

    def vector(self, text: str) -> Vector:
        """TF-IDF. A term of a single paragraph links it to nothing, so it weighs little."""
        counts = {term: self.counts[term] for term in sorted(terms(text)) if self.counts[term]}
        size = len(self.paragraphs)
        return _unit({term: math.log(1 + size / count) * min(1, count / 3) for term, count in counts.items()})

    def seed(self, section: Section) -> Vector:
        return self.vector(_described(section))

    def cued(self, kind: Kind) -> list[Paragraph]:
        """The paragraphs that sound like this kind of section, the clearest first."""
        if kind not in self._cued:
            counts = {paragraph: cue_count(kind, _titled(paragraph)) for paragraph in self.vectors}
            self._cued[kind] = sorted((one for one in counts if counts[one]), key=lambda one: -counts[one])
        return self._cued[kind]

    def allocate(self, plan: Plan) -> dict[str, list[Paragraph]]:
        """Each paragraph goes to one mission: the closest of those that draw on its week."""
        missions = [section for section in plan if section.kind == Kind.MISSION]
        key = repr([(section.title, section.weeks, section.subjects) for section in missions])
        if key not in self._allocations:
            groups: dict[str, list[Paragraph]] = {section.title: [] for section in missions}
            for paragraph, home in zip(
                self.pool, self._homes(missions) if missions and self.pool else [], strict=False
            ):
                if home >= 0:
                    groups[missions[home].title].append(paragraph)
            self._allocations[key] = groups
        return self._allocations[key]

    @cached_property
    def _meanings(self) -> Matrix:
        return self._notes.encoders.embedder.embed([paragraph.text for paragraph in self.pool])

    def _features(self, missions: Plan) -> tuple[Matrix, Matrix]:
        """Of the paragraphs and of the missions: their words, then their meaning less what all the notes share."""
        columns = {
            term: index
            for index, (term, _) in enumerate(
                sorted(self.counts.items(), key=lambda item: (-item[1], item[0]))[:MOST_TERMS]
            )
        }
        vectors = [self.vectors[paragraph] for paragraph in self.pool] + [self.seed(section) for section in missions]
        words = np.zeros((len(vectors), len(columns)), np.float32)
        for row, vector in enumerate(vectors):
            for term in vector.keys() & columns.keys():
                words[row, columns[term]] = vector[term]
        meanings = np.vstack([self._meanings, self._notes.encoders.embedder.embed(list(map(_described, missions)))])
        features = _units(np.hstack([words, MEANING_WEIGHT * _units(meanings - self._meanings.mean(axis=0))]))
        return features[: len(self.pool)], features[len(self.pool) :]

    def _homes(self, missions: Plan) -> list[int]:
        """For each paragraph, the index of its mission, or -1."""
        is_open = np.array(
            [
                [not (one.weeks and p.weeks) or not set(one.weeks).isdisjoint(p.weeks) for one in missions]
                for p in self.pool
            ]
        )
        scores = np.zeros(is_open.shape)
        if is_open.sum(axis=1).max() > 1:
            features, seeds = self._features(missions)
            same_week = np.array([one.weeks == other.weeks for one, other in pairwise(self.pool)], bool)[:, None]
            weeks = np.array([paragraph.week or 0 for paragraph in self.pool])
            nearby = np.exp(-np.abs(weeks[:, None] - weeks[None, :]) / 2) - np.eye(len(weeks))
            members = np.zeros(is_open.shape)
            for _ in range(ROUNDS):
                totals = members.T @ features
                # A paragraph's own share is left out, or it would never leave its first group.
                gathered = (features @ totals.T - members) / np.maximum(np.linalg.norm(totals, axis=1), 1)
                own = features @ seeds.T + gathered
                scores = own + TIME_WEIGHT * (nearby @ members) / np.maximum(members.sum(axis=0), 1)
                scores[1:] += NEIGHBOUR_WEIGHT * own[:-1] * same_week
                scores[:-1] += NEIGHBOUR_WEIGHT * own[1:] * same_week
                members = np.eye(len(missions))[np.where(is_open, scores, -np.inf).argmax(axis=1)]
        return np.where(is_open.any(axis=1), np.where(is_open, scores, -np.inf).argmax(axis=1), -1).tolist()


def _titled(paragraph: Paragraph) -> str:
    return f"{paragraph.heading} {paragraph.text}"


def _described(section: Section) -> str:
    return ", ".join([section.title, *section.subjects])
