"""ODT."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from RAG.sources.readers.lines import LOCKED, Line, Unreadable, open_archive, parse_xml, table_row
from RAG.sources.readers.markdown import text_line

SKIPPED = {"table-of-content", "tracked-changes", "annotation", "note-citation"}
BOXES = {"frame", "custom-shape", "note"}
SPECIAL = {"s": " ", "tab": " ", "line-break": "\n"}


def _text(element: Any) -> str:
    parts = [element.text or ""]
    for child in element:
        if child.tag not in SKIPPED | BOXES:
            parts.append(SPECIAL.get(child.tag) or _text(child))
        parts.append(child.tail or "")
    return "".join(parts)


def _blocks(container: Any, bold_styles: set[str], item: bool = False) -> Iterator[Line]:
    for element in container:
        if element.tag == "h":
            yield Line(" ".join(_text(element).split()), min(int(element.get("outline-level", 1)), 6))
        elif element.tag == "p":
            opening = element[0] if len(element) and not element.text else element
            bold = bool({element.get("style-name"), opening.get("style-name")} & bold_styles)
            for line in map(text_line, _text(element).split("\n")):
                yield replace(line, bold=bold, item=item or line.item)
            if not item:
                yield Line("")
            yield from _blocks([child for child in element if child.tag in BOXES], bold_styles)
        elif element.tag == "table-row":
            yield from table_row([list(_blocks(cell, bold_styles)) for cell in element])
        elif element.tag not in SKIPPED:
            yield from _blocks(element, bold_styles, item or element.tag == "list-item")


def read(data: bytes) -> list[Line]:
    archive = open_archive(data)
    manifest = "META-INF/manifest.xml"
    if manifest in archive.namelist() and b"encryption-data" in archive.read(manifest):
        raise Unreadable(LOCKED)
    root = parse_xml(archive.read("content.xml"))
    bold_styles = set(root.xpath("//style[text-properties/@font-weight='bold']/@name"))
    return list(_blocks(root.find("body"), bold_styles))
