"""Dates as a report writes them."""

from datetime import date

MONTHS = {
    "fr": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre".split(),
    "en": "January February March April May June July August September October November December".split(),
}


def long_date(text: str, language: str) -> str:
    """Spell out an ISO date, and leave anything else as the student wrote it."""
    try:
        day = date.fromisoformat(text)
    except ValueError:
        return text
    return f"{'1er' if day.day == 1 and language == 'fr' else day.day} {MONTHS[language][day.month - 1]} {day.year}"
