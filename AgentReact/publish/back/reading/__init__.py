"""From a DOCX to its elements. Ours and the returned one are read alike, so that only edits differ."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from docx.oxml.ns import qn

from AgentReact.publish.back.reading.elements import Element, Kind, Style, Tokens, text_of, tidied, tokens_of
from AgentReact.publish.back.reading.package import Package, name_of, value_of
from AgentReact.publish.back.reading.pictures import Gallery
from AgentReact.publish.back.reading.runs import Computed, Line, RunReader
from AgentReact.publish.document import DEEPEST_ITEM
from RAG.language.text import words

KINDS: dict[str, Kind] = {"code": "code", "preformatted text": "code", "html preformatted": "code"}
KINDS |= {"quote": "quote", "quotations": "quote", "intense quote": "quote", "list continue": "continued"}
LISTING = re.compile(r"toc \d|contents \d|table of figures|figure index \d|table index \d|(?:toc|contents) heading")
LABEL = re.compile(r"(?i)(figure|fig\.|illustration|tableau|table) ?\d+(?:[.-]\d+)* ?(?:[:.–—-] ?|$)")
SIDES = {"center": "centré", "right": "aligné à droite", "end": "aligné à droite"}
SHINGLE = 3  # words


def shingles(text: str) -> set[tuple[str, ...]]:
    said = words(text)
    return set(zip(*(said[start:] for start in range(SHINGLE)), strict=False))


def _plain(tokens: Tokens, **looks: Any) -> Tokens:
    """Words that were cut where their look changed are whole again."""
    pieces = [one if one.note or one.markdown else (one.text, replace(one.style, **looks)) for one in tokens]
    return Line(pieces).tokens


def _unlabelled(tokens: Tokens) -> Tokens:
    size, at = label.end() if (label := LABEL.match(text_of(tokens))) else 0, 0
    while size > 0:
        size, at = size - len(tokens[at].text), at + 1
    return tokens[at:]


def _captioned(found: list[Element]) -> list[Element]:
    """A table's caption is looked for above it first, and a picture's below."""
    left: list[Element | None] = list(found)
    for at, caption in enumerate(found):
        if caption.kind != "caption":
            continue
        choices = [(at - 1, "figure"), (at + 1, "figure"), (at + 1, "table"), (at - 1, "table")]
        is_of_a_table = text_of(caption.tokens).lower().startswith("tab")
        left[at] = replace(caption, kind="prose")
        for beside, kind in choices[2:] + choices[:2] if is_of_a_table else choices:
            one = left[beside] if 0 <= beside < len(left) else None
            if one and one.kind == kind and one.caption_node is None:
                told = {"caption": _unlabelled(caption.tokens), "looks": one.looks | caption.looks}
                left[beside], left[at] = replace(one, caption_node=caption.node, **told), None  # type: ignore[arg-type]
                break
    return [
        replace(one, kind="prose") if one.kind == "figure" and not (one.picture or one.caption) else one
        for one in left
        if one
    ]


@dataclass(frozen=True)
class Reading:
    package: Package
    elements: list[Element]
    gallery: Gallery
    computed: Computed
    loose_looks: list[str]  # of paragraphs that have no words, such as a text box's

    @cached_property
    def shingles(self) -> set[tuple[str, ...]]:
        return shingles(" ".join(one.text for one in self.elements))


class _Reader:
    def __init__(self, package: Package, like: Reading | None) -> None:
        self._package, self.runs = package, RunReader(package, like.computed if like else Computed())
        self.gallery, self.loose_looks = Gallery(like.gallery if like else None), list[str]()

    def _pictures(self, line: Line, node: Any) -> Iterator[Element]:
        for data, described in line.pictures:
            if key := self.gallery.key(data):
                if self.gallery.is_a_copy(data, key):
                    self.loose_looks.append("images que l'éditeur a compressées : les originales sont gardées")
                caption = tidied(tokens_of(described, Style()))
                yield Element("figure", picture=key, caption=caption, node=node, looks=frozenset(line.looks))
            else:
                self.loose_looks.append("image dans un format illisible : collez-la en PNG")

    def _shaped(self, node: Any, names: list[str], line: Line) -> Element:
        package, tokens = self._package, line.tokens
        rank = package.inherited(node, "pPr", "outlineLvl") or ""
        named = next((int(name[-1]) for name in names if re.fullmatch(r"heading [1-9]", name)), 0)
        if rank != "9" and (level := named or (int(rank) + 1 if rank.isdecimal() else 0)):
            return Element("heading", _plain(tokens, **vars(Style())), level)
        if "caption" in names or LABEL.match(text_of(tokens)):
            return Element("caption", _plain(tokens, bold=False, italic=False))
        number, depth = (package.inherited(node, "pPr", "numPr", name) or "0" for name in ("numId", "ilvl"))
        if package.list_formats.get((number, depth), "none") != "none":
            is_numbered = package.list_formats[number, depth] != "bullet"
            return Element("item", tokens, min(int(depth), DEEPEST_ITEM), is_numbered)
        kind = next((KINDS[name] for name in names if name in KINDS), "figure" if "figure" in names else "prose")
        if kind == "code":
            return Element(kind, code="\n".join(map(str.rstrip, line.raw.replace("\u00a0", " ").split("\n"))))
        return Element("prose" if kind == "figure" and line.pictures else kind, tokens)

    def _paragraph(self, node: Any) -> Iterator[Element]:
        styles = self._package.styles(value_of(node, "pPr", "pStyle"))
        line, names = self.runs.line(node), [(value_of(one, "name") or "").lower() for one in styles]
        if line.is_a_listing or any(map(LISTING.fullmatch, names)):
            return
        if line.tokens:
            is_a_formula = len(line.tokens) == 1 and line.tokens[0].markdown
            side = SIDES.get(value_of(node, "pPr", "jc") or "") if not is_a_formula else None
            looks = frozenset(line.looks | ({side} if side else set()))
            yield replace(self._shaped(node, names, line), node=node, looks=looks)
        elif not line.pictures:
            self.loose_looks += sorted(line.looks)
        yield from self._pictures(line, node)

    def _table(self, node: Any) -> Iterator[Element]:
        rows, whole = list[list[Tokens]](), Line()
        for row in (one for one in node.iter(qn("w:tr")) if next(one.iterancestors(qn("w:tbl"))) is node):
            rows.append([])
            for cell in (one for one in row.iter(qn("w:tc")) if next(one.iterancestors(qn("w:tr"))) is row):
                boxed = {one for box in cell.iter(qn("w:txbxContent")) for one in box.iter(qn("w:p"))}
                line = self.runs.line(*(one for one in cell.iter(qn("w:p")) if one not in boxed))
                span = int(value_of(cell, "tcPr", "gridSpan") or 1)
                rows[-1] += [line.tokens if len(rows) > 1 else _plain(line.tokens, bold=False), *[()] * (span - 1)]
                whole.pictures += line.pictures
                whole.looks |= line.looks
                if span > 1 or value_of(cell, "tcPr", "vMerge") is not None or cell.find(qn("w:tbl")) is not None:
                    whole.looks.add("cellules fusionnées ou imbriquées")
                if len(rows) > 1 and value_of(cell, "tcPr", "shd", attribute="fill") not in (None, "auto", "FFFFFF"):
                    whole.looks.add("couleur des cellules")
        if any(cell for row in rows for cell in row):
            width = max(map(len, rows))
            padded = tuple((*row, *[()] * (width - len(row))) for row in rows)
            yield Element("table", rows=padded, node=node, looks=frozenset(whole.looks))
        yield from self._pictures(whole, node)

    def elements(self, node: Any) -> Iterator[Element]:
        name = name_of(node)
        if name in ("p", "tbl"):
            yield from self._paragraph(node) if name == "p" else self._table(node)
        elif name == "altChunk":
            self.loose_looks.append("document inséré tel quel : ouvrez le fichier dans Word et enregistrez-le")
        elif not name.endswith("Pr"):
            yield from (one for child in node for one in self.elements(child))


def read(package: Package, like: Reading | None = None) -> Reading:
    """`like` is the export that it was made from, whose pictures and numbers it may show in another form."""
    reader = _Reader(package, like)
    found = [replace(one, position=at) for at, node in enumerate(package.body) for one in reader.elements(node)]
    return Reading(package, _captioned(found), reader.gallery, reader.runs.computed, reader.loose_looks)
