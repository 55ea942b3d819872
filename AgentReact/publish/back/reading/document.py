"""From a DOCX to its elements. Ours and the returned one are read alike, so that only edits differ."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from docx.oxml.ns import qn

from AgentReact.publish.back.reading.elements import LABEL, Element, ElementKind, Style, Tokens, as_code, text_of
from AgentReact.publish.back.reading.flattened import with_styles_restored
from AgentReact.publish.back.reading.package import Package, name_of, value_of
from AgentReact.publish.back.reading.pictures import Gallery
from AgentReact.publish.back.reading.runs import GeneratedText, RunReader, WordParagraph, listing_key
from AgentReact.publish.document import DEEPEST_ITEM
from AgentReact.publish.docx.xml import BODY_TEXT_LEVEL
from AgentReact.publish.typography import WORDS
from RAG.language.text import words

KINDS: dict[str, ElementKind] = {"code": "code", "preformatted text": "code", "html preformatted": "code"}
KINDS |= {"quote": "quote", "quotations": "quote", "intense quote": "quote", "list continue": "continued"}
# The styles of a table of contents or of figures, such as "toc 1".
LISTING = re.compile(r"toc \d|contents \d|table of figures|figure index \d|table index \d|(?:toc|contents) heading")
LISTING_TITLES = {listing_key(texts[name]) for texts in WORDS.values() for name in ("contents", "figures", "tables")}
SIDES = {"center": "centré", "right": "aligné à droite", "end": "aligné à droite"}
SHINGLE = 3  # words
NEAR = 4  # paragraphs, at most, between a caption and its table


def shingles(text: str) -> set[tuple[str, ...]]:
    """Return every run of `SHINGLE` words in the text."""
    text_words = words(text)
    return set(zip(*(text_words[start:] for start in range(SHINGLE)), strict=False))


def _restyled(tokens: Tokens, **looks: Any) -> Tokens:
    """Set these looks on all tokens, and rejoin the words that were cut where their look changed."""
    pieces = [
        token if token.note or token.markdown else (token.text, replace(token.style, **looks)) for token in tokens
    ]
    return WordParagraph(pieces).tokens


def _unlabelled(tokens: Tokens) -> Tokens:
    """Return a caption without its label, such as "Figure 2 : "."""
    label = LABEL.match(text_of(tokens))
    remaining = label.end() if label else 0
    while remaining > 0:
        remaining -= len(tokens[0].text)
        tokens = tokens[1:]
    return tokens


def _exported_target(elements: list[Element], position: int, free: set[int], ours: list[Element]) -> int | None:
    """Find the figure or table that the caption at `position` had in our export, among the `free` positions."""
    caption = _unlabelled(elements[position].tokens)
    exported = next((block for block in ours if block.caption == caption and block.caption_node is not None), None)
    if not exported:
        return None

    def is_the_same(block: Element) -> bool:
        return (block.kind, block.picture, block.rows[:1]) == (exported.kind, exported.picture, exported.rows[:1])

    matches = (index for index in free if is_the_same(elements[index]))
    nearest = min(matches, key=lambda index: abs(index - position), default=None)
    return nearest if nearest is not None and (exported.picture or abs(nearest - position) <= NEAR) else None


def _adjacent_target(elements: list[Element], position: int, free: set[int], ours: list[Element]) -> int | None:
    """Find a figure or table beside the caption at `position`. A caption is usually below a figure, above a table."""
    figures = [(position - 1, "figure"), (position + 1, "figure")]
    tables = [(position + 1, "table"), (position - 1, "table")]
    tokens = elements[position].tokens
    label = text_of(tokens).lower()
    choices = tables + figures if label.startswith("tab") else figures + tables
    if label.startswith(("code", "listing")):
        choices = [(position + 1, "code"), (position - 1, "code")]
    exported_captions = {block.picture: block.caption for block in ours if block.picture}
    other_captions = {_unlabelled(block.tokens) for block in elements if block.kind == "caption"} - {
        _unlabelled(tokens)
    }
    beside = (index for index, kind in choices if index in free and elements[index].kind == kind)
    return next(
        (index for index in beside if exported_captions.get(elements[index].picture) not in other_captions), None
    )


def _captioned(elements: list[Element], ours: list[Element]) -> Iterator[Element]:
    """Fold each caption into its figure or table. A caption that has neither becomes prose."""
    kept = dict(enumerate(elements))
    free = {index for index, block in enumerate(elements) if block.kind in ("figure", "table", "code")}
    for index, block in enumerate(elements):
        if block.kind != "caption":
            continue
        caption = _unlabelled(block.tokens)
        target = _exported_target(elements, index, free, ours)
        if target is None:
            target = _adjacent_target(elements, index, free, ours)
        if target is not None:
            looks = kept[target].looks | block.looks
            kept[target] = replace(kept[target], caption=caption, caption_node=block.node, looks=looks)
            free.remove(target)
            del kept[index]
        elif caption and any(exported.caption == caption for exported in ours):  # Its figure was deleted.
            del kept[index]
    for block in kept.values():
        is_text = block.kind == "caption" or (block.kind == "figure" and not (block.picture or block.caption))
        original = next((exported for exported in ours if block.picture and exported.picture == block.picture), None)
        if original and original.caption and block.caption_node is None:
            looks = block.looks | {"légende supprimée, car chaque figure en a une"}
            yield replace(block, caption=original.caption, looks=looks)
        else:
            yield replace(block, kind="prose") if is_text else block


def _with_code_joined(elements: list[Element], ours: list[Element]) -> list[Element]:
    """Rejoin the blocks of code that the Enter key cut into several paragraphs."""
    first_lines = {block.code.partition("\n")[0] for block in ours if block.kind == "code"}
    joined: list[Element] = []
    for block in elements:
        follows_code = joined and joined[-1].kind == "code"
        if follows_code and block.kind == "code" and block.code.partition("\n")[0] not in first_lines:
            joined[-1] = replace(joined[-1], code=f"{joined[-1].code}\n{block.code}")
        else:
            joined.append(block)
    return joined


def _own_descendants(parent: Any, tag: str) -> Iterator[Any]:
    """Yield the rows of a table or the cells of a row, without those of nested tables."""
    return (node for node in parent.iter(qn(tag)) if next(node.iterancestors(parent.tag)) is parent)


@dataclass(frozen=True)
class DocxContent:
    """All that was read from a DOCX."""

    package: Package
    elements: list[Element]
    gallery: Gallery
    computed: GeneratedText
    loose_looks: list[str]  # of paragraphs that have no words, such as a text box's

    @cached_property
    def shingles(self) -> set[tuple[str, ...]]:
        return shingles(" ".join(block.text for block in self.elements))


class _Reader:
    """Turns the nodes of a DOCX's body into elements."""

    def __init__(self, package: Package, like: DocxContent | None, is_ours: bool) -> None:
        self._package = package
        self.runs = RunReader(package, like.computed if like else GeneratedText(), is_ours)
        self._our_listings = like.computed.listings if like else set()
        self._is_in_a_listing = False  # that an editor has turned into plain text
        self.gallery = Gallery(like.gallery if like else None)
        self.loose_looks: list[str] = []

    def _pictures(self, line: WordParagraph, node: Any) -> Iterator[Element]:
        for data, width in line.pictures:
            if key := self.gallery.key(data):
                if self.gallery.is_a_copy(data, key):
                    self.loose_looks.append("images que l'éditeur a compressées : les originales sont gardées")
                yield Element(
                    "figure",
                    picture=key,
                    width=width / self._package.text_width,
                    node=node,
                    looks=frozenset(line.looks),
                )
            else:
                self.loose_looks.append("image dans un format illisible : collez-la en PNG")

    def _heading_level(self, node: Any, style_names: list[str]) -> int:
        """Return a paragraph's level as a heading, from 1, or 0 if it is not a heading."""
        outline_level = self._package.inherited(node, "pPr", "outlineLvl") or ""
        if outline_level == BODY_TEXT_LEVEL:
            return 0
        for name in style_names:
            if re.fullmatch(r"heading [1-9]", name):
                return int(name[-1])
        return int(outline_level) + 1 if outline_level.isdecimal() else 0

    def _classify(self, node: Any, style_names: list[str], line: WordParagraph) -> Element:
        """Make the element for a paragraph, of the kind that its styles and numbering show."""
        package, tokens = self._package, line.tokens
        if level := self._heading_level(node, style_names):
            return Element("heading", _restyled(tokens, **vars(Style())), level)
        if "caption" in style_names or LABEL.match(text_of(tokens)):
            return Element("caption", _restyled(tokens, bold=False, italic=False))
        number, depth = (package.inherited(node, "pPr", "numPr", name) or "0" for name in ("numId", "ilvl"))
        if package.list_formats.get((number, depth), "none") != "none":
            is_numbered = package.list_formats[number, depth] != "bullet"
            return Element("item", tokens, min(int(depth), DEEPEST_ITEM), is_numbered)
        if any(name.startswith(("list bullet", "list number")) for name in style_names):
            return Element("item", tokens, is_numbered=any("number" in name for name in style_names))
        default: ElementKind = "figure" if "figure" in style_names and not line.pictures else "prose"
        kind = next((KINDS[name] for name in style_names if name in KINDS), default)
        if kind == "code":
            return Element(kind, code=as_code(line.raw))
        return Element(kind, tokens, raw=line.raw)

    def _was_a_listing(self, line: WordParagraph, node: Any, style_names: list[str]) -> bool:
        """Tell whether a line is of our contents, which have lost their styles: a title, then entries with a page."""
        key = listing_key(line.raw)
        if not key:
            return False
        is_known = key in self._our_listings
        is_an_entry = (
            self._is_in_a_listing and line.raw.rstrip()[-1:].isdecimal() and not self._heading_level(node, style_names)
        )
        self._is_in_a_listing = is_known and (is_an_entry or key in LISTING_TITLES)
        return self._is_in_a_listing

    def _paragraph(self, node: Any) -> Iterator[Element]:
        styles = self._package.styles(value_of(node, "pPr", "pStyle"))
        style_names = [(value_of(style, "name") or "").lower() for style in styles]
        line = self.runs.line(node)
        if line.is_a_listing or any(map(LISTING.fullmatch, style_names)):
            self.runs.computed.listings.add(listing_key(line.raw))
            return
        if self._was_a_listing(line, node, style_names):
            return
        if line.tokens or ("code" in style_names and not line.pictures):
            block = self._classify(node, style_names, line)
            looks = set(line.looks)
            is_a_formula = len(line.tokens) == 1 and line.tokens[0].markdown
            alignment = SIDES.get(value_of(node, "pPr", "jc") or "")
            if alignment and not is_a_formula:
                looks.add(alignment)
            indents = (value_of(node, "pPr", "ind", attribute=name) for name in ("left", "start", "firstLine"))
            if block.kind == "prose" and any(indent not in (None, "", "0") for indent in indents):
                looks.add("retrait")
            yield replace(block, node=node, looks=frozenset(looks))
        elif not line.pictures:
            self.loose_looks += sorted(line.looks)
        yield from self._pictures(line, node)

    def _table(self, node: Any) -> Iterator[Element]:
        rows: list[list[Tokens]] = []
        whole = WordParagraph()  # gathers the pictures and the looks of all cells
        for row in _own_descendants(node, "w:tr"):
            is_the_header = not rows
            rows.append([])
            for cell in _own_descendants(row, "w:tc"):
                boxed = {paragraph for box in cell.iter(qn("w:txbxContent")) for paragraph in box.iter(qn("w:p"))}
                line = self.runs.line(*(paragraph for paragraph in cell.iter(qn("w:p")) if paragraph not in boxed))
                span = int(value_of(cell, "tcPr", "gridSpan") or 1)
                rows[-1].append(_restyled(line.tokens, bold=False) if is_the_header else line.tokens)
                rows[-1] += [()] * (span - 1)
                whole.pictures += line.pictures
                whole.looks |= line.looks
                if span > 1 or value_of(cell, "tcPr", "vMerge") is not None or cell.find(qn("w:tbl")) is not None:
                    whole.looks.add("cellules fusionnées ou imbriquées")
                if not is_the_header and value_of(cell, "tcPr", "shd", attribute="fill") not in (
                    None,
                    "auto",
                    "FFFFFF",
                ):
                    whole.looks.add("couleur des cellules")
        if any(cell for row in rows for cell in row):
            width = max(map(len, rows))
            padded = tuple((*row, *[()] * (width - len(row))) for row in rows)
            yield Element("table", rows=padded, node=node, looks=frozenset(whole.looks))
        yield from self._pictures(whole, node)

    def elements(self, node: Any) -> Iterator[Element]:
        name = name_of(node)
        if name == "p":
            yield from self._paragraph(node)
        elif name == "tbl":
            yield from self._table(node)
        elif name == "altChunk":
            self.loose_looks.append("document inséré tel quel : ouvrez le fichier dans Word et enregistrez-le")
        elif not name.endswith("Pr"):
            for child in node:
                yield from self.elements(child)


def read(package: Package, like: DocxContent | None = None, is_ours: bool = False) -> DocxContent:
    """Read a DOCX. `like` is the export it was made from, whose pictures and numbers it may show in another form."""
    reader = _Reader(package, like, is_ours)
    elements: list[Element] = []
    for position, node in enumerate(package.blocks):
        elements += [replace(block, position=position) for block in reader.elements(node)]
    ours = like.elements if like else []
    if like and like.package.has_our_prose_style and not package.has_our_prose_style:
        elements = with_styles_restored(elements, ours)
    elements = _with_code_joined(elements, elements if is_ours else ours)
    return DocxContent(
        package, list(_captioned(elements, ours)), reader.gallery, reader.runs.computed, reader.loose_looks
    )
