"""Figures in any spelling: `1 200`, `1200` and `mille deux cents` are one figure; so are `1 h 30` and `90 minutes`."""

import math
import re
from dataclasses import dataclass, replace

from RAG.language.dates import Period, find_periods
from RAG.language.text import STOP_WORDS, fold, stem
from RAG.language.units import SYMBOL, SYMBOLS, UNITS
from RAG.weeks.labels import ENGLISH, FRENCH

SMALL = {name: value for names in (FRENCH[:17], ENGLISH) for value, name in enumerate(names)} | {"une": 1}
SMALL |= {"vingt": 20, "vingts": 20, "trente": 30, "quarante": 40, "cinquante": 50, "soixante": 60}
SMALL |= {"septante": 70, "huitante": 80, "nonante": 90}
SMALL |= {
    name: 10 * tens for tens, name in enumerate("twenty thirty forty fifty sixty seventy eighty ninety".split(), 2)
}
SCALES = {"cent": 100, "hundred": 100, "mille": 1e3, "thousand": 1e3, "million": 1e6, "milliard": 1e9, "billion": 1e9}
SCALES |= {f"{name}s": value for name, value in SCALES.items()}
ROUGH = {"dizaine": 10, "douzaine": 12, "quinzaine": 15, "vingtaine": 20, "trentaine": 30, "quarantaine": 40}
ROUGH |= {"cinquantaine": 50, "soixantaine": 60, "centaine": 100, "millier": 1000}
PHRASES = {
    r"trois quarts d'heure": (45, "min"),
    r"quart d'heure": (15, "min"),
    r"demi-heure": (30, "min"),
    r"demi-journee": (0.5, "jour"),
    r"trois quarts": (75, "%"),
    r"deux tiers": (66.7, "%"),
    r"(?:un|le|au) tiers": (33.3, "%"),
    r"(?:un|le|au) quart(?! d'h)": (25, "%"),
    r"moitie|divis\w+ (?:\w+ ){0,2}par deux": (50, "%"),
}
_word = "|".join(sorted([*SMALL, *SCALES], key=len, reverse=True))
NUMBER = re.compile(
    r"(?<![\w.,/])(?:"
    r"(?P<digits>\d{1,3}(?: \d{3}){1,4}(?:[.,]\d{1,9})?(?!\d)|\d{1,15}(?:[.,]\d{1,15}){0,4}(?!\d))"
    rf"|(?P<phrase>{'|'.join(PHRASES)})\b"
    rf"|(?:(?:une?|la|cette) )(?P<rough>{'|'.join(ROUGH)})(?= d[e'])"
    rf"|(?P<words>(?:{_word})(?:[ -](?:et[ -](?=un"
    rf"|onze))?(?:{_word})){{0,9}}(?: virgule (?:{_word})(?:[ -](?:{_word}))?)?)\b)"
)
SCALE = re.compile(r" ?(millions?|milliards?|billions?|mille|thousand|k)(?![\w€])")
UNIT = re.compile(r"[ -]?(?:de |d')?(pour ?cent|[km]?€|[%$]|° ?c?|k?m[²³23](?!\d)|[a-zµμ]+(?![a-z']))")
MINUTES = re.compile(r" ?([0-5]\d)(?!\d| ?%)(?: ?(?:min(?:utes)?|s)\b)?| et (demie?)\b| (trente|quinze)\b")
RATE = re.compile(r"(?: HT| TTC)?(?: ?/ ?| par | l[ea] | l['’])([a-zè]+)")
CENTS = re.compile(r"\d\d\b")
POWER = re.compile(r" metres? (carres?|cubes?)")
NEXT_WORD = re.compile(r" (?:d[eu] |d'|des )?([a-z]{3,})")
APPROXIMATELY = re.compile(
    r"(?:environ|pres d[e']|presque|quelque|peu pres|autour d[e']|ordre d[e']|about|around|nearly|~|≈) ?$"
)
BOUND = re.compile(
    r"(?:plus d[e']|moins d[e']|plus des|au moins|superieure?s? a|inferieure?s? a|more than|over|under)(?: l[ae]s?)? ?$"
)
# `partie 3`, `semaine 7`: a reference, not an amount.
REFERENCE = re.compile(
    r"\b(?:partie|section|chapitre|figure|tableau|annexe|page|semaines?|mission|etape|part|weeks?|table) (?:\d+ (?:a"
    r"|et|to|and) )?$"
)


@dataclass(frozen=True)
class Quantity:
    value: float
    text: str
    start: int
    measure: str = ""
    size: float = 1  # of its unit
    noun: str = ""  # what it counts, when it has no unit
    spelled: bool = False
    tolerance: float = 0
    per: tuple[str, float] | None = None  # the unit after `/` or `par`

    def equals(self, other: "Quantity") -> bool:
        """The same amount. A figure with no unit may be the other's, whose unit went without saying."""
        if self.measure and other.measure:
            same_measure = self.measure == other.measure and (self.per == other.per or not (self.per and other.per))
            slack = self.tolerance or (
                0.07
                if self.measure == "time" and max(self.size, other.size) > 1e5 and self.size != other.size
                else 1e-9
            )
            return same_measure and math.isclose(self.value * self.size, other.value * other.size, rel_tol=slack)
        return math.isclose(self.value, other.value, rel_tol=self.tolerance or 1e-9)

    def rivals(self, other: "Quantity") -> bool:
        """Another amount of the same thing."""
        alike = self.measure == other.measure if self.measure else bool(self.noun) and self.noun == other.noun
        return alike and not self.equals(other)


def _spelled_value(text: str) -> float:
    whole, _, decimals = text.partition(" virgule ")
    total, current = 0.0, 0.0
    for word in re.findall(r"[a-z]+", whole):
        if word in SCALES and SCALES[word] > 100:
            total, current = total + (current or 1) * SCALES[word], 0
        elif word in SCALES:
            current = (current or 1) * 100
        elif word in SMALL:
            current += 76 if word.startswith("vingt") and current % 100 == 4 else SMALL[word]
    return total + current + (float(f"0.{_spelled_value(decimals):.0f}") if decimals else 0)


def _digits_value(text: str, english: bool) -> float:
    plain = text.replace(" ", "")
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", plain) and (english or plain.count(",") > 1):
        plain = plain.replace(",", "")
    elif re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+(,\d+)?", plain) and not english:
        plain = plain.replace(".", "")
    try:
        return float(plain.replace(",", "."))
    except ValueError:  # a version, such as 3.10.12
        return float(re.sub(r"\D", "", plain))


def _figure(match: re.Match[str], original: str, english: bool) -> tuple[Quantity, int] | None:
    text, end = match.string, match.end()
    before = text[max(0, match.start() - 24) : match.start()]
    tolerance = 0.12 if APPROXIMATELY.search(before) or match["rough"] else 0.15 if BOUND.search(before) else 0
    unit_name = ""
    if match["phrase"]:
        value, unit_name = next(found for pattern, found in PHRASES.items() if re.fullmatch(pattern, match[0]))
        tolerance = max(0.12, 2 * tolerance) if unit_name == "%" else tolerance
    elif match["digits"]:
        value = _digits_value(match[0], english)
        if scale := SCALE.match(text, end):
            value, end = value * SCALES.get(scale[1], 1e3), scale.end()
    else:
        value = ROUGH[match["rough"]] if match["rough"] else _spelled_value(match[0])
    if squared := POWER.match(text, end):
        unit_name, end = "m2" if squared[1].startswith("ca") else "m3", squared.end()
    if (
        not unit_name
        and not SYMBOL.match(original, end)
        and (unit := UNIT.match(text, end))
        and unit[1].replace(" ", "") in UNITS
    ):
        unit_name, end = unit[1].replace(" ", ""), unit.end()
    measure, size = UNITS.get(unit_name, ("", 1))
    if not measure and (symbol := SYMBOL.match(original, end)):
        (measure, size), end = SYMBOLS[symbol[1]], symbol.end()
    if measure == "time" and (extra := MINUTES.match(text, end)) and (extra[2] or size in (60, 3600)):
        value, end = value + (0.5 if extra[2] else float(extra[1] or SMALL[extra[3]]) / 60), extra.end()
    if cents := CENTS.match(text, end) if measure == "euro" and text[end - 2].isdigit() else None:  # 87€40
        value, end = value + int(cents[0]) / 100, cents.end()
    if match["digits"] and not measure and value > 31 and re.match(r"e\b", text[end : end + 2]):  # 120e is no rank
        measure, end = "euro", end + 1
    is_article = match[0] in ("un", "une", "one") and not measure
    is_new = match[0] == "neuf" and not measure and not re.match(r" [a-z]+[sx]\b", text[end:])
    is_suffixed = bool(re.match(r"[a-z]", text[end : end + 1])) and not measure  # 3e, 4G, 2D
    if is_article or is_new or is_suffixed or (match[0] == "cent" and before.endswith("pour ")):
        return None
    if (REFERENCE.search(before) and not measure) or re.search(r"[a-z]{2}-$", before):
        return None
    rate = RATE.match(original, end) if measure == "euro" else None
    per = UNITS.get(fold(rate[1])) if rate else None
    noun = NEXT_WORD.match(text, end) if not measure else None
    counted = stem(noun[1]) if noun and noun[1] not in STOP_WORDS else ""
    shown = original[match.start() : end] if len(original) == len(text) else text[match.start() : end]
    return Quantity(value, shown, match.start(), measure, size, counted, not match["digits"], tolerance, per), end


def is_date(period: Period, folded: str) -> bool:
    """`14/20` may be a mark; `le 14/02` is a day."""
    last = period.dates[-1]
    return (
        not last.swappable
        or bool(last.year)
        or bool(re.search(r"\b(?:le|au|du) $", folded[max(0, period.start - 4) : period.start]))
    )


def without_dates(folded: str) -> str:
    for period in find_periods(folded):
        if is_date(period, folded):
            folded = folded[: period.start] + " " * (period.end - period.start) + folded[period.end :]
    return folded


def find_quantities(text: str, english: bool = False) -> list[Quantity]:
    # Ligatures would shift the positions that quote the original.
    folded = without_dates(fold(text.replace("œ", "e").replace("Œ", "E"))).replace("/", " ")
    figures: list[Quantity] = []
    position = last_end = 0
    while match := NUMBER.search(folded, position):
        found = _figure(match, text, english)
        position = found[1] if found else match.end()
        if not found:
            continue
        figure = found[0]
        # `de 18 à 4 secondes`: the first has the unit of the second.
        if (
            figures
            and not figures[-1].measure
            and folded[last_end : figure.start] in (" a ", " et ", "-", " ou ", " to ")
        ):
            figures[-1] = replace(figures[-1], measure=figure.measure, size=figure.size, noun=figure.noun)
        figures.append(figure)
        last_end = position
    return figures
