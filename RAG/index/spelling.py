"""Mending a query's misspelt words with those of the notes, by their sound as well as their letters."""

import re
from collections import Counter
from functools import cached_property

from rapidfuzz import distance, process

from RAG.language.names import is_common
from RAG.language.text import STOP_WORDS, fold, stem
from RAG.weeks.paragraphs import Passage

WORD = re.compile(r"[^\W\d_]{4,}")
# French spellings and their sounds, applied in order. A digit stands for a sound that has no letter of its own.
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
LEAST_LIKENESS = 0.7  # for the mean of two likenesses: by sound and by letters
LETTERS_LAG = 0.3  # A word written by ear may have few of the right letters: they cost it this much at most.
CLOSEST = 8


def _sound(word: str) -> str:
    sound = fold(word.replace("ç", "s"))
    for spelling, replacement in SOUNDS:
        sound = spelling.sub(replacement, sound)
    return sound


class Speller:
    """A corrector whose dictionary is the words of the notes."""

    def __init__(self, passages: list[Passage]) -> None:
        self._passages = passages

    @cached_property
    def _words(self) -> list[str]:
        """The known words, the most frequent first."""
        counts = Counter[str]()
        for passage in self._passages:
            counts.update(WORD.findall(f"{passage.heading} {passage.text}".lower()))
        return list(dict.fromkeys([*(word for word, _ in counts.most_common()), *sorted(STOP_WORDS)]))

    @cached_property
    def _stems(self) -> set[str]:
        return set(map(stem, self._words))

    @cached_property
    def _sounds(self) -> list[str]:
        return list(map(_sound, self._words))

    def _mended(self, word: str) -> str:
        """Return the known word that is closest to a misspelt word, or else the word itself."""
        if fold(word) in STOP_WORDS or stem(word) in self._stems or is_common(word) or is_common(word, english=True):
            return word
        likeness = distance.OSA.normalized_similarity
        scores = {}
        for _, by_sound, index in process.extract(_sound(word.lower()), self._sounds, scorer=likeness, limit=CLOSEST):
            by_letters = max(by_sound - LETTERS_LAG, likeness(fold(word), fold(self._words[index])))
            scores[self._words[index]] = (by_sound + by_letters) / 2
        close_words = [known for known, score in scores.items() if score >= LEAST_LIKENESS]
        return max(close_words, key=scores.__getitem__, default=word)

    def respelt(self, query: str) -> str:
        return WORD.sub(lambda word: self._mended(word[0]), query)
