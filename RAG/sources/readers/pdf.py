"""PDF: its text layer as it looks on the page, its pictures, and which pages are scans."""

import ctypes
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

import pypdfium2
from pypdfium2 import raw

from RAG.sources.readers.lines import LOCKED, MAX_PAGES, Line, Shown, Unreadable, too_big
from RAG.sources.readers.markdown import text_line
from RAG.sources.readers.typeface import Look, as_seen
from RAG.workspace.files import digest

Box = tuple[float, float, float, float]  # left, bottom, right, top
PAGE_NUMBER = re.compile(r"(?i)(page )?-? ?\d{1,4} ?-?( ?(/|sur|of) ?\d{1,4})?")
# LaTeX's old fonts draw an accent, then its letter.
ACCENTS = {"´": "\u0301", "`": "\u0300", "ˆ": "\u0302", "¨": "\u0308", "¸": "\u0327", "˜": "\u0303"}
SPLIT_ACCENT = re.compile(r"(?<=[cC])(¸)()|([´`ˆ¨¸˜]) ?([aceinouıAEIOUC])")
MAY_BE_AN_EXPONENT = re.compile(r"(?<=[\w)])\s{0,2}[-−+]?\d")
RAISED_BY, SMALLER = 0.15, 0.9  # as shares of the height of the character before
THICKEST_STROKE = 1.6  # points
SMALLEST_PICTURE, LEAST_TEXT = 100, 40  # pixels on a side; characters of a page that is no scan


def opened(data: bytes) -> Any:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise Unreadable(LOCKED) from error
        raise
    if len(document) > MAX_PAGES:
        raise too_big(f"{MAX_PAGES} pages")
    return closing(document)


def _strokes(page: Any) -> Iterator[Box]:
    """Find the thin horizontal lines: those that strike words out are among them."""
    for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1):
        left, bottom, right, top = path.get_bounds()
        if top - bottom <= 2 * THICKEST_STROKE and right - left > 2 * (top - bottom):
            yield left, bottom, right, top


def _baseline_and_size(text: Any, at: int) -> tuple[float, float]:
    x, y = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetCharOrigin(text, at, x, y)
    _, bottom, _, top = text.get_charbox(at, loose=True)
    return y.value, top - bottom


def _exponents(text: Any, characters: str) -> Iterator[tuple[int, str]]:
    """An exponent is smaller than what it follows, and higher. PDFium may take it for a line of its own."""
    for found in MAY_BE_AN_EXPONENT.finditer(characters):
        (baseline, size), start = _baseline_and_size(text, found.start() - 1), found.end() - len(found[0].lstrip())
        end = start
        while end < len(characters) and not characters[end].isspace():
            own_baseline, own_size = _baseline_and_size(text, end)
            if not (RAISED_BY * size < own_baseline - baseline < size and own_size < SMALLER * size):
                break
            end += 1
        if end > start:
            yield from ((at, "" if at < start else Look.RAISED(characters[at])) for at in range(found.start(), end))
            is_cut = characters[end : end + 2] == "\r\n" and end + 2 < len(characters)
            if is_cut and abs(_baseline_and_size(text, end + 2)[0] - baseline) < RAISED_BY * size:
                yield from ((end, ""), (end + 1, "" if characters[end + 2] in ".,)" else " "))


def _struck(text: Any, characters: str, strokes: list[Box]) -> Iterator[tuple[int, str]]:
    crossing = [box for box in strokes if text.get_text_bounded(*box).strip()]
    for at in range(len(characters)) if crossing else ():
        left, bottom, right, top = text.get_charbox(at, loose=True)
        low, high, middle = bottom + 0.33 * (top - bottom), bottom + 0.62 * (top - bottom), (left + right) / 2
        if any(box[0] < middle < box[2] and low < (box[1] + box[3]) / 2 < high for box in crossing):
            yield at, Look.STRUCK(characters[at])


def _rows(page: Any) -> list[str]:
    text = page.get_textpage()
    characters = "".join(chr(raw.FPDFText_GetUnicode(text, at) or 0x20) for at in range(text.count_chars()))
    changed = dict([*_exponents(text, characters), *_struck(text, characters, list(_strokes(page)))])
    marked = "".join(changed.get(at, character) for at, character in enumerate(characters))
    # PDFium marks a word that was hyphenated at the end of a line.
    whole = re.sub("[\x02\ufffe]", "", as_seen(marked)).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return [row.strip() for row in whole.splitlines() if row.strip()]


def _accented(split: re.Match[str]) -> str:
    letter = (split[4] or "").replace("ı", "i")
    return letter + ACCENTS[split[1] or split[3]]


def _picture_file(data: bytes, page: int, position: int) -> bytes:
    with opened(data) as document:
        image, file = list(document[page].get_objects([raw.FPDF_PAGEOBJ_IMAGE]))[position], io.BytesIO()
        image.get_bitmap().to_pil().save(file, "png")
    return file.getvalue()


def _pictures(data: bytes, page: Any, number: int) -> tuple[Shown, ...]:
    images = enumerate(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    large = ((at, image) for at, image in images if min(image.get_px_size()) >= SMALLEST_PICTURE)
    return tuple(
        Shown(key=digest(bytes(one.get_data())), load=partial(_picture_file, data, number, at)) for at, one in large
    )


def _is_a_scan(page: Any, rows: list[str], pictures: tuple[Shown, ...]) -> bool:
    """A scanner's app may add a line of its own, or a page number."""
    if not rows:
        return next(page.get_objects(), None) is not None
    boxes = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]) if pictures)
    covers_it = any(
        (right - left) * (top - bottom) > page.get_width() * page.get_height() / 2 for left, bottom, right, top in boxes
    )
    return covers_it and sum(map(len, rows)) < LEAST_TEXT


def read(data: bytes) -> list[Line]:
    with opened(data) as document:
        pages = [_rows(page) for page in document]
        pictures = [_pictures(data, page, number) for number, page in enumerate(document)]
        scans = [_is_a_scan(*told) for told in zip(document, pages, pictures, strict=True)]
    if any(re.search("[´ˆ] ?[eE]|[a-z]`e[a-z]| `a ", row) for rows in pages for row in rows):
        pages = [[unicodedata.normalize("NFC", SPLIT_ACCENT.sub(_accented, row)) for row in rows] for rows in pages]
    edges = Counter(row for rows in pages for row in {*rows[:1], *rows[-1:]})
    seen: set[str] = set()
    lines = []
    for number, (rows, own, is_scan) in enumerate(zip(pages, pictures, scans, strict=True), 1):
        for position, row in enumerate([] if is_scan else rows):
            at_edge = position in (0, len(rows) - 1)
            running = edges[row] >= max(3, len(pages) - 1) and row in seen
            if not (at_edge and (running or PAGE_NUMBER.fullmatch(row))):
                lines.append(replace(text_line(row), level=0, page=number))
            seen.add(row)
        if is_scan or own:
            lines.append(Line("", page=number, pictures=() if is_scan else own, is_scan=is_scan))
    return lines
