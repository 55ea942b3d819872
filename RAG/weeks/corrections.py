"""What the student, or a second reader, says of a place: its week, its day, `suite` or `aucune`."""

from dataclasses import dataclass, field, replace
from datetime import date
from fnmatch import fnmatch
from typing import Any

from RAG.language.dates import find_periods
from RAG.language.text import fold, parse_ranges
from RAG.sources.roles import FileRole
from RAG.weeks.entries import Entry
from RAG.weeks.frame import days_of
from RAG.weeks.places import QUOTED, Place
from RAG.workspace.errors import RapportError

CONTINUES, NO_WEEK = "suite", "aucune"


@dataclass(frozen=True)
class Review:
    """What is stored of the second reading and of the student's, with places and doubts by their keys."""

    starts: dict[str, str] = field(default_factory=dict)  # from the second reader, as in `[notes.semaines]`
    roles: dict[str, FileRole] = field(default_factory=dict)  # the same, for the key of each file
    calendar: int | None = None  # a year whose weekdays fit dates that give none
    is_calendar_noted: bool = False  # That year is shown only if the notes have it somewhere.
    asked: list[str] = field(default_factory=list)  # the doubts that it was given
    settled: list[str] = field(default_factory=list)  # those of them that it agreed with, or corrected
    confirmed: list[str] | None = None  # the doubts that the student saw, once they have confirmed the timeline


def is_a_correction(value: str) -> bool:
    return value in (CONTINUES, NO_WEEK) or bool(find_periods(fold(value)) or parse_ranges(value))


def _apply_correction(entry: Entry, value: str, near: date, is_the_students: bool) -> None:
    if periods := find_periods(fold(value)):
        keeps_its_label = entry.opening is not None and not entry.inherited
        entry.days, entry.weeks = days_of(periods[0].dates, near), entry.weeks if keeps_its_label else ()
    else:
        entry.weeks = tuple(parse_ranges(value))
        entry.pinned = is_the_students or not (entry.weeks and entry.days)
        entry.days = entry.days if entry.weeks else ()  # A title page's date must not start the count.
    entry.inherited = entry.is_set_aside = entry.comes_last = False
    entry.role = FileRole.JOURNAL if value != NO_WEEK else entry.role


def correct(entries: list[Entry], place: Place, value: str, is_the_students: bool) -> None:
    """Apply a correction to a whole file, or from one line to the next entry. A week's days follow its title."""
    own = [index for index, entry in enumerate(entries) if entry.source == place.source]
    holding = [index for index in own if any(line.position == place.position for line in entries[index].lines)]
    index = (holding or own)[0]
    dated = [entry.days[0] for entry in [*entries[index::-1], *entries[index:]] if entry.days]
    entry, near = entries[index], dated[0] if dated else date.today()
    cut = next((at for at, line in enumerate(entry.lines) if line.position == place.position), 0)
    is_inside = place.position > (-1 if entry.opening is None else entry.opening) and any(
        line.text for line in entry.lines[:cut]
    )
    if value == CONTINUES:
        if holding and not is_inside and index > own[0]:
            entries[index - 1].lines += entries.pop(index).lines
        return
    if is_inside:
        entries.insert(index + 1, replace(entry, lines=entry.lines[cut:], days=(), weeks=(), opening=place.position))
        entry.lines, index = entry.lines[:cut], index + 1
    is_a_title = (is_inside or not entry.inherited) and not find_periods(fold(value))
    moved = [entries[index]] if holding else [entries[other] for other in own]
    while holding and is_a_title and index + 1 < len(entries) and entries[index + 1].inherited:
        moved.append(entries[index := index + 1])
    for one in moved:
        _apply_correction(one, value, near, is_the_students)


def _places_named(rule: str, entries: list[Entry], places: dict[str, list[Place]]) -> list[Place]:
    """Find what a rule names: files, or in each of them a line, as `file#start of the line#occurrence`."""
    if rule in places:
        return [Place(rule)]
    name, _, start = rule.partition("#")
    openings = {(entry.source, entry.opening) for entry in entries}
    found = []
    for source in (source for source in places if source == name or fnmatch(source, name)):
        exact = [place for place in places[source] if place.rule.partition("#")[2] == start]
        alike = [place for place in places[source] if fold(place.text[: 2 * QUOTED]).startswith(fold(start))]
        opening = [place for place in alike if (source, place.position) in openings]
        found += (exact or opening or alike[:1]) if start else [Place(source)]
    return found


def stated_corrections(
    rules: dict[str, Any], entries: list[Entry], places: dict[str, list[Place]], warnings: list[str]
) -> list[tuple[Place, str]]:
    """Read `[notes.semaines]`."""
    corrections = []
    for rule, stated in rules.items():
        value = NO_WEEK if stated == [] else str(stated)
        if isinstance(stated, dict) or not is_a_correction(value):
            raise RapportError(
                f'Dans stage.toml, « {rule} » doit donner une semaine : "notes.md" = 3, ou [4, 5], ou "aucune".'
            )
        if not (named := _places_named(rule, entries, places)):
            warnings.append(f"stage.toml : « {rule} » ne désigne aucune note ; vérifiez ce nom.")
        corrections += [(place, value) for place in named]
    return corrections
