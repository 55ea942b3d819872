"""Guessing a file's role from its name, its title and how it is written. `stage.toml` has the last word."""

import re
from collections import Counter
from collections.abc import Collection
from pathlib import PurePosixPath

from RAG.language.text import fold
from RAG.sources.folder import NoteFile
from RAG.sources.roles import JOURNAL_WORDS, FileRole, name_words
from RAG.sources.scans import PICTURE_SUFFIXES
from RAG.weeks.candidates import candidates_in
from RAG.weeks.marks import Candidate
from RAG.weeks.scores import FIRM

# Each role's words: those that settle it, then those that a journal's day may also be named after.
WORDS = {
    FileRole.CODE: (r"change ?log|release notes|notes de version", ""),
    FileRole.GUIDELINES: (
        r"(?:guide|consignes?|modalites|recommandations|attendus|normes?)\b.{0,25}\b(?:rapport|redaction"
        r"|soutenance|memoire|stagiaire)|grille d evaluation",
        r"consignes?|modalites|guidelines|bareme",
    ),
    FileRole.SCHEDULE: (
        r"previsionnel|retro ?planning|gantt|roadmap|feuille de route",
        r"planning|echeancier|calendrier|schedule|plan de travail",
    ),
    FileRole.SUBJECT: (
        r"(?:sujet|offre|convention|fiche|proposition) d[eu] stage|fiche de (?:poste|mission)|lettre de mission",
        r"sujet|subject|offre|convention|missions?",
    ),
    FileRole.REFERENCE: (
        r"cahier des charges|cdcf?|brochure|plaquette|datasheet|rapport (?:annuel|d activite 20\d\d)|livret d accueil",
        r"spec(?:ification)?s?|articles?|papers?|manuel|notice|documentation|normes?|guide|references?|biblio\w*|readme",
    ),
    FileRole.REPORT: (
        "",
        r"(?:(?:^[\d ]*|^mon )(?:rapport|memoire|report)|rapport(?= de stage))(?! (?:d |de (?!stage|fin)|du "
        r"|journalier|mensuel|technique))",
    ),
}
SURE, LIKELY = 0, 1  # the two positions in each pair of WORDS
REPORT_PARTS = re.compile(
    r"(?:[\dIVX.]+ )?(remerciements|introduction|conclusion|sommaire|table des matieres|bibliographie"
    r"|glossaire|abstract"
    r"|note sur la redaction)(?: generale)?"
)
MANY_REPORT_PARTS = 4
# What guidelines speak of: first the measures that they set.
FORM = (
    r"(?:\d|\w+(?:te|ze|gt|aine de)) pages\b|\d p\.|interlign|entre les lignes|\bmarges?\b|\bpolice\b",
    r"\b(?:rapport|memoire)\b",
    r"\b(?:soutenance|jury|oral|expose)\b",
    r"\b(?:annexes|bibliographie|page de garde|sommaire|pagination|plagiat)\b",
)
LEAST_FORM_WORDS, FORM_SHARE = 6, 0.015
# A student tells deeds (`j'ai`, `on a`), and a specification sets duties (`doit`, `sera`).
DEED = re.compile(r"\b(?:j'ai|je suis|j'avais|nous avons|on a|m'a|i (?:have|was|\w+ed))\b")
DUTY = re.compile(r"\b(?:doit|doivent|devra|devront|sera|seront|shall|must)\b")
# What comes in these was most often written by someone else.
PUBLISHED = {".pdf", ".pptx", ".html", ".htm", ".eml", *PICTURE_SUFFIXES}
LONGEST_TITLE = 12  # words


def _role_named(text: str, certainty: int) -> FileRole | None:
    """Return the first role that the text names, by its SURE words or by its LIKELY words."""
    for role, patterns in WORDS.items():
        if patterns[certainty] and re.search(rf"\b(?:{patterns[certainty]})\b", text):
            return role
    return None


def _is_a_title(text: str) -> bool:
    return len(text.split()) <= LONGEST_TITLE and not text.endswith(".") and not DEED.search(fold(text))


def _sets_the_form(text: str) -> bool:
    """Tell whether the text dwells on a report's length and layout, as a school's guidelines do."""
    measures, reports, *others = (len(re.findall(pattern, text)) for pattern in FORM)
    count = measures + reports + sum(others)
    return bool(measures and reports) and count >= max(LEAST_FORM_WORDS, FORM_SHARE * len(text.split()))


def _guess_role(file: NoteFile, named_after: Candidate | None, is_in_a_project: bool) -> FileRole:
    """Guess whether a file is a journal, guidelines, a report, code or another kind of document."""
    path = PurePosixPath(file.name)
    name_mark = named_after or Candidate(0, set())
    opening = next((line.text for line in file.lines if line.text), "")
    name = name_words(path.stem)
    title = name_words(opening) if _is_a_title(opening) else ""
    text = fold("\n".join(line.text for line in file.lines if not line.code))
    parts = {match[1] for row in text.split("\n") if (match := REPORT_PARTS.fullmatch(row))}
    is_named_a_journal = bool(JOURNAL_WORDS.search(name) or JOURNAL_WORDS.search(title))
    marks = [mark for mark in candidates_in(file.lines) if mark.score >= FIRM or (mark.level and mark.shape)]
    has_weeks = any(mark.weeks for mark in marks)
    deeds, duties = len(DEED.findall(text)), len(DUTY.findall(text))
    may_be_notes = is_named_a_journal or name_mark.weeks or name_mark.dates or (marks and deeds) or has_weeks
    if not may_be_notes and _role_named(name, SURE) is not FileRole.SUBJECT and _sets_the_form(text):
        return FileRole.GUIDELINES
    # A teacher may write in the student's voice, or call the report a `carnet`: the file's name then settles it.
    is_undated = not (marks or name_mark.weeks or name_mark.dates or JOURNAL_WORDS.search(name))
    if is_undated and _role_named(name, LIKELY) is FileRole.GUIDELINES and re.search(f"{FORM[0]}|{FORM[1]}", text):
        return FileRole.GUIDELINES
    cites_weeks = len(re.findall(r"\[@s\d", text)) > 1
    if (len(parts) >= MANY_REPORT_PARTS and not is_named_a_journal) or cites_weeks:
        return FileRole.REPORT
    if name_mark.weeks and "previsionnel" not in name:
        return FileRole.JOURNAL
    if not JOURNAL_WORDS.search(name) and (role := _role_named(name, SURE)):
        return role
    if not is_named_a_journal and not name_mark.dates and (role := _role_named(title, SURE)):
        return role
    if is_named_a_journal or (name_mark.dates and path.suffix.lower() not in PUBLISHED):
        return FileRole.JOURNAL
    places = [name, *map(name_words, reversed(path.parent.parts)), " ".join(title.split()[:3])]
    places = [] if "notes" in name.split() else places
    named = next(filter(None, (_role_named(place, SURE) or _role_named(place, LIKELY) for place in places)), None)
    is_dated = len(marks) > 1 or has_weeks
    # Students keep their journal in `README.md`, or call it `rapport.md`.
    is_any_name = name == "readme" or named is FileRole.REPORT
    is_dated |= bool(named is FileRole.REPORT and name_mark.dates and deeds and not parts)  # one day's account
    if is_dated and duties <= 2 * deeds + len(marks) and (not named or is_any_name or deeds > max(1, duties)):
        return FileRole.JOURNAL
    if (is_in_a_project and named is not FileRole.SUBJECT) or (path.suffix == ".ipynb" and not (marks or deeds)):
        return FileRole.CODE
    if named and (named is FileRole.REPORT or deeds <= max(1, duties)):
        return named
    if {"remerciements", "conclusion"} <= parts:
        return FileRole.REPORT
    is_by_someone_else = (path.suffix.lower() in PUBLISHED and not deeds) or duties > 2 * deeds + 2
    return FileRole.REFERENCE if is_by_someone_else else FileRole.JOURNAL


def guess_roles(
    files: list[NoteFile], names: dict[str, Candidate], in_projects: Collection[str]
) -> dict[str, FileRole]:
    """Guess each file's role. A seeming reference or report is a journal if most of its numbered series are."""
    roles = {file.name: _guess_role(file, names.get(file.name), file.name in in_projects) for file in files}
    series = {name: re.sub(r"\d+", "0", fold(name)) for name in roles}
    sizes = Counter(series.values())
    journals = Counter(series[name] for name, role in roles.items() if role is FileRole.JOURNAL)
    in_a_journal = {name for name in roles if 2 * journals[series[name]] > sizes[series[name]]}
    mistaken = (name for name in in_a_journal if roles[name] in (FileRole.REFERENCE, FileRole.REPORT))
    return roles | dict.fromkeys(mistaken, FileRole.JOURNAL)
