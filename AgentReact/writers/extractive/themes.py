"""What a sentence of the notes is about, judged by its meaning beside the examples of `themes.toml`."""

import tomllib
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from RAG.index.encoders import Encoders
from RAG.index.onnx_model import Vectors
from RAG.language.dates import without_weekdays
from RAG.language.terms import terms

SMOOTHING = 1.0  # There are fewer examples than dimensions.
CLEAR_SHARE = 0.33  # of a sentence, from which it clearly has a theme
LEAST_RECURRENCES, MOST_JOURNAL_EXAMPLES = 3, 120
SHARED_WORD_BONUS, END_PENALTY = 0.2, 0.2  # on a title's score, which is from about 0 to 1


class Theme(StrEnum):
    """What a sentence can be about."""

    WORK = auto()
    DIFFICULTY = auto()
    LESSON = auto()
    ASSESSMENT = auto()
    COMPANY = auto()
    PRIVATE = auto()
    PAPERWORK = auto()  # the student's own contract, pay or defence
    REFERENCE = auto()  # shortcuts, links and identifiers


ASIDES = (Theme.PRIVATE, Theme.PAPERWORK, Theme.REFERENCE)


@dataclass(frozen=True)
class Meaning:
    """A sentence's scores."""

    themes: dict[Theme, float]  # They add up to about 1.
    aside: float  # from about 0, for the work, to about 1, for what has no place in a report


@cache
def _table() -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _example_lines(name: str) -> list[str]:
    return _table()[name].strip().split("\n")


@cache
def _examples() -> dict[str, Theme]:
    return {without_weekdays(line): theme for theme in Theme for line in _example_lines(theme)}


def _predicted(known: Vectors, answers: Vectors, queries: Vectors) -> Any:
    """Fit a ridge regression from the `known` vectors to their `answers`, and apply it to the `queries`."""
    centre, mean_answer = known.mean(axis=0), answers.mean(axis=0)
    centred = known - centre
    weights = np.linalg.solve(
        centred.T @ centred + SMOOTHING * np.eye(len(centre)), centred.T @ (answers - mean_answer)
    )
    return ((queries - centre) @ weights + mean_answer).tolist()


def _typical_sentences(texts: list[str]) -> list[str]:
    """Find the sentences made of the words that this journal keeps coming back to. In a bakery, cakes are the work."""
    counts = Counter(term for text in texts for term in terms(text))

    def recurring(text: str) -> int:
        return sum(counts[term] >= LEAST_RECURRENCES for term in terms(text))

    usual = [text for text in texts if recurring(text) >= max(LEAST_RECURRENCES, len(terms(text)) / 2)]
    return sorted(usual, key=recurring, reverse=True)[:MOST_JOURNAL_EXAMPLES]


def meanings(texts: list[str], encoders: Encoders) -> dict[str, Meaning]:
    """Score all the sentences of one journal. Its most typical sentences count as more examples of work."""
    if not texts:
        return {}
    examples = _examples()
    undated = list(map(without_weekdays, texts))
    vectors = encoders.vectors(undated)
    typical = _typical_sentences(undated)
    known = np.array([*encoders.lasting_vectors(list(examples)), *encoders.vectors(typical)])
    themes = np.array([[label is theme for theme in Theme] for label in examples.values()], np.float32)
    asides = np.array([label in ASIDES for label in examples.values()] + [False] * len(typical), np.float32)
    theme_scores = _predicted(known[: len(examples)], themes, vectors)
    scores = zip(texts, theme_scores, _predicted(known, asides, vectors), strict=True)
    return {text: Meaning(dict(zip(Theme, row, strict=True)), aside) for text, row, aside in scores}


def work_title_index(titles: list[str], encoders: Encoders) -> int:
    """Return the index of the title, among a school's, that is most like the work: by meaning, words and place."""
    work, others = _example_lines("work_titles"), _example_lines("other_titles")
    answers = np.array([1] * len(work) + [0] * len(others), np.float32)
    vectors = encoders.vectors([title.capitalize() for title in titles])
    scores = np.array(_predicted(encoders.lasting_vectors([*work, *others]), answers, vectors))
    work_terms = terms(" ".join(work)) - terms(" ".join(others))
    scores += [SHARED_WORD_BONUS if terms(title) & work_terms else 0.0 for title in titles]
    # An outline opens on the setting and closes on what is made of the work.
    scores[[0, -1]] -= END_PENALTY
    return int(scores.argmax())
