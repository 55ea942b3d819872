"""What a DOCX says, in a form that is the same whichever editor saved it."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from AgentReact.report.merging.pairing import Pairable, Pairing, pair

TOKEN = re.compile(r"\s+|[^\W_]+(?:[.,]\d+)*|.", re.DOTALL)  # spaces, "serre", "3,5", or a sign
# What opens a caption, such as "Figure 2 : ".
LABEL = re.compile(r"(?i)^(figure|fig\.|illustration|tableau|table|code|listing) ?\d+(?:[.-]\d+)* ?(?:[:.–—-] ?|$)")
SAME_WIDTH = 0.03  # Editors round a size as they save it.
ElementKind = Literal["heading", "prose", "quote", "item", "continued", "code", "table", "figure", "caption"]


@dataclass(frozen=True)
class Style:
    """The formatting that Markdown can express."""

    bold: bool = False
    italic: bool = False
    code: bool = False
    link: str = ""


@dataclass(frozen=True)
class Token:
    """A word, a space, a sign, a formula or a note's call."""

    key: str  # what it is compared by
    style: Style = Style()
    note: "tuple[Token, ...]" = ()
    text: str = field(default="", compare=False)  # as it is shown
    markdown: str = field(default="", compare=False)  # when it is more than text, as a citation or a formula is


Tokens = tuple[Token, ...]
NOTE = "\ufffc"  # the key of every call, so that an edited note is still the same note


def tokens_of(text: str, style: Style) -> list[Token]:
    """Cut text into tokens. All spaces compare equal, and so do apostrophes: export chooses their kind."""
    return [
        Token(" ", text=" ") if piece.isspace() else Token(piece.replace("’", "'"), style, text=piece)
        for piece in TOKEN.findall(text)
    ]


def tidied(tokens: list[Token]) -> Tokens:
    """Drop leading, trailing and repeated spaces."""
    kept: list[Token] = []
    for token in tokens:
        if token.key != " " or (kept and kept[-1].key != " "):
            kept.append(token)
    return tuple(kept[:-1] if kept and kept[-1].key == " " else kept)


def text_of(tokens: Tokens) -> str:
    return "".join(token.text for token in tokens)


def as_code(raw: str) -> str:
    return "\n".join(map(str.rstrip, raw.replace("\u00a0", " ").split("\n")))


@dataclass(frozen=True)
class Element:
    """A block of a DOCX: a heading, a paragraph, an item, some code, a table or a figure."""

    kind: ElementKind
    tokens: Tokens = ()
    level: int = 0  # of a heading, from 1; of an item, from 0
    is_numbered: bool = False  # of an item
    code: str = ""
    rows: tuple[tuple[Tokens, ...], ...] = ()
    picture: str = ""  # its file name in the gallery
    caption: Tokens = ()
    raw: str = field(default="", compare=False)  # of prose: its text with its line breaks and its margins
    width: float = field(default=0, compare=False)  # of a picture, as a share of the text's; 0 if it is not known
    position: int = field(default=0, compare=False)  # among the package's blocks
    node: Any = field(default=None, compare=False)
    caption_node: Any = field(default=None, compare=False)
    looks: frozenset[str] = field(default=frozenset(), compare=False)  # what Markdown has no words for, in French

    def is_resized_from(self, old: "Element") -> bool:
        return bool(self.width and old.width) and abs(self.width / old.width - 1) > SAME_WIDTH

    @property
    def family(self) -> str:
        return self.kind if self.kind in ("heading", "code", "table", "figure") else "prose"

    @property
    def text(self) -> str:
        cells = " ".join(text_of(cell) for row in self.rows for cell in row)
        return " ".join(filter(None, [text_of(self.caption), text_of(self.tokens), self.code, cells]))


def paired(old: list[Element], new: list[Element]) -> Pairing:
    """Match each new element with the old element that it comes from."""
    return pair(*([Pairable(block.family, f"{block.text} {block.picture}") for block in side] for side in (old, new)))
