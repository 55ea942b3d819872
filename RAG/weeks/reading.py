"""From the folder to the journal: roles, entries, dates, numbers, then what follows the numbering."""

import re
from collections.abc import Callable
from datetime import date

from RAG.language.dates import MONTH
from RAG.language.text import fold, words
from RAG.sources.copies import find_conflict_copies, find_copies
from RAG.sources.folder import Folder, NoteFile, read_folder
from RAG.sources.listing import Listing, list_notes
from RAG.sources.roles import FileRole, StatedRoles, matches
from RAG.sources.scans import Scans
from RAG.weeks.bounds import Bounds
from RAG.weeks.calendar import Calendar
from RAG.weeks.candidates import name_candidates
from RAG.weeks.commits import read_commits
from RAG.weeks.corrections import Review
from RAG.weeks.entries import Entry
from RAG.weeks.journal import Journal
from RAG.weeks.marks import name_candidate
from RAG.weeks.pictures import absent_pictures, find_pictures, shown_in
from RAG.weeks.places import Place
from RAG.weeks.roles import guess_roles
from RAG.weeks.timeline import build_timeline
from RAG.workspace.errors import RapportError
from RAG.workspace.files import read_json
from RAG.workspace.paths import Workspace
from RAG.workspace.stage import Stage

DATING_ROLES = (FileRole.JOURNAL, FileRole.SUBJECT, FileRole.SCHEDULE)  # A brochure has its own year.
TITLE_BLOCK = 12  # lines
SEPTEMBER = 9
# `2024-2025`, then `mars 2025`, `stage de 2025` and a folder `2025/`
STATED_YEAR = re.compile(
    rf"(?P<school>20\d\d) ?[-–/] ?20\d\d(?!\d)"
    rf"|(?:\b{MONTH}[ _-]{{1,3}}|(?:stage|internship|journal)\D{{1,30}})(20\d\d)(?![\d/]| ?[-–] ?20)|^(20\d\d)/\D"
)


def _is_a_title(text: str) -> bool:
    return len(text) < 60 and not text.endswith(".")


def _stated_year(files: list[NoteFile], stage: Stage, agreed: Bounds) -> date | None:
    """Find when the internship's year, or school year, starts: by `stage.toml`, the subject sheet or the titles."""
    if year := stage.notes.annee:
        if not 1900 < year < 2100:
            raise RapportError("Dans stage.toml, « annee » s'écrit avec quatre chiffres, comme 2025.")
        return date(year, 1, 1)
    if start := re.search(r"\b20\d\d\b", stage.stage.debut):
        return date(int(start[0]), 1, 1)
    if agreed.first:
        return date(agreed.first.year, 1, 1)
    titles = [file.name for file in files]
    titles += [line.text for file in files for line in file.lines if line.level]
    openings = [line.text for file in files for line in file.lines[:TITLE_BLOCK]]
    titles += [text for text in openings if _is_a_title(text) or {"stage", "internship"} & set(words(text))]
    stated = [match for title in titles for match in STATED_YEAR.finditer(fold(title))]
    starts = (date(int(match[match.lastindex or 0]), SEPTEMBER if match["school"] else 1, 1) for match in stated)
    return min(starts, default=None)


def _without_copies(folder: Folder) -> list[NoteFile]:
    """Return the files that are not copies of others. Record the copies and rival versions in `folder`."""
    for copy, original in find_copies([file for file in folder.files if any(line.text for line in file.lines)]).items():
        # The same words under two weeks' names are two weeks of the same work.
        if name_candidate(copy) in (name_candidate(original), name_candidate("")):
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
    review, names = read_json(workspace.review, Review), name_candidates([file.name for file in files])
    roles = {
        name: stated.of(name) or review.roles.get(Place(name).key) or guessed
        for name, guessed in guess_roles(files, names, listing.in_projects).items()
    }
    subject_sheets = [file for file in files if roles[file.name] is FileRole.SUBJECT]
    agreed = Bounds.stated_in(line.text for file in subject_sheets for line in file.lines)
    year = _stated_year([file for file in files if roles[file.name] in DATING_ROLES], stage, agreed)
    timeline = build_timeline(files, roles, stage, year, review)
    entries = timeline.entries
    calendar = Calendar.of(entries) if timeline.is_year_known else None
    commits = read_commits(listing.repositories, stage, calendar, any(entry.weeks for entry in entries))
    roles |= {entry.source: entry.role for entry in entries + commits.entries if entry.weeks or entry.is_history}
    roles |= dict.fromkeys(folder.bibliographies, FileRole.REFERENCE)
    kept = sifted(entries)
    warnings = _idle_rule_warnings(listing, stage) + folder.warnings + absent_pictures(kept, folder)
    return Journal(
        entries=kept + sifted(commits.entries),
        year_known=timeline.is_year_known,
        skipped=dict(sorted((folder.skipped | commits.skipped).items())),
        warnings=warnings + timeline.warnings + commits.warnings,
        roles=dict(sorted((dict.fromkeys(listing.code, FileRole.CODE) | roles).items())),
        pictures=find_pictures(kept, shown_in(entries, folder), folder, workspace, calendar, scans),
        scans=list(scans.waiting.values()),
        authors=list(dict.fromkeys(commits.authors)),
        references={key: work for listed in folder.bibliographies.values() for key, work in listed.items()},
        agreed=agreed,
        doubts=timeline.doubts,
        places=timeline.places,
    )
