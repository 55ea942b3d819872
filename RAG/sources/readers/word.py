"""DOCX, from its XML: python-docx shows neither text boxes nor content controls."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from RAG.sources.readers.lines import Line, open_archive, parse_xml, table_row
from RAG.sources.readers.markdown import text_line

# A text box is stored twice, the second time as a fallback; tracked deletions are not part of the text.
SKIPPED = {"Fallback", "del", "moveFrom", "pPr"}
SPECIAL = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def _styles(root: Any) -> dict[str, tuple[str, int]]:
    """Each style's English name, which Word keeps in every language, and its heading level."""
    styles = {}
    for style in root.iter("style"):
        name = style.xpath("string(name/@val)").lower()
        heading = re.fullmatch(r"(?:heading|titre) ?(\d)", name)
        styles[style.get("styleId")] = (name, int(heading[1]) if heading else _outline(style))
    return styles


def _outline(element: Any) -> int:
    level = element.xpath("string(pPr/outlineLvl/@val)")
    return int(level) + 1 if level in list("012345") else 0


def _descendants(element: Any, *tags: str) -> Iterator[Any]:
    """The outermost elements with one of `tags`."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in SKIPPED:
            yield from _descendants(child, *tags)


def _paragraph(paragraph: Any, styles: dict[str, tuple[str, int]]) -> Iterator[Line]:
    name, level = styles.get(paragraph.xpath("string(pPr/pStyle/@val)"), ("", 0))
    if name.startswith(("toc ", "table of figures")):
        return
    runs = [run for run in _descendants(paragraph, "r") if any(child.tag in ("t", *SPECIAL) for child in run)]
    text = "".join((part.text or "") if part.tag == "t" else SPECIAL.get(part.tag, "") for run in runs for part in run)
    first = next((run for run in runs if run.xpath("string(t)").strip()), None)
    bold = first is not None and bool(first.xpath("rPr/b[not(@val='0' or @val='false')]"))
    level = level or _outline(paragraph) or int(name == "title")
    item = bool(paragraph.xpath("pPr/numPr")) or name.startswith("list")
    for number, part in enumerate(text.split("\n")):
        if name in ("code", "html preformatted"):
            yield Line(part, code=True)
        elif level and not number:
            yield Line(part.strip(), level)
        else:
            line = text_line(part)
            yield replace(line, bold=bold and not number, item=line.item or (item and not number))
    if not item:
        yield Line("")
    for box in _descendants(paragraph, "txbxContent"):
        yield from _blocks(box, styles)


def _blocks(container: Any, styles: dict[str, tuple[str, int]]) -> Iterator[Line]:
    for block in _descendants(container, "p", "tbl"):
        if block.tag == "p":
            yield from _paragraph(block, styles)
            continue
        for row in _descendants(block, "tr"):
            yield from table_row([list(_blocks(cell, styles)) for cell in _descendants(row, "tc")])
        yield Line("")


def read(data: bytes) -> list[Line]:
    archive = open_archive(data)
    names = archive.namelist()
    styles = _styles(parse_xml(archive.read("word/styles.xml"))) if "word/styles.xml" in names else {}
    # Word on the web names it document2.xml.
    main = next(name for name in names if re.fullmatch(r"word/document\d*\.xml", name))
    return list(_blocks(parse_xml(archive.read(main)), styles))
