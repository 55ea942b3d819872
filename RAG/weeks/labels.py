"""Week labels: `Semaine 3`, `S03`, `3ème semaine`, `Weeks 4 and 5`. All patterns work on folded text."""

import re
from dataclasses import dataclass

from RAG.language.dates import MONTH

MAX_SPAN = 8
FRENCH = "zero un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize".split()
FRENCH += ["dix sept", "dix huit", "dix neuf"]
ENGLISH = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen""".split()
IRREGULAR = {"one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth", "nine": "ninth"}
IRREGULAR |= {"twelve": "twelfth", "twenty": "twentieth", "thirty": "thirtieth", "forty": "fortieth"}


def _spelled(units: list[str], tens: list[str], one: str) -> dict[str, int]:
    numbers = {name: number for number, name in enumerate(units)}
    for ten, name in enumerate(tens, 2):
        numbers[name] = 10 * ten
        numbers |= {f"{name} {one if unit == 1 else units[unit]}": 10 * ten + unit for unit in range(1, 10)}
    return numbers


def _french_ordinal(name: str) -> str:
    return name.removesuffix("e").replace("cinq", "cinqu").replace("neuf", "neuv") + "ieme"


def _english_ordinal(name: str) -> str:
    head, _, last = name.rpartition(" ")
    return f"{head} {IRREGULAR.get(last, last + 'th')}".strip()


_french = _spelled(FRENCH, ["vingt", "trente", "quarante"], "et un")
_english = _spelled(ENGLISH, ["twenty", "thirty", "forty"], "one")
CARDINALS = _french | _english | {"une": 1}
ORDINALS = {_french_ordinal(name): number for name, number in _french.items()} | {"premiere": 1, "seconde": 2}
ORDINALS |= {_english_ordinal(name): number for name, number in _english.items()}
ROMAN = {
    "x" * tens + unit: 10 * tens + number
    for tens in range(3)
    for number, unit in enumerate("i ii iii iv v vi vii viii ix x".split(), 1)
}


def _any_of(names: dict[str, int]) -> str:
    return "|".join(name.replace(" ", "[ -]") for name in sorted(names, key=len, reverse=True))


WEEK = r"(?:semaines?|weeks?|sem|wk)"
# A number that starts a date or an amount is not a week's.
NUMBER = rf"\d{{1,3}}(?![\d%h]|[/.]\d\d|-\d\d-\d|(?:er)? ?{MONTH}(?! ?\d\d?(?!\d))| au \d\d? ?(?:/|{MONTH}))"
NTH = rf"(?:\d{{1,3}} ?(?:iere|ieme|ere|eme|re|er|nde|em|st|nd|rd|th|e|°|ᵉ|ʳᵉ)|{_any_of(ORDINALS)})"
LINK = r" ?(?:et|and|a|to|[-–&+,]) ?"
LABEL = re.compile(
    rf"(?<![a-z])(?:{WEEK}\.?[ _:-]{{0,3}}(?:n ?[°oº]\.? ?|numero |#)?"
    rf"(?P<numbers>(?:{NUMBER}|\d{{1,3}}(?=/\d\d(?![\d/]))(?<!\d\d)|(?:{_any_of(CARDINALS | ROMAN)})(?![a-z']))"
    rf"(?:{LINK}(?:{WEEK} ?|s)?{NUMBER}(?! ?[a-z])|{LINK}{NUMBER}(?= (?:du|from)\b)){{0,{MAX_SPAN}}})"
    rf"|(?<!\d)(?P<ordinals>{NTH}(?:{LINK}{NTH}){{0,{MAX_SPAN}}})(?: et derniere| and (?:last"
    rf"|final))?[ _-]{{0,2}}{WEEK}(?![a-z])"
    rf"|[sw](?P<short> ?\d{{1,3}}(?!\d)(?:{LINK}[sw]\d{{1,3}}|[-&+]\d\d?(?![\d/-]))?)(?![a-z\d]|\.\d))"
)
PIECE = re.compile(
    rf"(?P<to>\b(?:a|to)\b|[-–](?= ?[sw\d]))|\d+|(?<![a-z])(?:{_any_of(ORDINALS | CARDINALS | ROMAN)})(?![a-z])"
)
SPELLED = ORDINALS | CARDINALS | ROMAN


@dataclass(frozen=True)
class Label:
    weeks: tuple[int, ...]
    start: int
    end: int
    short: bool  # `S3` is also a product's name


def find_label(text: str) -> Label | None:
    match = LABEL.search(text)
    if not match:
        return None
    group = match.lastgroup or 0
    weeks: list[int] = []
    through, end = False, match.end()
    for piece in PIECE.finditer(match[group]):
        if piece["to"]:
            through = True
            continue
        number = int(piece[0]) if piece[0].isdecimal() else SPELLED[piece[0].replace("-", " ")]
        if weeks and not weeks[-1] < number <= weeks[-1] + MAX_SPAN:
            end = match.start(group) + piece.start()
            break
        weeks += range(weeks[-1] + 1, number + 1) if through and weeks else [number]
        through = False
    return Label(tuple(weeks), match.start(), end, short=group == "short") if weeks else None
