"""Dates that make sense only beside the one before them: `Lundi 27`, `le 15 :`, `Du 23 au 27`, `22.06 inventaire`."""

import re

from RAG.language.dates import DAY, MONTHS, TO, WEEKDAY, WEEKDAYS, WrittenDate, existing_date, find_periods
from RAG.language.text import fold
from RAG.sources.readers.lines import Line
from RAG.weeks.marks import Mark, Strength

# `le lundi 27`
NAMED_DAY = re.compile(rf"\W*(?:le |ce )?{WEEKDAY}{DAY}")
# `lundi 27`, `le 15 :`, `du 23 au 27`
WITH_NO_MONTH = re.compile(
    rf"\W*(?:(?:le |ce )?{WEEKDAY}|le |(?:sem(?:aine|\.)? )?du )(?P<day>{DAY})(?:er)?(?:{TO}{DAY})?"
    r"[ .*]*(?:(?P<alone>:?$)|:(?!\d)|[|(–—]|[-,] )"
)
# `22.06 inventaire`
IN_FIGURES = re.compile(r"(\d\d?)[-.](\d\d)(?= [|:–—-]? ?[^\W\d]{3})")
ALSO_A_MONTH = "mar"  # `mardi` or `mars`
LONGEST_OPENING = 40  # characters
NEAR, IF_THE_WEEKDAY_AGREES = range(-10, 22), range(-10, 46)  # days after the date before
LEAP_YEAR = 2024


def _days_between(previous: WrittenDate, day: int, month: int) -> int | None:
    """Count the days from `previous` to this day and month. Return None if either date does not exist."""
    year = previous.year or LEAP_YEAR
    start = existing_date(year, previous.month, previous.day)
    end = existing_date(year + (month < previous.month), month, day)
    return (end - start).days if start and end else None


def _weekday_of(written: WrittenDate) -> int | None:
    day = existing_date(written.year or 0, written.month, written.day)
    return day.weekday() if day else written.weekday


def _with_likely_month(previous: WrittenDate, day: int, weekday: int | None) -> WrittenDate | None:
    """Place a day in the month of `previous` or the next: where its weekday agrees, or else where it is near."""
    months = (previous.month, previous.month % 12 + 1)
    gaps = {month: gap for month in months if (gap := _days_between(previous, day, month)) is not None}
    previous_weekday = _weekday_of(previous)
    if previous_weekday is not None:
        for month, gap in gaps.items():
            if (previous_weekday + gap) % 7 == weekday and gap in IF_THE_WEEKDAY_AGREES:
                return WrittenDate(day, month, weekday=weekday)
    return next((WrittenDate(day, month, weekday=weekday) for month, gap in gaps.items() if gap in NEAR), None)


def _mark_following(previous: WrittenDate, opening: str, line: Line) -> Mark | None:
    """Read a line's opening as a partial date that follows `previous`."""
    if match := WITH_NO_MONTH.match(opening):
        written = _with_likely_month(previous, int(match["day"]), WEEKDAYS.get(match["weekday"]))
        is_a_title = line.level or match["alone"] is not None
        strength = Strength.TITLE if is_a_title else Strength.OPENING
        return Mark((), (written,), strength, line.level) if written else None
    if match := IN_FIGURES.match(opening):  # `1.07` is a date only if it is the one that comes next.
        first, second = map(int, match.groups())
        for day, month in ((first, second), (second, first)):
            if _days_between(previous, day, month) in range(NEAR.stop):
                return Mark((), (WrittenDate(day, month),), Strength.OPENING, line.level)
    return None


def _mark_in_a_sentence(opening: str) -> Mark | None:
    """Read the date that opens a sentence: `Le lundi 15 juin, j'ai commencé.`"""
    periods = find_periods(opening) if NAMED_DAY.match(opening) else []
    is_first = periods and periods[0].start <= len("le ") and periods[0].dates[0].weekday is not None
    return Mark((), periods[0].dates, Strength.OPENING) if is_first else None


def _without_march(marks: dict[int, Mark], openings: dict[int, str]) -> dict[int, Mark]:
    """Drop the marks that read `mar 17` as March, if other lines name weekdays: it is then a Tuesday."""
    named = {index: match["weekday"] for index, opening in openings.items() if (match := NAMED_DAY.match(opening))}

    def is_march(index: int, mark: Mark) -> bool:
        is_bare = not mark.weeks and all(written.weekday is None and not written.year for written in mark.dates)
        return named.get(index) == ALSO_A_MONTH and is_bare

    has_other_days = bool(set(named.values()) - {ALSO_A_MONTH})
    return {index: mark for index, mark in marks.items() if not (has_other_days and is_march(index, mark))}


def with_partial_dates(marks: dict[int, Mark], lines: list[Line], to_come: set[int]) -> dict[int, Mark]:
    """Add a mark for each line that opens with a partial date, completed from the date before it.

    A month's name alone on its line serves as that date. A week's number with no date clears it.
    """
    openings = {
        index: fold(line.text[:LONGEST_OPENING])
        for index, line in enumerate(lines)
        if line.text and not (line.code or line.item or index in to_come)
    }
    marks = _without_march(marks, openings)
    has_titles = any(mark.strength == Strength.TITLE for mark in marks.values())
    previous = None
    for index in sorted(marks.keys() | openings.keys()):
        if index not in marks:
            opening = openings[index]
            mark = _mark_following(previous, opening, lines[index]) if previous else None
            if not mark and not has_titles:
                mark = _mark_in_a_sentence(opening)
            if mark:
                marks[index] = mark
            elif len(opening) > len(ALSO_A_MONTH) and opening in MONTHS:
                previous = WrittenDate(1 - NEAR.start, MONTHS[opening])  # Every day of the month is near it.
        if index in marks and marks[index].strength > Strength.HINT:
            previous = next((written for written in reversed(marks[index].dates) if 0 < written.month <= 12), None)
    return dict(sorted(marks.items()))
