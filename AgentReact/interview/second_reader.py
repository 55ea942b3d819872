"""The doubtful places of the journal, read again by a capable model. Code keeps only what the notes bear out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import groupby

from pydantic import BaseModel

from AgentReact.models.client import ChatClient
from RAG.language.dates import find_periods
from RAG.language.text import clip, fold
from RAG.notes import Notes
from RAG.sources.readers.lines import Line
from RAG.sources.roles import FileRole
from RAG.weeks.corrections import CONTINUES, NO_WEEK, Review
from RAG.weeks.entries import Entry
from RAG.weeks.frame import LONGEST_BREAK, days_of
from RAG.weeks.places import Place

MOST_LINES, MOST_FILES, LINE_LENGTH = 500, 150, 110
SHORT_JOURNAL = 150  # lines: all of them are shown
OPENING_LINES = 2  # that are shown of a file on which there is no doubt


class LineRead(BaseModel):
    ligne: int
    lecture: str | int


@dataclass(frozen=True)
class Row:
    """One numbered line of the request."""

    place: Place
    entry: Entry
    text: str  # masked


def _as_read(entry: Entry, is_year_known: bool) -> str:
    days = " au ".join(f"{day:%d/%m/%Y}" if is_year_known else f"{day:%d/%m}" for day in entry.days)
    weeks = f"semaine {', '.join(map(str, entry.weeks))}" if entry.weeks else "aucune semaine"
    return f" ⟨{weeks}{f', {days}' if days else ''}⟩"


def _interest(line: Line, entry: Entry, doubted: set[int]) -> int:
    """Rank a line by how likely it is to open an entry: 0 is first, and 4 is never shown."""
    if line.position in doubted or line.position == entry.opening:
        return 0
    opening = fold(line.text[:60])
    if line.code or not line.text:
        return 4
    if find_periods(opening, loose=True) or re.search(r"semaine|week|jour|day|seance", opening):
        return 1
    return 2 if line.level or line.bold or line is entry.lines[0] else 3 + (line.item or len(line.text) > 60)


def _rows(notes: Notes) -> Iterator[Row]:
    """Yield each file, then its lines: if it is doubted, all of them or the most telling; else its first."""
    journal = notes.journal
    sources = {notes.mask(source): source for source in journal.places}
    has_general_doubt = any(not doubt.place.source for doubt in journal.doubts)
    doubted = {doubt.place.source for doubt in journal.doubts}
    files = [
        (sources[name], list(run)) for name, run in groupby(journal.entries, lambda e: e.source) if name in sources
    ]
    whole = {name for name, run in files if name in doubted or (has_general_doubt and run[0].role is FileRole.JOURNAL)}
    for source, entries in sorted(files, key=lambda file: file[0] not in whole)[:MOST_FILES]:
        named = _as_read(entries[0], journal.year_known) if entries[0].opening is None and entries[0].weeks else ""
        yield Row(Place(source), entries[0], f"FICHIER {entries[0].source} ({entries[0].role}){named}")
        positions = {doubt.place.position for doubt in journal.doubts if doubt.place.source == source}
        lines = [(line, entry) for entry in entries for line in entry.lines if line.text]
        has_room_for_all = len(lines) <= SHORT_JOURNAL // max(1, len(whole))
        ranked = [(0 if has_room_for_all else _interest(line, entry, positions), line, entry) for line, entry in lines]
        telling = sorted((row for row in ranked if row[0] < 4), key=lambda row: row[0])
        chosen = telling[: max(OPENING_LINES, MOST_LINES // len(whole))] if source in whole else ranked[:OPENING_LINES]
        for _, line, entry in sorted(chosen, key=lambda row: row[1].position):
            read = _as_read(entry, journal.year_known) if line.position == entry.opening else ""
            text = f"{clip(line.rendered(), LINE_LENGTH)}{read}{' ?' if line.position in positions else ''}"
            yield Row(journal.places[source][line.position], entry, text)


def _is_borne_out(value: str, row: Row, notes: Notes) -> bool:
    """Tell whether the line has a figure of this day or week, or else whether it falls in with the entries around."""
    entries = notes.journal.entries
    index = next(index for index, entry in enumerate(entries) if entry is row.entry)
    around = entries[max(0, index - 1) : index + 2] if row.place.text else entries  # Files come in no order.
    figures = {int(figure) for figure in re.findall(r"\d{1,4}", row.place.text or row.place.source)}
    if periods := find_periods(fold(value)):
        known = [day for entry in entries for day in entry.days]
        near = [day for entry in around for day in entry.days]
        days = days_of(periods[0].dates, (near or known or [date.today()])[0])
        if not days or (known and not min(known) - LONGEST_BREAK <= days[0] <= max(known) + LONGEST_BREAK):
            return False
        is_between = near and min(near) <= days[0] <= max(near) + timedelta(weeks=1)
        return bool(is_between or figures & {days[0].day, days[0].month})
    weeks = [week for entry in around for week in entry.weeks]
    if not value.isdecimal():
        return value in (CONTINUES, NO_WEEK)
    has_no_weeks = not notes.journal.weeks
    return has_no_weeks or int(value) in figures or min(weeks, default=1) - 1 <= int(value) <= max(weeks, default=0) + 1


def _without_made_up_year(value: str, is_year_known: bool) -> str:
    return value if is_year_known else re.sub(r"/\d{4}", "", value)


def read_again(model: ChatClient, notes: Notes, review: Review) -> Review:
    """Ask about the doubts in one call, and return the review with what was verified of the answer."""
    rows = list(_rows(notes))
    general = [f"Doute : {notes.mask(doubt.message)}" for doubt in notes.journal.doubts if not doubt.place.text]
    material = "\n".join([*general, *(f"{number}. {row.text}" for number, row in enumerate(rows, 1))])
    reply = model.ask_for(list[LineRead], "timeline", material, roles=", ".join(FileRole))
    asked = [doubt.key for doubt in notes.journal.doubts]
    starts, roles, unsettled = dict(review.starts), dict(review.roles), set()
    for reading in (reading for reading in reply or [] if 1 <= reading.ligne <= len(rows)):
        row, value = (
            rows[reading.ligne - 1],
            _without_made_up_year(fold(str(reading.lecture)), notes.journal.year_known),
        )
        if value in list(FileRole) and not row.place.text:
            roles[row.place.key] = FileRole(value)
        elif _is_borne_out(value, row, notes):
            starts[row.place.key] = value
        else:
            unsettled.add(row.place.key)
    years = [int(year) for reading in reply or [] for year in re.findall(r"/(20\d\d)\b", str(reading.lecture))]
    if years and not notes.journal.year_known:
        is_noted = any(str(min(years)) in f"{entry.source} {entry.text}" for entry in notes.journal.entries)
        review = replace(review, calendar=min(years), is_calendar_noted=is_noted)
    shown = {row.place.key for row in rows} - unsettled if reply is not None else set()
    settled = [key for key in asked if key in shown]
    return replace(
        review, starts=starts, roles=roles, asked=[*review.asked, *asked], settled=[*review.settled, *settled]
    )
