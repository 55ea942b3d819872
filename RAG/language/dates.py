"""Dates as people write them. All patterns work on folded text."""

import datetime
import re
from dataclasses import dataclass, replace

from RAG.language.lists import LISTS
from RAG.language.text import fold

MONTH_NAMES = LISTS["months"]
DAY_NAMES = LISTS["weekdays"]
MONTHS = {name: number for number, names in enumerate(MONTH_NAMES, 1) for name in names.split()}
WEEKDAYS = {name: number for number, names in enumerate(DAY_NAMES) for name in names.split()}

LONGEST_DATE = 5  # words

MONTH = rf"(?:{'|'.join(MONTHS)})(?![a-z])\.?"
WEEKDAY = rf"(?<![a-z])(?P<weekday>{'|'.join(WEEKDAYS)})(?![a-z])\.?,? {{0,2}}(?:le |the )?"
WHOLE_WEEKDAY = re.compile(rf"(?i)\b(?:{'|'.join(day for day in WEEKDAYS if len(day) > 4)})\b[ ,]*")
DAY = r"[0-3]?\d(?!\d)"
NTH = r"(?:er|ere|st|nd|rd|th)?"
YEAR = r"(?:19|20)\d\d(?!\d)"
TO = r" {0,2}(?:au|a|to|et|and|[-–—>→&]{1,2}) {0,2}"  # between the two ends of a range
# In order: `2025-03-10`, `20250310`, `10/03/2025`, `10032025`, `10 mars 2025`, `march 10, 2025`, `10/03`.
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
# The `au 7` of `du 3 mars au 7`, or the `au vendredi` of `du 3 mars au vendredi`.
CLOSING_DAY = re.compile(
    rf" (?:au|to) (?:{WEEKDAY}(?:suivant|prochain)?)?(?P<day>{DAY}(?![/.,-]?\d| ?(?:[%h€]|{MONTH})))?"
)
# A rough test, far quicker than DATE, that rules out most texts.
MAY_BE_DATED = re.compile(
    rf"\d(?:[-/. ]\d| [-/] \d|\d{{7}}|{NTH}[ -]{{0,2}}(?:of )?{MONTH})|(?<![a-z]){MONTH} {{0,2}}\d"
)
RANGE_LINK = re.compile(TO)


@dataclass(frozen=True)
class WrittenDate:
    """A date as the text gives it, maybe without its year."""

    day: int
    month: int
    year: int | None = None
    swappable: bool = False  # `day` and `month` are in the written order: the whole journal settles which is which
    weekday: int | None = None
    opens_range: bool = False  # its month and year are those of the next date, or just before
    until_day: int | None = None  # the end of its range, when that has no month; 0 if only its weekday is given
    until_weekday: int | None = None

    def ends_on(self, day: datetime.date) -> bool:
        return day.day == self.until_day if self.until_day else day.weekday() == self.until_weekday


@dataclass(frozen=True)
class Period:
    """A day or a range of days, with its position in the text."""

    dates: tuple[WrittenDate, ...]
    start: int
    end: int


def _year(text: str | None) -> int | None:
    if text is None:
        return None
    return 2000 + int(text) if len(text) == 2 else int(text)


def _parse_date(match: re.Match[str]) -> WrittenDate | None:
    """Read a match of DATE. Return None if its numbers cannot be a day and a month."""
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
    possible_month = low if date.swappable else date.month
    if low < 1 or high > 31 or possible_month > 12:
        return None
    return replace(date, weekday=WEEKDAYS.get(get("weekday")))


def _is_a_serial_number(opening: re.Match[str]) -> bool:
    """Tell whether what seems to open a range only numbers a noun, like the 2 of `Séance 2 - 31 mars`."""
    before = opening.string[max(0, opening.start() - 20) : opening.start()]
    follows_a_word = re.search(r"(?:[a-z]{3}|n°|#) ?$", before)
    announces_a_range = re.search(r"\b(?:from|des|les|semaine|week|periode) $", before)
    if not follows_a_word or announces_a_range or opening["weekday"]:
        return False
    ends_with_a_dash = opening[0].rstrip()[-1] in "-–—"
    return ends_with_a_dash and " " in opening[0]


def _with_closing_day(period: Period, text: str) -> Period:
    """Extend a single date over the end of its range, when that end has no month: `du 3 mars au 7`."""
    closing = CLOSING_DAY.match(text, period.end)
    if not closing:
        return period
    word_follows = text[closing.end() :][:2].strip().isalpha()
    names_a_day = closing["weekday"] or (closing["day"] and not word_follows)
    if not names_a_day:
        return period
    until = replace(period.dates[0], until_day=int(closing["day"] or 0), until_weekday=WEEKDAYS.get(closing["weekday"]))
    return Period((until,), period.start, closing.end())


def _period_around(date: WrittenDate, match: re.Match[str], previous_end: int) -> Period:
    """Return the date alone, or its range if a bare day shares its month: `march 3-7`, `du 3 au 7 mars`."""
    if match["us_last"]:
        last = replace(date, day=int(match["us_last"]), weekday=None)
        return Period((date, last), *match.span())
    opening = OPENING_DAY.search(match.string, max(previous_end, match.start() - 30), match.start())
    if opening and not _is_a_serial_number(opening):
        first = WrittenDate(int(opening["day"]), 0, weekday=WEEKDAYS.get(opening["weekday"]), opens_range=True)
        return Period((first, date), opening.start(), match.end())
    return Period((date,), *match.span())


def find_periods(text: str, loose: bool = False) -> list[Period]:
    """Find the days and the ranges of days. `loose` also reads `03-10` and `03.10`, which are often mere figures."""
    if not MAY_BE_DATED.search(text):
        return []
    periods: list[Period] = []
    for match in DATE.finditer(text):
        date = _parse_date(match)
        if not date or (match["loose"] and not (loose or match["weekday"])):
            continue
        previous = periods[-1] if periods else None
        previous_end = previous.end if previous else 0
        if previous and len(previous.dates) == 1 and RANGE_LINK.fullmatch(text, previous_end, match.start()):
            periods[-1] = Period((*previous.dates, date), previous.start, match.end())
        else:
            periods.append(_period_around(date, match, previous_end))
    return [_with_closing_day(period, text) if len(period.dates) == 1 else period for period in periods]


def without_weekdays(text: str) -> str:
    """Remove the days of the week, which sound like private life to the search encoder."""
    return WHOLE_WEEKDAY.sub("", text)


def existing_date(year: int, month: int, day: int) -> datetime.date | None:
    """Return the date, or None if the calendar has no such day."""
    try:
        return datetime.date(year, month, day)
    except ValueError:
        return None


def day_of(text: str, year: int | None = None) -> datetime.date | None:
    """Read a text that is one date, in any usual spelling, day first. `year` serves if the text gives none."""
    periods = find_periods(fold(text))
    if len(periods) != 1 or len(periods[0].dates) != 1 or len(text.split()) > LONGEST_DATE:
        return None
    written = periods[0].dates[0]
    return existing_date(written.year or year or 0, written.month, written.day)


def first_and_last_days(start: str, end: str) -> tuple[datetime.date | None, datetime.date | None]:
    """Read a period's two ends. A first day with no year takes it from the last."""
    if not (last := day_of(end)):
        return day_of(start), None
    first = day_of(start, last.year)
    return (day_of(start, last.year - 1) if first and first > last else first), last
