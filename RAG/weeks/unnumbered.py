"""Weeks whose title has no number and no date: `Semaine de l'Ascension`, `Dernière semaine`."""

import re
from dataclasses import replace

from RAG.language.text import fold
from RAG.sources.readers import Line
from RAG.sources.roles import FileRole
from RAG.weeks.entries import Entry
from RAG.weeks.marks import AHEAD, line_mark

TITLE = re.compile(r"\W*(?:(?P<last>(?:[lm]a )?derniere sem(?:aine)?\b)|semaine (?!derniere|passee|precedente))[^.,;]*")
LONGEST_TITLE = 6  # words


def _title(line: Line) -> re.Match[str] | None:
    if line.item or line.code or line.cells or len(line.text.split()) > LONGEST_TITLE:
        return None
    found = TITLE.fullmatch(text := fold(line.text))
    return found if found and not AHEAD.search(text) and not line_mark(line) else None


def _opens_a_week(entry: Entry, at: int, taken: set[int]) -> bool:
    """Its number must be free: a gap in the numbering or, for one that says that it is the last, the next one."""
    if not (title := _title(entry.lines[at])) or not any(line.text for line in entry.lines[at + 1 :]):
        return False
    before = [line for line in entry.lines[:at] if line.text]
    if not entry.weeks:
        return bool(title["last"]) and not before and not entry.written
    line, following = entry.lines[at], entry.weeks[-1] + 1
    stands_out = line.level or line.bold or not entry.lines[at - 1].text
    return bool(stands_out and len(before) > 1 and following not in taken and (following < max(taken) or title["last"]))


def with_unnumbered_weeks(entries: list[Entry]) -> tuple[list[Entry], list[str]]:
    """Return the entries, and what the student should know of the numbers that were given."""
    taken = {week for entry in entries for week in entry.weeks}
    if not taken:
        return entries, []
    found, warnings = [], []
    moved: dict[tuple[str, tuple[int, ...]], tuple[int, ...]] = {}  # for the days that follow such a title
    for entry in entries:
        place = entry.source, entry.weeks
        entry = replace(entry, weeks=moved[place]) if place in moved and not entry.pinned else entry
        is_open = entry.role is FileRole.JOURNAL and not entry.pinned
        while is_open:
            at = next((at for at in range(len(entry.lines)) if _opens_a_week(entry, at, taken)), None)
            if at is None:
                break
            taken.add(number := (entry.weeks[-1] if entry.weeks else max(taken)) + 1)
            found += [replace(entry, lines=entry.lines[:at])] if entry.weeks else []
            warnings.append(
                f"{entry.source} : « {entry.lines[at].text} » est lue comme la semaine {number}. "
                "Sinon, écrivez son numéro dans ce titre."
            )
            entry = Entry(entry.source, entry.lines[at:], (number,))
            moved[place] = entry.weeks
        found.append(entry)
    return found, warnings
