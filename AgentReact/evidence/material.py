"""Everything that a model may know of the internship, as one text.

It opens every request, and what seldom changes comes first, so that a provider can cache it.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from AgentReact.evidence.pictures import picture_line, shareable_pictures
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.evidence.sources.source import Role, Source
from AgentReact.prompts.templates import as_data, prompt
from AgentReact.report.citations import cite, week_key
from AgentReact.report.markdown import FENCE, shown
from RAG.language.text import clip
from RAG.sources.readers.lines import Line
from RAG.sources.roles import FileRole

LONGEST_LOG, LOG_START, LOG_END = 24, 10, 6  # lines: a longer block of code keeps only its two ends
LONGEST_LOG_LINE = 300  # characters
DOCUMENT_SIZES = (40_000, 2_000)  # characters of each third party's document: the first size that fits is used
CHARACTERS_PER_WORD = 8  # of a report, with its citations and figures
REPORT_COPIES = 1.5  # A request holds the report, and the drafts that are being checked.
ROLE_NAMES = {FileRole.SUBJECT: "sujet du stage", FileRole.JOURNAL: "notes sans date"}


def _folded(rows: list[str]) -> list[str]:
    """Keep the two ends of a long run of rows."""
    if len(rows) <= LONGEST_LOG:
        return rows
    hidden = len(rows) - LOG_START - LOG_END
    return [*rows[:LOG_START], prompt("material/folded", count=hidden), *rows[-LOG_END:]]


def _with_logs_folded(lines: list[Line]) -> str:
    """Spell the lines as Markdown, with each long block of code folded."""
    rows: list[str] = []
    for is_code, run in groupby(lines, lambda line: line.code):
        if is_code:
            code = [line.text[:LONGEST_LOG_LINE] for line in run if line.text.strip() and not FENCE.match(line.text)]
            rows += ["```", *_folded(code), "```"]
        else:
            rows += [line.rendered() for line in run]
    return "\n".join(rows).strip()


def _documents(snapshot: Snapshot, size: int) -> Iterator[str]:
    """Yield what belongs to no week: the subject, undated notes, and the start of each third party's document."""
    undated = [entry for entry in snapshot.notes.journal.entries if not entry.weeks]
    for (name, role), entries in groupby(undated, lambda entry: (entry.source, entry.role)):
        text = "\n\n".join(_with_logs_folded(entry.lines) for entry in entries).strip()
        if role not in ROLE_NAMES and len(text) > size:
            text = f"{text[:size]}\n{prompt('material/cut')}"
        if text:
            nature = ROLE_NAMES.get(role) or prompt("material/third_party", role=role)
            yield f"=== {cite([name])} ({nature})\n{text}"


def _weeks(snapshot: Snapshot) -> Iterator[str]:
    """Yield the notes week by week. An entry that spans several weeks comes once."""
    journal = snapshot.notes.journal
    dated = sorted((entry for entry in journal.entries if entry.weeks), key=lambda entry: entry.weeks)
    for numbers, entries in groupby(dated, lambda entry: entry.weeks):
        weeks = [journal.weeks[number] for number in numbers if number in journal.weeks]
        if not weeks:
            continue
        start, end = weeks[0].start, weeks[-1].end
        dates = f" (du {start:%d/%m/%Y} au {end:%d/%m/%Y})" if start and end else ""
        text = "\n\n".join(_with_logs_folded(entry.lines) for entry in entries)
        yield f"=== {cite(week_key(week.number) for week in weeks)}{dates}\n{text}"


def _listed(title: str, lines: list[str]) -> list[str]:
    return ["\n".join([f"=== {prompt(f'material/{title}')}", *lines])] if lines else []


def _cited(source: Source) -> str:
    return f"{cite([source.key])} {source.text}"


@lru_cache(maxsize=len(DOCUMENT_SIZES))
def _sources_text(snapshot: Snapshot, document_size: int) -> str:
    corpus = snapshot.corpus
    blocks = [
        *_documents(snapshot, document_size),
        *_weeks(snapshot),
        *_listed("readings", [clip(_cited(source), 300) for source in corpus.having(Role.READING)]),
        *_listed("facts", [f"{name} : {value}" for name, value in snapshot.notes.facts.items()]),
        *_listed("pictures", [picture_line(picture, snapshot) for picture in shareable_pictures(snapshot)]),
        *_listed("web", list(map(_cited, corpus.having(Role.WEB)))),
        *_listed("answers", [source.text for source in corpus.having(Role.STUDENT)]),
    ]
    return prompt("material/sources", sources=as_data("\n\n".join(blocks)))


def whole_sources(snapshot: Snapshot, room: int) -> str:
    """Return all the sources, or nothing if they and the finished report would take more than `room` characters."""
    planned = CHARACTERS_PER_WORD * sum(section.words for section in snapshot.plan)
    room_left = room - REPORT_COPIES * max(planned, len(snapshot.report.text))
    texts = (_sources_text(snapshot, size) for size in DOCUMENT_SIZES)
    return next((text for text in texts if len(text) <= room_left), "")


def report_so_far(snapshot: Snapshot) -> str:
    """Return the report as a model reads it after the sources."""
    return prompt("material/report", report=as_data(shown(snapshot.report.text).strip()))


def sources_and_report(snapshot: Snapshot, room: int) -> str:
    """Return all the sources then the report, or nothing if they do not fit."""
    sources = whole_sources(snapshot, room)
    return f"{sources}\n\n{report_so_far(snapshot)}" if sources and snapshot.report.parts else sources


def fact_sheet(snapshot: Snapshot) -> str:
    """Give the facts of `stage.toml` on one line."""
    return " ; ".join(f"{name} = {value}" for name, value in snapshot.notes.facts.items())


def intentions(snapshot: Snapshot) -> list[str]:
    """List the student's choices that hold for the whole report, masked."""
    choices = snapshot.notes.stage.rapport
    labelled = {
        "Problématique": choices.problematique,
        "Pages demandées": choices.pages,
        "Plan imposé par l'école": "" if snapshot.plan else " ; ".join(choices.plan_impose),
        "Première personne": choices.personne,
        "Genre de l'étudiant, pour les accords": choices.genre,
        "Préférences de l'étudiant, pour tout le rapport": " ; ".join(choices.preferences),
    }
    return [snapshot.notes.mask(f"{name} : {value}") for name, value in labelled.items() if value]
