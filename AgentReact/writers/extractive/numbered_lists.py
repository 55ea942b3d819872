"""Find lists whose numbers were typed by hand: `1.`, `II -`, `Titre IV`, `Deuxième partie`."""

import re

from RAG.language.text import fold
from RAG.sources.readers.lines import Line

ORDINALS = ["prem", "deux|second", "trois", "quatr", "cinq", "six", "sept", "huit"]
ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"]
_part, _rank = r"(?P<word>(?i:partie|titre|chapitre|section|volet))", r"(?P<rank>\d\d?|[IVX]{1,4}|[A-Ha-h])"
_sign = r"(?:\s?[^\w\s«\"'’(])"
NUMBERS = [
    re.compile(rf"\W*{_part} (?:n° ?)?{_rank}\b{_sign}*\s*"),  # Partie n° 2 :
    re.compile(rf"(?i)\W*(?P<rank>\d|{'|'.join(ORDINALS)})\w+ {_part}\b{_sign}+ ?"),  # Deuxième partie :
    re.compile(rf"(?P<word>)[*_(\[]*{_rank}{_sign}+\s*(?=[^\W\d]|[«\"])"),  # b)
]

NumberedList = dict[int, str]  # the text of each item, without its number, by the index of its line


def _numerals_and_rank(typed: str) -> tuple[str, int]:
    """Return the kind of numerals that a number is written in, and its value."""
    if typed in ROMAN:
        return "roman", ROMAN.index(typed) + 1
    if re.fullmatch("[A-Ha-h]", typed):
        return "capitals" if typed.isupper() else "letters", ord(typed.lower()) - ord("a") + 1
    spelt = (rank for rank, ordinal in enumerate(ORDINALS, 1) if re.fullmatch(ordinal, fold(typed)))
    return "digits", int(typed) if typed.isdecimal() else next(spelt, 0)


def numbered_lists(lines: list[Line]) -> list[NumberedList]:
    """Gather the lines that count from one in the same style. A list comes before the lists nested in it."""
    lists: list[NumberedList] = []
    open_lists: dict[tuple[str, str, int], NumberedList] = {}
    for index, line in enumerate(lines):
        text = f"{line.number} {line.text}".strip()
        number = next(filter(None, (pattern.match(text) for pattern in NUMBERS)), None)
        if not number:
            continue
        numerals, rank = _numerals_and_rank(number["rank"])
        style = fold(number["word"]), numerals, line.depth
        if rank == 1:
            open_lists[style] = {}
            lists.append(open_lists[style])
        if style in open_lists and rank == len(open_lists[style]) + 1:
            open_lists[style][index] = text[number.end() :]
    return lists
