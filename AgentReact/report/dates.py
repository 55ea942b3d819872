"""Dates as a report writes them."""

from RAG.language.dates import day_of, first_and_last_days

MONTHS = {
    "fr": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre".split(),
    "en": "January February March April May June July August September October November December".split(),
}


def long_date(text: str, language: str, year: int | None = None) -> str:
    """Spell a date out, as in `1er mars 2025`. A text that is no whole date is returned unchanged."""
    if not (day := day_of(text, year)):
        return text
    number = "1er" if day.day == 1 and language == "fr" else day.day
    return f"{number} {MONTHS[language][day.month - 1]} {day.year}"


def period(facts: dict[str, str], language: str) -> list[str]:
    """Spell out the internship's first and last days. A first day with no year takes it from the last."""
    first, last = first_and_last_days(facts.get("debut", ""), facts.get("fin", ""))
    year = first.year if first and last else None
    return [long_date(facts[name], language, year) for name in ("debut", "fin") if name in facts]


def academic_year(facts: dict[str, str]) -> str:
    """Return the academic year, such as `2024-2025`: as `stage.toml` gives it, or else from the internship's dates."""
    first, last = first_and_last_days(facts.get("debut", ""), facts.get("fin", ""))
    known = [day for day in (first, last) if day]
    if facts.get("annee") or not known:
        return facts.get("annee", "")
    middle = known[0] + (known[-1] - known[0]) / 2
    start = middle.year if middle.month >= 9 else middle.year - 1
    return f"{start}-{start + 1}"
