"""PDF with a text layer."""

import re
from collections import Counter
from dataclasses import replace

import pypdfium2

from RAG.sources.readers.lines import LOCKED, MAX_PAGES, Line, Unreadable, too_big
from RAG.sources.readers.markdown import text_line

PAGE_NUMBER = re.compile(r"(?i)(page )?-? ?\d{1,4} ?-?( ?(/|sur|of) ?\d{1,4})?")


def _pages(data: bytes) -> list[list[str]]:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise Unreadable(LOCKED) from error
        raise
    try:
        if len(document) > MAX_PAGES:
            raise too_big(f"{MAX_PAGES} pages")
        texts = [page.get_textpage().get_text_bounded() for page in document]
    finally:
        document.close()
    # PDFium marks a word that was hyphenated at the end of a line.
    return [[row.strip() for row in re.sub("[\x02\ufffe]", "", text).splitlines() if row.strip()] for text in texts]


def read(data: bytes) -> list[Line]:
    pages = _pages(data)
    if not any(pages):
        raise Unreadable("PDF sans texte (un scan ?) : passez-le dans un logiciel d'OCR, ou recopiez-le")
    edges = Counter(row for rows in pages for row in {*rows[:1], *rows[-1:]})
    seen: set[str] = set()
    lines = []
    for number, rows in enumerate(pages, 1):
        for position, row in enumerate(rows):
            at_edge = position in (0, len(rows) - 1)
            running = edges[row] >= max(3, len(pages) - 1) and row in seen
            if not (at_edge and (running or PAGE_NUMBER.fullmatch(row))):
                lines.append(replace(text_line(row), level=0, page=number))
            seen.add(row)
    return lines
