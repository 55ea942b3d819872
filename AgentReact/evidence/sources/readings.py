"""What the student read: the links, books, articles and standards that their notes name, and their BibTeX files."""

import re
from collections.abc import Iterator
from dataclasses import astuple, replace
from functools import lru_cache
from itertools import chain
from pathlib import PurePosixPath
from urllib.parse import unquote

from AgentReact.evidence.sources.source import Role, Source
from RAG.language.text import STOP_WORDS, fold, sentences, words
from RAG.notes import Notes
from RAG.sources.bibliography import Reference
from RAG.sources.readers.lines import Line
from RAG.sources.roles import FileRole
from RAG.sources.scans import PICTURE_SUFFIXES
from RAG.workspace.paths import Workspace

ADDRESS = r"(?:https?://|www\.)(?:[^\s<>()\[\]\"«»`]|\([^\s()]{0,60}\)){4,500}+"
# A Markdown link (its text, its address), a bare address, or a DOI.
LINK = re.compile(rf"\[([^\[\]]{{1,200}})\]\(({ADDRESS})\)|({ADDRESS})|\b(10\.\d{{4,9}}/[^\s,;)]{{3,100}})")
# A machine of the company's, a meeting, a shared file, a search, a step of one's own work, or a download.
NO_READING = re.compile(
    r"//(?:[^./]+(?:[:/]|$)|[\d.]+(?:[:/]|$)|[^/]*(?::\d|@|intranet|\.(?:local|lan|intra|internal|corp|test)\b))"
    r"|//(?:[\w-]+\.)*(?:(?:meet|docs|drive|mail|calendar)\.google|zoom|teams\.microsoft|sharepoint|trello|notion|slack"
    r"|discord|dropbox|wetransfer|figma|overleaf|atlassian|1drv)\.|/(?:commits?|pull|merge_requests|pipelines|search)\b"
    r"|(?i:\.(?:png|jpe?g|gif|svg|zip|gz|exe|git|sh|deb|iso)$)"
)
# Words that tell of reading (`lu`, `article`), then of reading that is still to do (`à lire`).
READS = re.compile(
    r"\b(?:lu|lus|relu|lis|lecture|livre|ouvrage|bouquin|article|these|consult\w+|emprunte|etudie|read|book|paper)\b"
)
NOT_YET = re.compile(
    r"\b(?:a (?:re)?lire|(?:pas|jamais) (?:encore )?lu|lirai|(?:dois|devrais|faut|faudra\w*) lire|to read)\b"
)
NAME = r"[A-ZÉ][\w'’.-]+(?:(?: | et | and | & | de | van )[A-ZÉ][\w'’.-]+){0,4}(?: et al\.)?"
# `« Coder proprement » de Robert Martin`
TITLED = re.compile(
    rf"(?:(?:de|d['’]) ?(?P<before>{NAME}),? )?"
    r"(?:« ?|[\"“*])(?P<title>[A-ZÉÀ][^«»\"“”*]{2,150} [^«»\"“”*]{1,80}?)(?: ?»|[\"”*])"
    rf"(?:,? \(?(?:de |d['’]|par |by )(?P<after>{NAME}))?"
)
# `lu Robert Martin, Le code propre`
AFTER_ITS_AUTHOR = re.compile(
    rf"\b(?i:lu|relu|emprunté|livre|ouvrage|bouquin)(?: de| ?:)? (?P<after>{NAME}), "
    r"(?P<title>[A-ZÉÀ][\w'’-]*(?: [a-zà-ÿ][\w'’-]*){2}[^.,;:()]{0,120}?)(?= ?[.,;:(]|$)"
)
# `article de Breiman (2001)`
UNTITLED = re.compile(
    rf"(?:article|livre|ouvrage|bouquin|thèse|paper) (?:de |d['’]|by )(?P<after>{NAME})(?= \(?(?:19|20)\d\d)"
)
# `ISO 9001:2015`, `NF EN 206`
STANDARD = re.compile(
    r"\b(?:(?:NF|EN|ISO|IEC|CEI|RFC|DTU|ASTM|IEEE)[ /]?){1,3}[A-Z]? ?\d{2,5}(?:[-.]\d+)*(?::(?P<year>\d{4}))?"
)
WIKIPEDIA = re.compile(r"https?://[\w.]+\.wikipedia\.org/wiki/([^#?]+)")
YEAR = re.compile(r"[(,] ?((?:19|20)\d\d)\b(?!\W\d)")
LEAST_TITLE_WORDS, MOST_TITLE_WORDS = 2, 20


def _links(line: Line) -> Iterator[Reference]:
    """Yield a reference for each link of the line that may be a reading."""
    typed = [(link[1] or "", link[2] or link[3] or f"https://doi.org/{link[4]}") for link in LINK.finditer(line.text)]
    for text, address in [*line.links, *typed]:
        address = re.sub(r"^www\.", "https://www.", address.rstrip(".,;:!?*_'"))
        if address.startswith("http") and not NO_READING.search(address):
            # `Ici` and `ce tuto` are no titles.
            is_a_title = not text.islower() and len(words(text)) >= LEAST_TITLE_WORDS and not LINK.search(text)
            if article := WIKIPEDIA.match(address):  # Its address is its title.
                yield Reference(unquote(article[1]).replace("_", " "), address, container="Wikipédia", is_a_page=True)
                continue
            yield Reference(text.strip() if is_a_title else "", address, is_a_page="doi.org/" not in address)


def _works(sentence: str) -> Iterator[Reference]:
    """Yield the books, articles and standards that a sentence about reading names."""
    if not READS.search(fold(sentence)):
        return
    works = [*TITLED.finditer(sentence)] or [*AFTER_ITS_AUTHOR.finditer(sentence)] or [*UNTITLED.finditer(sentence)]
    for work in works:
        groups = work.groupdict()
        year = YEAR.search(sentence, work.end(), work.end() + 40)
        authors = (groups["after"] or groups.get("before") or "").rstrip(".")
        yield Reference(groups.get("title", ""), authors=authors, year=year[1] if year else "")
    for standard in STANDARD.finditer(sentence):
        body = {"NF": "AFNOR", "RF": "IETF", "IS": "ISO"}.get(standard[0][:2], "")
        yield Reference(standard[0], authors=body, container=body, year=standard["year"] or "")


def _readings_in(line: Line) -> list[Reference]:
    """Return the links and works that a line names. A work and a link alone in one sentence are one reading."""
    if line.code or NOT_YET.search(fold(line.text)):
        return []
    links = list(_links(line))
    works = [work for sentence in sentences(LINK.sub("", line.text)) for work in _works(sentence)]
    if len(links) == len(works) == 1 and len(sentences(line.text)) == 1:
        return [replace(works[0], url=links[0].url, is_a_page=not works[0].authors)]
    return links + works


def _key(work: Reference) -> str:
    """Make a citation key from a reading's address or title, so that the key stays the same as the notes grow."""
    if work.url:
        host, *path = re.sub(r"^https?://(?:www\.)?|[#?].*", "", work.url).rstrip("/").split("/")
        return "-".join([host, *words(" ".join(path))[-3:]])
    return "-".join([word for word in words(work.title or f"{work.authors} {work.year}") if word not in STOP_WORDS][:4])


def _is_set_aside(key: str, work: Reference, notes: Notes) -> bool:
    """Tell whether `ecartes` in `stage.toml` names this reading, by its key, its title or part of its address."""
    named = (fold(item).removeprefix("ref:") for item in notes.stage.rapport.ecartes)
    return any(item in (fold(key), fold(work.title)) or ("." in item and item in fold(work.url)) for item in named)


def described_document(name: str, notes: Notes) -> Reference | None:
    """Describe a document of the notes as a reference, unless the student set it aside.

    Its title is its first line, if that is short, or else its file's name. A BibTeX entry of that title wins.
    """
    if PurePosixPath(name).suffix.lower() in PICTURE_SUFFIXES:  # a screenshot, and no work
        return None
    opening = next((line for line in notes.journal.text_of(name)[:2000].split("\n") if line.strip()), "").lstrip("# ")
    is_a_title = LEAST_TITLE_WORDS <= len(opening.split()) <= MOST_TITLE_WORDS and not opening.endswith(".")
    work = Reference(opening if is_a_title else notes.mask(PurePosixPath(name).stem.replace("_", " ")), is_a_file=True)
    listed = (entry for entry in notes.journal.references.values() if words(entry.title) == words(work.title))
    return None if _is_set_aside(name, work, notes) else next(listed, work)


@lru_cache(maxsize=1)
def sources(workspace: Workspace, notes: Notes) -> list[Source]:
    """Return a source for each reading. An entry of a BibTeX file stands for the same reading in the notes."""
    works = {
        key: Reference(*notes.mask.everywhere(list(astuple(work)))) for key, work in notes.journal.references.items()
    }
    known = {name: key for key, work in works.items() for name in (work.url.rstrip("/"), fold(work.title)) if name}
    weeks: dict[str, tuple[int, ...]] = {}
    for paragraph in notes.paragraphs:
        if paragraph.role is not FileRole.JOURNAL:
            continue
        week = notes.journal.weeks.get(paragraph.week or -1)
        day = week.start.isoformat() if week and week.start else ""
        for work in chain.from_iterable(map(_readings_in, paragraph.lines)):
            if notes.mask(work.url) != work.url:
                continue
            key = known.get(work.url.rstrip("/")) or known.get(fold(work.title)) or _key(work)
            works.setdefault(key, replace(work, title=notes.mask(work.title), read_on=day, is_dated_by_its_week=True))
            weeks[key] = (*weeks.get(key, ()), *paragraph.weeks)
    readings = []
    for key, work in works.items():
        text = ", ".join(filter(None, [work.authors, work.title, work.year, work.url]))
        if text and not _is_set_aside(key, work, notes):
            described = dict.fromkeys(("fr", "en"), text)
            readings.append(
                Source(f"ref:{key}", Role.READING, text, described, reference=work, read_in=weeks.get(key, ()))
            )
    return readings
