"""The document that both files are made from. Measures are in points, and the same in both, so that pages agree."""

from dataclasses import dataclass, field

PAGE_WIDTH, PAGE_HEIGHT, MARGIN = 595.3, 841.9, 70.85
TEXT_WIDTH = PAGE_WIDTH - 2 * MARGIN
INDENT = 20
CELL_PADDING = 4
WHOLE_TABLE_ROWS = 8  # A table this short is not split between pages.
ACCENT, SHADE, RULE, HIGHLIGHT = "1F3A5F", "EEF2F7", "B8C2CE", "FFF3A3"


@dataclass(frozen=True)
class Look:
    size: float
    pitch: float  # from one line to the next
    before: float = 0
    after: float = 0


LOOKS = {
    "body": Look(12, 17, after=8),
    "item": Look(12, 17, after=4),
    "h1": Look(18, 23, before=26, after=14),
    "h2": Look(14, 18, before=16, after=8),
    "h3": Look(12, 16, before=12, after=6),
    "caption": Look(10, 13, before=6, after=10),
    "cell": Look(10, 13, before=2, after=2),
    "small": Look(7, 10, before=3, after=3),
    "code": Look(9, 12),
    "toc1": Look(12, 15, before=6),
    "toc2": Look(11, 15),
}


@dataclass(frozen=True)
class Run:
    text: str
    bold: bool = False
    italic: bool = False
    code: bool = False
    gap: bool = False  # left for the student to fill
    link: str = ""
    footnote: bool = False  # `text` goes to the foot of the page


Runs = list[Run]


@dataclass
class Heading:
    text: str
    level: int
    number: str = ""
    new_page: bool = False
    may_join: bool = False  # It gives up its new page rather than leave the one before nearly empty.
    listed: bool = True  # in the table of contents


@dataclass
class Prose:
    runs: Runs
    quote: bool = False
    ragged: bool = False  # Justifying a line that holds an address opens holes in it.


@dataclass
class Item:
    runs: Runs
    depth: int
    marker: str  # `•`, or `3.`; empty for an item's further paragraphs
    first: bool = False  # of its list


@dataclass
class Code:
    text: str


@dataclass
class Caption:
    label: str  # `Figure` or `Tableau`
    text: str
    number: int = 0


@dataclass
class Table:
    rows: list[list[Runs]]  # the first is the header
    widths: list[float]
    caption: Caption
    filled: list[list[bool]] = field(default_factory=list)  # a Gantt chart's bars
    small: bool = False


@dataclass
class Picture:
    data: bytes
    format: str
    width: float
    height: float
    caption: Caption | None = None


@dataclass
class Contents:
    label: str = ""  # that of the captions to list; empty for the headings


Block = Heading | Prose | Item | Code | Table | Picture | Contents


@dataclass
class Cover:
    kind: str
    title: Runs
    student: Runs
    facts: list[tuple[str, Runs]]
    logos: list[Picture]
    confidentiality: str


@dataclass
class Document:
    title: str
    author: str
    language: str
    cover: Cover | None
    blocks: list[Block]
    page_numbers: bool

    def entries(self, contents: Contents) -> list[tuple[int, int, str, str]]:
        """List what a table of contents holds: each block's index, level, number and text."""
        found = []
        for index, block in enumerate(self.blocks):
            if isinstance(block, Heading) and not contents.label and block.listed and block.level <= 3:
                found.append((index, block.level, block.number, block.text))
            elif isinstance(block, Table | Picture) and block.caption and block.caption.label == contents.label:
                found.append((index, 0, "", f"{block.caption.label} {block.caption.number} – {block.caption.text}"))
        return found
