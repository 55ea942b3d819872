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
CLEARLY = 0.33  # the share of a sentence that a theme must have, to be its own
RECURS, MOST_OWN_EXAMPLES = 3, 120
SHARED_WORD, AT_AN_END = 0.2, 0.2  # beside a meaning from about 0 to 1


class Theme(StrEnum):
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
    themes: dict[Theme, float]  # They add up to about 1.
    aside: float  # from about 0, for the work, to about 1, for what has no place in a report


@cache
def _table() -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _listed(name: str) -> list[str]:
    return _table()[name].strip().split("\n")


@cache
def _examples() -> dict[str, Theme]:
    return {without_weekdays(line): theme for theme in Theme for line in _listed(theme)}


def _predicted(known: Vectors, answers: Vectors, asked: Vectors) -> Any:
    """Ridge regression."""
    centre, usual = known.mean(axis=0), answers.mean(axis=0)
    centred = known - centre
    weights = np.linalg.solve(centred.T @ centred + SMOOTHING * np.eye(len(centre)), centred.T @ (answers - usual))
    return ((asked - centre) @ weights + usual).tolist()


def _of_the_trade(texts: list[str]) -> list[str]:
    """Find the sentences made of the words that this journal keeps coming back to. In a bakery, cakes are the work."""
    counts = Counter(term for text in texts for term in terms(text))

    def recurring(text: str) -> int:
        return sum(counts[term] >= RECURS for term in terms(text))

    usual = [text for text in texts if recurring(text) >= max(RECURS, len(terms(text)) / 2)]
    return sorted(usual, key=recurring, reverse=True)[:MOST_OWN_EXAMPLES]


def meanings(texts: list[str], encoders: Encoders) -> dict[str, Meaning]:
    """`texts` are all the sentences of one journal."""
    if not texts:
        return {}
    examples, undated = _examples(), list(map(without_weekdays, texts))
    asked, own = encoders.vectors(undated), _of_the_trade(undated)
    known = np.array([*encoders.lasting_vectors(list(examples)), *encoders.vectors(own)])
    themes = np.array([[theme is one for one in Theme] for theme in examples.values()], np.float32)
    asides = np.array([theme in ASIDES for theme in examples.values()] + [False] * len(own), np.float32)
    scores = zip(
        texts, _predicted(known[: len(examples)], themes, asked), _predicted(known, asides, asked), strict=True
    )
    return {text: Meaning(dict(zip(Theme, row, strict=True)), aside) for text, row, aside in scores}


def tells_the_work(titles: list[str], encoders: Encoders) -> int:
    """Return the index of the title, among a school's, that is most like the work: by meaning, words and place."""
    work, others = _listed("work_titles"), _listed("other_titles")
    answers = np.array([1] * len(work) + [0] * len(others), np.float32)
    asked = encoders.vectors([title.capitalize() for title in titles])
    scores = np.array(_predicted(encoders.lasting_vectors([*work, *others]), answers, asked))
    own_terms = terms(" ".join(work)) - terms(" ".join(others))
    scores += [SHARED_WORD * bool(terms(title) & own_terms) for title in titles]
    # An outline opens on the setting and closes on what is made of the work.
    scores[[0, -1]] -= AT_AN_END
    return int(scores.argmax())
