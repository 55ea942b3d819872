"""Numbers written in words, in French or English. Everything here works on folded text."""

import re
from dataclasses import dataclass
from functools import lru_cache

from text_to_num import Token, find_numbers

PIECE = re.compile(r"\w+|[^\w -]")


@dataclass(frozen=True)
class SpelledNumber:
    start: int
    end: int
    value: float
    is_ordinal: bool


class _Word(Token):
    def __init__(self, folded: str) -> None:
        # The library wants its accents back, and would take a lone `o` for a zero.
        self._text = {"zero": "zéro", "premiere": "première", "o": "."}.get(folded) or folded.replace("ieme", "ième")

    def text(self) -> str:
        return self._text


@lru_cache(maxsize=20_000)
def spelled_numbers(folded: str) -> list[SpelledNumber]:
    pieces = list(PIECE.finditer(folded))
    words = [_Word(piece[0]) for piece in pieces]
    found = [number for language in ("en", "fr") for number in find_numbers(words, language, 0)]
    kept: list[SpelledNumber] = []
    for number in sorted(found, key=lambda number: (number.start, -number.end)):
        start, end = pieces[number.start].start(), pieces[number.end - 1].end()
        if not kept or start >= kept[-1].end:  # `twenty six` holds the French `six`.
            kept.append(SpelledNumber(start, end, number.value, number.is_ordinal))
    return kept


def is_cardinal(word: str) -> bool:
    return any(not number.is_ordinal for number in spelled_numbers(word))


def in_digits(folded: str) -> tuple[str, list[int]]:
    """Return the text with `3` for `trois` and `3e` for `troisieme`, and where each of its positions came from."""
    text, origins, position = "", list[int](), 0
    for number in spelled_numbers(folded):
        digits = f"{number.value:g}e" if number.is_ordinal else f"{number.value:g}"
        text += folded[position : number.start] + digits
        origins += [*range(position, number.start), *[number.start] * len(digits)]
        position = number.end
    return text + folded[position:], [*origins, *range(position, len(folded) + 1)]
