"""Turning written dates into days, given what the whole journal says of the year and of where it lies."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import pairwise
from statistics import median_low

from RAG.language.dates import WrittenDate, existing_date
from RAG.weeks.bounds import Bounds, runs_of

# For dates with no year. Calendars repeat every 28 years, so one of these has the right weekdays. None is shown.
STAND_IN_YEARS = range(2028, 2000, -1)
LONGEST_BREAK, SOON = timedelta(days=200), timedelta(weeks=3)
YEAR = timedelta(days=365)
MOST_STRAYS = 2  # in a row; more are a stint of their own
SATURDAY = 5  # as `date.weekday` counts
# How much each speaks against a year, for dates that give none.
WRONG_WEEKDAY, NO_SUCH_DAY, WEEKEND, RANGE_FROM_MIDWEEK, DAY_AFTER_MONDAY = 10, 5, 1, 0.5, 0.1
MOST_WEIGHED = 200  # dates
Days = tuple[date, ...]  # a day, the two ends of a range, or nothing
Written = tuple[WrittenDate, ...]


def _in_order(written: WrittenDate, day_first: bool) -> WrittenDate:
    swaps = written.swappable and (written.month > 12 or (not day_first and written.day <= 12))
    return replace(written, day=written.month, month=written.day) if swaps else written


def _nearest(day: int, month: int, reference: date) -> date | None:
    """Return this day and month in the year that brings it closest to `reference`."""
    days = filter(None, (existing_date(reference.year + shift, month, day) for shift in (0, 1, -1)))
    return min(days, key=lambda found: abs(found - reference), default=None)


def days_of(written: Written, near: date, day_first: bool = True) -> Days:
    """Turn a written day or range into days, close to `near` if it has no year."""
    first, last = _in_order(written[0], day_first), _in_order(written[-1], day_first)
    end = existing_date(last.year, last.month, last.day) if last.year else _nearest(last.day, last.month, near)
    if not end:
        return ()
    if len(written) == 1:  # Its range may end with no month: `lundi 13 mai au vendredi 17`.
        later = (end + timedelta(offset) for offset in range(1, 14) if last.until_day is not None)
        return (end, *[day for day in later if last.ends_on(day)][:1])
    month = end if first.day <= end.day else end.replace(day=1) - timedelta(1)
    start = (
        existing_date(month.year, month.month, first.day)
        if first.opens_range
        else _nearest(first.day, first.month, end)
    )
    return (start, end) if start and start <= end else (end,)


def _oddness(written: list[Written], middle: date, day_first: bool) -> float:
    """Score how unlike an internship the days are around `middle`: wrong weekdays, weekends, ranges from midweek."""
    sample = written[:MOST_WEIGHED]
    read = [(dates, days) for dates in sample if (days := days_of(dates, middle, day_first))]
    first_day = min((days[0] for _, days in read), default=middle)
    total = NO_SUCH_DAY * (len(sample) - len(read)) + DAY_AFTER_MONDAY * first_day.weekday()
    for dates, days in read:
        named, weekday = dates[0].weekday, days[0].weekday()
        if named is None and weekday >= SATURDAY:
            total += WEEKEND
        if named not in (None, weekday):
            total += WRONG_WEEKDAY
        if len(days) == 2 and weekday != 0:
            total += RANGE_FROM_MIDWEEK
    return total


def _start_and_half_length(days: list[date]) -> tuple[date, timedelta]:
    """Place days that have no year: from the first if they are in order, else after the longest silence."""
    length = sum(((later - earlier) % YEAR for earlier, later in pairwise(days)), timedelta(0))
    if len(set(days)) > 3 and length < YEAR:
        return days[0], length / 2
    around = [*sorted(days), min(days) + YEAR]
    end, start = max(pairwise(around), key=lambda pair: pair[1] - pair[0])
    return start, (YEAR - (start - end)) / 2


def _middles(written: list[Written], day_first: bool, year: date | None) -> list[date]:
    """List the days that may be the middle of the internship, one for each year in which it may start.

    `year` is the first day of the year, or of the school year, that the notes state.
    """
    ends = [_in_order(dates[-1], day_first) for dates in written]
    known = [day for end in ends if (day := existing_date(end.year or 0, end.month, end.day))]
    if len(known) > len(ends) / 2:
        return [median_low(known)]
    start, half = _start_and_half_length([date(2001, end.month, min(end.day, 28)) for end in ends])
    if known:
        around = (start.replace(year=median_low(known).year + shift) + half for shift in (0, -1, 1))
        has_weekdays = any(end.weekday is not None and not end.year for end in ends)
        closest = sorted(around, key=lambda middle: abs(middle - median_low(known)))
        return closest[:2] if has_weekdays else closest[:1]  # Weekdays can then tell the two years apart.
    if year:
        return [start.replace(year=year.year + (start.month < year.month)) + half]
    return [start.replace(year=stand_in) + half for stand_in in STAND_IN_YEARS]


def _bulk(days: list[date]) -> tuple[date, date]:
    """Return the first and last days of the longest run of notes and of the stints around it."""
    runs = runs_of(sorted(days))
    main = max(runs, key=len)
    near = [run for run in runs if max(run[0] - main[-1], main[0] - run[-1]) <= LONGEST_BREAK]
    kept = [run for run in near if len(run) > MOST_STRAYS or len(main) <= MOST_STRAYS]
    return kept[0][0], kept[-1][-1]


@dataclass(frozen=True)
class Frame:
    """One way to read all the dates of a journal."""

    day_first: bool
    middle: date
    first: date  # of the bulk of the notes
    last: date
    bounds: Bounds
    has_year: bool
    are_weekdays_sure: bool  # The year is known, or no other calendar fits nearly as well.

    @staticmethod
    def of(written: list[Written], day_first: bool, year: date | None, bounds: Bounds) -> "Frame":
        """Build the frame from the dates that surely open an entry. Bounds that most contradict are left out."""
        middles = _middles(written, day_first, year)
        oddness = {middle: _oddness(written, middle, day_first) if middles[1:] else 0 for middle in middles}
        middle = min(middles, key=oddness.__getitem__)
        days = [found[0] for dates in written if (found := days_of(dates, middle, day_first))] or [middle]
        rivals = (other for other in middles if other.weekday() != middle.weekday())
        is_year_known = len(middles) < len(STAND_IN_YEARS)
        is_sure = is_year_known or all(oddness[other] - oddness[middle] >= 1 for other in rivals)
        held = [day for day in days if bounds.hold(day)]
        if len(held) < len(days) / 2:
            held, bounds = days, Bounds()
        return Frame(day_first, middle, *_bulk(held), bounds, is_year_known, is_sure)

    def is_far(self, day: date, previous: date | None, silence: timedelta) -> bool:
        """Tell whether a day is outside the internship. Notes may run on past its stated end."""
        if not self.bounds.hold(day):
            return not (day > self.last and day - (previous or self.last) <= SOON)
        is_early = not self.bounds.first and day < self.first - silence
        return is_early or (not self.bounds.last and day > max(self.last, previous or self.last) + LONGEST_BREAK)

    def read(self, written: Written, previous: date | None, direction: int) -> Days:
        """Read dates as they are written. A day with no month is the next one that has this number and weekday.

        `direction` is 1 in a file that has its oldest entry first, -1 in the reverse case, and 0 with no order.
        """
        if written[-1].month:
            near = previous + timedelta(30 * direction) if previous else self.middle
            return days_of(written, near, self.day_first)
        around = [previous + timedelta(offset * (direction or 1)) for offset in range(-10, 46)] if previous else []
        days = [day for day in around if day.day == written[0].day]
        return tuple(sorted(days, key=lambda day: day.weekday() != written[0].weekday)[:1])

    def possible_slips(
        self, written: Written, days: Days, previous: date | None, direction: int
    ) -> Iterator[tuple[str, Days]]:
        """Yield the slips that would put these days right after `previous`, or among the other notes."""
        day, near = days[0], previous or self.middle
        steps = (
            [near, near + SOON * direction] if previous else [day - timedelta(day.day), day + timedelta(32 - day.day)]
        )
        months = {(step.year, step.month) for step in steps if written[-1].year in (None, step.year)}
        meant = [("mistyped year", _nearest(day.day, day.month, near))]
        meant += [("mistyped month", existing_date(year, month, day.day)) for year, month in sorted(months)]
        if written[0].swappable:
            meant.append(("swapped day and month", _nearest(day.month, day.day, near)))
        for slip, other in meant:
            if not other or other == day:
                continue
            is_next = previous and timedelta(0) <= (other - previous) * direction <= SOON
            may_go_anywhere = not previous or slip == "mistyped year"
            if is_next or (may_go_anywhere and self.first - SOON <= other <= self.last + SOON):
                yield slip, tuple(one + (other - day) for one in days)
