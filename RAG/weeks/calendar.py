"""Giving a week to the entries that only have a date. The writer's own numbers win over the calendar."""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise

from RAG.weeks.entries import Entry

# A journal that starts later than this uses the calendar's week numbers: nothing is missing before it.
LATEST_FIRST_WEEK = 5


def _calendar_week(day: date) -> int:
    return (day.toordinal() - 1) // 7


def _calendar_weeks(days: tuple[date, ...]) -> range:
    """A range of up to eight days is one week, wherever it starts."""
    first, last = days[0], days[-1]
    if last - first <= timedelta(days=7):
        first = last = first + (last - first) / 2 if first.weekday() > 3 else first
    if first < last:  # A range that opens on a weekend belongs to the week after it.
        first += timedelta(days=2)
    return range(_calendar_week(first), _calendar_week(last) + 1)


def _anchors(entries: list[Entry]) -> dict[int, int]:
    """The writer's number for each calendar week where we know it."""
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


def _number(week: int, anchors: dict[int, int], known: list[int]) -> int:
    position = bisect_right(known, week)
    if position == 0:
        return anchors[known[0]] - (known[0] - week)
    before = known[position - 1]
    number = anchors[before] + week - before
    if position < len(known) and anchors[known[position]] > anchors[before]:
        return min(number, anchors[known[position]] - 1)
    return number


@dataclass(frozen=True)
class Calendar:
    """The numbering that the journal has set, for what has only a date and must not move it."""

    anchors: dict[int, int]
    last_day: date

    @staticmethod
    def of(entries: list[Entry]) -> "Calendar | None":
        dated = [entry for entry in entries if entry.weeks and entry.days]
        return Calendar(anchors, max(entry.days[-1] for entry in dated)) if (anchors := _anchors(dated)) else None

    @staticmethod
    def starting(day: date) -> "Calendar":
        return Calendar({_calendar_week(day): 1}, day)

    @property
    def first_day(self) -> date:
        """The Monday of week 1, unless the journal goes by the year's own week numbers."""
        first = min(self.anchors)
        earlier = self.anchors[first] - 1 if 0 < self.anchors[first] <= LATEST_FIRST_WEEK else 0
        return date.fromordinal((first - earlier) * 7 + 1)

    def week_of(self, day: date) -> int:
        return _number(_calendar_week(day), self.anchors, sorted(self.anchors))


def _merge_unplaced(entries: list[Entry]) -> list[Entry]:
    """An entry whose date proved to be none goes on with the one before it."""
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
    """The entries with their weeks, and what the student should know of how they got them."""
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
    known = sorted(anchors)
    ranges = [entry for entry in dated if entry.weeks and len(entry.days) == 2 and not entry.inherited]
    stated = {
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
        numbers = [_number(week, anchors, known) for week in _calendar_weeks(entry.days)]
        if numbers[0] < 0:
            warnings.append(f"{entry.source} : des notes datées d'avant le stage ne sont rangées dans aucune semaine.")
            entry.days = ()
        elif not (entry.inherited and numbers[0] in labelled and numbers[0] not in anchors.values()):
            entry.weeks = stated.get(entry.days[0]) or tuple(dict.fromkeys(numbers))
    return entries, list(dict.fromkeys(warnings))
