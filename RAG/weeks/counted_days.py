"""A journal that has no week and no date, and only counts its days: `Jour 6`, `J11`."""

import re

from RAG.language.text import fold
from RAG.sources.roles import FileRole
from RAG.weeks.entries import Entry

COUNTED_DAY = re.compile(r"\W*(?:jour|journee|day|j) ?(?:n ?[°o] ?)?([1-9]\d{0,2})(?![\d/.,]\d|\w)")
WORKING_DAYS = 5  # in a week
LEAST_DAYS = 3  # counted in the notes, before the count is believed


def _weeks_opened(entry: Entry) -> dict[int, int]:
    """Map the index of each line such as `Jour 6` to that day's week."""
    weeks = {}
    for index, line in enumerate(entry.lines):
        if not line.code and (day := COUNTED_DAY.match(fold(line.text[:20]))):
            weeks[index] = (int(day[1]) - 1) // WORKING_DAYS + 1
    return weeks


def with_counted_days(entries: list[Entry]) -> tuple[list[Entry], list[str]]:
    """Cut a journal with no weeks at its counted days. Return the entries, and warnings for the student."""
    if any(entry.weeks for entry in entries):
        return entries, []
    opened = [_weeks_opened(entry) if entry.role is FileRole.JOURNAL and not entry.pinned else {} for entry in entries]
    if sum(map(len, opened)) < LEAST_DAYS:
        return entries, []
    numbered = []
    for entry, weeks in zip(entries, opened, strict=True):
        if not weeks:
            numbered.append(entry)
            continue
        starts = sorted({0, *weeks})
        for start, end in zip(starts, [*starts[1:], None], strict=True):
            day_weeks = (weeks[start],) if start in weeks else ()
            numbered.append(Entry(entry.source, entry.lines[start:end], day_weeks, role=entry.role))
    return numbered, [
        f"Vos notes ne comptent que des jours : {WORKING_DAYS} jours font une semaine. "
        "Sinon, ajoutez des titres comme « Semaine 2 »."
    ]
