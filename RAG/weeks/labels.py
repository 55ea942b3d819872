"""Week labels: `Semaine 3`, `S03`, `3ème semaine`, `Weeks 4 and 5`. All patterns work on folded text."""

import re
from dataclasses import dataclass

from RAG.language.dates import MONTH
from RAG.language.numbers import in_digits

MAX_SPAN = 8  # weeks, from one number of a label to the next
ROMAN = {
    "x" * tens + unit: 10 * tens + number
    for tens in range(3)
    for number, unit in enumerate("i ii iii iv v vi vii viii ix x".split(), 1)
}
WORDS = ROMAN | {"seconde": 2}
WEEK = r"(?:semaines?|weeks?|sem|wk)"
# A number that starts a date or an amount is not a week's.
NUMBER = (
    rf"\d{{1,3}}(?![\d%h]|[/.]\d\d|(?<=\d\d)/\d|-\d\d-\d|(?:er)? ?{MONTH}(?! ?\d\d?(?!\d))| au \d\d? ?(?:/|{MONTH}))"
)
# An ordinal: `3e`, `1ere`, `2nd`.
NTH = r"(?:\d{1,3} ?(?:iere|ieme|ere|eme|re|er|nde|em|st|nd|rd|th|e|°|ᵉ|ʳᵉ)|seconde)"
# What joins two numbers: `4 et 5`, `4-6`.
LINK = r" ?(?:et|and|a|to|[-–&+,]) ?"
# One group for each form: `semaines 4 et 5` (numbers), `3e semaine` (ordinals), `s03` (short).
LABEL = re.compile(
    rf"(?<![a-z])(?:{WEEK}\.?[ _:-]{{0,3}}(?:n ?[°oº] ?[.:]? ?|numero |#)?"
    rf"(?P<numbers>(?:{NUMBER}|\d{{1,3}}(?=/\d\d(?![\d/]))(?<!\d\d)|(?:{'|'.join(ROMAN)})(?![a-z']))"
    rf"(?:{LINK}(?:{WEEK} ?|s)?{NUMBER}(?! ?[a-z])|{LINK}{NUMBER}(?= (?:du|from)\b)){{0,{MAX_SPAN}}})"
    rf"|(?<!\d)(?P<ordinals>{NTH}(?:{LINK}{NTH}){{0,{MAX_SPAN}}})"
    rf"(?: et derniere| and (?:last|final))?[ _-]{{0,2}}{WEEK}(?![a-z])"
    rf"|[sw](?P<short> ?\d{{1,3}}(?!\d)(?:{LINK}[sw]\d{{1,3}}|[-&+]\d\d?(?![\d/-]))?)(?![a-z\d]|\.\d))"
)
# Within a label, a number or the sign of a range.
PIECE = re.compile(rf"(?P<to>\b(?:a|to)\b|[-–](?= ?[sw\d]))|\d+|(?<![a-z])(?:{'|'.join(WORDS)})(?![a-z])")


@dataclass(frozen=True)
class Label:
    """The weeks that a label names, and its position in the text."""

    weeks: tuple[int, ...]
    start: int
    end: int
    short: bool  # `S3` is also a product's name


def find_label(text: str) -> Label | None:
    """Find the first week label in folded text."""
    text = text.replace("_", " ")
    digits, origins = in_digits(text) if re.search(WEEK, text) else (text, list(range(len(text) + 1)))
    match = LABEL.search(digits)
    if not match:
        return None
    group = match.lastgroup or 0
    is_spelled = not text[origins[match.start(group)] :].lstrip()[0].isdecimal()
    weeks: list[int] = []
    in_range = False
    end = match.end()
    for piece in PIECE.finditer(match[group]):
        if piece["to"]:
            in_range = True
            continue
        number = WORDS.get(piece[0]) or int(piece[0])
        if weeks and not weeks[-1] < number <= weeks[-1] + MAX_SPAN:
            end = match.start(group) + piece.start()
            break
        weeks += range(weeks[-1] + 1, number + 1) if in_range and weeks else [number]
        in_range = False
    is_short = group == "short"
    if is_short and is_spelled:  # `it's one`
        return None
    return Label(tuple(weeks), origins[match.start()], origins[end], is_short)
