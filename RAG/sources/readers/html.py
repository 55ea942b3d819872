"""HTML, as Notion, Google Docs and browsers save it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from lxml import html

from RAG.sources.readers.lines import Line, table_row
from RAG.workspace.files import decode

SKIPPED = {"head", "script", "style", "nav", "template", "noscript", "svg"}
BLOCKS = set("p div li ul ol table section article header footer main blockquote details dl dt dd body hr".split())
HEADINGS = {f"h{level}": level for level in range(1, 7)} | {"summary": 2}


def _pieces(element: Any, bold: bool) -> Iterator[Line | tuple[str, bool]]:
    """Whole lines, and between them runs of text with their weight."""
    tag = element.tag
    if not isinstance(tag, str) or tag in SKIPPED:
        return
    if tag in HEADINGS:
        yield Line(" ".join(element.text_content().split()), HEADINGS[tag])
    elif tag == "pre":
        yield from (Line(row, code=True) for row in element.text_content().split("\n"))
    elif tag == "tr":
        yield from table_row([list(_lines(cell)) for cell in element if cell.tag in ("td", "th")])
    elif tag == "li":
        lines = [line for line in _lines(element) if line.text]
        yield from (replace(line, item=not line.level) for line in lines)
    elif tag in BLOCKS or tag == "br":
        yield from _lines(element)
        yield Line("")
    else:
        yield from _contents(element, bold or tag in ("b", "strong"))


def _contents(element: Any, bold: bool) -> Iterator[Line | tuple[str, bool]]:
    yield element.text or "", bold
    for child in element:
        yield from _pieces(child, bold)
        yield child.tail or "", bold


def _lines(element: Any) -> Iterator[Line]:
    runs: list[tuple[str, bool]] = []
    for piece in [*_contents(element, False), None]:
        if isinstance(piece, tuple):
            runs.append(piece)
            continue
        if text := " ".join("".join(text for text, _ in runs).split()):
            yield Line(text, bold=next(bold for text, bold in runs if text.strip()))
        runs = []
        if piece:
            yield piece


def read(data: bytes) -> list[Line]:
    text = re.sub(r"^\s*<\?xml[^>]*>", "", decode(data))
    return list(_lines(html.document_fromstring(text))) if text.strip() else []
