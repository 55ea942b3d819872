"""ODT and ODS, from their XML, which holds each cell as it is shown."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from RAG.sources.readers.cells import sheet_title
from RAG.sources.readers.equations import linear
from RAG.sources.readers.lines import (
    LOCKED,
    MAX_COLUMNS,
    MAX_ROWS,
    Line,
    Shown,
    Unreadable,
    open_archive,
    parse_xml,
    table_row,
    too_big,
)
from RAG.sources.readers.markdown import text_line
from RAG.sources.readers.numbering import Counters, labelled, spelled
from RAG.sources.readers.typeface import Look, as_note, as_seen, in_font

SKIPPED = {"table-of-content", "tracked-changes", "annotation", "note-citation", "number", "desc", "title"}
BOXES = {"frame", "custom-shape"}
SPECIAL = {"s": " ", "tab": " ", "line-break": "\n"}
MOST_PARENT_STYLES = 10


def _look(style: dict[str, str]) -> Look:
    position = style.get("text-position", "0")
    if style.get("display") == "none":
        return Look.HIDDEN
    if style.get("text-line-through-style", "none") != "none":
        return Look.STRUCK
    return Look.LOWERED if position.startswith(("sub", "-")) else Look.PLAIN if position[0] == "0" else Look.RAISED


def _repeats(element: Any, what: str) -> int:
    return int(element.get(f"number-{what}-repeated", 1))


class OpenDocumentReader:
    def __init__(self, data: bytes) -> None:
        self._archive, self._counters = open_archive(data), Counters()
        self._names = set(self._archive.namelist())
        if "META-INF/manifest.xml" in self._names and b"encryption-data" in self._archive.read("META-INF/manifest.xml"):
            raise Unreadable(LOCKED)
        roots = [parse_xml(self._archive.read(name)) for name in ("styles.xml", "content.xml") if name in self._names]
        self._styles = {one.get("name"): one for root in roots for one in root.iter("style", "list-style")}
        self._outline = next((one for root in roots for one in root.iter("outline-style")), None)
        self.body = roots[-1].find("body")

    def _style(self, element: Any) -> dict[str, str]:
        settings, style = dict[str, str](), self._styles.get(element.get("style-name"))
        for _ in range(MOST_PARENT_STYLES):
            if style is not None:
                settings = {name: value for part in style for name, value in part.items()} | settings
                style = self._styles.get(style.get("parent-style-name"))
        return settings

    def _formula(self, frame: Any) -> str:
        name = f"{frame.xpath('string(object/@href)').removeprefix('./')}/content.xml"
        root = parse_xml(self._archive.read(name)) if name in self._names else frame.find("object/math")
        return linear(root) if root is not None and root.tag == "math" else ""

    def _text(self, element: Any, outer: dict[str, str]) -> str:
        style = outer | self._style(element)

        def own(text: str | None) -> str:
            return _look(style)(in_font(text or "", style.get("font-name", "")))

        parts = [own(element.text)]
        for child in element:
            if child.tag == "note":
                parts.append(as_note(" ".join(line.text for line in self.blocks(child))))
            elif child.tag in BOXES:
                parts.append(self._formula(child))
            elif child.tag not in SKIPPED:
                parts.append(SPECIAL.get(child.tag) or self._text(child, style))
            parts.append(own(child.tail))
        return "".join(parts)

    def _label(self, style: Any, counted: object, depth: int) -> str:
        level = next(iter(() if style is None else style.xpath(f"*[@level={depth + 1}][@num-format!='']")), None)
        if level is None:
            return ""
        count = self._counters.next(counted, depth, int(level.get("start-value", 1)))[depth]
        return f"{level.get('num-prefix', '')}{spelled(count, level.get('num-format'))}{level.get('num-suffix', '')}"

    def _paragraph(self, element: Any, outer: dict[str, str]) -> Iterator[Line]:
        lists = list(element.iterancestors("list"))
        first, *others = as_seen(self._text(element, outer)).split("\n")
        opening = element[0] if len(element) and not element.text else element
        bold = "bold" in (self._style(one).get("font-weight") for one in (element, opening))
        if element.tag == "h":
            line = Line(" ".join([first, *others]).strip(), min(int(element.get("outline-level", 1)), 6))
            label, others = self._label(self._outline, "outline", line.level - 1), []
        else:
            line = Line(first.strip(), item=True, depth=len(lists) - 1) if lists else text_line(first)
            line, label = replace(line, bold=bold), ""
        if lists and element.getprevious() is None:
            style = self._styles.get(lists[-1].get("style-name"))
            goes_on = any(name.startswith("continue-") for name in lists[-1].attrib)
            if not goes_on and element.getparent() is lists[-1][0]:
                self._counters.restart(style)
            label = self._label(style, style, len(lists) - 1)
        held = (name for name in element.xpath("(frame|*/frame)/image/@href") if name in self._names)
        caption = element.xpath("string(.//frame/desc | .//frame/title)")
        pictures = tuple(Shown.held(self._archive.read(name), caption) for name in held if name.startswith("Pictures"))
        links = tuple(("".join(one.itertext()), one.get("href", "")) for one in element.findall("a"))
        yield replace(labelled(line, label), pictures=pictures, links=links)
        yield from map(text_line, others)
        if element.tag == "p" and not lists:
            yield Line("")
        yield from self.blocks([child for child in element if child.tag in BOXES])

    def _cell(self, cell: Any) -> list[Line]:
        """A date is read from its value: how it is shown may leave the day and the month in doubt."""
        day = re.sub(r"T00:00.*|(?<=:\d\d):.*", "", cell.get("date-value", "")).replace("T", " ")
        return [Line(day)] if day else list(self.blocks(cell, self._style(cell)))

    def _table(self, table: Any) -> Iterator[Line]:
        if self._style(table).get("display") == "false":
            return
        if table.getparent().tag == "spreadsheet":
            yield from sheet_title(table.get("name", ""))
        columns = table.xpath("table-column | */table-column")
        is_hidden = [
            one.get("visibility", "visible") != "visible"
            for one in columns
            for _ in range(min(_repeats(one, "columns"), MAX_COLUMNS + 1))
        ]
        rows = table.xpath(
            "(table-row | */table-row | table-row-group/*/table-row)[not(@visibility) or @visibility='visible']"
        )
        if len(rows) > MAX_ROWS:
            raise too_big(f"{MAX_ROWS} lignes")
        for row in rows:
            cells = [
                lines for one in row for lines in [self._cell(one)] * min(_repeats(one, "columns"), MAX_COLUMNS + 1)
            ]
            cells = [lines for at, lines in enumerate(cells) if not any(is_hidden[at : at + 1])]
            while len(cells) > 2 and not any(line.text for line in cells[-1]):
                cells.pop()
            if any(line.text or line.pictures for lines in cells for line in lines):
                yield from table_row(cells) * min(_repeats(row, "rows"), MAX_ROWS)
        yield Line("")

    def blocks(self, container: Any, style: dict[str, str] | None = None) -> Iterator[Line]:
        for element in container:
            if element.tag in ("h", "p"):
                yield from self._paragraph(element, style or {})
            elif element.tag == "table":
                yield from self._table(element)
            elif element.tag not in SKIPPED and element.get("display") != "none":
                yield from self.blocks(element, style)


def read(data: bytes) -> list[Line]:
    document = OpenDocumentReader(data)
    return list(document.blocks(document.body))
