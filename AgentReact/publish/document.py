"""The document that both files are made from. Measures are in points, and the same in both, so that pages agree."""

from dataclasses import dataclass, field

from AgentReact.report.layout import Layout

INDENT = 20
CELL_PADDING = 4
DEEPEST_ITEM = 8  # Word's lists have nine levels.
LONG_CELL = 0.3  # of a page: a row that is taller may go on to the next
TIGHT_SPACE = 3  # after a paragraph that is set tight
LONG_TITLE = 90  # characters: a longer title is set smaller on the cover
PLACE_HEIGHT = 150  # of the frame that waits for a picture
COMPUTED = -1  # the `line` of a block that export adds
STAND_IN = -2  # the `line` of a block that stands in for a missing part
ACCENT, SHADE, RULE, HIGHLIGHT, GREY = "1F3A5F", "EEF2F7", "B8C2CE", "FFF3A3", "5F6B7A"  # colours


@dataclass(frozen=True)
class TextStyle:
    """The size and spacing of one kind of paragraph."""

    size: float
    pitch: float  # from one line to the next
    before: float = 0
    after: float = 0


def looks(layout: Layout) -> dict[str, TextStyle]:
    """Return the text style of each kind of paragraph."""
    size = layout.size
    return {
        "body": TextStyle(size, layout.pitch, after=8),
        "item": TextStyle(size, layout.pitch, after=4),
        "h1": TextStyle(size + 6, size + 11, before=26, after=14),
        "h2": TextStyle(size + 2, size + 6, before=16, after=8),
        "h3": TextStyle(size, size + 4, before=12, after=6),
        "caption": TextStyle(10, 13, before=6, after=10),
        "cell": TextStyle(10, 13, before=2, after=2),
        "small": TextStyle(7, 10, before=3, after=3),
        "code": TextStyle(9, 12),
        "header": TextStyle(9, 11),
        "toc1": TextStyle(size, size + 3, before=6),
        "toc2": TextStyle(size - 1, size + 3),
    }


@dataclass(eq=False)
class Anchor:
    """The target of a cross-reference. Its fields are filled in last, once every block has its place."""

    number: str = "?"
    block: int = -1


@dataclass(frozen=True)
class Run:
    """A stretch of text in one style."""

    text: str
    bold: bool = False
    italic: bool = False
    code: bool = False
    gap: bool = False  # left for the student to fill
    link: str = ""
    colour: str = ""
    note: "tuple[Run, ...]" = ()  # for the foot of the page
    formula: str = ""  # in MathML; `text` is its source
    anchor: Anchor | None = None  # Its number is shown.


Runs = list[Run]


@dataclass(eq=False)
class Placed:
    """The base of every block: where it comes from in the report."""

    line: int = field(default=COMPUTED, kw_only=True)  # of `rapport.md`, from 0, where its Markdown starts


@dataclass(eq=False)
class Heading(Placed):
    text: str
    level: int
    number: str = ""
    new_page: bool = False
    listed: bool = True  # in the table of contents
    anchor: Anchor = field(default_factory=Anchor)


@dataclass
class Prose(Placed):
    runs: Runs
    quote: bool = False
    ragged: bool = False  # Justifying a line that holds an address opens holes in it.
    leads_in: bool = False  # It stays on the page of what follows.
    is_tight: bool = False  # It has less space after it, so that its chapter saves a page.


@dataclass
class Item(Placed):
    """A paragraph of a list."""

    runs: Runs
    depth: int
    marker: str  # `•`, or `3.`; empty for an item's further paragraphs
    first: bool = False  # of its list


@dataclass
class Formula(Placed):
    formula: str  # in MathML


@dataclass
class Caption:
    label: str  # `Figure`, `Tableau` or `Code`
    text: str
    anchor: Anchor = field(default_factory=Anchor)


@dataclass
class Code(Placed):
    runs: Runs  # with their line breaks
    caption: Caption | None = None


@dataclass
class Table(Placed):
    rows: list[list[Runs]]  # the first is the header
    widths: list[float]
    caption: Caption
    filled: list[list[bool]] = field(default_factory=list)  # a Gantt chart's bars
    small: bool = False
    long_rows: list[int] = field(default_factory=list)
    stays_whole: bool = True  # It is not split between pages.


@dataclass
class Picture(Placed):
    data: bytes
    format: str  # `png`, `jpeg` or `svg`
    width: float
    height: float
    caption: Caption | None = None
    least_width: float = 0  # that it may be brought down to, so as to fit on a page
    is_turned: bool = False  # It has a page of its own, which lies on its side.
    has_neighbour: bool = False  # The next block is a picture that stands on its right.
    letter_height: float = 0  # of the text in it, as a share of its width

    def resize(self, width: float) -> None:
        self.width, self.height = width, self.height * width / self.width


@dataclass
class Place(Placed):
    """A frame that stands where a picture is missing."""

    runs: Runs
    caption: Caption


@dataclass
class Contents(Placed):
    """A table of contents, or a list of figures or tables."""

    label: str = ""  # that of the captions to list; empty for the headings


Block = Heading | Prose | Item | Code | Formula | Table | Picture | Place | Contents
Captioned = Table | Picture | Place | Code


@dataclass
class Cover:
    kind: str
    school: list[Runs]  # its name, and the course
    title: Runs
    student: Runs
    year: str
    facts: list[tuple[str, Runs]]
    logos: list[Picture]
    confidentiality: str


@dataclass
class CoverLine:
    """A paragraph of a school's cover, as far as the PDF follows it."""

    runs: Runs
    size: float
    align: str
    pictures: list[Picture]


@dataclass
class Document:
    """The whole report, ready to be written as a DOCX or a PDF."""

    title: str
    author: str
    language: str
    cover: Cover | None
    blocks: list[Block]
    page_numbers: bool
    layout: Layout
    school_cover: list[CoverLine] = field(default_factory=list)  # in place of ours
    header: str = ""

    def locate_anchors(self) -> None:
        """Give the anchor of each heading and caption the index of its block."""
        for index, block in enumerate(self.blocks):
            if isinstance(block, Heading):
                block.anchor.block = index
            elif isinstance(block, Captioned) and block.caption:
                block.caption.anchor.block = index

    def entries(self, contents: Contents) -> list[tuple[int, int, str, str]]:
        """List what a table of contents holds: each block's index, level, number and text."""
        entries = []
        for index, block in enumerate(self.blocks):
            if isinstance(block, Heading) and not contents.label and block.listed and block.level <= 3:
                entries.append((index, block.level, block.number, block.text))
            elif isinstance(block, Captioned) and block.caption and block.caption.label == contents.label:
                caption = block.caption
                entries.append((index, 0, "", f"{caption.label} {caption.anchor.number} – {caption.text}"))
        return entries
