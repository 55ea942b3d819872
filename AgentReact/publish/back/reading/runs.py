"""The words of a Word paragraph, with the looks that Markdown has, and the names of those that it lacks."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import unquote

from docx.oxml.ns import qn

from AgentReact.publish.back.reading.elements import LABEL, NOTE, Style, Token, Tokens, tidied, tokens_of
from AgentReact.publish.back.reading.formulas import formula_key, latex, skeleton
from AgentReact.publish.back.reading.package import Package, is_on, name_of, plain_text, value_of
from AgentReact.publish.back.reading.pictures import cropped
from AgentReact.publish.office import EMU
from AgentReact.publish.typography import printable
from RAG.language.text import clip, words
from RAG.sources.images import BadImage
from RAG.sources.readers.typeface import LOWERED_FIGURES, SHIFTS, Look, as_seen, in_font

SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
MONOSPACED = re.compile(r"(?i)courier|consolas|\bmono\b|menlo|monaco")
LOOKS = {
    "color": "couleur",
    "highlight": "surlignage",
    "shd": "surlignage",
    "u": "soulignement",
    "sz": "taille du texte",
}
LOOKS |= {"caps": "capitales", "smallCaps": "capitales", "rFonts": "police"}
ATTRIBUTES = {"shd": "fill", "rFonts": "ascii"}  # where a look has its value, if not in `val`
SWITCHES = ("caps", "smallCaps")  # the looks that need no value
NO_COLOUR = ("auto", "000000", "FFFFFF")
LONGEST_NAME = 200  # characters, in a reference
NUMBER_ALONE = re.compile(r"(?:[^\W\d]+\.?\s)?[\dIVX]+(?:[.-]\d+)*\.?")  # `Figure 2`, `3.1`
PICTURES = ("{*}blip", "{*}imagedata")
INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")  # soft hyphens and zero-width characters


@dataclass
class Field:
    """A Word field that is being read, such as a cross-reference."""

    code: str = ""
    start: int = -1  # where its result begins among the pieces; -1 until then


@dataclass
class WordParagraph:
    """What was read from the runs of a paragraph or a cell."""

    pieces: list[tuple[str, Style] | Token] = field(default_factory=list)
    pictures: list[tuple[bytes, float]] = field(default_factory=list)  # each with its width in points, or 0
    looks: set[str] = field(default_factory=set)
    is_a_listing: bool = False  # of contents, or of figures

    @property
    def raw(self) -> str:
        return "".join(piece.text if isinstance(piece, Token) else piece[0] for piece in self.pieces)

    @property
    def tokens(self) -> Tokens:
        """The pieces as tokens. Runs of one style are joined first, since an editor may cut them inside a word."""
        tokens: list[Token] = []
        text, style = "", Style()
        for piece in self.pieces:
            if isinstance(piece, Token):
                tokens += [*_normalized_tokens(text, style), piece]
                text = ""
                continue
            piece_text, piece_style = piece
            if piece_style != style and piece_text.strip():
                tokens += _normalized_tokens(text, style)
                text, style = "", piece_style
            text += piece_text
        return tidied(tokens + _normalized_tokens(text, style))


def _normalized_tokens(text: str, style: Style) -> list[Token]:
    return tokens_of(unicodedata.normalize("NFC", text), style)


@dataclass(frozen=True)
class GeneratedText:
    """The text of a file that an editor may write again by itself."""

    numbers: dict[str, str] = field(default_factory=dict)  # of cross-references, by their target
    formulas: dict[str, Token] = field(default_factory=dict)  # by their key
    listings: set[str] = field(default_factory=set)  # the lines of the contents, as `listing_key` gives them


def listing_key(line: str) -> str:
    """Reduce a line of a table of contents to its words, without its numbers."""
    return " ".join(word for word in words(line) if not word.isdecimal())


def _share(value: str) -> float:
    """Read a share as DrawingML spells it (`25000` or `25%`), or as VML does (`16384f` or `.25`)."""
    if value.endswith(("%", "f")):
        return float(value[:-1]) / (100 if value.endswith("%") else 65_536)
    return float(value) if "." in value else float(value) / 100_000


def _as_shown(data: bytes, picture: Any) -> bytes:
    """Return the picture with the crop that its element gives it. A negative crop only adds a margin."""
    frame = picture.getparent().find("{*}srcRect")
    sides = [
        picture.get(f"crop{side}", "0") if frame is None else frame.get(side[0], "0")
        for side in ("left", "top", "right", "bottom")
    ]
    left, top, right, bottom = (max(0.0, _share(side)) for side in sides)
    try:
        return cropped(data, (left, top, right, bottom)) if left or top or right or bottom else data
    except BadImage:  # The gallery will say that it cannot be read.
        return data


def _width_of(picture: Any) -> float:
    frames = (ancestor.find(qn("wp:extent")) for ancestor in picture.iterancestors(qn("wp:inline"), qn("wp:anchor")))
    return next((int(frame.get("cx", 0)) / EMU for frame in frames if frame is not None), 0)


class RunReader:
    """Reads the runs of a document's paragraphs, in order. `ours` is the generated text of its export."""

    def __init__(self, package: Package, ours: GeneratedText, is_ours: bool) -> None:
        self._package, self._ours, self._is_ours = package, ours, is_ours
        self.computed = GeneratedText()
        self._fields: list[Field] = []  # A field may span paragraphs.
        self._is_in_a_note = False

    def line(self, *paragraphs: Any) -> WordParagraph:
        """Read one or more paragraphs as a single line."""
        line = WordParagraph(is_a_listing=self._is_in_a_listing)
        for paragraph in paragraphs:
            if line.pieces:
                line.pieces.append((" ", Style()))
            self._children(paragraph, line, "")
        return line

    @property
    def _is_in_a_listing(self) -> bool:
        return any(open_field.code.split()[:1] == ["TOC"] for open_field in self._fields)

    def _children(self, parent: Any, line: WordParagraph, link: str) -> None:
        for node in parent:
            name = name_of(node)
            if node.tag == qn("w:r"):
                self._run(node, line, link)
            elif name == "oMath":
                self._formula(" ".join(latex(node).split()), "$$" if name_of(parent) == "oMathPara" else "$", line)
            elif name == "hyperlink":
                address = self._package.target(node, node.get(qn("r:id")))
                anchor = f"#{node.get(qn('w:anchor'))}" if node.get(qn("w:anchor")) else ""
                self._children(node, line, address + anchor if isinstance(address, str) else link)
            elif name == "fldSimple":
                self._fields.append(Field(node.get(qn("w:instr"), ""), len(line.pieces)))
                self._children(node, line, link)
                self._close_field(line)
            elif not name.endswith("Pr"):
                self._children(node, line, link)

    def _formula(self, text: str, mark: str, line: WordParagraph) -> None:
        """Add a formula to the line, or the exported formula if this looks like a damaged copy of it."""
        token = Token(formula_key(text), text=text, markdown=mark + text + mark)
        exported = self._ours.formulas
        lookalike = next((key for key in exported if skeleton(key) == skeleton(token.key)), None)
        if lookalike and token.key not in exported:
            token = exported[lookalike]
            line.looks.add("formule que l'éditeur a pu abîmer, gardée comme elle était")
        self.computed.formulas[token.key] = token
        if text:
            line.pieces.append(token)

    def _new_reference(self, bookmark: str, shown: str) -> Token | None:
        """Turn a reference to a number, made in Word, into one of ours, which names the caption or the heading."""
        paragraph = self._package.bookmarked(bookmark)
        if self._is_ours or paragraph is None or not NUMBER_ALONE.fullmatch(shown.strip()):
            return None
        name = LABEL.sub("", plain_text(paragraph), 1).replace("[", "").replace("]", "")[:LONGEST_NAME].strip()
        return Token(shown, text=shown, markdown=f"[#{name}]") if name else None

    def _close_field(self, line: WordParagraph) -> None:
        """End the innermost field. A cross-reference of ours gets back the number that it had in the export."""
        closed = self._fields.pop() if self._fields else Field()
        code = closed.code.split()  # `REF bookmark`, then its switches
        if closed.start < 0 or len(code) < 2 or code[0] != "REF":
            return
        bookmark = code[1]
        shown, known = WordParagraph(line.pieces[closed.start :]).raw, self._ours.numbers.get(bookmark)
        made_in_word = None if known else self._new_reference(bookmark, shown)
        line.pieces[closed.start :] = [made_in_word or (known or shown, Style())]
        self.computed.numbers[bookmark] = shown

    def _style(self, run: Any, link: str) -> Style:
        bold, italic = (is_on(self._package.inherited(run, "rPr", name)) for name in ("b", "i"))
        links = (re.match(r'\s*HYPERLINK\s+"([^"]+)"', open_field.code) for open_field in self._fields)
        address = unquote(next((match[1] for match in links if match), link))
        is_external = address.startswith(("http://", "https://", "mailto:"))
        address = re.sub(r"^(\w+://[^/]+)/$", r"\1", address) if is_external else ""
        is_code = bool(MONOSPACED.search(self._package.inherited(run, "rPr", "rFonts", attribute="ascii") or ""))
        return Style(bold, italic, is_code, address)

    def _text(self, text: str, run: Any, line: WordParagraph, style: Style) -> None:
        """Add text to the line as the page shows it. Struck or hidden text is left out, and reported."""
        font = value_of(run, "rPr", "rFonts", attribute="ascii") or ""
        text = INVISIBLE.sub("", printable(in_font(text, font)))
        for names, what in ((("strike", "dstrike"), "texte barré"), (("vanish",), "texte masqué")):
            if any(is_on(value_of(run, "rPr", name)) for name in names):
                if text.strip():
                    line.looks.add(f"{what}, retiré ({clip(text, 60)})")
                return
        if shift := SHIFTS.get(value_of(run, "rPr", "vertAlign") or ""):
            before = line.raw[-1:]
            is_a_figure = shift is Look.LOWERED and text.isdecimal()
            shown = text.translate(LOWERED_FIGURES) if is_a_figure else as_seen(before + shift(text))[len(before) :]
            if shift is Look.LOWERED and shown == text and text.strip():
                line.looks.add("indice")
            text = shown
        line.pieces.append((text, style))
        if text.strip() and not (style.code or style.link):
            line.looks.update(self._looks(run))

    def _looks(self, run: Any) -> Iterator[str]:
        """Name the run's formatting that Markdown lacks, unless it only repeats the style's, as LibreOffice's may."""
        style = value_of(next(run.iterancestors(qn("w:p"))), "pPr", "pStyle")
        for tag, look in LOOKS.items():
            holders = [run, *self._package.styles(style)]
            value, *inherited = (value_of(node, "rPr", tag, attribute=ATTRIBUTES.get(tag, "val")) for node in holders)
            is_set = is_on(value) and value not in NO_COLOUR and (value or tag in SWITCHES)
            if is_set and value != next(filter(None, inherited), None):
                yield look

    def _note(self, call: Any, line: WordParagraph) -> None:
        if self._is_in_a_note or (note := self._package.note(call)) is None:
            return
        outer_fields = self._fields
        self._fields, self._is_in_a_note = [], True
        content = self.line(*note.iter(qn("w:p")))
        self._fields, self._is_in_a_note = outer_fields, False
        line.looks |= content.looks
        if content.pictures:
            line.looks.add("image dans une note")
        line.pieces.append(Token(NOTE, note=content.tokens))

    def _drawing(self, node: Any, line: WordParagraph) -> None:
        boxes = list(filter(None, map(plain_text, node.iter(qn("w:txbxContent")))))
        line.looks |= {f"zone de texte (« {text} »)" for text in boxes}
        pictures = []
        for picture in node.iter(*PICTURES):
            part = self._package.target(node, picture.get(qn("r:embed")) or picture.get(qn("r:id")))
            if hasattr(part, "blob"):
                pictures.append((_as_shown(part.blob, picture), _width_of(picture)))
        line.pictures += pictures
        if name_of(node) == "object" or not (boxes or pictures):
            line.looks.add("forme, graphique ou objet de Word : collez-le comme image")

    def _run(self, run: Any, line: WordParagraph, link: str) -> None:
        for node in run:
            name = name_of(node)
            if name == "fldChar":
                self._field_mark(node.get(qn("w:fldCharType")), line)
            elif name == "instrText" and self._fields:
                self._fields[-1].code += node.text or ""
                line.is_a_listing |= self._is_in_a_listing
            elif name == "br" and node.get(qn("w:type")) == "page":
                line.pieces.append((" ", Style()))
            elif name == "t" or name in SIGNS:
                self._text(SIGNS.get(name) or node.text or "", run, line, self._style(run, link))
            elif name == "sym":
                sign = in_font(chr(int(node.get(qn("w:char"), "20"), 16)), node.get(qn("w:font"), ""))
                self._text(sign, run, line, replace(self._style(run, link), code=False))
            elif name in ("footnoteReference", "endnoteReference"):
                self._note(node, line)
            elif name in ("drawing", "pict", "object", "AlternateContent"):
                self._drawing(node, line)

    def _field_mark(self, kind: str, line: WordParagraph) -> None:
        if kind == "begin":
            self._fields.append(Field())
        elif kind == "end":
            self._close_field(line)
        elif self._fields:
            self._fields[-1].start = len(line.pieces)
