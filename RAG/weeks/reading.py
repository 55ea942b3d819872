"""From the folder to the journal: roles, entries, dates, numbers, then what follows the numbering."""

import re
from collections import defaultdict
from collections.abc import Callable
from fnmatch import fnmatch
from itertools import pairwise
from typing import Any

from RAG.language.dates import MONTH
from RAG.language.text import fold, parse_ranges
from RAG.sources.copies import find_conflict_copies, find_copies
from RAG.sources.folder import Folder, NoteFile, read_folder
from RAG.sources.listing import Listing, list_notes
from RAG.sources.roles import FileRole, StatedRoles, matches
from RAG.sources.scans import Scans
from RAG.weeks.calendar import Calendar, number_entries
from RAG.weeks.commits import read_commits
from RAG.weeks.counted_days import with_counted_days
from RAG.weeks.entries import Entry, cut_into_entries
from RAG.weeks.journal import Journal
from RAG.weeks.marks import path_mark
from RAG.weeks.pictures import find_pictures, shown_in
from RAG.weeks.roles import guess_role
from RAG.weeks.settling import settle_dates
from RAG.weeks.strays import Bounds
from RAG.weeks.unnumbered import with_unnumbered_weeks
from RAG.workspace.errors import RapportError
from RAG.workspace.paths import Workspace
from RAG.workspace.stage import Stage

DAY_FIRST = {"": None, "jour-mois": True, "mois-jour": False}
DATING_ROLES = (FileRole.JOURNAL, FileRole.SUBJECT, FileRole.SCHEDULE)  # A brochure has its own year.
TITLE_BLOCK = 8  # lines
LONGEST_WEEK = 9  # days from its first date to its last


def _stated_year(files: list[NoteFile], stage: Stage, agreed: Bounds) -> int | None:
    """Find the internship's year: in `stage.toml`, else in the subject sheet, else in the files' names and titles."""
    if year := stage.notes.annee:
        if not 1900 < year < 2100:
            raise RapportError("Dans stage.toml, « annee » s'écrit avec quatre chiffres, comme 2025.")
        return year
    if start := re.search(r"\b20\d\d\b", stage.stage.debut):
        return int(start[0])
    if agreed.first:
        return agreed.first.year
    titles = [file.name for file in files]
    titles += [line.text for file in files for line in file.lines if line.level]
    openings = [line.text for file in files for line in file.lines[:TITLE_BLOCK]]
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
            entry.role = FileRole.JOURNAL if weeks else entry.role


def _numbering_warnings(journal: Journal) -> list[str]:
    """Warn of weeks that are out of order, numbered alike in several files, or too long."""
    dated = [(week.number, week.start, week.end) for week in journal.weeks.values() if week.start and week.end]
    warnings = [
        f"La semaine {number} est datée d'avant la semaine {previous} : vérifiez son numéro et ses dates."
        for (previous, earlier, _), (number, later, _) in pairwise(dated)
        if later < earlier
    ]
    titled: defaultdict[tuple[int, ...], set[str]] = defaultdict(set)
    for entry in journal.entries:
        if entry.weeks and not entry.days and not entry.pinned and not path_mark(entry.source).weeks:
            titled[entry.weeks].add(entry.source)
    repeated = [sources for sources in titled.values() if len(sources) > 1]
    if len(repeated) > 1:
        warnings.append(
            f"{' et '.join(sorted(repeated[0]))} ont les mêmes numéros de semaine, et sont réunis semaine par semaine. "
            "Si l'un suit l'autre, renumérotez ses titres."
        )
    return warnings + [
        f"La semaine {number} s'étend sur {(end - start).days + 1} jours : deux semaines portent-elles ce numéro ?"
        for number, start, end in dated
        if (end - start).days > LONGEST_WEEK
    ]


def _without_copies(folder: Folder) -> list[NoteFile]:
    """Return the files that are not copies of others. Record the copies and rival versions in `folder`."""
    for copy, original in find_copies([file for file in folder.files if any(line.text for line in file.lines)]).items():
        # The same words under two weeks' names are two weeks of the same work.
        if path_mark(copy) in (path_mark(original), path_mark("")):
            folder.skipped[copy] = f"même contenu que {original} : compté une seule fois"
    files = [file for file in folder.files if file.name not in folder.skipped]
    folder.warnings += [
        f"{copy} semble une autre version de {original}, et les deux sont lus : n'en gardez qu'une."
        for copy, original in find_conflict_copies(files).items()
    ]
    return files


def _idle_rule_warnings(listing: Listing, stage: Stage) -> list[str]:
    """Warn of the rules of `stage.toml` that match no file."""
    names = [*listing.files, *listing.code]
    idle = [(rule, "[notes.roles]") for rule in stage.notes.roles if not any(matches(rule, name) for name in names)]
    idle += [(rule, "« ignorer »") for rule in listing.idle_rules]
    return [
        f"stage.toml : « {rule} », dans {where}, ne désigne aucun fichier ; vérifiez ce nom." for rule, where in idle
    ]


def read_journal(workspace: Workspace, stage: Stage, sifted: Callable[[list[Entry]], list[Entry]] = list) -> Journal:
    """Read the notes folder into a journal.

    `sifted` takes lines out of the entries. It runs once the weeks are settled, so that it cannot change them.
    """
    listing = list_notes(workspace, stage.notes)
    scans = Scans(workspace)
    stated = StatedRoles(stage.notes.roles)
    folder = read_folder(workspace, listing, scans)
    files = _without_copies(folder)
    roles = {file.name: stated.of(file.name) or guess_role(file, file.name in listing.in_projects) for file in files}
    journals = [file for file in files if roles[file.name] is FileRole.JOURNAL]
    subject_sheets = [file for file in files if roles[file.name] is FileRole.SUBJECT]
    agreed = Bounds.stated_in(line.text for file in subject_sheets for line in file.lines)
    entries = cut_into_entries(journals)
    year = _stated_year([file for file in files if roles[file.name] in DATING_ROLES], stage, agreed)
    settled = settle_dates(entries, DAY_FIRST[stage.notes.ordre_des_dates], year, Bounds.of(stage))
    documents = (file for file in files if roles[file.name].is_a_source and roles[file.name] is not FileRole.JOURNAL)
    entries += [Entry(file.name, file.lines, role=roles[file.name]) for file in documents]
    entries.sort(key=lambda entry: entry.source)
    _pin(entries, stage.notes.semaines, settled.warnings)
    entries, warnings = number_entries(entries)
    entries, guesses = with_unnumbered_weeks(entries)
    entries, counted = with_counted_days(entries)
    warnings += guesses + counted
    calendar = Calendar.of(entries) if settled.year_known else None
    commits = read_commits(listing.repositories, stage, calendar, any(entry.weeks for entry in entries))
    roles |= {entry.source: entry.role for entry in entries + commits.entries if entry.weeks or entry.is_history}
    roles |= dict.fromkeys(folder.bibliographies, FileRole.REFERENCE)
    kept = sifted(entries)
    journal = Journal(
        entries=kept + sifted(commits.entries),
        year_known=settled.year_known,
        skipped=dict(sorted((folder.skipped | commits.skipped).items())),
        warnings=_idle_rule_warnings(listing, stage) + folder.warnings + settled.warnings + warnings + commits.warnings,
        roles=dict(sorted((dict.fromkeys(listing.code, FileRole.CODE) | roles).items())),
        pictures=find_pictures(kept, shown_in(entries, folder), folder, workspace, calendar, scans),
        scans=list(scans.waiting.values()),
        authors=list(dict.fromkeys(commits.authors)),
        references={key: work for listed in folder.bibliographies.values() for key, work in listed.items()},
        agreed=agreed,
    )
    journal.warnings += _numbering_warnings(journal)
    return journal
