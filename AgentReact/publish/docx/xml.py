"""What python-docx has no words for: fields, bookmarks, numbering and footnotes."""

import re
from itertools import zip_longest
from typing import Any

from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.parts.numbering import NumberingPart
from docx.parts.story import StoryPart
from docx.text.paragraph import Paragraph

from AgentReact.publish.document import DEEPEST_ITEM, INDENT

MARK = "_rapport"  # A bookmark whose name opens with an underscore is hidden.
BODY_TEXT_LEVEL = "9"  # the outline level of a paragraph that is no heading
TWIPS = 20  # in a point
BLOCK_IDS, NUMBER_IDS, MARK_ID = 1000, 500_000, 999_999  # Each kind of bookmark has its own range of ids.
FIGURE_LABEL = re.compile(r"(?i)\s*(?:figure|fig\.|illustration)\s?\d")
# The schema fixes the order of a paragraph's properties, and Word refuses a file that breaks it.
PARAGRAPH_ORDER = (
    "pStyle keepNext keepLines pageBreakBefore widowControl numPr pBdr shd tabs spacing ind contextualSpacing jc "
    "outlineLvl rPr sectPr"
).split()


def element(tag: str, *children: Any, **attributes: object) -> Any:
    """Build the element `w:tag`, with its attributes in the same namespace."""
    node = OxmlElement(f"w:{tag}", {qn(f"w:{name}"): str(value) for name, value in attributes.items()})
    node.extend(children)
    return node


def set_property(properties: Any, new: Any) -> None:
    """Add or replace one of a paragraph's properties, at the place that the schema gives it."""
    name = new.tag.rpartition("}")[2]
    properties.remove_all(f"w:{name}")
    later = PARAGRAPH_ORDER[PARAGRAPH_ORDER.index(name) + 1 :]
    properties.insert_element_before(new, *(f"w:{tag}" for tag in later))


def shading(colour: str) -> Any:
    return element("shd", val="clear", color="auto", fill=colour)


def open_field(paragraph: Any, instruction: str) -> None:
    code = element("instrText")
    code.text = f" {instruction} "
    code.set(qn("xml:space"), "preserve")
    for part in (element("fldChar", fldCharType="begin"), code, element("fldChar", fldCharType="separate")):
        paragraph.add_run().element.append(part)


def close_field(paragraph: Any) -> None:
    paragraph.add_run().element.append(element("fldChar", fldCharType="end"))


def add_field(paragraph: Any, instruction: str, shown: object) -> None:
    """Add a field, which displays `shown` until Word updates it."""
    open_field(paragraph, instruction)
    paragraph.add_run(str(shown))
    close_field(paragraph)


def bookmark_name(index: int) -> str:
    return f"_Toc{index + 1:09}"


def _reference_name(index: int) -> str:
    """Name the bookmark that the text refers to. It cannot be the contents' own, which Word replaces at each update."""
    return f"_Ref{index + 1:09}"


def _bookmark_paragraph(paragraph: Any, number: int, name: str) -> None:
    paragraph._p.get_or_add_pPr().addnext(element("bookmarkStart", id=number, name=name))
    paragraph._p.append(element("bookmarkEnd", id=number))


def add_bookmark(paragraph: Any, index: int, is_a_heading: bool = False) -> None:
    """Bookmark a whole paragraph as the block at `index`."""
    _bookmark_paragraph(paragraph, BLOCK_IDS + index, bookmark_name(index))
    if is_a_heading:
        _bookmark_paragraph(paragraph, NUMBER_IDS + index, _reference_name(index))


def _holds_figures(block: Any) -> bool:
    """Tell whether a block is a table that only sets pictures side by side, each over its caption."""
    rows = block.findall(qn("w:tr")) if block.tag == qn("w:tbl") else []
    if not 1 <= len(rows) <= 2:
        return False
    texts = ["".join(text.text or "" for text in paragraph.iter(qn("w:t"))) for paragraph in block.iter(qn("w:p"))]
    has_picture = next(rows[0].iter(qn("w:drawing"), qn("w:pict")), None) is not None
    return has_picture and any(texts) and all(FIGURE_LABEL.match(text) for text in texts if text.strip())


def blocks_in(block: Any) -> list[Any]:
    """Return a child of the body or, for figures that stand side by side, their paragraphs column by column."""
    if not _holds_figures(block):
        return [block]
    columns = zip_longest(*(row.findall(qn("w:tc")) for row in block.findall(qn("w:tr"))))
    return [node for column in columns for cell in column if cell is not None for node in cell.findall(qn("w:p"))]


def add_mark(document: Any, mark: str) -> None:
    """Hide `mark` in a bookmark, on the first paragraph that has text."""
    for paragraph in document.element.body.xpath("w:p[w:r/w:t][1]"):
        paragraph.extend([element("bookmarkStart", id=MARK_ID, name=MARK + mark), element("bookmarkEnd", id=MARK_ID)])


def add_numbered_field(paragraph: Any, instruction: str, shown: str, index: int) -> None:
    """Add a caption's number, with a bookmark of its own, since the text refers to the number alone."""
    paragraph._p.append(element("bookmarkStart", id=NUMBER_IDS + index, name=_reference_name(index)))
    add_field(paragraph, instruction, shown)
    paragraph._p.append(element("bookmarkEnd", id=NUMBER_IDS + index))


def add_reference(paragraph: Any, shown: str, index: int, is_a_heading: bool) -> None:
    """Add a field that shows the number of the heading or the caption at `index`."""
    switches = r"\r \h" if is_a_heading else r"\h"
    add_field(paragraph, f"REF {_reference_name(index)} {switches}", shown)


def wrap_in_link(paragraph: Any, runs: list[Any], address: str = "", anchor: str = "") -> None:
    link = element("hyperlink", anchor=anchor) if anchor else element("hyperlink")
    if address:
        link.set(qn("r:id"), paragraph.part.relate_to(address, RELATIONSHIP_TYPE.HYPERLINK, is_external=True))
    link.extend(run.element for run in runs)
    paragraph._p.append(link)


def _new_part(document: Any, kind: Any, name: str, content_type: str, relationship: str) -> Any:
    part = kind(
        PackURI(f"/word/{name}.xml"), content_type, parse_xml(f"<w:{name} {nsdecls('w')}/>"), document.part.package
    )
    document.part.relate_to(part, relationship)
    return part


class ListNumbering:
    """Adds numbering definitions to a document. Each method returns the id to give to `set_numbering`."""

    def __init__(self, document: Any) -> None:
        try:
            part = document.part.part_related_by(RELATIONSHIP_TYPE.NUMBERING)
        except KeyError:  # a template with no list
            part = _new_part(
                document, NumberingPart, "numbering", CONTENT_TYPE.WML_NUMBERING, RELATIONSHIP_TYPE.NUMBERING
            )
        self._root = part.element

    def _define(self, levels: list[Any]) -> int:
        number = 1 + max(map(int, self._root.xpath("w:abstractNum/@w:abstractNumId")), default=0)
        definition = element("abstractNum", element("multiLevelType", val="multilevel"), *levels, abstractNumId=number)
        self._root.insert_element_before(definition, "w:num", "w:numIdMacAtCleanup")
        return int(self._root.add_num(number).numId)

    def for_headings(self, style_ids: list[str]) -> int:
        def level(depth: int, style: str) -> Any:
            pattern = ".".join(f"%{rank}" for rank in range(1, depth + 2)) + "\u2002"
            parts = {"start": 1, "numFmt": "decimal", "pStyle": style, "suff": "nothing", "lvlText": pattern}
            return element("lvl", *(element(name, val=value) for name, value in parts.items()), ilvl=depth)

        return self._define([level(depth, style) for depth, style in enumerate(style_ids)])

    def for_list(self, start: int | None) -> int:
        """Define bullets, or numbers from `start`."""

        def level(depth: int) -> Any:
            kind, text = ("bullet", "•") if start is None else ("decimal", f"%{depth + 1}.")
            parts = {"start": start or 1, "numFmt": kind, "lvlText": text}
            indent = element("ind", left=(depth + 1) * INDENT * TWIPS, hanging=int(0.75 * INDENT * TWIPS))
            return element(
                "lvl", *(element(name, val=value) for name, value in parts.items()), element("pPr", indent), ilvl=depth
            )

        return self._define([level(depth) for depth in range(DEEPEST_ITEM + 1)])


def set_numbering(properties: Any, number: int, depth: int = 0) -> None:
    """Put a paragraph or a style in the numbering `number`. Zero turns numbering off."""
    set_property(properties, element("numPr", element("ilvl", val=depth), element("numId", val=number)))


class FootnotesPart:
    """A document's `footnotes.xml`."""

    def __init__(self, document: Any, style_ids: dict[str, str]) -> None:
        self._style_ids = style_ids
        self.part = _new_part(document, StoryPart, "footnotes", CONTENT_TYPE.WML_FOOTNOTES, RELATIONSHIP_TYPE.FOOTNOTES)
        self._root = self.part.element
        for number, kind in enumerate(("separator", "continuationSeparator"), -1):
            self._root.append(element("footnote", element("p", element("r", element(kind))), type=kind, id=number))

    def add(self, paragraph: Any) -> Any:
        """Put a call at the end of `paragraph`, and return the note's own paragraph."""
        number = len(self._root) - 1
        note = Paragraph(element("p"), self)  # Its links belong to this part.
        note._p.style = self._style_ids["footnote text"]
        self._root.append(element("footnote", note._p, id=number))
        for holder, mark in ((paragraph, element("footnoteReference", id=number)), (note, element("footnoteRef"))):
            run = holder.add_run().element
            run.style = self._style_ids["footnote reference"]
            run.append(mark)
        note.add_run(" ")
        return note
