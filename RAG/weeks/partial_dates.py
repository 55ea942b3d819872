"""Dates that make sense only beside the one before them: `Lundi 27`, `le 15 :`, `Du 23 au 27`, `22.06 inventaire`."""

import re

from RAG.language.dates import DAY, MONTHS, TO, WEEKDAY, WEEKDAYS, WrittenDate, existing_date, find_periods
from RAG.language.text import fold
from RAG.sources.readers.lines import Line
from RAG.weeks.marks import Mark, Strength

NAMED_DAY = re.compile(rf"\W*(?:le |ce )?{WEEKDAY}{DAY}")
WITH_NO_MONTH = re.compile(
    rf"\W*(?:(?:le |ce )?{WEEKDAY}|le |(?:sem(?:aine|\.)? )?du )(?P<day>{DAY})(?:er)?(?:{TO}{DAY})?"
    r"[ .*]*(?:(?P<alone>:?$)|:(?!\d)|[|(–—]|[-,] )"
)
IN_FIGURES = re.compile(r"(\d\d?)[-.](\d\d)(?= [|:–—-]? ?[^\W\d]{3})")
ALSO_A_MONTH = "mar"
LONGEST_OPENING = 40  # characters
NEAR, IF_THE_WEEKDAY_AGREES = range(-10, 22), range(-10, 46)  # days after the date before
LEAP_YEAR = 2024


def _days_between(previous: WrittenDate, day: int, month: int) -> int | None:
    year = previous.year or LEAP_YEAR
    start = existing_date(year, previous.month, previous.day)
    end = existing_date(year + (month < previous.month), month, day)
    return (end - start).days if start and end else None


def _weekday_of(written: WrittenDate) -> int | None:
    day = existing_date(written.year or 0, written.month, written.day)
    return day.weekday() if day else written.weekday


def _in_its_month(previous: WrittenDate, day: int, weekday: int | None) -> WrittenDate | None:
    """It is in the same month or the next. The days of the week tell which, or else the nearer one is taken."""
    months = (previous.month, previous.month % 12 + 1)
    gaps = {month: gap for month in months if (gap := _days_between(previous, day, month)) is not None}
    known = _weekday_of(previous)
    agrees = [one for one in gaps if known is not None and (known + gaps[one]) % 7 == weekday]
    likely = [one for one in agrees if gaps[one] in IF_THE_WEEKDAY_AGREES] or [one for one in gaps if gaps[one] in NEAR]
    return WrittenDate(day, likely[0], weekday=weekday) if likely else None


def _following(previous: WrittenDate, opening: str, line: Line) -> Mark | None:
    if found := WITH_NO_MONTH.match(opening):
        written = _in_its_month(previous, int(found["day"]), WEEKDAYS.get(found["weekday"]))
        is_a_title = line.level or found["alone"] is not None
        strength = Strength.TITLE if is_a_title else Strength.OPENING
        return Mark((), (written,), strength, line.level) if written else None
    if found := IN_FIGURES.match(opening):  # `1.07` is a date only if it is the one that comes next.
        one, other = map(int, found.groups())
        for day, month in ((one, other), (other, one)):
            if _days_between(previous, day, month) in range(NEAR.stop):
                return Mark((), (WrittenDate(day, month),), Strength.OPENING, line.level)
    return None


def _in_a_sentence(opening: str) -> Mark | None:
    """`Le lundi 15 juin, j'ai commencé.`"""
    periods = find_periods(opening) if NAMED_DAY.match(opening) else []
    is_first = periods and periods[0].start <= len("le ") and periods[0].dates[0].weekday is not None
    return Mark((), periods[0].dates, Strength.OPENING) if is_first else None


def _without_march(marks: dict[int, Mark], openings: dict[int, str]) -> dict[int, Mark]:
    """Among other days of the week, `mar 17` is a Tuesday."""
    named = {at: found["weekday"] for at, opening in openings.items() if (found := NAMED_DAY.match(opening))}

    def is_march(at: int, mark: Mark) -> bool:
        is_bare = not mark.weeks and all(one.weekday is None and not one.year for one in mark.dates)
        return named.get(at) == ALSO_A_MONTH and is_bare

    has_other_days = bool(set(named.values()) - {ALSO_A_MONTH})
    return {at: mark for at, mark in marks.items() if not (has_other_days and is_march(at, mark))}


def with_partial_dates(marks: dict[int, Mark], lines: list[Line], to_come: set[int]) -> dict[int, Mark]:
    """A month's name, alone on its line, serves as the date before. A week's number with no date leaves none."""
    prose = (at for at, line in enumerate(lines) if line.text and not (line.code or line.item or at in to_come))
    openings = {at: fold(lines[at].text[:LONGEST_OPENING]) for at in prose}
    found, previous = _without_march(marks, openings), None
    has_titles = any(mark.strength == Strength.TITLE for mark in found.values())
    for at in sorted(found.keys() | openings.keys()):
        if at not in found:
            opening = openings[at]
            mark = previous and _following(previous, opening, lines[at])
            if mark := mark or (None if has_titles else _in_a_sentence(opening)):
                found[at] = mark
            elif len(opening) > len(ALSO_A_MONTH) and opening in MONTHS:
                previous = WrittenDate(1 - NEAR.start, MONTHS[opening])  # Every day of the month is near it.
        if at in found and found[at].strength > Strength.HINT:
            previous = next((one for one in reversed(found[at].dates) if 0 < one.month <= 12), None)
    return dict(sorted(found.items()))
