"""The notes as a whole: which text belongs to which week, and what could not be read."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property
from itertools import dropwhile, islice
from typing import Any

from RAG.sources.bibliography import Reference
from RAG.sources.readers.lines import Line
from RAG.sources.roles import FileRole
from RAG.sources.scans import Scan
from RAG.weeks.bounds import Bounds
from RAG.weeks.calendar import LATEST_FIRST_WEEK
from RAG.weeks.doubts import Doubt
from RAG.weeks.entries import Entry
from RAG.weeks.marks import is_bare_mark
from RAG.weeks.pictures import NotePicture
from RAG.weeks.places import Place
from RAG.workspace.errors import RapportError
from RAG.workspace.paths import Workspace


@dataclass(frozen=True)
class Week:
    """The notes of one week, gathered from all files."""

    number: int
    start: date | None
    end: date | None
    sources: list[str]
    text: str

    @property
    def first_words(self) -> str:
        """The start of its notes, without the lines that only say when, and without properties."""
        lines = (line.strip("#- ") for line in self.text[:2000].split("\n") if not re.match(r"[a-z_]+: ", line))
        return " · ".join(islice((line for line in lines if line and not is_bare_mark(Line(line))), 3))


@dataclass
class Journal:
    """All that was read from the notes folder: entries, pictures, references and warnings."""

    entries: list[Entry]
    year_known: bool = True
    skipped: dict[str, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    roles: dict[str, FileRole] = field(default_factory=dict)  # of every file; a project's name ends with a slash
    pictures: list[NotePicture] = field(default_factory=list)
    scans: list[Scan] = field(default_factory=list)  # that wait for OCR
    authors: list[str] = field(default_factory=list)  # of commits, when it is unclear which is the student
    references: dict[str, Reference] = field(default_factory=dict)  # of the BibTeX files, by key
    agreed: Bounds = field(default_factory=Bounds)  # the dates that the subject sheet gives
    doubts: list[Doubt] = field(default_factory=list)  # They quote the notes unmasked: for the student's eyes only.
    places: dict[str, list[Place]] = field(default_factory=dict)  # of every line, by file; unmasked too

    @cached_property
    def weeks(self) -> dict[int, Week]:
        """The weeks that have notes, by number and in order."""
        grouped = defaultdict(list)
        for entry in self.entries:
            for number in entry.weeks:
                grouped[number].append(entry)
        weeks = {number: self._build_week(number, grouped[number]) for number in sorted(grouped)}
        said = {number: _lines_that_say_something(entries) for number, entries in grouped.items()}
        weeks_by_line = Counter(text for lines in said.values() for text in {line.text for line in lines})
        noted = {number for number, lines in said.items() if lines and not _is_a_blank_form(lines, weeks_by_line)}
        return {number: _infer_dates(week, weeks) for number, week in weeks.items() if number in noted}

    def _build_week(self, number: int, entries: list[Entry]) -> Week:
        """Join a week's entries, file by file with the commits last, and find its first and last days."""
        first_days: dict[str, date] = {}
        for entry in entries:
            first_days[entry.source] = min([first_days.get(entry.source, date.max), *entry.days])
        entries = sorted(entries, key=lambda entry: (entry.is_history, first_days[entry.source]))
        notes = [entry for entry in entries if self.year_known and not entry.is_history]
        days = [day for entry in notes for day in _days_within(entry, number)]
        days += [day for entry in entries if entry.is_history for day in entry.days]
        start, end = (min(days), max(days)) if days else (None, None)
        text = "\n\n".join(entry.text for entry in entries if entry.text)
        return Week(number, start, end, list(first_days), text)

    @property
    def missing(self) -> list[int]:
        """The numbers of the weeks that have no notes, up to the last week named."""
        first = min(self.weeks, default=1)
        start = 1 if first <= LATEST_FIRST_WEEK else first
        last = max((week for entry in self.entries for week in entry.weeks), default=0)
        return [number for number in range(start, last + 1) if number not in self.weeks]

    @property
    def sources(self) -> list[str]:
        return list(dict.fromkeys(entry.source for entry in self.entries))

    @property
    def undated(self) -> list[str]:
        """The files that have no entry in any week."""
        dated = {entry.source for entry in self.entries if entry.weeks}
        return [source for source in self.sources if source not in dated]

    @property
    def outside_weeks(self) -> list[str]:
        """The notes with no week, and those with a dated entry that was set aside."""
        names = {*self.undated, *(entry.source for entry in self.entries if entry.is_set_aside)}
        return [name for name in self.sources if name in names and self.roles.get(name) is not FileRole.GUIDELINES]

    @property
    def unplaced(self) -> list[Entry]:
        """The runs of the journal's lines that are in no week."""
        return [entry for entry in self.entries if entry.role is FileRole.JOURNAL and not entry.weeks and entry.text]

    @property
    def doubted_weeks(self) -> set[int]:
        places = {(doubt.place.source, doubt.place.position) for doubt in self.doubts}
        held = ((entry, line) for entry in self.entries for line in entry.lines)
        return {week for entry, line in held if (entry.source, line.position) in places for week in entry.weeks}

    def place_of(self, entry: Entry) -> Place:
        """Return the line that opens an entry, or its file if the entry is all of it or is dated by its name."""
        if entry.opening is not None:
            return self.places[entry.source][entry.opening]
        is_all = sum(other.source == entry.source for other in self.entries) == 1
        first = next((line.position for line in entry.lines if line.text), None)
        return Place(entry.source) if is_all or entry.weeks or first is None else self.places[entry.source][first]

    def text_of(self, source: str) -> str:
        return "\n\n".join(entry.text for entry in self.entries if entry.source == source and entry.text)

    def require_notes(self, workspace: Workspace) -> None:
        """Raise an error that lists the unread files, if there is no entry at all."""
        if not self.entries:
            others = {name: f"son rôle est « {role} » ; voir [notes.roles]" for name, role in self.roles.items()}
            unread = "".join(f"\n  {name} : {reason}" for name, reason in [*self.skipped.items(), *others.items()][:20])
            raise RapportError(
                f"Aucune note lisible : placez vos notes dans {workspace.notes}, ou essayez « rapport demo ».{unread}"
            )

    def to_json(self) -> dict[str, Any]:
        weeks = [
            vars(week) | {"start": week.start and week.start.isoformat(), "end": week.end and week.end.isoformat()}
            for week in self.weeks.values()
        ]
        skipped = [{"file": name, "reason": reason} for name, reason in self.skipped.items()]
        unread = {"missing": self.missing, "undated": self.outside_weeks, "skipped": skipped}
        pictures = [picture.to_json() for picture in self.pictures]
        doubts = [{"file": one.place.source, "line": one.place.text, "message": one.message} for one in self.doubts]
        outside = [{"file": entry.source, "text": entry.text} for entry in self.unplaced]
        warnings = self.warnings + [doubt.message for doubt in self.doubts]
        unsure = {"outside": outside, "doubts": doubts, "warnings": warnings}
        return {"weeks": weeks, **unread, **unsure, "roles": self.roles, "pictures": pictures}


def _infer_dates(week: Week, weeks: dict[int, Week]) -> Week:
    """Date an undated week from Monday to Friday, if the dated weeks on both sides agree on its Monday."""
    if week.start:
        return week
    mondays = {number: dated.start - timedelta(dated.start.weekday()) for number, dated in weeks.items() if dated.start}
    before = [number for number in mondays if number < week.number]
    after = [number for number in mondays if number > week.number]
    if not before or not after:
        return week
    starts = {mondays[number] + timedelta(weeks=week.number - number) for number in (before[-1], after[0])}
    if len(starts) > 1:
        return week
    monday = starts.pop()
    return replace(week, start=monday, end=monday + timedelta(days=4))


def _lines_that_say_something(entries: list[Entry]) -> list[Line]:
    """Leave out the bare marks, such as a template's `Semaine 9`."""
    lines = (line for entry in entries for line in entry.lines)
    return [line for line in lines if re.search(r"\w", line.text) and not is_bare_mark(line)]


def _is_a_blank_form(lines: list[Line], weeks_by_line: Counter[str]) -> bool:
    """Tell whether a week has no line of its own, and nothing under its headings but boxes left unticked."""
    form = list(dropwhile(lambda line: not line.level, lines))
    is_unanswered = len(form) > 1 and all(line.level or line.text.startswith("[ ]") for line in form)
    return is_unanswered and all(weeks_by_line[line.text] > 2 for line in lines)


def _days_within(entry: Entry, number: int) -> tuple[date, ...]:
    """Return the entry's days, narrowed to week `number` if they are a range over several weeks."""
    if len(entry.weeks) < 2 or len(entry.days) < 2:
        return entry.days
    start = entry.days[0] + timedelta(weeks=entry.weeks.index(number))
    return (start, min(start + timedelta(days=6), entry.days[1])) if start <= entry.days[1] else ()
