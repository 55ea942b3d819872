"""PDF: its text layer as it looks on the page, its pictures, and which pages are scans."""

import ctypes
import io
import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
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
ONE_AT_A_TIME = threading.RLock()  # PDFium crashes if two threads use it.
PAGE_NUMBER = re.compile(r"(?i)(page )?-? ?\d{1,4} ?-?( ?(/|sur|of) ?\d{1,4})?")  # `- 3 -`, `page 3 sur 12`
# LaTeX's old fonts draw an accent, then its letter.
ACCENTS = {"´": "\u0301", "`": "\u0300", "ˆ": "\u0302", "¨": "\u0308", "¸": "\u0327", "˜": "\u0303"}
SPLIT_ACCENT = re.compile(r"(?<=[cC])(¸)()|([´`ˆ¨¸˜]) ?([aceinouıAEIOUC])")
MAY_BE_AN_EXPONENT = re.compile(r"(?<=[\w)])\s{0,2}[-−+]?\d")
RAISED_BY, SMALLER = 0.15, 0.9  # as shares of the height of the character before
THICKEST_STROKE = 1.6  # points
STRIKE_LOW, STRIKE_HIGH = 0.33, 0.62  # where a stroke strikes a character out, as shares of its height
SMALLEST_PICTURE = 100  # pixels on a side
LEAST_TEXT = 40  # characters of a page that is no scan


@contextmanager
def opened(data: bytes) -> Iterator[Any]:
    """Open a PDF, unless it is locked or has too many pages."""
    with ONE_AT_A_TIME:
        try:
            document = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            if "password" in str(error).lower():
                raise Unreadable(LOCKED) from error
            raise
        with closing(document):
            if len(document) > MAX_PAGES:
                raise too_big(f"{MAX_PAGES} pages")
            yield document


def _strokes(page: Any) -> Iterator[Box]:
    """Yield the boxes of a page's thin horizontal lines, which may strike words out."""
    for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1):
        left, bottom, right, top = path.get_bounds()
        if top - bottom <= 2 * THICKEST_STROKE and right - left > 2 * (top - bottom):
            yield left, bottom, right, top


def _baseline_and_size(text: Any, index: int) -> tuple[float, float]:
    x, y = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetCharOrigin(text, index, x, y)
    _, bottom, _, top = text.get_charbox(index, loose=True)
    return y.value, top - bottom


def _exponents(text: Any, characters: str) -> Iterator[tuple[int, str]]:
    """Yield the index and the replacement of each character to change so that exponents are marked as raised.

    An exponent is smaller than what it follows, and higher. PDFium may take it for a line of its own: the line breaks
    around it are then removed.
    """
    for match in MAY_BE_AN_EXPONENT.finditer(characters):
        baseline, size = _baseline_and_size(text, match.start() - 1)
        start = match.end() - len(match[0].lstrip())
        end = start
        while end < len(characters) and not characters[end].isspace():
            next_baseline, next_size = _baseline_and_size(text, end)
            if not (RAISED_BY * size < next_baseline - baseline < size and next_size < SMALLER * size):
                break
            end += 1
        if end > start:
            yield from ((index, "") for index in range(match.start(), start))
            yield from ((index, Look.RAISED(characters[index])) for index in range(start, end))
            is_cut = characters[end : end + 2] == "\r\n" and end + 2 < len(characters)
            if is_cut and abs(_baseline_and_size(text, end + 2)[0] - baseline) < RAISED_BY * size:
                yield end, ""
                yield end + 1, "" if characters[end + 2] in ".,)" else " "


def _struck(text: Any, characters: str, strokes: list[Box]) -> Iterator[tuple[int, str]]:
    """Yield the index and the marked text of each character that a stroke crosses."""
    crossing = [box for box in strokes if text.get_text_bounded(*box).strip()]
    if not crossing:
        return
    for index in range(len(characters)):
        left, bottom, right, top = text.get_charbox(index, loose=True)
        low, high = bottom + STRIKE_LOW * (top - bottom), bottom + STRIKE_HIGH * (top - bottom)
        middle = (left + right) / 2
        if any(box[0] < middle < box[2] and low < (box[1] + box[3]) / 2 < high for box in crossing):
            yield index, Look.STRUCK(characters[index])


def _rows(page: Any) -> list[str]:
    """Return a page's rows of text as they are seen, blank ones left out."""
    text = page.get_textpage()
    characters = "".join(chr(raw.FPDFText_GetUnicode(text, index) or 0x20) for index in range(text.count_chars()))
    changed = dict([*_exponents(text, characters), *_struck(text, characters, list(_strokes(page)))])
    marked = "".join(changed.get(index, character) for index, character in enumerate(characters))
    # PDFium marks a word that was hyphenated at the end of a line.
    whole = as_seen(marked).replace("\x02", "").replace("\ufffe", "")
    whole = whole.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # Surrogate pairs are joined.
    return [row.strip() for row in whole.splitlines() if row.strip()]


def _join_accent(split: re.Match[str]) -> str:
    letter = (split[4] or "").replace("ı", "i")
    return letter + ACCENTS[split[1] or split[3]]


def _picture_file(data: bytes, page: int, position: int) -> bytes:
    """Extract one of a page's pictures as a PNG file. `page` and `position` count from 0."""
    with opened(data) as document:
        image = list(document[page].get_objects([raw.FPDF_PAGEOBJ_IMAGE]))[position]
        file = io.BytesIO()
        image.get_bitmap().to_pil().save(file, "png")
    return file.getvalue()


def _pictures(data: bytes, page: Any, number: int) -> tuple[Shown, ...]:
    """Return a page's pictures, icons left out. Each is extracted only when it is loaded."""
    return tuple(
        Shown(key=digest(bytes(image.get_data())), load=partial(_picture_file, data, number, position))
        for position, image in enumerate(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        if min(image.get_px_size()) >= SMALLEST_PICTURE
    )


def _is_a_scan(page: Any, rows: list[str], pictures: tuple[Shown, ...]) -> bool:
    """Tell whether a page is only a picture of its text. A scanner's app may add a short line, or a page number."""
    if not rows:
        return next(page.get_objects(), None) is not None
    if not pictures:
        return False
    boxes = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    half_page = page.get_width() * page.get_height() / 2
    is_covered = any((right - left) * (top - bottom) > half_page for left, bottom, right, top in boxes)
    return is_covered and sum(map(len, rows)) < LEAST_TEXT


def read(data: bytes) -> list[Line]:
    """Read a PDF, without page numbers or repeated headers and footers. A scanned page gives one `is_scan` line."""
    with opened(data) as document:
        pages = [_rows(page) for page in document]
        pictures = [_pictures(data, page, number) for number, page in enumerate(document)]
        scans = list(map(_is_a_scan, document, pages, pictures))
    has_split_accents = any(re.search("[´ˆ] ?[eE]|[a-z]`e[a-z]| `a ", row) for rows in pages for row in rows)
    if has_split_accents:
        pages = [[unicodedata.normalize("NFC", SPLIT_ACCENT.sub(_join_accent, row)) for row in rows] for rows in pages]
    edges = Counter(row for rows in pages for row in {*rows[:1], *rows[-1:]})
    seen: set[str] = set()
    lines = []
    for number, (rows, page_pictures, is_scan) in enumerate(zip(pages, pictures, scans, strict=True), 1):
        if is_scan:
            lines.append(Line("", page=number, is_scan=True))
            continue
        for position, row in enumerate(rows):
            at_edge = position in (0, len(rows) - 1)
            is_running_header = edges[row] >= max(3, len(pages) - 1) and row in seen
            if not (at_edge and (is_running_header or PAGE_NUMBER.fullmatch(row))):
                lines.append(replace(text_line(row), level=0, page=number))
            seen.add(row)
        if page_pictures:
            lines.append(Line("", page=number, pictures=page_pictures))
    return lines
