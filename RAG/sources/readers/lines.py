"""What every reader returns, and the limits that they share."""

import base64
import io
import re
import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import unquote

from RAG.workspace.files import digest

MAX_FILE_BYTES = 100 * 2**20
MAX_UNPACKED_BYTES = 300 * 2**20
MAX_CHARACTERS = 10_000_000
MAX_PAGES = 2_000
MAX_ROWS = 100_000
MAX_COLUMNS = 200
MAX_FILES = 20_000
MAX_SLIDES = 500

LOCKED = "protégé par un mot de passe : enregistrez-en une copie sans protection"
REFUSED = "lecture impossible : fermez-le s'il est ouvert, et vérifiez ses droits"
BROKEN = "fichier abîmé : ouvrez-le et enregistrez-le de nouveau"


class Unreadable(Exception):
    """Why a file was not read, and what to do about it."""


def too_big(limit: str) -> Unreadable:
    return Unreadable(f"trop gros (plus de {limit}) : découpez-le, ou retirez-le du dossier")


@dataclass(frozen=True)
class Shown:
    """A picture in a note: linked to by `target`, or embedded in the file."""

    caption: str = ""
    target: str = ""
    key: str = ""  # a digest of an embedded picture
    load: Callable[[], bytes] = field(default=bytes, compare=False)

    @staticmethod
    def held(data: bytes, caption: str = "") -> "Shown":
        """Make a picture that is embedded in the file."""
        return Shown(caption, key=digest(data), load=lambda: data)

    @staticmethod
    def at(address: str, caption: str = "") -> "Shown":
        """Make a picture from a link. A `data:` address gives an embedded picture."""
        if address.startswith("data:"):
            with suppress(ValueError):  # an SVG spelled out, or data cut short
                data = base64.b64decode(re.sub(r"[^\w+/]", "", address.partition(",")[2]) + "==")
                return Shown.held(data, caption)
        return Shown(caption, target=unquote(address))


@dataclass(frozen=True)
class Line:
    """A line or a paragraph of a file, with its structure, whatever the format."""

    text: str
    level: int = 0  # a heading's level; 0 for anything else
    bold: bool = False
    item: bool = False
    code: bool = False
    cells: tuple[str, ...] = ()
    page: int | None = None
    depth: int = 0  # of an item, under others
    number: str = ""  # of an item in a numbered list, as it is shown
    pictures: tuple[Shown, ...] = ()
    links: tuple[tuple[str, str], ...] = ()  # the text and the address of each link that shows only its text
    is_scan: bool = False  # It stands for a page that is only a picture of its text.
    position: int = field(default=0, compare=False)  # among its file's lines, once the weeks are read
    remark: str = ""  # on what was not read here, for the student

    @staticmethod
    def row(cells: list[str]) -> "Line":
        """Make the line of a table's row, whose text is its filled cells joined by `|`."""
        tidy = tuple(" ".join(cell.split()) for cell in cells)
        return Line(" | ".join(filter(None, tidy)), cells=tidy)

    def rendered(self) -> str:
        """Spell the line as Markdown, with the mark of its heading or its item."""
        if self.level:
            return f"{'#' * self.level} {self.text}"
        return f"{'  ' * self.depth}{self.number or '-'} {self.text}" if self.item and self.text else self.text


def _cell_text(cell: list[Line]) -> str:
    """Join a cell's lines, with a semicolon after those that end in no punctuation, the last excepted."""
    texts = [line.text for line in cell if line.text]
    punctuated = [text if text[-1] in ".!?:;," else f"{text} ;" for text in texts[:-1]]
    return " ".join(punctuated + texts[-1:])


def table_row(cells: list[list[Line]]) -> list[Line]:
    """Merge a row's cells into one line. A row of a single cell is only a frame, and gives that cell's lines."""
    if any(line.text for cell in cells[MAX_COLUMNS:] for line in cell):
        raise too_big(f"{MAX_COLUMNS} colonnes")
    if len(cells) == 1 and any(line.text for line in cells[0]):
        return cells[0]
    pictures = tuple(picture for cell in cells for line in cell for picture in line.pictures)
    return [replace(Line.row([_cell_text(cell) for cell in cells]), pictures=pictures)]


def open_archive(data: bytes) -> zipfile.ZipFile:
    """Open an office file as a ZIP archive, unless it is encrypted or too big once unpacked."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):  # Office wraps encrypted files in its old container.
        raise Unreadable(LOCKED)
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise too_big(f"{MAX_UNPACKED_BYTES >> 20} Mo une fois décompressé")
    return archive


def parse_xml(data: bytes) -> Any:
    """Parse XML and return its root, with the namespaces taken off tag and attribute names."""
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(data, parser)
    for element in root.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2]
        for name, value in element.items():
            element.set(name.rpartition("}")[2], value)
    return root
