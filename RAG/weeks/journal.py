"""The notes as a whole: which text belongs to which week, and what could not be read."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from fnmatch import fnmatch
from functools import cached_property
from itertools import pairwise
from statistics import median_low
from typing import Any

from RAG.language.dates import MONTH
from RAG.language.text import fold, parse_ranges
from RAG.sources.folder import NoteFile, find_copies, read_note_files
from RAG.weeks.calendar import number_entries
from RAG.weeks.entries import Entry, cut_into_entries
from RAG.weeks.marks import is_bare_mark, path_mark
from RAG.weeks.settling import settle_dates
from RAG.workspace.errors import RapportError
from RAG.workspace.paths import Workspace
from RAG.workspace.stage import Stage

DAY_FIRST = {"": None, "jour-mois": True, "mois-jour": False}
# A journal that starts later than this uses the calendar's week numbers: nothing is missing before it.
LATEST_FIRST_WEEK = 5


@dataclass(frozen=True)
class Week:
    number: int
    start: date | None
    end: date | None
    sources: list[str]
    text: str


@dataclass
class Journal:
    entries: list[Entry]
    year_known: bool = True
    skipped: dict[str, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    @cached_property
    def weeks(self) -> dict[int, Week]:
        grouped = defaultdict(list)
        for entry in self.entries:
            for number in entry.weeks:
                grouped[number].append(entry)
        weeks = {number: self._week(number, grouped[number]) for number in sorted(grouped)}
        return {number: week for number, week in weeks.items() if _has_notes(grouped[number])}

    def _week(self, number: int, entries: list[Entry]) -> Week:
        first_days: dict[str, date] = {}
        for entry in entries:
            first_days[entry.source] = min([first_days.get(entry.source, date.max), *entry.days])
        entries = sorted(entries, key=lambda entry: first_days[entry.source])
        days = [day for entry in entries if not entry.hinted for day in _own_days(entry, number)]
        # A date that opens a line may be a deadline: it counts only beside the week's other days.
        hinted = [day for entry in entries if entry.hinted for day in entry.days]
        days += [day for day in hinted if abs((day - median_low(days or hinted)).days) < 7] if hinted else []
        start, end = (min(days), max(days)) if days and self.year_known else (None, None)
        text = "\n\n".join(entry.text for entry in entries if entry.text)
        return Week(number, start, end, list(first_days), text)

    @property
    def missing(self) -> list[int]:
        first = min(self.weeks, default=1)
        start = 1 if first <= LATEST_FIRST_WEEK else first
        last = max((week for entry in self.entries for week in entry.weeks), default=0)
        return [number for number in range(start, last + 1) if number not in self.weeks]

    @property
    def sources(self) -> list[str]:
        return list(dict.fromkeys(entry.source for entry in self.entries))

    @property
    def undated(self) -> list[str]:
        dated = {entry.source for entry in self.entries if entry.weeks}
        return [source for source in self.sources if source not in dated]

    def text_of(self, source: str) -> str:
        return "\n\n".join(entry.text for entry in self.entries if entry.source == source and entry.text)

    def require_notes(self, workspace: Workspace) -> None:
        if not self.entries:
            unread = "".join(f"\n  {name} : {reason}" for name, reason in self.skipped.items())
            raise RapportError(
                f"Aucune note lisible : placez vos notes dans {workspace.notes}, ou essayez « rapport demo ».{unread}"
            )

    def to_json(self) -> dict[str, Any]:
        weeks = [
            vars(week) | {"start": week.start and week.start.isoformat(), "end": week.end and week.end.isoformat()}
            for week in self.weeks.values()
        ]
        skipped = [{"file": name, "reason": reason} for name, reason in self.skipped.items()]
        unread = {"missing": self.missing, "undated": self.undated, "skipped": skipped}
        return {"weeks": weeks, **unread, "warnings": self.warnings}


def _has_notes(entries: list[Entry]) -> bool:
    """A template's bare `Semaine 9` is a week with no notes."""
    lines = (line for entry in entries for line in entry.lines)
    return any(re.search(r"\w", line.text) and not is_bare_mark(line) for line in lines)


def _own_days(entry: Entry, number: int) -> tuple[date, ...]:
    """Of a range that covers several weeks, the days of this one."""
    if len(entry.weeks) < 2 or len(entry.days) < 2:
        return entry.days
    start = entry.days[0] + timedelta(weeks=entry.weeks.index(number))
    return (start, min(start + timedelta(days=6), entry.days[1])) if start <= entry.days[1] else ()


def _stated_year(files: list[NoteFile], stage: Stage) -> int | None:
    if year := stage.notes.annee:
        if not 1900 < year < 2100:
            raise RapportError("Dans stage.toml, « annee » s'écrit avec quatre chiffres, comme 2025.")
        return year
    if start := re.search(r"\b20\d\d\b", stage.stage.debut):
        return int(start[0])
    titles = [file.name for file in files]
    titles += [line.text for file in files for line in file.lines if line.level]
    openings = [file.lines[0].text for file in files]
    titles += [text for text in openings if len(text) < 60 and not text.endswith(".")]
    stated = rf"(?:\b{MONTH}[ _-]{{1,3}}|(?:stage|internship|journal)\D{{1,30}})(20\d\d)(?![\d/])"
    return min((int(year) for title in titles for year in re.findall(stated, fold(title))), default=None)


def _pin(entries: list[Entry], corrections: dict[str, Any], warnings: list[str]) -> None:
    """Apply `[notes.semaines]`: a file's name, or `file#start of a title`, and its week or weeks."""
    for rule, value in corrections.items():
        weeks = tuple(parse_ranges(str(value))) if not isinstance(value, dict) else ()
        if not weeks and value not in ("aucune", []):
            raise RapportError(
                f'Dans stage.toml, « {rule} » doit donner une semaine : "notes.md" = 3, ou [4, 5], ou "aucune".'
            )
        name, _, title = rule.partition("#")
        in_file = [entry for entry in entries if fnmatch(entry.source, name) and entry.lines]
        chosen = [entry for entry in in_file if fold(entry.lines[0].text).startswith(fold(title))]
        chosen += [entry for entry in entries if entry.source == rule]
        if not chosen:
            warnings.append(f"stage.toml : « {rule} » ne désigne aucune note ; vérifiez ce nom.")
        for entry in chosen:
            entry.weeks, entry.pinned, entry.inherited = weeks, True, False


def _disorders(journal: Journal) -> list[str]:
    dated = [(week.number, week.start, week.end) for week in journal.weeks.values() if week.start and week.end]
    found = [
        f"La semaine {number} est datée d'avant la semaine {previous} : vérifiez son numéro et ses dates."
        for (previous, earlier, _), (number, later, _) in pairwise(dated)
        if later < earlier
    ]
    titled: defaultdict[tuple[int, ...], set[str]] = defaultdict(set)
    for entry in journal.entries:
        if entry.weeks and not entry.days and not entry.pinned and not path_mark(entry.source).weeks:
            titled[entry.weeks].add(entry.source)
    if len(repeated := [sources for sources in titled.values() if len(sources) > 1]) > 1:
        found.append(
            f"{' et '.join(sorted(repeated[0]))} ont les mêmes numéros de semaine, et sont réunis semaine par semaine. "
            "Si l'un suit l'autre, renumérotez ses titres."
        )
    return found + [
        f"La semaine {number} s'étend sur {(end - start).days + 1} jours : deux semaines portent-elles ce numéro ?"
        for number, start, end in dated
        if (end - start).days > 9
    ]


def read_journal(workspace: Workspace, stage: Stage) -> Journal:
    files, skipped = read_note_files(workspace, stage.notes.ignorer)
    for copy, original in find_copies(files).items():
        # The same words under two weeks' names are two weeks of the same work.
        if path_mark(copy) in (path_mark(original), path_mark("")):
            skipped[copy] = f"même contenu que {original} : compté une seule fois"
    files = [file for file in files if file.name not in skipped]
    entries = cut_into_entries(files)
    settled = settle_dates(entries, DAY_FIRST[stage.notes.ordre_des_dates], _stated_year(files, stage))
    _pin(entries, stage.notes.semaines, settled.warnings)
    entries, warnings = number_entries(entries)
    journal = Journal(entries, settled.year_known, dict(sorted(skipped.items())), settled.warnings + warnings)
    journal.warnings += _disorders(journal)
    return journal
