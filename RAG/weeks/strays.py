"""A date far from the others, or outside the internship, is a slip or a quotation. It must not shift the numbering."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise

from RAG.language.dates import existing_date, find_periods
from RAG.language.text import fold
from RAG.weeks.entries import Entry
from RAG.workspace.stage import Stage

LONGEST_SILENCE, LONGEST_BREAK = timedelta(days=75), timedelta(days=200)
MOST_STRAYS = 2  # in a row; more are a stint of their own, unless a break of months parts them from the rest
ITS_OWN_DATES = re.compile(r"\b(?:stage|periode|duree|dates?|internship)\b")
OTHER_DATES = re.compile(r"\b(?:candidat|inscription|postuler|fermeture|vacances|conges)")
SHORTEST_STAY, LONGEST_STAY = timedelta(days=4), timedelta(days=300)  # A longer period is the school year.
MARGIN = timedelta(weeks=2)


def _stated_day(text: str) -> date | None:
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
        """Find a period that has a year and an internship's length: first, in a line that says that it is its own."""
        lines = sorted((fold(text) for text in texts), key=lambda text: not ITS_OWN_DATES.search(text))
        for dates in (one.dates for text in lines if not OTHER_DATES.search(text) for one in find_periods(text)):
            opening, closing = dates[0], dates[-1]
            if last := existing_date(closing.year or 0, closing.month, closing.day):
                month = opening.month or last.month
                first = existing_date(opening.year or last.year - (month > last.month), month, opening.day)
                if first and SHORTEST_STAY <= last - first <= LONGEST_STAY:
                    return Bounds(first, last)
        return Bounds()

    def hold(self, day: date) -> bool:
        """Its first and last weeks count whole."""
        is_early = self.first and day < self.first - timedelta(self.first.weekday())
        return not (is_early or (self.last and day > self.last + timedelta(6 - self.last.weekday())))


def runs_of(days: list[date]) -> list[list[date]]:
    """Part the days where a long silence does."""
    runs = [days[:1]]
    for earlier, later in pairwise(days):
        if later - earlier > LONGEST_SILENCE:
            runs.append([])
        runs[-1].append(later)
    return runs


def _far_from_the_rest(days: list[date], bounds: Bounds) -> set[date]:
    """Between its stated dates, any day is the internship's. Only the first runs and the last can be astray."""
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


def _outside(days: list[date], bounds: Bounds, warnings: list[str]) -> set[date]:
    """Notes that run on past the stated end shift nothing, and are kept."""
    outside = [day for day in days if not bounds.hold(day)]
    if len(outside) > len(days) / 2:
        warnings.append("La plupart des notes sont hors des dates de stage.toml : vérifiez « debut » et « fin ».")
        return set()
    last = max(day for day in days if bounds.hold(day))
    for day in (day for day in outside if last < day <= last + MARGIN):
        last = day
    if last in outside:
        warnings.append(
            f"Vos notes vont jusqu'au {last:%d/%m/%Y}, après la fin que donne stage.toml : vérifiez « fin »."
        )
    return {day for day in outside if not (bounds.last and bounds.last < day <= last)}


def _in_another_year(day: date, first: date, last: date) -> date | None:
    for year in range(first.year - 1, last.year + 2):
        with suppress(ValueError):
            if first - MARGIN <= (moved := day.replace(year=year)) <= last + MARGIN and moved != day:
                return moved
    return None


def mend_strays(entries: list[Entry], bounds: Bounds, is_year_known: bool) -> list[str]:
    """Mend a mistyped year. Any other such date is ignored: its text stays with the entry before, or has no week."""
    dated, warnings = [entry for entry in entries if entry.days], list[str]()
    if not (days := sorted(entry.days[-1] for entry in dated)):
        return []
    bounds = bounds if is_year_known else Bounds()
    outside = _outside(days, bounds, warnings)
    strays = outside | _far_from_the_rest([day for day in days if day not in outside], bounds)
    kept, begun = [day for day in days if day not in strays], set[str]()
    for entry in dated:
        if (day := entry.days[-1]) in strays:
            is_a_slip = not entry.hinted and (entry.weeks or entry.source in begun or day.year != kept[0].year)
            mended = _in_another_year(day, kept[0], kept[-1]) if is_a_slip else None
            entry.days = tuple(one + (mended - day) for one in entry.days) if mended else ()
            entry.is_set_aside = not (mended or entry.weeks or entry.hinted or entry.source in begun)
            shown, where = (
                f"{day:%d/%m/%Y}"[: 10 if is_year_known else 5],
                "hors du stage" if day in outside else "loin des autres",
            )
            outcome = (
                f"lue comme le {mended:%d/%m/%Y}"
                if mended
                else "ignorée ; au besoin, corrigez-la, ou donnez « debut » et « fin » dans stage.toml"
            )
            warnings.append(f"{entry.source} : la date du {shown}, {where}, est {outcome}.")
        begun.update([entry.source] if entry.days else [])
    return warnings
