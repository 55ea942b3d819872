"""A journal that has no week and no date, and only counts its days: `Jour 6`, `J11`."""

import re

from RAG.language.text import fold
from RAG.sources.roles import FileRole
from RAG.weeks.entries import Entry

COUNTED_DAY = re.compile(r"\W*(?:jour|journee|day|j) ?(?:n ?[°o] ?)?([1-9]\d{0,2})(?![\d/.,]\d|\w)")
WORKING_DAYS, LEAST_DAYS = 5, 3


def _weeks_opened(entry: Entry) -> dict[int, int]:
    prose = ((at, line) for at, line in enumerate(entry.lines) if not line.code)
    days = ((at, COUNTED_DAY.match(fold(line.text[:20]))) for at, line in prose)
    return {at: (int(day[1]) - 1) // WORKING_DAYS + 1 for at, day in days if day}


def with_counted_days(entries: list[Entry]) -> tuple[list[Entry], list[str]]:
    """Return the entries, and what the student should know of the numbers that were given."""
    if any(entry.weeks for entry in entries):
        return entries, []
    opened = [_weeks_opened(entry) if entry.role is FileRole.JOURNAL and not entry.pinned else {} for entry in entries]
    if sum(map(len, opened)) < LEAST_DAYS:
        return entries, []
    found = []
    for entry, weeks in zip(entries, opened, strict=True):
        starts = sorted({0, *weeks})
        for start, end in zip(starts, [*starts[1:], None], strict=True):
            own = (weeks[start],) if start in weeks else ()
            found.append(Entry(entry.source, entry.lines[start:end], own, role=entry.role) if weeks else entry)
    return found, [
        f"Vos notes ne comptent que des jours : {WORKING_DAYS} jours font une semaine. "
        "Sinon, ajoutez des titres comme « Semaine 2 »."
    ]
