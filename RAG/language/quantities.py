"""Quantities in any spelling: `1 200`, `1200` and `mille deux cents` are one; so are `1 h 30` and `90 minutes`."""

import math
import re
import unicodedata
from dataclasses import dataclass, replace

from RAG.language.dates import Period, find_periods
from RAG.language.lists import LISTS
from RAG.language.numbers import spelled_numbers
from RAG.language.text import STOP_WORDS, fold, fold_in_place, stem


def _units_by_name(table: dict[str, dict[str, float]]) -> dict[str, tuple[str, float]]:
    """Map each spelling of a unit to what the unit measures and its size: `min` to `("time", 60)`."""
    by_name = {}
    for measure, units in table.items():
        for names, size in units.items():
            for name in names.split():
                by_name[name] = (measure, size)
    return by_name


UNITS = _units_by_name(LISTS["units"])
SYMBOLS = _units_by_name(LISTS["symbols"])
SYMBOL = re.compile(rf"\s?({'|'.join(SYMBOLS)})\b")
SCALES = {"k": 1e3, "mille": 1e3, "thousand": 1e3, "million": 1e6, "milliard": 1e9, "billion": 1e9}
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
# Digits (`1 200,5`, `2 × 10⁶`, `3 millions`), a phrase (`trois quarts`) or a rough count (`une dizaine de`).
NUMBER = re.compile(
    r"(?<![\w.,/])(?:"
    r"(?P<digits>\d{1,3}(?: \d{3}){1,4}(?:[.,]\d{1,9})?(?!\d)|\d{1,15}(?:[.,]\d{1,15}){0,4}(?!\d))"
    r"(?:(?P<times> ?[x×*.·] ?10)?(?P<power>⁻?[⁰¹²³⁴-⁹]{1,2}|\^[({]?-?\d\d?[)}]?))?"
    rf"(?: ?(?P<scale>{'|'.join(SCALES)})s?(?![\w€]))?"
    rf"|(?P<phrase>{'|'.join(PHRASES)})\b"
    rf"|(?:une?|la|cette) (?P<rough>{'|'.join(ROUGH)})(?= d[e']))"
)
UNIT = re.compile(r"[ -]?(?:de |d')?(pour ?cent|[km]?€|[%$]|° ?c?|k?m[²³23](?!\d)|[a-zµμ]+(?![a-z']))")
# What follows the hour in `1 h 30` and `une heure et demie`.
MINUTES = re.compile(r" ?([0-5]\d)(?!\d| ?%)(?: ?(?:min(?:utes)?|s)\b)?| (et demie?|trente|quinze)\b")
SPELLED_MINUTES = {"et demi": 30, "et demie": 30, "trente": 30, "quinze": 15}
ROUGH_TOLERANCE = 0.12  # `environ 100`
BOUND_TOLERANCE = 0.15  # `plus de 100`
CALENDAR_TOLERANCE = 0.07  # A month is four weeks, or thirty days.
EXACT_TOLERANCE = 1e-9
DAY = UNITS["jour"][1]
LAST_RANK = 31  # `3e` is a rank, and `120e` a price.
RATE = re.compile(r"(?: HT| TTC)?(?: ?/ ?| par | l[ea] | l['’])([a-zè]+)")  # after a price: ` HT par mois`, `/jour`
RANGE_LINKS = (" a ", " et ", "-", " ou ", " to ")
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
    """An amount found in a text, with its unit if it has one."""

    value: float
    text: str
    start: int
    measure: str = ""  # what its unit measures, such as "time" or "euro"
    size: float = 1  # of its unit
    noun: str = ""  # what it counts, when it has no unit
    spelled: bool = False
    tolerance: float = 0
    per: tuple[str, float] | None = None  # the unit after `/` or `par`

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def term(self) -> str:
        """The figure as `terms` lists it, such as `#12`."""
        return f"#{self.value:.12g}"

    def equals(self, other: "Quantity") -> bool:
        """Tell whether both are the same amount. A figure with no unit is taken to be in the other's unit."""
        if not (self.measure and other.measure):
            return math.isclose(self.value, other.value, rel_tol=self.tolerance or EXACT_TOLERANCE)
        if self.measure != other.measure or (self.per and other.per and self.per != other.per):
            return False
        is_calendar = self.measure == "time" and max(self.size, other.size) > DAY and self.size != other.size
        tolerance = self.tolerance or (CALENDAR_TOLERANCE if is_calendar else EXACT_TOLERANCE)
        return math.isclose(self.value * self.size, other.value * other.size, rel_tol=tolerance)

    def rivals(self, other: "Quantity") -> bool:
        """Tell whether `other` is a different amount of the same thing."""
        alike = self.measure == other.measure if self.measure else bool(self.noun) and self.noun == other.noun
        return alike and not self.equals(other)


def _digits_value(text: str, english: bool) -> float:
    """Read digits, telling the thousands separator from the decimal mark: `1,200` is 1200 in English only."""
    plain = text.replace(" ", "")
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", plain) and (english or plain.count(",") > 1):
        plain = plain.replace(",", "")
    elif re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+(,\d+)?", plain) and not english:
        plain = plain.replace(".", "")
    try:
        return float(plain.replace(",", "."))
    except ValueError:  # a version, such as 3.10.12
        return float(plain.replace(".", "").replace(",", ""))


def _apply_power(value: float, match: re.Match[str]) -> float:
    """Apply the power written after a number, if any: `10⁶`, `2,5 × 10^-3`."""
    if not match["power"] or not 0 < value < 1000:
        return value
    power = int(unicodedata.normalize("NFKC", match["power"]).replace("−", "-").strip("^(){}"))
    try:
        return value * 10.0**power if match["times"] else value**power
    except OverflowError:
        return value


def _find_numbers(folded: str, english: bool) -> list[Quantity]:
    """Find every number in the text, without reading the unit after it. The numbers may overlap."""
    numbers = []
    for match in NUMBER.finditer(folded):
        number = Quantity(0, match[0], match.start(), spelled=not match["digits"])
        if match["phrase"]:
            value, unit = next(amount for pattern, amount in PHRASES.items() if re.fullmatch(pattern, match[0]))
            measure, size = UNITS[unit]
            numbers.append(replace(number, value=value, measure=measure, size=size))
        elif match["rough"]:
            numbers.append(replace(number, value=ROUGH[match["rough"]], tolerance=ROUGH_TOLERANCE))
        else:
            value = _apply_power(_digits_value(match["digits"], english), match)
            numbers.append(replace(number, value=value * SCALES.get(match["scale"], 1)))
    for spelled in spelled_numbers(folded):
        if not spelled.is_ordinal:
            numbers.append(Quantity(spelled.value, folded[spelled.start : spelled.end], spelled.start, spelled=True))
    return sorted(numbers, key=lambda number: number.start)


def _read_unit(folded: str, original: str, position: int) -> tuple[str, float, int]:
    """Return what the unit written at `position` measures, its size, and where it ends."""
    if power := POWER.match(folded, position):
        return *UNITS["m2" if power[1].startswith("carre") else "m3"], power.end()
    if symbol := SYMBOL.match(original, position):
        return *SYMBOLS[symbol[1]], symbol.end()
    if unit := UNIT.match(folded, position):
        name = unit[1].replace(" ", "")
        if name in UNITS:
            return *UNITS[name], unit.end()
    return "", 1, position


def _tolerance(number: Quantity, folded: str) -> float:
    """Return how far off a number may be, given the words before it: `environ`, `plus de`."""
    before = folded[max(0, number.start - 24) : number.start]
    tolerance = number.tolerance
    if APPROXIMATELY.search(before):
        tolerance = ROUGH_TOLERANCE
    elif not tolerance and BOUND.search(before):
        tolerance = BOUND_TOLERANCE
    if number.measure == "part":  # `la moitié` is never exact.
        return max(ROUGH_TOLERANCE, 2 * tolerance)
    return tolerance


def _with_unit(number: Quantity, folded: str, original: str) -> Quantity:
    """Complete a number with its unit and what follows the unit: `1 h 30`, `87€40`, `12 € par mois`."""
    value = number.value
    if number.measure:
        measure, size, end = number.measure, number.size, number.end
    else:
        measure, size, end = _read_unit(folded, original, number.end)
    extra = MINUTES.match(folded, end) if measure == "time" else None
    if extra and (size in (60, 3600) or "demi" in extra[0]):
        value += float(extra[1] or SPELLED_MINUTES[extra[2]]) / 60
        end = extra.end()
    cents = CENTS.match(folded, end) if measure == "euro" else None
    if cents and folded[end - 2].isdigit():
        value += int(cents[0]) / 100
        end = cents.end()
    if not (measure or number.spelled) and value > LAST_RANK and re.match(r"e\b", folded[end : end + 2]):
        measure = "euro"
        end += 1
    rate = RATE.match(original, end) if measure == "euro" else None
    per = UNITS.get(fold(rate[1])) if rate else None
    noun = None if measure else NEXT_WORD.match(folded, end)
    counted = stem(noun[1]) if noun and noun[1] not in STOP_WORDS else ""
    shown = (original if len(original) == len(folded) else folded)[number.start : end]
    return Quantity(value, shown, number.start, measure, size, counted, number.spelled, _tolerance(number, folded), per)


def _is_an_amount(quantity: Quantity, folded: str) -> bool:
    """Tell whether the number counts something, unlike those of `covid-19`, `un outil`, `4G` or `partie 3`."""
    before = folded[max(0, quantity.start - 24) : quantity.start]
    word = fold(quantity.text)
    if re.search(r"[a-z]{2}-$", before) or (word == "cent" and before.endswith("pour ")):
        return False
    after = folded[quantity.end : quantity.end + 40]
    is_article = word in ("un", "une", "one")
    means_new = word == "neuf" and not re.match(r" [a-z]+[sx]\b", after)
    is_suffixed = re.match("[a-z]", after)  # 3e, 4G, 2D
    return bool(quantity.measure) or not (is_article or means_new or is_suffixed or REFERENCE.search(before))


def is_date(period: Period, folded: str) -> bool:
    """Tell whether a period is surely a date: `le 14/02` is a day, but `14/20` may be a mark."""
    last = period.dates[-1]
    has_article = re.search(r"\b(?:le|au|du) $", folded[max(0, period.start - 4) : period.start])
    return not last.swappable or bool(last.year or has_article)


def without_dates(folded: str) -> str:
    """Replace each date with as many spaces, so that positions stay the same."""
    for period in find_periods(folded):
        if is_date(period, folded):
            folded = folded[: period.start] + " " * (period.end - period.start) + folded[period.end :]
    return folded


def find_quantities(text: str, english: bool = False) -> list[Quantity]:
    """Find the amounts in a text, in order, leaving out dates and references."""
    folded = without_dates(fold_in_place(text))
    folded = re.sub(r"(?<=\d)/(?=\d)", "|", folded).replace("/", " ")  # `85/100` is two figures, and `85 100` one.
    amounts: list[Quantity] = []
    position = 0
    for number in _find_numbers(folded, english):
        if number.start < position:
            continue
        quantity = _with_unit(number, folded, text)
        if not _is_an_amount(quantity, folded):
            continue
        # `de 18 à 4 secondes`: the first has the unit of the second.
        if amounts and not amounts[-1].measure and folded[position : quantity.start] in RANGE_LINKS:
            amounts[-1] = replace(amounts[-1], measure=quantity.measure, size=quantity.size, noun=quantity.noun)
        amounts.append(quantity)
        position = quantity.end
    return amounts
