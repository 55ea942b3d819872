"""Lines that go together: they count from one (`1.`, `II -`, `Titre IV`, `Deuxième partie`), or share a bullet."""

import re
from dataclasses import dataclass, field

from RAG.language.text import fold
from RAG.sources.readers.lines import Line

ORDINALS = ["prem", "deux|second", "trois", "quatr", "cinq", "six", "sept", "huit"]
ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"]
_part, _rank = r"(?P<word>(?i:partie|titre|chapitre|section|volet))", r"(?P<rank>\d\d?|[IVX]{1,4}|[A-Ha-h])"
_sign = r"(?:\s?[^\w\s«\"'’(])"
NUMBERS = [
    re.compile(rf"\W*{_part} (?:n° ?)?{_rank}\b{_sign}*\s*"),
    re.compile(rf"(?i)\W*(?P<rank>\d|{'|'.join(ORDINALS)})\w+ {_part}\b{_sign}+ ?"),
    re.compile(rf"(?P<word>)[*_(\[]*{_rank}{_sign}+\s*(?=[^\W\d]|[«\"])"),
]
BULLET = re.compile(r"([^\w\s«\"'’(\[]{1,2}) ")
LONGEST_COMMENT = 3  # lines, under an item


@dataclass
class Series:
    names_parts: bool
    titles: dict[int, str] = field(default_factory=dict)  # by line, without their numbers or bullets


def _numerals_and_rank(typed: str) -> tuple[str, int]:
    if typed in ROMAN:
        return "roman", ROMAN.index(typed) + 1
    if re.fullmatch("[A-Ha-h]", typed):
        return "capitals" if typed.isupper() else "letters", ord(typed.lower()) - ord("a") + 1
    spelt = (rank for rank, ordinal in enumerate(ORDINALS, 1) if re.fullmatch(ordinal, fold(typed)))
    return "digits", int(typed) if typed.isdecimal() else next(spelt, 0)


def numbered_series(lines: list[Line]) -> list[Series]:
    """They come in the order in which they start, so that one comes before those under it."""
    found: list[Series] = []
    latest: dict[tuple[str, str, int], Series] = {}
    for at, line in enumerate(lines):
        text = f"{line.number} {line.text}".strip()
        if number := next(filter(None, (pattern.match(text) for pattern in NUMBERS)), None):
            numerals, rank = _numerals_and_rank(number["rank"])
            style = fold(number["word"]), numerals, line.depth
            if rank == 1:
                latest[style] = Series(names_parts=bool(number["word"]))
                found.append(latest[style])
            if style in latest and rank == len(latest[style].titles) + 1:
                latest[style].titles[at] = text[number.end() :]
    return found


def bulleted_series(lines: list[Line]) -> list[Series]:
    found: list[Series] = []
    latest: dict[tuple[str, int], Series] = {}
    for at, line in enumerate(lines):
        bullet = BULLET.match(line.text)
        if line.level or (line.text.endswith(":") and not (bullet or line.item)):
            latest.clear()  # What follows is another list.
        if (bullet or line.item) and not line.number:
            style = bullet[1] if bullet else "", line.depth
            between = lines[next(reversed(latest[style].titles)) + 1 : at] if style in latest else []
            if style not in latest or sum(not one.item for one in between) > LONGEST_COMMENT:
                latest[style] = Series(names_parts=False)
                found.append(latest[style])
            latest[style].titles[at] = line.text[bullet.end() if bullet else 0 :]
    return found
