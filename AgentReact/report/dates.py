"""Dates as a report writes them."""

from datetime import date

from RAG.language.dates import find_periods
from RAG.language.text import fold

MONTHS = {
    "fr": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre".split(),
    "en": "January February March April May June July August September October November December".split(),
}


def day_of(text: str, year: int | None = None) -> date | None:
    """Read a whole date in any usual spelling, day first."""
    found = find_periods(fold(text))
    if len(found) != 1 or len(found[0].dates) != 1 or len(text.split()) > 5:
        return None
    try:
        return date(found[0].dates[0].year or year or 0, found[0].dates[0].month, found[0].dates[0].day)
    except ValueError:
        return None


def long_date(text: str, language: str, year: int | None = None) -> str:
    """What is no whole date stays as the student wrote it."""
    if not (day := day_of(text, year)):
        return text
    return f"{'1er' if day.day == 1 and language == 'fr' else day.day} {MONTHS[language][day.month - 1]} {day.year}"


def period(facts: dict[str, str], language: str) -> list[str]:
    """Spell the internship's first and last days the same way. The first may leave its year to the last."""
    last = day_of(facts.get("fin", ""))
    first = day_of(facts.get("debut", ""), last.year if last else None)
    year = last.year - bool(first and first > last) if last else None
    return [long_date(facts[name], language, year) for name in ("debut", "fin") if name in facts]
