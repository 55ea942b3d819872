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
    if position.startswith(("sub", "-")):
        return Look.LOWERED
    return Look.PLAIN if position[0] == "0" else Look.RAISED


def _repeats(element: Any, axis: str, limit: int) -> int:
    """Return how many `rows` or `columns` an element stands for, up to `limit`."""
    return min(int(element.get(f"number-{axis}-repeated", 1)), limit)


def _hidden_columns(table: Any) -> set[int]:
    is_hidden = []
    for column in table.xpath("table-column | */table-column"):
        is_hidden += [column.get("visibility", "visible") != "visible"] * _repeats(column, "columns", MAX_COLUMNS + 1)
    return {index for index, hidden in enumerate(is_hidden) if hidden}


class OpenDocumentReader:
    """The reader of one ODT or ODS file, with its styles and lists."""

    def __init__(self, data: bytes) -> None:
        self._archive = open_archive(data)
        self._counters = Counters()
        self._names = set(self._archive.namelist())
        if "META-INF/manifest.xml" in self._names and b"encryption-data" in self._archive.read("META-INF/manifest.xml"):
            raise Unreadable(LOCKED)
        roots = [parse_xml(self._archive.read(name)) for name in ("styles.xml", "content.xml") if name in self._names]
        self._styles = {style.get("name"): style for root in roots for style in root.iter("style", "list-style")}
        self._outline = next((style for root in roots for style in root.iter("outline-style")), None)
        self.body = roots[-1].find("body")

    def _style(self, element: Any) -> dict[str, str]:
        """Return the settings of an element's style, inherited ones included."""
        settings: dict[str, str] = {}
        style = self._styles.get(element.get("style-name"))
        for _ in range(MOST_PARENT_STYLES):
            if style is not None:
                settings = {name: value for part in style for name, value in part.items()} | settings
                style = self._styles.get(style.get("parent-style-name"))
        return settings

    def _formula(self, frame: Any) -> str:
        """Return the equation in a frame on one line, or "" if the frame holds something else."""
        name = f"{frame.xpath('string(object/@href)').removeprefix('./')}/content.xml"
        root = parse_xml(self._archive.read(name)) if name in self._names else frame.find("object/math")
        return linear(root) if root is not None and root.tag == "math" else ""

    def _text(self, element: Any, outer: dict[str, str]) -> str:
        """Return an element's text, marked with its looks. `outer` is the style of the element around it."""
        style = outer | self._style(element)

        def styled(text: str | None) -> str:
            return _look(style)(in_font(text or "", style.get("font-name", "")))

        parts = [styled(element.text)]
        for child in element:
            if child.tag == "note":
                parts.append(as_note(" ".join(line.text for line in self.blocks(child))))
            elif child.tag in BOXES:
                parts.append(self._formula(child))
            elif child.tag not in SKIPPED:
                parts.append(SPECIAL.get(child.tag) or self._text(child, style))
            parts.append(styled(child.tail))
        return "".join(parts)

    def _next_label(self, style: Any, counter: object, depth: int) -> str:
        """Count a paragraph in its numbered list, and return its label, such as `2.`. A bullet has none."""
        levels = [] if style is None else style.xpath(f"*[@level={depth + 1}][@num-format!='']")
        if not levels:
            return ""
        level = levels[0]
        count = self._counters.next(counter, depth, int(level.get("start-value", 1)))[depth]
        return f"{level.get('num-prefix', '')}{spelled(count, level.get('num-format'))}{level.get('num-suffix', '')}"

    def _pictures(self, paragraph: Any) -> Iterator[Shown]:
        caption = paragraph.xpath("string(.//frame/desc | .//frame/title)")
        for name in paragraph.xpath("(frame|*/frame)/image/@href"):
            if name in self._names and name.startswith("Pictures"):
                yield Shown.held(self._archive.read(name), caption)

    def _paragraph(self, element: Any, outer: dict[str, str]) -> Iterator[Line]:
        """Yield the lines of a paragraph or a heading, then those of its text boxes."""
        lists = list(element.iterancestors("list"))
        first, *others = as_seen(self._text(element, outer)).split("\n")
        opening = element[0] if len(element) and not element.text else element
        bold = any(self._style(part).get("font-weight") == "bold" for part in (element, opening))
        if element.tag == "h":
            line = Line(" ".join([first, *others]).strip(), min(int(element.get("outline-level", 1)), 6))
            label = self._next_label(self._outline, "outline", line.level - 1)
            others = []
        else:
            line = Line(first.strip(), item=True, depth=len(lists) - 1) if lists else text_line(first)
            line = replace(line, bold=bold)
            label = ""
        if lists and element.getprevious() is None:
            style = self._styles.get(lists[-1].get("style-name"))
            continues_a_list = any(name.startswith("continue-") for name in lists[-1].attrib)
            if not continues_a_list and element.getparent() is lists[-1][0]:
                self._counters.restart(style)
            label = self._next_label(style, style, len(lists) - 1)
        links = tuple(("".join(link.itertext()), link.get("href", "")) for link in element.findall("a"))
        yield replace(labelled(line, label), pictures=tuple(self._pictures(element)), links=links)
        yield from map(text_line, others)
        if element.tag == "p" and not lists:
            yield Line("")
        yield from self.blocks([child for child in element if child.tag in BOXES])

    def _cell(self, cell: Any) -> list[Line]:
        """Return a cell's lines. A date is read from its value: as shown, its day and month may be in doubt."""
        day = re.sub(r"T00:00.*|(?<=:\d\d):.*", "", cell.get("date-value", "")).replace("T", " ")
        return [Line(day)] if day else list(self.blocks(cell, self._style(cell)))

    def _visible_cells(self, row: Any, hidden_columns: set[int]) -> list[list[Line]]:
        """Return the lines of each visible cell of a row, without the empty cells that pad its end."""
        cells = []
        for cell in row:
            cells += [self._cell(cell)] * _repeats(cell, "columns", MAX_COLUMNS + 1)
        cells = [lines for index, lines in enumerate(cells) if index not in hidden_columns]
        while len(cells) > 2 and not any(line.text for line in cells[-1]):  # A single cell would be taken for a frame.
            cells.pop()
        return cells

    def _table(self, table: Any) -> Iterator[Line]:
        if self._style(table).get("display") == "false":
            return
        if table.getparent().tag == "spreadsheet":
            yield from sheet_title(table.get("name", ""))
        hidden_columns = _hidden_columns(table)
        rows = table.xpath(
            "(table-row | */table-row | table-row-group/*/table-row)[not(@visibility) or @visibility='visible']"
        )
        if len(rows) > MAX_ROWS:
            raise too_big(f"{MAX_ROWS} lignes")
        for row in rows:
            cells = self._visible_cells(row, hidden_columns)
            if any(line.text or line.pictures for lines in cells for line in lines):
                yield from table_row(cells) * _repeats(row, "rows", MAX_ROWS)
        yield Line("")

    def blocks(self, container: Any, style: dict[str, str] | None = None) -> Iterator[Line]:
        """Yield the lines of the headings, paragraphs and tables in an element."""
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
