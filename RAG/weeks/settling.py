"""Settling, from the whole journal, what each date leaves unsaid: day or month first, and the year."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import groupby, pairwise
from statistics import median_low

from RAG.language.dates import WrittenDate, existing_date
from RAG.weeks.entries import Entry
from RAG.weeks.marks import path_mark
from RAG.weeks.strays import Bounds, mend_strays

# Between them these hold every calendar. They serve to count weeks, and are never shown.
STAND_IN_YEARS = range(2028, 2000, -1)
LONGEST_RANGE = timedelta(days=62)
SLACK = timedelta(days=6)

Days = list[tuple[date, ...]]  # for each entry: a day, the two ends of a range, or nothing
SATURDAY = 5  # as `date.weekday` counts


@dataclass
class SettledDates:
    """Whether the dates' year is the real one, and warnings for the student."""

    year_known: bool
    warnings: list[str] = field(default_factory=list)


def _day_and_month(written: WrittenDate, day_first: bool) -> tuple[int, int]:
    swap = written.swappable and (written.month > 12 or (not day_first and written.day <= 12))
    return (written.month, written.day) if swap else (written.day, written.month)


def _nearest(day: int, month: int, reference: date) -> date | None:
    """Return this day and month in the year that brings it closest to `reference`."""
    candidates = filter(None, (existing_date(reference.year + shift, month, day) for shift in (0, 1, -1)))
    return min(candidates, key=lambda candidate: abs(candidate - reference), default=None)


def _with_range_end(first: date, written: WrittenDate) -> tuple[date, ...]:
    """Add to `first` the end of its range, if that has no month: `lundi 13 mai au vendredi 17`."""
    for offset in range(1, 14):
        day = first + timedelta(days=offset)
        if day.day == written.until_day or (not written.until_day and day.weekday() == written.until_weekday):
            return (first, day)
    return (first,)


def _period(written: tuple[WrittenDate, ...], day_first: bool, reference: date) -> tuple[date, ...]:
    """Turn a written day or range into dates, near `reference` if it has no year. Return () if it does not exist."""
    day, month = _day_and_month(written[-1], day_first)
    year = written[-1].year
    last = existing_date(year, month, day) if year else _nearest(day, month, reference)
    if not last:
        return ()
    if len(written) == 1:
        return _with_range_end(last, written[0])
    if written[0].opens_range:
        earlier = last if written[0].day <= last.day else last.replace(day=1) - timedelta(days=1)
        first = existing_date(earlier.year, earlier.month, written[0].day)
    else:
        first = _nearest(*_day_and_month(written[0], day_first), last)
    return (first, last) if first and first <= last else (last,)


def _middle_day(entries: list[Entry], day_first: bool, year: int) -> date:
    """Return a day in the middle of the internship, which starts in `year` if no date says otherwise."""
    last_dates = [entry.written[-1] for entry in entries]
    pairs = [(_day_and_month(written, day_first), written.year) for written in last_dates]
    with_year = (existing_date(stated_year, month, day) for (day, month), stated_year in pairs if stated_year)
    if known := list(filter(None, with_year)):
        return median_low(known)
    days = sorted(filter(None, (existing_date(year, month, min(day, 28)) for (day, month), _ in pairs)))
    # The internship starts after the longest stretch of the year with no notes.
    around = [*days, days[0].replace(year=year + 1)]
    end, start = max(pairwise(around), key=lambda pair: pair[1] - pair[0])
    return start.replace(year=year) + (timedelta(days=365) - (start - end)) / 2


def _resolve(entries: list[Entry], day_first: bool, year: int) -> Days:
    """Turn each entry's written dates into days, each near the previous date of its file."""
    middle = _middle_day(entries, day_first, year)
    resolved: Days = []
    previous: dict[str, date] = {}
    for entry in entries:
        days = _period(entry.written, day_first, previous.get(entry.source, middle))
        if days and (not entry.hinted or abs(days[-1] - previous.get(entry.source, days[-1])) < LONGEST_RANGE):
            previous[entry.source] = days[-1]
        resolved.append(days)
    return resolved


def _oddness(entries: list[Entry], resolved: Days) -> float:
    """Score how unlike an internship these days are: wrong weekday names, weekends, ranges that start midweek."""
    total = 0.0
    for entry, days in zip(entries, resolved, strict=True):
        if len(days) < len(entry.written):  # A date does not exist.
            total += 5
        for written, day in zip(reversed(entry.written), reversed(days[: len(entry.written)]), strict=False):
            if written.weekday is None and day.weekday() >= SATURDAY:
                total += 1
            elif written.weekday is not None and written.weekday != day.weekday():
                total += 10
        if len(days) == 2 and days[0].weekday() != 0:
            total += 0.5
    first = min((days[0] for days in resolved if days), default=None)
    return total + (0.1 * first.weekday() if first else 0)


def _spread(resolved: Days) -> float:
    """Score how far apart the days with notes are. Read in the wrong order, days become months."""
    days = sorted({day for period in resolved for day in period})
    gaps = [(later - earlier).days for earlier, later in pairwise(days)] or [0]
    return median_low(gaps) / 4 + max(gaps) / 20


def _read_dates(entries: list[Entry], day_first: bool, year: int | None) -> Days:
    """Resolve the entries' dates. If no year is known, use the stand-in year whose weekdays fit best."""
    if year or any(entry.written[-1].year for entry in entries):
        return _resolve(entries, day_first, year or STAND_IN_YEARS[0])
    sample = entries[:200]
    best = min(STAND_IN_YEARS, key=lambda candidate: _oddness(sample, _resolve(sample, day_first, candidate)))
    return _resolve(entries, day_first, best)


def _guess_day_first(entries: list[Entry], year: int | None, settled: SettledDates) -> bool:
    """Tell whether the journal writes the day before the month. Add a warning to `settled` when in doubt."""
    swappable = [written for entry in entries for written in entry.written if written.swappable]
    day_votes = sum(written.day > 12 for written in swappable)
    month_votes = sum(written.month > 12 for written in swappable)
    advice = 'Sinon, écrivez ordre_des_dates = "mois-jour" (ou "jour-mois") sous [notes] dans stage.toml.'
    if day_votes or month_votes or all(written.day == written.month for written in swappable):
        if day_votes and month_votes:
            settled.warnings.append(
                f"Les dates mêlent jour/mois et mois/jour : l'ordre le plus fréquent est retenu. {advice}"
            )
        return day_votes >= month_votes
    readings = [_read_dates(entries, order, year) for order in (True, False)]
    as_day, as_month = (_oddness(entries, days) + _spread(days) for days in readings)
    if abs(as_day - as_month) < 4:
        written = next(written for written in swappable if written.day != written.month)
        settled.warnings.append(f"Dates ambiguës : {written.day:02}/{written.month:02} est lu jour/mois. {advice}")
        return True
    return as_day < as_month


def _fits(day: date, before: date | None, after: date | None) -> bool:
    """Tell whether a day lies between its two neighbours, or near its only one."""
    if before and after:
        return min(before, after) - SLACK <= day <= max(before, after) + SLACK
    return abs(day - (before or after or day)) <= LONGEST_RANGE


def _drop_mentions(entries: list[Entry]) -> None:
    """Clear the dates that open a line but break their file's order: they are deadlines or memories."""
    for _, run in groupby((entry for entry in entries if entry.days), key=lambda entry: entry.source):
        dated = list(run)
        before = None
        for position, entry in enumerate(dated):
            following: list[date | None] = [later.days[0] for later in dated[position + 1 : position + 3]]
            # Rows of a table stand alone, in any order.
            is_prose = entry.hinted and not entry.lines[0].cells
            if is_prose and not any(_fits(entry.days[0], before, after) for after in following or [None]):
                entry.days = ()
            else:
                before = entry.days[0]


def _drop_overviews(entries: list[Entry]) -> None:
    """Clear the ranges that are very long, or long with other dates inside: they span the internship or a month."""
    starts = sorted(entry.days[0] for entry in entries if entry.days)
    for entry in entries:
        if len(entry.days) == 2 and not entry.weeks:
            first, last = entry.days
            inside = bisect_right(starts, last) - bisect_left(starts, first) - 1
            if last - first > LONGEST_RANGE or (last - first > timedelta(days=13) and inside):
                entry.days = ()


def _drop_early_sheets(entries: list[Entry], settled: SettledDates) -> None:
    """Clear a file's only date if it comes weeks before all others: the file is a subject sheet or an agreement."""
    dated = sorted((entry for entry in entries if entry.days), key=lambda entry: entry.days)
    if len(dated) > 2 and dated[1].days[0] - dated[0].days[-1] > 4 * SLACK:
        first = dated[0]
        has_other_dates = any(entry.source == first.source for entry in dated[1:])
        if not (first.weeks or path_mark(first.source).dates or has_other_dates):
            first.days = ()
            settled.warnings.append(f"{first.source} est daté de bien avant les autres notes : sa date est ignorée.")


def settle_dates(entries: list[Entry], day_first: bool | None, year: int | None, bounds: Bounds) -> SettledDates:
    """Fill in each entry's `days`."""
    dated = [entry for entry in entries if entry.written]
    settled = SettledDates(year_known=bool(year) or any(entry.written[-1].year for entry in dated))
    if not dated:
        return settled
    order = _guess_day_first(dated, year, settled) if day_first is None else day_first
    for entry, days in zip(dated, _read_dates(dated, order, year), strict=True):
        entry.days = days
        if not days and not entry.hinted:
            settled.warnings.append(f"{entry.source} : une date n'existe pas dans le calendrier ; corrigez-la.")
    _drop_overviews(dated)
    _drop_mentions(dated)
    _drop_early_sheets(dated, settled)
    settled.warnings += mend_strays(dated, bounds, settled.year_known)
    return settled
