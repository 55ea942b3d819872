"""A day that the source neither gives nor spans."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import lru_cache

from AgentReact.check.evidence import Evidence
from AgentReact.check.verdicts import Fault, Standing
from RAG.language.dates import WEEKDAYS, WrittenDate, find_periods
from RAG.language.quantities import is_date
from RAG.language.text import fold, fold_in_place, words


@lru_cache(maxsize=1024)
def _dates(text: str) -> list[WrittenDate]:
    """List the dates of a text. In `du 3 au 7 mars`, the first day takes the month of the last."""
    return [
        WrittenDate(written.day, written.month or period.dates[-1].month, written.year or period.dates[-1].year)
        for period in find_periods(fold(text))
        for written in period.dates
    ]


def _is_among(written: WrittenDate, possible: list[WrittenDate]) -> bool:
    """Tell whether a date is one of the `possible` ones. A missing year matches any."""
    same_days = (day for day in possible if (day.day, day.month) == (written.day, written.month))
    return any(day.year in (None, written.year) or not written.year for day in same_days)


def _days(period: tuple[date, date], weekdays: set[int]) -> list[WrittenDate]:
    """List the days from a period's Monday to its end, a week at least. Keep only the `weekdays`, if any is given."""
    monday = period[0] - timedelta(period[0].weekday())
    days = (monday + timedelta(count) for count in range(max(7, (period[1] - monday).days + 1)))
    return [WrittenDate(day.day, day.month, day.year) for day in days if day.weekday() in weekdays or not weekdays]


def _possible_days(sentence: Evidence) -> list[WrittenDate]:
    """List the dates that the sources write and, unless the retold passage has a date, the days that they span."""
    passage = " ".join(statement.text for statement in sentence.origins) if sentence.cited else ""
    # Abbreviations are left out: `mar` and `sam` may be other words.
    weekdays = {WEEKDAYS[word] for word in words(passage) if len(word) > 4 and word in WEEKDAYS}
    spanned = [day for source in sentence.held if source.period for day in _days(source.period, weekdays)]
    noted = [day for source in sentence.held for day in _dates(source.text)]
    return noted if _dates(passage) else noted + spanned


def wrong_dates(sentence: Evidence) -> Iterator[Fault]:
    folded = fold_in_place(sentence.text)
    for period in (period for period in find_periods(folded) if is_date(period, folded)):
        possible = _possible_days(sentence)
        if not all(_is_among(written, possible) for written in _dates(folded[period.start : period.end])):
            shown = sentence.text[period.start : period.end]
            message = f"La date « {shown} » n'est pas celle qu'on lit dans {sentence.where}."
            standing = Standing.CONTRADICTED if sentence.cited else Standing.ABSENT
            yield Fault("number", message, "", standing, sentence.is_about_the_internship)
