"""Paragraphs, and the passages that search returns. Neither crosses an entry, so neither straddles two weeks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from RAG.journal import Journal
from RAG.readers import Line
from RAG.text import sentences
from RAG.weeks.entries import Entry
from RAG.weeks.marks import is_bare_mark

PASSAGE_WORDS = 170
SHORT_WORDS = 60
LONGEST_WORD = 200
WIDEST_WRAP = 135  # characters


@dataclass(frozen=True)
class Passage:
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
    lines: tuple[Line, ...]


def _is_title(line: Line) -> bool:
    if line.item or line.code or line.cells or len(line.text) > 100:
        return bool(line.level)
    is_short = len(line.text.split()) <= 8 and not re.search(r"[.!?]$|: .", line.text)
    return bool(line.level) or (line.bold and is_short) or is_bare_mark(line)


def _unwrapped(lines: list[Line]) -> list[Line]:
    """Join the lines that an editor or a PDF cut in the middle of a sentence."""
    runs: list[list[Line]] = []
    width = max((len(line.text) for line in lines if not (line.code or line.cells)), default=0)
    # Notes typed on a phone have short lines too, but no full stops.
    is_wrapped = 55 <= width <= WIDEST_WRAP and any(line.text.endswith(".") for line in lines)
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


def paragraphs(entry: Entry) -> Iterator[Paragraph]:
    """Runs of lines between blank lines and titles. A list stays with the line that introduces it."""
    heading = ""
    run: list[Line] = []

    def finished() -> Paragraph:
        text = "\n".join(line.rendered() for line in run)
        return Paragraph(entry.source, entry.weeks, heading, run[0].page, text, tuple(run))

    unused_title: Line | None = None
    for line in _unwrapped(entry.lines):
        if not line.text and run and (line.code or run[-1].text.endswith(":")):
            continue
        is_title = bool(line.text) and _is_title(line)
        if run and (is_title or not line.text or line.page != run[0].page):
            yield finished()
            run = []
        if is_title:
            # A title with nothing under it is a note in itself.
            if unused_title and not is_bare_mark(unused_title) and line.level <= unused_title.level:
                yield Paragraph(entry.source, entry.weeks, "", unused_title.page, heading, (unused_title,))
            is_nested = unused_title and line.level > unused_title.level and not is_bare_mark(unused_title)
            heading, unused_title = f"{heading[-200:]} › {line.text}" if is_nested else line.text, line
        elif line.text:
            run.append(line)
            unused_title = None
    if run:
        yield finished()
    elif unused_title and not is_bare_mark(unused_title):
        yield Paragraph(entry.source, entry.weeks, "", unused_title.page, heading, (unused_title,))


def split_text(text: str, size: int) -> list[str]:
    """Even pieces of about `size` words at most, cut between sentences where there are any."""
    parts: list[tuple[str, int]] = []
    for line in text.split("\n"):
        for sentence in sentences(line):
            tokens = re.findall(rf"\S{{1,{LONGEST_WORD}}}", sentence)
            pieces = [tokens[start : start + size] for start in range(0, len(tokens), size)]
            parts += [(" ".join(piece) + " ", len(piece)) for piece in pieces]
        if parts:
            parts[-1] = (parts[-1][0].rstrip() + "\n", parts[-1][1])
    total = sum(count for _, count in parts)
    even = total / max(1, -(-total // size))
    chunks, filled = [""], 0
    for part, count in parts:
        if filled and (filled + count > size or filled + count / 2 > even):
            chunks.append("")
            filled = 0
        chunks[-1] += part
        filled += count
    return [chunk.strip() for chunk in chunks if chunk]


def passages(journal: Journal) -> list[Passage]:
    found: list[Passage] = []
    for entry in journal.entries:
        size = PASSAGE_WORDS
        for paragraph in paragraphs(entry):
            for text in split_text(paragraph.text, PASSAGE_WORDS):
                passage = Passage(entry.source, entry.weeks, paragraph.heading, paragraph.page, text)
                length = len(text.split())
                fits = size + length <= PASSAGE_WORDS and min(size, length) < SHORT_WORDS / 2
                if (fits or size + length <= SHORT_WORDS) and replace(found[-1], text=text) == passage:
                    found[-1] = replace(passage, text=f"{found[-1].text}\n{text}")
                    size += length
                else:
                    found.append(passage)
                    size = length
    return list(dict.fromkeys(found))
