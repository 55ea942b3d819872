"""Giving a week to the entries that only have a date. The writer's own numbers win over the calendar."""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise

from RAG.weeks.entries import Entry

# A journal that starts later than this uses the calendar's week numbers: nothing is missing before it.
LATEST_FIRST_WEEK = 5
THURSDAY = 3  # as `date.weekday` counts


def _calendar_week(day: date) -> int:
    """Count the weeks, Monday to Sunday, from the year 1 to this day."""
    return (day.toordinal() - 1) // 7


def _calendar_weeks(days: tuple[date, ...]) -> range:
    """Return the calendar weeks that a day or a range covers. Up to eight days are one week, wherever they start."""
    first, last = days[0], days[-1]
    if last - first <= timedelta(days=7):
        starts_late = first.weekday() > THURSDAY
        week = _calendar_week(first + (last - first) / 2 if starts_late else first)
        return range(week, week + 1)
    # A range that opens on a weekend belongs to the week after it.
    return range(_calendar_week(first + timedelta(days=2)), _calendar_week(last) + 1)


def _anchors(entries: list[Entry]) -> dict[int, int]:
    """Map calendar weeks to the writer's numbers, from the entries that have both a number and a date."""
    anchors: dict[int, int] = {}
    placed: set[tuple[int, ...]] = set()
    labelled = [entry for entry in entries if entry.weeks and entry.days and not entry.pinned]
    firm = [entry for entry in labelled if not entry.apart] or labelled
    for entry in sorted(firm, key=lambda entry: (entry.hinted, entry.inherited)):
        if entry.weeks not in placed:
            placed.add(entry.weeks)
            first = _calendar_weeks(entry.days)[0]
            for offset, number in enumerate(entry.weeks):
                anchors.setdefault(first + offset, number)
    return anchors


def _week_number(calendar_week: int, anchors: dict[int, int], anchored_weeks: list[int]) -> int:
    """Number a calendar week by counting from the anchor before it, without reaching the next anchor's number."""
    position = bisect_right(anchored_weeks, calendar_week)
    if position == 0:
        return anchors[anchored_weeks[0]] - (anchored_weeks[0] - calendar_week)
    before = anchored_weeks[position - 1]
    number = anchors[before] + calendar_week - before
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
        return Calendar({_calendar_week(day): 1}, day)

    @property
    def first_day(self) -> date:
        """The Monday of week 1, unless the journal goes by the year's own week numbers."""
        first = min(self.anchors)
        earlier = self.anchors[first] - 1 if 0 < self.anchors[first] <= LATEST_FIRST_WEEK else 0
        return date.fromordinal((first - earlier) * 7 + 1)

    def week_of(self, day: date) -> int:
        return _week_number(_calendar_week(day), self.anchors, sorted(self.anchors))


def _merge_unplaced(entries: list[Entry]) -> list[Entry]:
    """Append each entry whose date was rejected to the previous entry of its file."""
    merged: list[Entry] = []
    for entry in entries:
        is_unplaced = entry.written and not entry.days and not entry.weeks and not entry.is_set_aside
        if is_unplaced and merged and merged[-1].source == entry.source:
            merged[-1].lines += entry.lines
        else:
            merged.append(entry)
    return merged


def _goes_by_its_date(entry: Entry) -> bool:
    return not entry.pinned and (not entry.weeks or (entry.inherited and not entry.hinted))


def number_entries(entries: list[Entry]) -> tuple[list[Entry], list[str]]:
    """Give the dated entries their weeks. Return the entries, and warnings for the student."""
    entries = _merge_unplaced(entries)
    dated = [entry for entry in entries if entry.days]
    if not dated:
        return entries, []
    warnings = []
    anchors = _anchors(entries)
    labelled = {week for entry in entries for week in entry.weeks}
    if not anchors:
        anchors = {min(_calendar_weeks(entry.days)[0] for entry in dated): 1}
        if labelled and any(map(_goes_by_its_date, dated)):
            warnings.append(
                "Aucune date ne situe les semaines numérotées : les notes datées comptent à partir de la semaine 1. "
                "Corrigez au besoin sous [notes.semaines] dans stage.toml."
            )
    anchored_weeks = sorted(anchors)
    ranges = [entry for entry in dated if entry.weeks and len(entry.days) == 2 and not entry.inherited]
    weeks_by_day = {
        entry.days[0] + timedelta(days=offset): entry.weeks
        for entry in ranges
        if len(entry.weeks) == 1
        for offset in range((entry.days[1] - entry.days[0]).days + 1)
    }
    for previous, entry in pairwise([Entry(""), *entries]):
        # Once the dates have left a label's week, what follows does not go back to it.
        if previous.inherited and entry.inherited and entry.hinted and previous.weeks != entry.weeks:
            entry.weeks = () if entry.days else previous.weeks
        if not (entry.days and _goes_by_its_date(entry)):
            continue
        numbers = [_week_number(week, anchors, anchored_weeks) for week in _calendar_weeks(entry.days)]
        if numbers[0] < 0:
            warnings.append(f"{entry.source} : des notes datées d'avant le stage ne sont rangées dans aucune semaine.")
            entry.days = ()
            continue
        belongs_to_undated_label = numbers[0] in labelled and numbers[0] not in anchors.values()
        if not (entry.inherited and belongs_to_undated_label):
            entry.weeks = weeks_by_day.get(entry.days[0]) or tuple(dict.fromkeys(numbers))
    return entries, list(dict.fromkeys(warnings))
