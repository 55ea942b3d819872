"""Week labels: `Semaine 3`, `S03`, `3ème semaine`, `Weeks 4 and 5`. All patterns work on folded text."""

import re
from dataclasses import dataclass

from RAG.language.dates import MONTH
from RAG.language.numbers import in_digits

MAX_SPAN = 8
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
NTH = r"(?:\d{1,3} ?(?:iere|ieme|ere|eme|re|er|nde|em|st|nd|rd|th|e|°|ᵉ|ʳᵉ)|seconde)"
LINK = r" ?(?:et|and|a|to|[-–&+,]) ?"
LABEL = re.compile(
    rf"(?<![a-z])(?:{WEEK}\.?[ _:-]{{0,3}}(?:n ?[°oº]\.? ?|numero |#)?"
    rf"(?P<numbers>(?:{NUMBER}|\d{{1,3}}(?=/\d\d(?![\d/]))(?<!\d\d)|(?:{'|'.join(ROMAN)})(?![a-z']))"
    rf"(?:{LINK}(?:{WEEK} ?|s)?{NUMBER}(?! ?[a-z])|{LINK}{NUMBER}(?= (?:du|from)\b)){{0,{MAX_SPAN}}})"
    rf"|(?<!\d)(?P<ordinals>{NTH}(?:{LINK}{NTH}){{0,{MAX_SPAN}}})"
    rf"(?: et derniere| and (?:last|final))?[ _-]{{0,2}}{WEEK}(?![a-z])"
    rf"|[sw](?P<short> ?\d{{1,3}}(?!\d)(?:{LINK}[sw]\d{{1,3}}|[-&+]\d\d?(?![\d/-]))?)(?![a-z\d]|\.\d))"
)
PIECE = re.compile(rf"(?P<to>\b(?:a|to)\b|[-–](?= ?[sw\d]))|\d+|(?<![a-z])(?:{'|'.join(WORDS)})(?![a-z])")


@dataclass(frozen=True)
class Label:
    weeks: tuple[int, ...]
    start: int
    end: int
    short: bool  # `S3` is also a product's name


def find_label(text: str) -> Label | None:
    text = text.replace("_", " ")
    digits, origins = in_digits(text) if re.search(WEEK, text) else (text, list(range(len(text) + 1)))
    match = LABEL.search(digits)
    if not match:
        return None
    group = match.lastgroup or 0
    is_spelled = not text[origins[match.start(group)] :].lstrip()[0].isdecimal()
    weeks: list[int] = []
    through, end = False, match.end()
    for piece in PIECE.finditer(match[group]):
        if piece["to"]:
            through = True
            continue
        number = WORDS.get(piece[0]) or int(piece[0])
        if weeks and not weeks[-1] < number <= weeks[-1] + MAX_SPAN:
            end = match.start(group) + piece.start()
            break
        weeks += range(weeks[-1] + 1, number + 1) if through and weeks else [number]
        through = False
    is_short = group == "short"
    if is_short and is_spelled:  # `it's one`
        return None
    return Label(tuple(weeks), origins[match.start()], origins[end], is_short)
