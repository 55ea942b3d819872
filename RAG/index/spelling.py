"""Mending a query's misspelt words with those of the notes, by their sound as well as their letters."""

import re
from collections import Counter
from functools import cached_property

from rapidfuzz import distance, process

from RAG.language.names import is_common
from RAG.language.text import STOP_WORDS, fold, stem
from RAG.weeks.paragraphs import Passage

WORD = re.compile(r"[^\W\d_]{4,}")
SOUNDS = [
    (re.compile(spelling), sound)
    for spelling, sound in {
        "ph": "f",
        "s?ch|sh": "1",
        "h": "",
        "y": "i",
        "s?c(?=[ei])|t(?=ion)|z": "s",
        "qu?|ck?": "k",
        "ge(?=[ao])|g(?=[ei])": "j",
        "gu": "g",
        "e?au": "o",
        "[ae][nm](?![aeiounm])": "2",
        "[ae]?i[nm](?![aeiounm])": "3",
        "[ae]i": "e",
        r"(.)\1": r"\1",
        "(?:er|e?t|e|d)?[sx]?$": "",
    }.items()
]
LEAST_LIKENESS = 0.7  # the mean of that of the sounds and that of the letters
LETTERS_LAG = 0.3  # A word written by ear may have few of the right letters: they cost it this much at most.
CLOSEST = 8


def _sound(word: str) -> str:
    sound = fold(word.replace("ç", "s"))
    for spelling, said in SOUNDS:
        sound = spelling.sub(said, sound)
    return sound


class Speller:
    def __init__(self, passages: list[Passage]) -> None:
        self._passages = passages

    @cached_property
    def _words(self) -> list[str]:
        counts = Counter(word for one in self._passages for word in WORD.findall(f"{one.heading} {one.text}".lower()))
        return list(dict.fromkeys([*(word for word, _ in counts.most_common()), *sorted(STOP_WORDS)]))

    @cached_property
    def _stems(self) -> set[str]:
        return set(map(stem, self._words))

    @cached_property
    def _sounds(self) -> list[str]:
        return list(map(_sound, self._words))

    def _mended(self, word: str) -> str:
        if fold(word) in STOP_WORDS or stem(word) in self._stems or is_common(word) or is_common(word, english=True):
            return word
        likeness = distance.OSA.normalized_similarity
        scores = {}
        for _, by_sound, at in process.extract(_sound(word.lower()), self._sounds, scorer=likeness, limit=CLOSEST):
            by_letters = max(by_sound - LETTERS_LAG, likeness(fold(word), fold(self._words[at])))
            scores[self._words[at]] = (by_sound + by_letters) / 2
        return max((one for one in scores if scores[one] >= LEAST_LIKENESS), key=scores.__getitem__, default=word)

    def respelt(self, query: str) -> str:
        return WORD.sub(lambda word: self._mended(word[0]), query)
