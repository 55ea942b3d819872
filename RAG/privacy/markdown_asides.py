"""Taking asides out of a Markdown file that the student edits, such as the report. Every line keeps its number."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from RAG.privacy.asides import Asides
from RAG.privacy.masking import PRIVATE_MARK
from RAG.sources.readers.lines import Line
from RAG.sources.readers.markdown import fenced_rows, text_line

# What opens a row: indentation, `>`, then the mark of a heading or of a list item.
BLOCK_MARK = re.compile(r"[ >]*(?:(?:#{1,6}|[-*+]|\d{1,9}[.)]) +)?")


@dataclass(frozen=True)
class Removal:
    """A passage that was taken out."""

    line: int  # where it starts, from 0
    text: str


def _parse_rows(rows: list[str]) -> list[Line]:
    """Turn each row into a `Line`. Its text stays as it is typed, but for the mark that opens it."""
    fenced = fenced_rows(rows)
    lines = []
    for index, row in enumerate(rows):
        line = text_line(row)
        is_code = index in fenced
        if is_code or not line.cells:
            depth = (len(row) - len(row.lstrip())) // 2
            line = replace(line, text=BLOCK_MARK.sub("", row, count=1).rstrip(), depth=depth, code=is_code)
        lines.append(line)
    return lines


def _continues_sentence(above: Line, line: Line) -> bool:
    """Tell whether the line is the rest of a sentence that an editor cut."""
    is_prose = not (above.level or above.code or above.cells or line.level or line.code or line.cells or line.item)
    return is_prose and bool(line.text) and above.text[-1:] not in ".!?:…)"


def _whole_line_spans(lines: list[Line], asides: Asides) -> Iterator[range]:
    """Yield the ranges of rows that read as one line: a wrapped sentence, or a private bracket over several rows."""
    start = 0
    while start < len(lines):
        last = asides.end_of_bracket(lines, start)
        while last + 1 < len(lines) and _continues_sentence(lines[last], lines[last + 1]):
            last = asides.end_of_bracket(lines, last + 1)
        yield range(start, last + 1)
        start = last + 1


def _as_markdown(row: str, line: Line, public: Line | None, keeps_headings: bool) -> str:
    """Write what is left of a line. A table keeps its row; `keeps_headings` keeps the sections' numbers."""
    if line.cells:
        cells = public.cells if public else [""] * len(line.cells)
        return f"| {' | '.join(cells)} |"
    mark = row[: len(row) - len(BLOCK_MARK.sub("", row, count=1))]
    if public:
        return mark + public.text
    return mark + PRIVATE_MARK if line.level and keeps_headings else ""


def without_asides(text: str, asides: Asides, keeps_headings: bool = False) -> tuple[str, list[Removal]]:
    """Return the public text, and each line that had an aside, as it was."""
    rows = text.split("\n")
    if not any(asides.markers.found_in(row) or asides.markers.alone.fullmatch(row) or "|" in row for row in rows):
        return text, []
    lines = _parse_rows(rows)
    spans = list(_whole_line_spans(lines, asides))
    whole = [replace(lines[span.start], text=" ".join(lines[index].text for index in span)) for span in spans]
    removals = []
    for span, line, public in zip(spans, whole, asides.public_lines(whole, set()), strict=True):
        if public != line and line.text:
            removals.append(Removal(span.start, "\n".join(rows[span.start : span.stop])))
            first = _as_markdown(rows[span.start], line, public, keeps_headings)
            rows[span.start : span.stop] = [first, *[""] * (len(span) - 1)]
    return "\n".join(rows), removals
