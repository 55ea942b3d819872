"""The text of scans and pictures, as OCR left it on the disk. No model is loaded here."""

import io
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from RAG.language.text import number_ranges, words
from RAG.sources.readers.lines import MAX_FILE_BYTES, Line, Unreadable, too_big
from RAG.sources.readers.markdown import text_line
from RAG.workspace.files import digest, read_json, write_json
from RAG.workspace.paths import Workspace

PICTURE_SUFFIXES = {".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".heic", ".heif", ".svg"}
DOUBTFUL, ILLEGIBLE = "[?]", "[illisible]"
MAX_SCANNED_PAGES = 100  # in one file
SAMPLE_BYTES = 2**16
LEAST_PAGE_WORDS, LEAST_LINE_WORDS = 10, 4  # for a page, and a line, to count as running text
PAGE_PIXELS = 2_000  # on its longer side


def _file_key(path: Path) -> str:
    """Digest a file's size and its two ends, which tells photos apart without reading gigabytes at each start."""
    try:
        size = path.stat().st_size
        if size > MAX_FILE_BYTES:
            raise too_big(f"{MAX_FILE_BYTES >> 20} Mo")
        with path.open("rb") as file:
            start = file.read(SAMPLE_BYTES)
            file.seek(max(0, size - SAMPLE_BYTES))
            return digest(start + file.read() + str(size).encode())
    except OSError as error:
        raise Unreadable("lecture impossible : vérifiez ses droits") from error


def _tiff_pages(path: Path) -> int:
    """Count the pages of a TIFF. Any other picture, and one that does not open, has one."""
    if path.suffix.lower() in (".tif", ".tiff"):
        from PIL.TiffImagePlugin import TiffImageFile

        with suppress(OSError, SyntaxError, TypeError), TiffImageFile(path) as tiff:
            return tiff.n_frames
    return 1


def _render_pdf_page(path: Path, number: int) -> bytes:
    from RAG.sources.readers.pdf import opened

    with opened(path.read_bytes()) as document:
        page = document[number - 1]
        file = io.BytesIO()
        page.render(scale=PAGE_PIXELS / max(page.get_size())).to_pil().save(file, "bmp")
    return file.getvalue()


@dataclass(frozen=True)
class Scan:
    """A picture whose text is wanted."""

    name: str
    key: str
    load: Callable[[], bytes] = field(compare=False)

    @staticmethod
    def of_file(name: str, path: Path) -> "Scan":
        key, pages = _file_key(path), _tiff_pages(path)
        if pages > MAX_SCANNED_PAGES:
            raise too_big(f"{MAX_SCANNED_PAGES} pages numérisées")
        return Scan(name, f"{key}-{pages}" if pages > 1 else key, path.read_bytes)


def is_a_page(lines: list[Line]) -> bool:
    """Tell whether the lines are mostly running text, and not the labels of a screen or a chart."""
    counts = [len(words(line.text)) for line in lines]
    running = sum(count for count in counts if count >= LEAST_LINE_WORDS)
    return running >= max(LEAST_PAGE_WORDS, sum(counts) / 2)


def _is_legible(lines: list[Line]) -> bool:
    """Tell whether OCR was sure of more than half of the words."""
    tokens = [token for line in lines for token in line.text.split()]
    return sum(DOUBTFUL in token or token == ILLEGIBLE for token in tokens) < len(tokens) / 2


class Scans:
    """The stored results of OCR, and the scans that still wait for it."""

    def __init__(self, workspace: Workspace) -> None:
        self._folder = workspace.scans
        self.waiting: dict[str, Scan] = {}  # by key, the scans that were asked for and are not read yet

    def keep(self, scan: Scan, rows: list[str]) -> None:
        """Store the rows that OCR read in a scan."""
        write_json(self._folder / f"{scan.key}.json", rows)

    def lines(self, scan: Scan) -> list[Line]:
        """Return a scan's stored text. A scan that is not read yet has no lines, and is added to `waiting`."""
        path = self._folder / f"{scan.key}.json"
        if not path.exists():
            self.waiting.setdefault(scan.key, scan)
        return [replace(text_line(row), level=0) for row in read_json(path, list[str])]

    def with_pages(self, name: str, path: Path, lines: list[Line]) -> list[Line]:
        """Replace each scanned page of a PDF with its text, and add remarks on the unread and illegible pages."""
        numbers = [line.page or 0 for line in lines if line.is_scan]
        if len(numbers) > MAX_SCANNED_PAGES:
            raise too_big(f"{MAX_SCANNED_PAGES} pages numérisées")
        key = _file_key(path) if numbers else ""
        scans = {
            page: Scan(f"{name}, page {page}", f"{key}-{page}", partial(_render_pdf_page, path, page))
            for page in numbers
        }
        pages = {page: self.lines(scan) for page, scan in scans.items()}
        waiting = [page for page in numbers if scans[page].key in self.waiting]
        illegible = [page for page in numbers if page not in waiting and not _is_legible(pages[page])]
        read = {page: [replace(line, page=page) for line in pages[page]] for page in numbers if page not in waiting}
        merged = []
        for line in lines:
            merged += read.get(line.page or 0, [line]) if line.is_scan else [line]
        problems = {
            "pas encore lue : elle le sera au début de la rédaction, ou par « rapport index »": waiting,
            "illisible : numérisez-la de nouveau, ou recopiez-la": illegible,
        }
        for problem, affected in problems.items():
            if affected:
                merged.append(Line("", remark=f"page {number_ranges(affected)} {problem}"))
        return merged
