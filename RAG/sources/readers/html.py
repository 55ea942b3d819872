"""HTML, as Notion, Google Docs and browsers save it. It is read tag by tag, since a tree has a greatest depth."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from html import escape
from html.parser import HTMLParser

from RAG.sources.readers.equations import linear
from RAG.sources.readers.lines import Line, Shown, table_row
from RAG.sources.readers.typeface import Look, as_seen, in_font
from RAG.workspace.files import decode

HEADINGS = {f"h{level}": level for level in range(1, 7)} | {"summary": 2}
BLOCKS = set("p div ul ol table section article header footer main blockquote details dl dt dd body hr br".split())
BLOCKS |= {"figure", "figcaption", "caption", "aside"}
ENDS_A_LINE = {*BLOCKS, *HEADINGS, "li", "pre", "td", "th"}
LOOKS = dict.fromkeys(("head", "title", "script", "style", "nav", "template", "noscript", "svg"), Look.HIDDEN)
LOOKS |= dict.fromkeys(("s", "del", "strike"), Look.STRUCK) | {"sup": Look.RAISED, "sub": Look.LOWERED}
STYLES = {
    Look.HIDDEN: re.compile(r"display: ?none|visibility: ?hidden"),
    Look.STRUCK: re.compile(r"line-through"),
    Look.RAISED: re.compile(r"vertical-align: ?super"),
    Look.LOWERED: re.compile(r"vertical-align: ?sub"),
}
RAW_TEXT = ("script", "style", "title", "textarea")  # The parser sees no tag inside these.


@dataclass
class Tag:
    """An opening tag, and whether the page closes it later."""

    name: str
    attributes: dict[str, str]
    is_closed: bool = False


@dataclass(frozen=True)
class End:
    """The closing of a tag."""

    tag: Tag


class EventParser(HTMLParser):
    """A parser that lists a page's opening tags, closing tags and texts, in order."""

    def __init__(self) -> None:
        super().__init__()
        self.events: list[Tag | End | str] = []
        self._open: defaultdict[str, list[Tag]] = defaultdict(list)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        opened = Tag(tag, {name: value or "" for name, value in attrs})
        self.events.append(opened)
        self._open[tag].append(opened)

    def handle_endtag(self, tag: str) -> None:
        if self._open[tag]:
            self._open[tag][-1].is_closed = True
            self.events.append(End(self._open[tag].pop()))

    def handle_data(self, data: str) -> None:
        self.events.append(data)


@dataclass(frozen=True)
class Span:
    """How the text inside a tag looks."""

    tag: Tag
    look: Look
    bold: bool
    font: str


class HtmlReader:
    """A builder of lines from a page's tags and texts. `classes` holds the CSS of each class."""

    def __init__(self, classes: dict[str, str]) -> None:
        self._classes = classes
        self._spans: list[Span] = []  # the open tags that change how text looks
        self._lists: list[int | None] = []  # for each open list, its last number, or None for bullets
        self._rows: list[list[list[Line]]] = []  # the cells of each open row
        self._line = Line("")  # the line being built, without its text
        self._text = ""
        self._is_code = False
        self._link_start = 0  # in `_text`
        self.lines: list[Line] = []

    @property
    def _depth(self) -> int:
        return max(0, len(self._lists) - 1)

    def _add(self, lines: list[Line]) -> None:
        """Add lines to the open table cell, or else to the page."""
        if self._rows and self._rows[-1]:
            self._rows[-1][-1].extend(lines)
        else:
            self.lines.extend(lines)

    def _end_line(self) -> None:
        """Add the line being built. A heading or an item that has no text yet stays open, to wait for it."""
        text, self._text = as_seen(self._text), ""
        if self._is_code:
            self._add([Line(row, code=True) for row in text.split("\n")])
        elif text.strip() or self._line.pictures:
            self._add([replace(self._line, text=" ".join(text.split()))])
            self._line = Line("", item=bool(self._lists), depth=self._depth)

    def _end_row(self) -> None:
        self._end_line()
        if self._rows and self._rows[-1]:
            cells = self._rows.pop()
            self._add(table_row(cells))
            self._rows.append([])

    def _span(self, tag: Tag) -> Span:
        """Work out a tag's look from its name, its classes and its own style."""
        classes = (self._classes.get(name, "") for name in tag.attributes.get("class", "").split())
        style = ";".join([*classes, tag.attributes.get("style", "")])
        styled = (look for look, pattern in STYLES.items() if pattern.search(style))
        look = Look.HIDDEN if "hidden" in tag.attributes else LOOKS.get(tag.name) or next(styled, Look.PLAIN)
        font = re.search(r"font-family: ?([^;,]+)", style)
        bold = tag.name in ("b", "strong") or bool(re.search(r"font-weight: ?(?:bold|[7-9]00)", style))
        return Span(tag, look, bold, font[1] if font else tag.attributes.get("face", ""))

    @property
    def _look(self) -> Look:
        looks = {span.look for span in self._spans}
        return next((look for look in STYLES if look in looks), Look.PLAIN)

    def text(self, text: str) -> None:
        if not self._text.strip() and not self._line.level:
            self._line = replace(self._line, bold=any(span.bold for span in self._spans))
        font = next((span.font for span in reversed(self._spans) if span.font), "")
        self._text += self._look(in_font(text, font))

    def _next_item_number(self) -> str:
        """Count an item in the innermost list, and return its number, or "" if that list is not numbered."""
        if not self._lists or self._lists[-1] is None:
            return ""
        self._lists[-1] += 1
        return f"{self._lists[-1]}."

    def start(self, tag: Tag) -> None:
        name, span = tag.name, self._span(tag)
        if tag.is_closed and (span.look or span.bold or span.font):  # A tag left open changes nothing.
            self._spans.append(span)
        if name == "img" and self._look is not Look.HIDDEN:
            picture = Shown.at(tag.attributes.get("src", ""), tag.attributes.get("alt", ""))
            self._line = replace(self._line, pictures=(*self._line.pictures, picture))
        if name == "a":
            self._link_start = len(self._text)
        if name in ENDS_A_LINE:
            self._end_line()
        if name == "tr":
            self._end_row()
        elif name in ("td", "th") and self._rows:
            self._rows[-1].append([])
        elif name in HEADINGS:
            self._line = Line("", HEADINGS[name])
        elif name == "li":
            self._line = Line("", item=True, depth=self._depth, number=self._next_item_number())
        elif name == "ul" and tag.is_closed:
            self._lists.append(None)
        elif name == "ol" and tag.is_closed:
            first = tag.attributes.get("start", "")
            self._lists.append(int(first) - 1 if first.isdecimal() else 0)
        elif name == "table" and tag.is_closed:
            self._rows.append([])
        elif name == "pre" and tag.is_closed:
            self._is_code = True

    def end(self, tag: Tag) -> None:
        name = tag.name
        if name in ("tr", "table"):
            self._end_row()
            if name == "table":
                self._rows = self._rows[:-1]
        elif name in ENDS_A_LINE:
            self._end_line()
        if name in ("ul", "ol"):
            self._lists.pop()
        if name in HEADINGS or name in ("ul", "ol"):
            self._line = Line("")
        if name in BLOCKS and not self._lists:
            self._add([Line("")])
        if name == "a" and (address := tag.attributes.get("href")):
            link = as_seen(self._text[self._link_start :]), address
            self._line = replace(self._line, links=(*self._line.links, link))
        if name == "pre":
            self._is_code = False
        self._spans = [span for span in self._spans if span.tag is not tag]

    def finish(self) -> list[Line]:
        self._end_line()
        return self.lines


def _mended(text: str) -> str:
    """Spell equations out, and disarm what is never closed and would take the rest of the page with it."""
    pieces = text.split("<!--")
    text = pieces[0] + "".join(("<!--" if "-->" in piece else "") + piece for piece in pieces[1:])
    for name in RAW_TEXT:
        if not re.search(f"(?i)</{name}", text):
            text = re.sub(f"(?i)<{name}\\b", "<span", text)
    return re.sub(r"(?is)<math\b(?:(?!<math).)*?</math>", _equation, text)


def _equation(markup: re.Match[str]) -> str:
    from lxml import etree

    return escape(linear(etree.fromstring(markup[0], etree.HTMLParser())))


def parse_page(text: str) -> list[Line]:
    """Parse an HTML page into lines, with the looks that its style sheets give to classes."""
    parser = EventParser()
    parser.feed(_mended(text))
    parser.close()
    sheets = " ".join(re.findall(r"(?is)<style\b[^<>]*>([^<]*)", text))
    page = HtmlReader(dict(re.findall(r"(?:^|(?<=[};]))\s*(?:span)?\.([\w-]+)\s*\{([^{}]*)(?=\})", sheets)))
    for event in parser.events:
        match event:
            case Tag():
                page.start(event)
            case End():
                page.end(event.tag)
            case _:
                page.text(event)
    return page.finish()


def read(data: bytes) -> list[Line]:
    return parse_page(decode(data))
