"""The internship's first and last days, as `stage.toml` or a subject sheet states them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import chain, pairwise

from RAG.language.dates import existing_date, find_periods, first_and_last_days
from RAG.language.text import fold
from RAG.workspace.stage import Stage

LONGEST_SILENCE = timedelta(days=75)
# In a subject sheet, the words beside the internship's dates, then the words beside other dates.
ITS_OWN_DATES = re.compile(r"\b(?:stage|periode|duree|dates?|internship)\b")
OTHER_DATES = re.compile(r"\b(?:candidat|inscription|postuler|fermeture|vacances|conges)")
SHORTEST_STAY, LONGEST_STAY = timedelta(days=4), timedelta(days=300)  # A longer period is the school year.


@dataclass(frozen=True)
class Bounds:
    """The internship's dates, as `stage.toml` or a subject sheet gives them."""

    first: date | None = None
    last: date | None = None

    @staticmethod
    def of(stage: Stage) -> "Bounds":
        return Bounds(*first_and_last_days(stage.stage.debut, stage.stage.fin))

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
