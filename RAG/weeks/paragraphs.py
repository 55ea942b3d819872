"""The paragraphs of the notes. None crosses an entry, so none straddles two weeks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from RAG.sources.readers.lines import Line
from RAG.sources.roles import FileRole
from RAG.weeks.entries import Entry
from RAG.weeks.marks import is_bare_mark

NARROWEST_WRAP, WIDEST_WRAP = 55, 135  # characters


@dataclass(frozen=True)
class Passage:
    """A piece of the notes' text, with where it comes from."""

    source: str
    weeks: tuple[int, ...]
    heading: str
    page: int | None
    text: str

    @property
    def week(self) -> int | None:
        return self.weeks[0] if self.weeks else None


@dataclass(frozen=True)
class Paragraph(Passage):
    """A passage that keeps its lines and its file's role."""

    lines: tuple[Line, ...]
    role: FileRole = FileRole.JOURNAL


def _is_title(line: Line) -> bool:
    if line.item or line.code or line.cells or len(line.text) > 100:
        return bool(line.level)
    is_short = len(line.text.split()) <= 8 and not re.search(r"[.!?]$|: .", line.text)
    return bool(line.level) or (line.bold and is_short) or is_bare_mark(line)


def unwrapped(lines: list[Line]) -> list[Line]:
    """Join the lines that an editor or a PDF cut in the middle of a sentence."""
    runs: list[list[Line]] = []
    width = max((len(line.text) for line in lines if not (line.code or line.cells)), default=0)
    # Notes typed on a phone have short lines too, but no full stops.
    is_wrapped = NARROWEST_WRAP <= width <= WIDEST_WRAP and any(line.text.endswith(".") for line in lines)
    for line in lines:
        above = runs[-1][-1] if runs else Line("")
        is_prose = not (above.level or above.code or above.cells or line.level or line.code or line.cells or line.item)
        is_full = len(above.text) + len(line.text.partition(" ")[0]) > 0.8 * width
        was_cut = is_wrapped and is_full and above.text[-1:] not in ".!?:…" and line.page == above.page
        if is_prose and was_cut and line.text and not is_bare_mark(line):
            runs[-1].append(line)
        else:
            runs.append([line])
    return [replace(run[0], text=" ".join(line.text for line in run)) for run in runs]


def with_days_joined(entries: list[Entry]) -> list[Entry]:
    """Join each day to the week's title above it, which is then the heading of its paragraphs too."""
    joined: list[Entry] = []
    for entry in entries:
        if joined and entry.inherited and (entry.source, entry.weeks) == (joined[-1].source, joined[-1].weeks):
            joined[-1] = replace(joined[-1], lines=[*joined[-1].lines, Line(""), *entry.lines])
        else:
            joined.append(entry)
    return joined


def paragraphs(entry: Entry) -> Iterator[Paragraph]:
    """Yield the runs of lines between blank lines and titles. A list stays with the line that introduces it."""
    heading = ""
    run: list[Line] = []

    def finished() -> Paragraph:
        text = "\n".join(line.rendered() for line in run)
        return Paragraph(entry.source, entry.weeks, heading, run[0].page, text, tuple(run), entry.role)

    def says_something(title: Line) -> bool:
        """Tell whether the heading that ends with this title holds more than a bare date."""
        return not is_bare_mark(title) or heading != title.text

    unused_title: Line | None = None
    for line in unwrapped(entry.lines):
        if not line.text and run and (line.code or run[-1].text.endswith(":")):
            continue
        is_title = bool(line.text) and _is_title(line)
        if run and (is_title or not line.text or line.page != run[0].page):
            yield finished()
            run = []
        if is_title:
            # A title with nothing under it is a note in itself.
            if unused_title and says_something(unused_title) and line.level <= unused_title.level:
                yield Paragraph(entry.source, entry.weeks, "", unused_title.page, heading, (unused_title,), entry.role)
            is_nested = unused_title and line.level > unused_title.level and says_something(unused_title)
            heading = f"{heading[-200:]} › {line.text}" if is_nested else line.text
            unused_title = line
        elif line.text:
            run.append(line)
            unused_title = None
    if run:
        yield finished()
    elif unused_title and says_something(unused_title):
        yield Paragraph(entry.source, entry.weeks, "", unused_title.page, heading, (unused_title,), entry.role)
