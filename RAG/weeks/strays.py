"""A date far from the others, or outside the internship, is a slip or a quotation. It must not shift the numbering."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import chain, pairwise

from RAG.language.dates import existing_date, find_periods
from RAG.language.text import fold
from RAG.weeks.entries import Entry
from RAG.workspace.stage import Stage

LONGEST_SILENCE, LONGEST_BREAK = timedelta(days=75), timedelta(days=200)
MOST_STRAYS = 2  # in a row; more are a stint of their own, unless a break of months parts them from the rest
# In a subject sheet, the words beside the internship's dates, then the words beside other dates.
ITS_OWN_DATES = re.compile(r"\b(?:stage|periode|duree|dates?|internship)\b")
OTHER_DATES = re.compile(r"\b(?:candidat|inscription|postuler|fermeture|vacances|conges)")
SHORTEST_STAY, LONGEST_STAY = timedelta(days=4), timedelta(days=300)  # A longer period is the school year.
MARGIN = timedelta(weeks=2)


def _stated_day(text: str) -> date | None:
    """Return the first full date in the text."""
    for written in (period.dates[0] for period in find_periods(fold(text))):
        if day := existing_date(written.year or 0, written.month, written.day):
            return day
    return None


@dataclass(frozen=True)
class Bounds:
    """The internship's dates, as `stage.toml` or a subject sheet gives them."""

    first: date | None = None
    last: date | None = None

    @staticmethod
    def of(stage: Stage) -> "Bounds":
        return Bounds(_stated_day(stage.stage.debut), _stated_day(stage.stage.fin))

    @staticmethod
    def stated_in(texts: Iterable[str]) -> "Bounds":
        """Find a period with a year and an internship's length. Lines that name the internship are tried first."""
        lines = sorted((fold(text) for text in texts), key=lambda text: not ITS_OWN_DATES.search(text))
        candidates = (text for text in lines if not OTHER_DATES.search(text))
        for period in chain.from_iterable(map(find_periods, candidates)):
            opening, closing = period.dates[0], period.dates[-1]
            if last := existing_date(closing.year or 0, closing.month, closing.day):
                month = opening.month or last.month
                likely_year = last.year - 1 if month > last.month else last.year
                first = existing_date(opening.year or likely_year, month, opening.day)
                if first and SHORTEST_STAY <= last - first <= LONGEST_STAY:
                    return Bounds(first, last)
        return Bounds()

    def hold(self, day: date) -> bool:
        """Tell whether the day is within the bounds. The first and last weeks count whole."""
        is_early = self.first and day < self.first - timedelta(self.first.weekday())
        is_late = self.last and day > self.last + timedelta(6 - self.last.weekday())
        return not (is_early or is_late)


def runs_of(days: list[date]) -> list[list[date]]:
    """Split sorted days into runs, at each long silence."""
    runs = [days[:1]]
    for earlier, later in pairwise(days):
        if later - earlier > LONGEST_SILENCE:
            runs.append([])
        runs[-1].append(later)
    return runs


def _far_from_the_rest(days: list[date], bounds: Bounds) -> set[date]:
    """Return the days of the small, isolated runs at either end, unless they are between the stated dates."""
    runs = runs_of(days)
    main = max(runs, key=len)

    def is_astray(run: list[date], neighbour: list[date]) -> bool:
        gap = max(run[0] - neighbour[-1], neighbour[0] - run[-1])
        is_few = len(run) <= MOST_STRAYS or (gap > LONGEST_BREAK and len(run) <= len(main) / 2)
        is_stated = bounds.first and bounds.last and all(map(bounds.hold, run))
        return is_few and len(run) < len(main) and (len(main) > MOST_STRAYS or gap > LONGEST_BREAK) and not is_stated

    strays: list[date] = []
    for end, beside in ((0, 1), (-1, -2)):
        while len(runs) > 1 and is_astray(runs[end], runs[beside]):
            strays += runs.pop(end)
    return set(strays)


def _days_outside(days: list[date], bounds: Bounds, warnings: list[str]) -> set[date]:
    """Return the days outside the bounds, except those that run on just past the stated end."""
    outside = [day for day in days if not bounds.hold(day)]
    if len(outside) > len(days) / 2:
        warnings.append("La plupart des notes sont hors des dates de stage.toml : vérifiez « debut » et « fin ».")
        return set()
    last = max(day for day in days if bounds.hold(day))
    for day in outside:
        if last < day <= last + MARGIN:
            last = day
    if last in outside:
        warnings.append(
            f"Vos notes vont jusqu'au {last:%d/%m/%Y}, après la fin que donne stage.toml : vérifiez « fin »."
        )
    return {day for day in outside if not (bounds.last and bounds.last < day <= last)}


def _in_another_year(day: date, first: date, last: date) -> date | None:
    """Move a day to the year that puts it between `first` and `last`, or close to them, if there is such a year."""
    for year in range(first.year - 1, last.year + 2):
        with suppress(ValueError):
            moved = day.replace(year=year)
            if first - MARGIN <= moved <= last + MARGIN and moved != day:
                return moved
    return None


def mend_strays(entries: list[Entry], bounds: Bounds, is_year_known: bool) -> list[str]:
    """Correct the stray dates whose year was mistyped, clear the others, and return warnings for the student.

    The text under a cleared date stays with the entry before, or has no week.
    """
    dated = [entry for entry in entries if entry.days]
    if not dated:
        return []
    days = sorted(entry.days[-1] for entry in dated)
    bounds = bounds if is_year_known else Bounds()
    warnings: list[str] = []
    outside = _days_outside(days, bounds, warnings)
    strays = outside | _far_from_the_rest([day for day in days if day not in outside], bounds)
    kept = [day for day in days if day not in strays]
    begun: set[str] = set()  # the files that have had a dated entry so far
    for entry in dated:
        if (day := entry.days[-1]) in strays:
            is_a_slip = not entry.hinted and (entry.weeks or entry.source in begun or day.year != kept[0].year)
            mended = _in_another_year(day, kept[0], kept[-1]) if is_a_slip else None
            if mended:
                entry.days = tuple(mistyped + (mended - day) for mistyped in entry.days)
                outcome = f"lue comme le {mended:%d/%m/%Y}"
            else:
                entry.days = ()
                outcome = "ignorée ; au besoin, corrigez-la, ou donnez « debut » et « fin » dans stage.toml"
            entry.is_set_aside = not (mended or entry.weeks or entry.hinted or entry.source in begun)
            shown = f"{day:%d/%m/%Y}" if is_year_known else f"{day:%d/%m}"
            where = "hors du stage" if day in outside else "loin des autres"
            warnings.append(f"{entry.source} : la date du {shown}, {where}, est {outcome}.")
        if entry.days:
            begun.add(entry.source)
    return warnings
