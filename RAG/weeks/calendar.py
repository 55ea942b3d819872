"""Giving a week to the entries that only have a date. The writer's own numbers win over the calendar."""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby

from RAG.weeks.choosing import LONG_RANGE, calendar_week
from RAG.weeks.entries import Entry

# A journal that starts later than this uses the calendar's week numbers: nothing is missing before it.
LATEST_FIRST_WEEK = 5
WEEKS_IN_A_YEAR = 52
THURSDAY = 3  # as `date.weekday` counts


def _calendar_weeks(days: tuple[date, ...]) -> range:
    """Return the calendar weeks that a day or a range covers. A short one, or a very long one, has a single week."""
    first, last = days[0], days[-1]
    if not timedelta(days=7) < last - first <= LONG_RANGE:
        starts_late = first.weekday() > THURSDAY and last - first <= LONG_RANGE
        week = calendar_week(first + (last - first) / 2 if starts_late else first)
        return range(week, week + 1)
    # A range that opens on a weekend belongs to the next week, and one that ends on a Monday stops before it.
    return range(calendar_week(first + timedelta(days=2)), calendar_week(last - timedelta(days=1)) + 1)


def _anchors(entries: list[Entry]) -> dict[int, int]:
    """Map calendar weeks to the writer's numbers, from the entries that have both a number and a date."""
    anchors: dict[int, int] = {}
    placed: set[tuple[int, ...]] = set()
    labelled = [entry for entry in entries if entry.weeks and entry.days and not entry.pinned]
    for entry in sorted(labelled, key=lambda entry: entry.inherited):
        if entry.weeks not in placed:
            placed.add(entry.weeks)
            first = _calendar_weeks(entry.days)[0]
            for offset, number in enumerate(entry.weeks):
                anchors.setdefault(first + offset, number)
    return anchors


def _week_number(week: int, anchors: dict[int, int], anchored_weeks: list[int]) -> int:
    """Number a calendar week by counting from the anchor before it, without reaching the next anchor's number."""
    position = bisect_right(anchored_weeks, week)
    if position == 0:
        return anchors[anchored_weeks[0]] - (anchored_weeks[0] - week)
    before = anchored_weeks[position - 1]
    number = anchors[before] + week - before
    if position < len(anchored_weeks) and anchors[anchored_weeks[position]] > anchors[before]:
        return min(number, anchors[anchored_weeks[position]] - 1)
    return number


@dataclass(frozen=True)
class Calendar:
    """The journal's week numbering, used to place commits and pictures by their date."""

    anchors: dict[int, int]
    last_day: date

    @staticmethod
    def of(entries: list[Entry]) -> "Calendar | None":
        """Build the calendar from the entries that have both a week and a date, if there are any."""
        dated = [entry for entry in entries if entry.weeks and entry.days]
        anchors = _anchors(dated)
        return Calendar(anchors, max(entry.days[-1] for entry in dated)) if anchors else None

    @staticmethod
    def starting(day: date) -> "Calendar":
        """Build a calendar whose week 1 holds this day."""
        return Calendar({calendar_week(day): 1}, day)

    @property
    def first_day(self) -> date:
        """The Monday of week 1, unless the journal goes by the year's own week numbers."""
        first = min(self.anchors)
        earlier = self.anchors[first] - 1 if 0 < self.anchors[first] <= LATEST_FIRST_WEEK else 0
        return date.fromordinal((first - earlier) * 7 + 1)

    def week_of(self, day: date) -> int:
        return _week_number(calendar_week(day), self.anchors, sorted(self.anchors))


def _weeks_in_order(entries: list[Entry]) -> list[tuple[int | None, list[Entry]]]:
    """Group the entries by label, each group with its calendar week, in the order of their dates or periods."""
    labelled = (entry for entry in entries if entry.weeks and not entry.pinned)
    groups = [list(run) for _, run in groupby(labelled, lambda entry: (entry.source, entry.weeks))]
    weeks = [next((_calendar_weeks(entry.days)[0] for entry in group if entry.days), None) for group in groups]
    if sum(week is not None for week in weeks) > len(weeks) / 2:
        carried = [0]  # A group with no date comes with the one before it.
        for week in weeks:
            carried.append(week or carried[-1])
        return [(weeks[index], groups[index]) for index in sorted(range(len(groups)), key=lambda at: carried[at + 1])]
    periods = sorted({group[0].period for group in groups})
    # Months start after the longest stretch with none: November comes before February.
    first = max(zip(periods, [*periods[1:], periods[0] + 12], strict=True), key=lambda pair: pair[1] - pair[0])[1]
    crosses_new_year = {week for group in groups for week in group[0].weeks}.isdisjoint(range(20, 40))

    def place(group: list[Entry]) -> tuple[int, bool, int]:
        week = group[0].weeks[0]
        return (group[0].period - first) % 12, crosses_new_year and week < 20, week

    return [(None, group) for group in sorted(groups, key=place)]


def _continue_restarts(entries: list[Entry]) -> None:
    """Keep counting where the writer's numbers start again: at each period, each month or the new year."""
    offset, last_label, last_week, last_period = 0, 0, None, None
    has_restarts = len({entry.weeks for entry in entries if entry.weeks}) > 1
    for week, group in _weeks_in_order(entries) if has_restarts else []:
        weeks, period = group[0].weeks, group[0].period
        elapsed = week - last_week if week and last_week else int(period != last_period)
        if last_label - weeks[0] >= WEEKS_IN_A_YEAR - LATEST_FIRST_WEEK:
            offset += last_label + elapsed - weeks[0] if week and last_week else max(last_label, WEEKS_IN_A_YEAR)
        elif weeks[0] <= 1 < last_label and elapsed > 0:
            offset += last_label + elapsed - weeks[0]
        last_label, last_week, last_period = weeks[-1], week and week + len(weeks) - 1, period
        for entry in group:
            entry.weeks = tuple(number + offset for number in weeks)


def number_entries(entries: list[Entry]) -> bool:
    """Give the dated entries their weeks. Return False if no date says how they stand to the numbered ones."""
    _continue_restarts(entries)
    anchors, last_label = (
        _anchors(entries),
        max((week for entry in entries for week in entry.weeks if not entry.pinned), default=0),
    )
    waiting = [entry for entry in entries if entry.days and not entry.weeks and not entry.pinned]
    is_anchored = bool(anchors) or not (last_label and waiting)
    if waiting and not anchors:
        are_after_labels = any(entry.source == waiting[0].source and entry.weeks for entry in entries)
        first = min(_calendar_weeks(entry.days)[0] for entry in entries if entry.days)
        anchors = {first: 1 + last_label * are_after_labels}
    anchored_weeks = sorted(anchors)
    ranges = [entry for entry in entries if len(entry.weeks) == 1 and len(entry.days) == 2 and not entry.inherited]
    weeks_by_day = {
        entry.days[0] + timedelta(days=offset): entry.weeks
        for entry in ranges
        for offset in range((entry.days[1] - entry.days[0]).days + 1)
    }
    for entry in waiting:
        numbers = [_week_number(week, anchors, anchored_weeks) for week in _calendar_weeks(entry.days)]
        entry.weeks = weeks_by_day.get(entry.days[0]) or tuple(dict.fromkeys(n for n in numbers if n >= 0))
        entry.is_set_aside = not entry.weeks
    last = max((week for entry in entries for week in entry.weeks), default=None)
    for entry in (entry for entry in entries if entry.comes_last and not entry.pinned and last):
        entry.weeks = ((last or 0) + 1,)
    return is_anchored
