"""Dates as people write them. All patterns work on folded text."""

import datetime
import re
from dataclasses import dataclass, replace

from RAG.language.lists import LISTS

MONTH_NAMES, DAY_NAMES = LISTS["months"], LISTS["weekdays"]
MONTHS = {name: number for number, names in enumerate(MONTH_NAMES, 1) for name in names.split()}
WEEKDAYS = {name: number for number, names in enumerate(DAY_NAMES) for name in names.split()}

MONTH = rf"(?:{'|'.join(MONTHS)})(?![a-z])\.?"
WEEKDAY = rf"(?<![a-z])(?P<weekday>{'|'.join(WEEKDAYS)})(?![a-z])\.?,? {{0,2}}(?:le |the )?"
WHOLE_WEEKDAY = re.compile(rf"(?i)\b(?:{'|'.join(day for day in WEEKDAYS if len(day) > 4)})\b[ ,]*")
DAY = r"[0-3]?\d(?!\d)"
NTH = r"(?:er|ere|st|nd|rd|th)?"
YEAR = r"(?:19|20)\d\d(?!\d)"
TO = r" {0,2}(?:au|a|to|et|and|[-–—>→&]{1,2}) {0,2}"
DATE = re.compile(
    rf"(?:{WEEKDAY})?(?<![\d^])(?<!\d[.,/])(?:"
    rf"(?P<iso_year>{YEAR})(?: - |[-/. ])(?P<iso_month>[01]?\d)(?: - |[-/. ])(?P<iso_day>{DAY})"
    rf"|(?P<packed_year>20\d\d)(?P<packed_month>[01]\d)(?P<packed_day>[0-3]\d)(?!\d)"
    rf"|(?P<first>{DAY})(?P<gap>[-/.]| [-/] (?=\d\d? [-/] {YEAR})| (?=\d\d {YEAR}))(?P<second>{DAY})(?P=gap)"
    rf"(?P<year>{YEAR}|\d\d(?![\d/]|\.\d))"
    rf"|(?P<packed_first>[0-3]\d)(?P<packed_second>[0-3]\d)(?P<packed_last>20\d\d)(?!\d)"
    rf"|(?<!20\d\d-)(?P<day>{DAY}){NTH}[ -]{{0,2}}(?:of )?(?P<month>{MONTH})(?:,?[ -]{{0,2}}(?P<day_year>{YEAR}"
    r"|(?<=-)\d\d(?![\d ])))?"
    rf"|(?<![a-z])(?P<us_month>{MONTH}) {{0,2}}(?P<us_day>{DAY}){NTH}"
    rf"(?:{TO}(?P<us_last>{DAY}){NTH}(?![/:h]| ?{MONTH}))?(?:,? (?P<us_year>{YEAR}))?"
    rf"|(?P<short_first>{DAY})(?:/|(?<=\d\d)(?P<loose>[-.])(?=\d\d))(?P<short_second>{DAY})(?!/\d|[.,]\d"
    rf"| ?[%€°]| ?{MONTH})"
    r")"
)
# The `3 au` of `du 3 au 7 mars`.
OPENING_DAY = re.compile(rf"(?:{WEEKDAY})?(?<![\w/.:])(?<!jour )(?<!day )(?P<day>{DAY}){NTH}{TO}$")
CLOSING_DAY = re.compile(
    rf" (?:au|to) (?:{WEEKDAY}(?:suivant|prochain)?)?(?P<day>{DAY}(?![/.,-]?\d| ?(?:[%h€]|{MONTH})))?"
)
MAY_BE_DATED = re.compile(
    rf"\d(?:[-/. ]\d| [-/] \d|\d{{7}}|{NTH}[ -]{{0,2}}(?:of )?{MONTH})|(?<![a-z]){MONTH} {{0,2}}\d"
)  # far quicker
RANGE_LINK = re.compile(TO)


@dataclass(frozen=True)
class WrittenDate:
    """`day` and `month` are in the written order when `swappable`: the whole journal settles which is which."""

    day: int
    month: int
    year: int | None = None
    swappable: bool = False
    weekday: int | None = None
    opens_range: bool = False  # its month and year are those of the next date, or just before
    until_day: int | None = None  # the end of its range, when that has no month
    until_weekday: int | None = None


@dataclass(frozen=True)
class Period:
    """A day, or a range of days, and where the text has it."""

    dates: tuple[WrittenDate, ...]
    start: int
    end: int


def _year(text: str | None) -> int | None:
    return None if text is None else int(text) + (2000 if len(text) == 2 else 0)


def _written(match: re.Match[str]) -> WrittenDate | None:
    get = match.group
    if day := get("iso_day") or get("packed_day"):
        month = get("iso_month") or get("packed_month")
        date = WrittenDate(int(day), int(month), _year(get("iso_year") or get("packed_year")))
    elif day := get("day") or get("us_day"):
        month = (get("month") or get("us_month")).rstrip(".")
        date = WrittenDate(int(day), MONTHS[month], _year(get("day_year") or get("us_year")))
    else:
        first = get("first") or get("packed_first") or get("short_first")
        second = get("second") or get("packed_second") or get("short_second")
        date = WrittenDate(int(first), int(second), _year(get("year") or get("packed_last")), swappable=True)
    low, high = sorted((date.day, date.month))
    if low < 1 or high > 31 or (low if date.swappable else date.month) > 12:
        return None
    return replace(date, weekday=WEEKDAYS.get(get("weekday")))


def _counts(opening: re.Match[str]) -> bool:
    """In `Séance 2 - 31 mars`, the first number is no day."""
    before = opening.string[max(0, opening.start() - 20) : opening.start()]
    follows_a_noun = re.search(r"(?:[a-z]{3}|n°|#) ?$", before) and not re.search(
        r"\b(?:from|des|les|semaine|week|periode) $", before
    )
    return bool(follows_a_noun) and not opening["weekday"] and opening[0].rstrip()[-1] in "-–—" and " " in opening[0]


def _closed(period: Period, text: str) -> Period:
    closing = CLOSING_DAY.match(text, period.end)
    if not closing or not (closing["weekday"] or (closing["day"] and not text[closing.end() :][:2].strip().isalpha())):
        return period
    until = replace(period.dates[0], until_day=int(closing["day"] or 0), until_weekday=WEEKDAYS.get(closing["weekday"]))
    return Period((until,), period.start, closing.end())


def find_periods(text: str, loose: bool = False) -> list[Period]:
    """`loose` also reads `03-10` and `03.10`, which in a sentence are more often figures."""
    periods: list[Period] = []
    for match in DATE.finditer(text) if MAY_BE_DATED.search(text) else ():
        date = _written(match)
        if not date or (match["loose"] and not (loose or match["weekday"])):
            continue
        previous = periods[-1] if periods else None
        after = previous.end if previous else 0
        if previous and len(previous.dates) == 1 and RANGE_LINK.fullmatch(text, after, match.start()):
            periods[-1] = Period((*previous.dates, date), previous.start, match.end())
        elif match["us_last"]:
            periods.append(Period((date, replace(date, day=int(match["us_last"]), weekday=None)), *match.span()))
        elif (opening := OPENING_DAY.search(text, max(after, match.start() - 30), match.start())) and not _counts(
            opening
        ):
            first = WrittenDate(int(opening["day"]), 0, weekday=WEEKDAYS.get(opening["weekday"]), opens_range=True)
            periods.append(Period((first, date), opening.start(), match.end()))
        else:
            periods.append(Period((date,), *match.span()))
    return [_closed(period, text) if len(period.dates) == 1 else period for period in periods]


def without_weekdays(text: str) -> str:
    """To the encoder, a day of the week sounds like private life."""
    return WHOLE_WEEKDAY.sub("", text)


def existing_date(year: int, month: int, day: int) -> datetime.date | None:
    try:
        return datetime.date(year, month, day)
    except ValueError:
        return None
