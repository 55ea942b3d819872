"""From the files to entries that have their weeks, with the doubts that are left."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import date

from RAG.sources.folder import NoteFile
from RAG.sources.roles import FileRole
from RAG.weeks.bounds import Bounds
from RAG.weeks.calendar import number_entries
from RAG.weeks.candidates import HABIT, WORKING_DAYS, counted_days, find_candidates
from RAG.weeks.choosing import Choice, choose
from RAG.weeks.corrections import Review, correct, stated_corrections
from RAG.weeks.doubts import (
    Doubt,
    doubts_of_choice,
    doubts_of_numbering,
    lone_ends,
    mentions_of_empty_weeks,
    unread_titles,
)
from RAG.weeks.entries import Entry, cut_file
from RAG.weeks.places import Place, places_in
from RAG.weeks.tables import with_tables_read
from RAG.workspace.stage import Stage

DAY_FIRST = {"": None, "jour-mois": True, "mois-jour": False}
READ_AGAIN = "a été relu par le modèle, qui y lit : {}"


@dataclass
class Timeline:
    entries: list[Entry] = field(default_factory=list)
    places: dict[str, list[Place]] = field(default_factory=dict)  # of every line, by file
    is_year_known: bool = True
    doubts: list[Doubt] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def doubt(self, reason: str) -> None:
        self.doubts.append(Doubt(Place(), reason))


def _positioned(file: NoteFile) -> NoteFile:
    lines = with_tables_read(file.lines)
    return NoteFile(file.name, [replace(line, position=position) for position, line in enumerate(lines)])


def _choices(
    journals: list[NoteFile], stage: Stage, year: date | None, review: Review, timeline: Timeline
) -> dict[str, Choice]:
    """Choose the starts of all the files, and record the doubts about their dates as a whole."""
    candidates = find_candidates(journals)
    written = [one.dates[-1] for found in candidates.values() for one in found if one.dates and one.score > 0]
    timeline.is_year_known = bool(year) or review.is_calendar_noted or any(day.year for day in written)
    bounds = Bounds.of(stage) if timeline.is_year_known else Bounds()
    year = year or (date(review.calendar, 1, 1) if review.calendar else None)
    choices, is_order_sure = choose(candidates, DAY_FIRST[stage.notes.ordre_des_dates], year, bounds)
    starts = [start for choice in choices.values() for start in choice.starts]
    counted = {file.name: counted_days(file) for file in journals} if len(starts) < 2 else {}
    if sum(map(len, counted.values())) >= HABIT and not any(start.weeks for start in starts):
        timeline.doubt(f"Vos notes ne comptent que des jours : {WORKING_DAYS} jours font une semaine")
        return choose(counted, True, year, bounds)[0]
    if not (dated := [start for start in starts if start.days]):
        return choices
    frame = next(iter(choices.values())).reading.frame
    timeline.is_year_known &= frame.has_year  # The years may all be those of dates that open no entry.
    if not is_order_sure:
        timeline.doubt("Les dates sont ambiguës : je lis le jour avant le mois")
    if bounds != frame.bounds:
        timeline.doubt("Vos notes sont presque toutes hors des dates du stage, qui sont dans stage.toml")
    elif not all(bounds.hold(start.days[0]) for start in dated):
        timeline.warnings.append(
            "Des notes sont datées d'après la fin du stage, et gardées : vérifiez « fin » dans stage.toml."
        )
    if not frame.are_weekdays_sure and sum(len(start.days) == 1 and not start.last_week for start in dated) > 1:
        timeline.doubt("Vos dates n'ont pas d'année : je devine où tombent les lundis")
    return choices


def build_timeline(
    files: list[NoteFile], roles: dict[str, FileRole], stage: Stage, year: date | None, review: Review
) -> Timeline:
    """Cut the journal's files into entries, apply the corrections, and number the weeks."""
    files = [_positioned(file) for file in files if roles[file.name].is_a_source]
    timeline = Timeline(places={file.name: places_in(file) for file in files})
    entries, places = timeline.entries, timeline.places
    choices = _choices([file for file in files if roles[file.name] is FileRole.JOURNAL], stage, year, review, timeline)
    for file in files:
        if choice := choices.get(file.name):
            entries += cut_file(file, choice)
            timeline.doubts += doubts_of_choice(choice, places[file.name], file.name, timeline.is_year_known)
        else:
            entries.append(Entry(file.name, file.lines, role=roles[file.name]))
    read = {entry.source: places[entry.source] for entry in entries}
    every = [place for source, found in read.items() for place in [Place(source), *found]] if review.starts else []
    read_again = [(place, review.starts[place.key]) for place in every if place.key in review.starts]
    for place, value in read_again:
        correct(entries, place, value, is_the_students=False)
    stated = stated_corrections(stage.notes.semaines, entries, read, timeline.warnings)
    for place, value in stated:
        correct(entries, place, value, is_the_students=True)
    if not number_entries(entries):
        timeline.doubt("Des notes portent un numéro de semaine, d'autres une date : vérifiez leur ordre")
    timeline.doubts += [*lone_ends(entries, places), *mentions_of_empty_weeks(entries, places)]
    by_file = defaultdict(list)
    for entry in entries:
        by_file[entry.source].append(entry)
    timeline.doubts += [doubt for source in choices for doubt in unread_titles(by_file[source], places[source])]
    left = [doubt for doubt in timeline.doubts if doubt.key not in review.settled]
    left += [Doubt(place, READ_AGAIN.format(value)) for place, value in read_again]
    left += [
        Doubt(Place(name), READ_AGAIN.format(role)) for name, role in roles.items() if Place(name).key in review.roles
    ]
    settled = {place.key for place, _ in stated}
    left = [doubt for doubt in left if {doubt.place.key, Place(doubt.place.source).key}.isdisjoint(settled)]
    by_key = {doubt.key: doubt for doubt in [*left, *doubts_of_numbering(entries)]}
    timeline.doubts = [doubt for key, doubt in by_key.items() if key not in (review.confirmed or [])]
    return timeline
