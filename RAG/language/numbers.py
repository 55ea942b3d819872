"""Numbers written in words, in French or English. Everything here works on text in lower case, with no accents."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from text_to_num.lang import LANG
from text_to_num.lang.base import Language
from text_to_num.parsers import WordToDigitParser

# A word or a sign, as the library wants them: `dix sept` is one word, and the `and` of `a hundred and five` is none.
PIECE = re.compile(
    r"\b(?:dix[ -](?:sept|huit|neu[fv])(?:ieme)?\b|(?!(?:(?<=hundred )|(?<=thousand ))and\b)\w+)|[^\w -]"
)
# The library wants its accents back. A full stop hides a word that it misreads: `o` as 0, `seconde` as 2nd.
RESPELLED = {"zero": "zéro", "premiere": "première", "o": ".", "seconde": "."}


@dataclass(frozen=True)
class SpelledNumber:
    """A number written in words, with its position in the text."""

    start: int
    end: int
    value: float
    is_ordinal: bool


def _may_start_a_number(word: str, language: Language) -> bool:
    return language.normalize(word) in language.NUMBERS or word in language.ZERO or bool(language.ord2card(word))


def _spell_for_parser(word: str) -> str:
    return RESPELLED.get(word) or word.replace("ieme", "ième").replace(" ", "-")


def _numbers_in(pieces: list[re.Match[str]], language: Language) -> Iterator[SpelledNumber]:
    words = [_spell_for_parser(piece[0]) for piece in pieces]
    words += [".", "."]  # The parser looks one word ahead, and stops at a full stop.
    end = 0
    for start in range(len(pieces)):
        if start < end or not _may_start_a_number(words[start], language):
            continue
        # Told that a number precedes, the parser reads a lone `un` too.
        parser = WordToDigitParser(
            language, relaxed=True, signed=False, ordinal_threshold=0, preceding_word=next(iter(language.UNITS))
        )
        end = start
        while parser.push(words[end], words[end + 1]):
            end += 1
        parser.close()
        if digits := re.match(r"\d+(?:[.,]\d+)?", parser.value):
            last = pieces[end - 2 if words[end - 1] == language.AND else end - 1]
            value = float(digits[0].replace(",", "."))
            yield SpelledNumber(pieces[start].start(), last.end(), value, is_ordinal=digits[0] != parser.value)


@lru_cache(maxsize=20_000)
def spelled_numbers(folded: str) -> list[SpelledNumber]:
    """Find the numbers written in words, in order and without overlaps."""
    pieces = list(PIECE.finditer(folded))
    candidates = [number for language in ("en", "fr") for number in _numbers_in(pieces, LANG[language])]
    kept: list[SpelledNumber] = []
    for number in sorted(candidates, key=lambda number: (number.start, -number.end)):
        if not kept or number.start >= kept[-1].end:  # `twenty six` holds the French `six`.
            kept.append(number)
    return kept


def is_cardinal(word: str) -> bool:
    return any(not number.is_ordinal for number in spelled_numbers(word))


def in_digits(folded: str) -> tuple[str, list[int]]:
    """Return the text with `3` for `trois` and `3e` for `troisieme`, and where each character came from."""
    text = ""
    origins: list[int] = []
    position = 0
    for number in spelled_numbers(folded):
        digits = f"{number.value:g}e" if number.is_ordinal else f"{number.value:g}"
        text += folded[position : number.start] + digits
        origins += range(position, number.start)
        origins += [number.start] * len(digits)
        position = number.end
    return text + folded[position:], [*origins, *range(position, len(folded) + 1)]
