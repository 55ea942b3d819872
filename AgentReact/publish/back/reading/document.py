"""From a DOCX to its elements. Ours and the returned one are read alike, so that only edits differ."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from docx.oxml.ns import qn

from AgentReact.publish.back.reading.elements import Element, Kind, Style, Tokens, text_of
from AgentReact.publish.back.reading.package import Package, name_of, value_of
from AgentReact.publish.back.reading.pictures import Gallery
from AgentReact.publish.back.reading.runs import GeneratedText, RunReader, WordParagraph
from AgentReact.publish.document import DEEPEST_ITEM
from RAG.language.text import words

KINDS: dict[str, Kind] = {"code": "code", "preformatted text": "code", "html preformatted": "code"}
KINDS |= {"quote": "quote", "quotations": "quote", "intense quote": "quote", "list continue": "continued"}
LISTING = re.compile(r"toc \d|contents \d|table of figures|figure index \d|table index \d|(?:toc|contents) heading")
LABEL = re.compile(r"(?i)(figure|fig\.|illustration|tableau|table) ?\d+(?:[.-]\d+)* ?(?:[:.–—-] ?|$)")
SIDES = {"center": "centré", "right": "aligné à droite", "end": "aligné à droite"}
SHINGLE = 3  # words
NEAR = 4  # paragraphs


def shingles(text: str) -> set[tuple[str, ...]]:
    said = words(text)
    return set(zip(*(said[start:] for start in range(SHINGLE)), strict=False))


def _plain(tokens: Tokens, **looks: Any) -> Tokens:
    """Words that were cut where their look changed are whole again."""
    pieces = [one if one.note or one.markdown else (one.text, replace(one.style, **looks)) for one in tokens]
    return WordParagraph(pieces).tokens


def _unlabelled(tokens: Tokens) -> Tokens:
    size, at = label.end() if (label := LABEL.match(text_of(tokens))) else 0, 0
    while size > 0:
        size, at = size - len(tokens[at].text), at + 1
    return tokens[at:]


def _owner(found: list[Element], at: int, free: set[int], ours: list[Element]) -> int | None:
    """A caption stays with what it had in our export. Another is looked for above a table, and below a picture."""
    told = _unlabelled(found[at].tokens)
    if was := next((one for one in ours if one.caption == told and one.caption_node is not None), None):
        same = (
            one
            for one in free
            if found[one].kind == was.kind and (found[one].picture, found[one].rows[:1]) == (was.picture, was.rows[:1])
        )
        if (own := min(same, key=lambda one: abs(one - at), default=None)) is not None and (
            was.picture or abs(own - at) <= NEAR
        ):
            return own
    choices = [(at - 1, "figure"), (at + 1, "figure"), (at + 1, "table"), (at - 1, "table")]
    choices = choices[2:] + choices[:2] if text_of(found[at].tokens).lower().startswith("tab") else choices
    captions = {one.picture: one.caption for one in ours if one.picture}
    told_here = {_unlabelled(one.tokens) for one in found if one.kind == "caption"}
    beside = (one for one, kind in choices if one in free and found[one].kind == kind)
    return next((one for one in beside if captions.get(found[one].picture) not in told_here - {told}), None)


def _captioned(found: list[Element], ours: list[Element]) -> Iterator[Element]:
    left, free = dict(enumerate(found)), {at for at, one in enumerate(found) if one.kind in ("figure", "table")}
    for at, caption in ((at, one) for at, one in enumerate(found) if one.kind == "caption"):
        told = _unlabelled(caption.tokens)
        if (own := _owner(found, at, free, ours)) is not None:
            left[own] = replace(
                left[own], caption=told, caption_node=caption.node, looks=left[own].looks | caption.looks
            )
            free.remove(own)
            del left[at]
        elif any(one.caption == told for one in ours if one.caption):  # It goes with its figure, which was deleted.
            del left[at]
    for one in left.values():
        is_text = one.kind == "caption" or (one.kind == "figure" and not (one.picture or one.caption))
        was = next((other for other in ours if one.picture and other.picture == one.picture), None)
        if was and one.caption_node is None:
            yield replace(one, caption=was.caption, looks=one.looks | {"légende supprimée, car chaque figure en a une"})
        else:
            yield replace(one, kind="prose") if is_text else one


def _with_code_joined(found: list[Element], ours: list[Element]) -> list[Element]:
    """Enter, in a block of code, starts another paragraph."""
    joined, openings = list[Element](), {one.code.partition("\n")[0] for one in ours if one.kind == "code"}
    for one in found:
        if joined and one.kind == joined[-1].kind == "code" and one.code.partition("\n")[0] not in openings:
            joined[-1] = replace(joined[-1], code=f"{joined[-1].code}\n{one.code}")
        else:
            joined.append(one)
    return joined


@dataclass(frozen=True)
class DocxContent:
    package: Package
    elements: list[Element]
    gallery: Gallery
    computed: GeneratedText
    loose_looks: list[str]  # of paragraphs that have no words, such as a text box's

    @cached_property
    def shingles(self) -> set[tuple[str, ...]]:
        return shingles(" ".join(one.text for one in self.elements))


class _Reader:
    def __init__(self, package: Package, like: DocxContent | None) -> None:
        self._package, self.runs = package, RunReader(package, like.computed if like else GeneratedText())
        self.gallery, self.loose_looks = Gallery(like.gallery if like else None), list[str]()

    def _pictures(self, line: WordParagraph, node: Any) -> Iterator[Element]:
        for data in line.pictures:
            if key := self.gallery.key(data):
                if self.gallery.is_a_copy(data, key):
                    self.loose_looks.append("images que l'éditeur a compressées : les originales sont gardées")
                yield Element("figure", picture=key, node=node, looks=frozenset(line.looks))
            else:
                self.loose_looks.append("image dans un format illisible : collez-la en PNG")

    def _shaped(self, node: Any, names: list[str], line: WordParagraph) -> Element:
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
        if any(name.startswith(("list bullet", "list number")) for name in names):
            return Element("item", tokens, is_numbered=any("number" in name for name in names))
        kind = next((KINDS[name] for name in names if name in KINDS), "figure" if "figure" in names else "prose")
        if kind == "code":
            return Element(kind, code="\n".join(map(str.rstrip, line.raw.replace("\u00a0", " ").split("\n"))))
        return Element("prose" if kind == "figure" and line.pictures else kind, tokens)

    def _paragraph(self, node: Any) -> Iterator[Element]:
        styles = self._package.styles(value_of(node, "pPr", "pStyle"))
        line, names = self.runs.line(node), [(value_of(one, "name") or "").lower() for one in styles]
        if line.is_a_listing or any(map(LISTING.fullmatch, names)):
            return
        if line.tokens or ("code" in names and not line.pictures):
            is_a_formula = len(line.tokens) == 1 and line.tokens[0].markdown
            side = SIDES.get(value_of(node, "pPr", "jc") or "") if not is_a_formula else None
            shaped = self._shaped(node, names, line)
            indents = (value_of(node, "pPr", "ind", attribute=name) for name in ("left", "start", "firstLine"))
            indent = (
                "retrait" if shaped.kind == "prose" and any(one not in (None, "", "0") for one in indents) else None
            )
            yield replace(shaped, node=node, looks=frozenset(line.looks | set(filter(None, [side, indent]))))
        elif not line.pictures:
            self.loose_looks += sorted(line.looks)
        yield from self._pictures(line, node)

    def _table(self, node: Any) -> Iterator[Element]:
        rows, whole = list[list[Tokens]](), WordParagraph()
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


def read(package: Package, like: DocxContent | None = None, is_ours: bool = False) -> DocxContent:
    """`like` is the export that it was made from, whose pictures and numbers it may show in another form."""
    reader = _Reader(package, like)
    found = [replace(one, position=at) for at, node in enumerate(package.body) for one in reader.elements(node)]
    ours = like.elements if like else []
    found = list(_captioned(_with_code_joined(found, found if is_ours else ours), ours))
    return DocxContent(package, found, reader.gallery, reader.runs.computed, reader.loose_looks)
