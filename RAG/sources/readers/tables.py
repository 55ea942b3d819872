"""XLSX, XLS and CSV: a line for each row that is shown."""

import csv
import datetime
import io
import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from RAG.sources.readers.cells import as_shown, sheet_title
from RAG.sources.readers.lines import (
    LOCKED,
    MAX_CHARACTERS,
    MAX_COLUMNS,
    MAX_ROWS,
    Line,
    Shown,
    Unreadable,
    open_archive,
    too_big,
)
from RAG.sources.readers.typeface import SHIFTS, Look, as_seen, in_font
from RAG.workspace.files import decode

POSITIONS = SHIFTS | {1: Look.RAISED, 2: Look.LOWERED}  # in XLSX; in XLS
NOT_COMPUTED = "des formules n'ont pas de résultat enregistré : ouvrez le classeur, et enregistrez-le de nouveau"


def _row(cells: dict[int, str]) -> Line:
    if (width := max((at + 1 for at in cells if cells[at]), default=0)) > MAX_COLUMNS:
        raise too_big(f"{MAX_COLUMNS} colonnes")
    return Line.row([as_seen(cells.get(at, "")) for at in range(width)])


def _set_in(text: str, font: str | None, is_struck: bool, position: str | int) -> str:
    return (Look.STRUCK if is_struck else POSITIONS.get(position, Look.PLAIN))(in_font(text, font or ""))


def _xlsx_cell(cell: Any) -> str:
    def set_in(text: str, font: Any) -> str:
        return _set_in(text, font.rFont if hasattr(font, "rFont") else font.name, font.strike, font.vertAlign)

    if isinstance(cell.value, list):
        return "".join(set_in(str(run), getattr(run, "font", cell.font)) for run in cell.value)
    return set_in(as_shown(cell.value, cell.number_format), cell.font)


def _xlsx_sheet(sheet: Any) -> Iterator[Line]:
    hidden = {at for one in sheet.column_dimensions.values() if one.hidden for at in range(one.min, one.max + 1)}
    rows, pictures = defaultdict[int, dict[int, str]](dict), defaultdict[int, list[Shown]](list)
    # Its public iterators would make every empty cell up to the last one that has a style.
    for (row, column), cell in sheet._cells.items():
        if cell.value is not None and column not in hidden and not getattr(sheet.row_dimensions.get(row), "hidden", 0):
            rows[row][column - 1] = _xlsx_cell(cell)
    for image in sheet._images:
        pictures[getattr(getattr(image.anchor, "_from", None), "row", 0) + 1].append(Shown.held(image._data()))
    for row in sorted({*rows, *pictures}):
        yield replace(_row(rows[row]), pictures=tuple(pictures[row]))


def read_xlsx(data: bytes) -> list[Line]:
    import openpyxl

    archive = open_archive(data)
    sheets = [archive.read(name) for name in archive.namelist() if name.startswith("xl/worksheets/")]
    if sum(sheet.count(b"</row>") for sheet in sheets) > MAX_ROWS:
        raise too_big(f"{MAX_ROWS} lignes")
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which we do not read
        book = openpyxl.load_workbook(io.BytesIO(data), data_only=True, rich_text=True)
    shown = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
    lines = [line for sheet in shown for line in (*sheet_title(sheet.title), *_xlsx_sheet(sheet), Line(""))]
    has_no_result = any(
        re.search(rb'<c (?![^>]*t="str")[^>]*><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>', one) for one in sheets
    )
    return [*lines, Line("", remark=NOT_COMPUTED)] if has_no_result else lines


def _xls_cell(book: Any, sheet: Any, row: int, column: int) -> str:
    import xlrd

    cell = sheet.cell(row, column)
    style, value = book.xf_list[cell.xf_index], cell.value
    code = book.format_map[style.format_key].format_str or "General"
    if cell.ctype == xlrd.XL_CELL_DATE:
        is_a_duration = value < 1 or "[h" in code.lower()
        value = datetime.timedelta(days=value) if is_a_duration else xlrd.xldate_as_datetime(value, book.datemode)
    value = {xlrd.XL_CELL_BOOLEAN: bool(value), xlrd.XL_CELL_ERROR: "#ERREUR"}.get(cell.ctype, value)
    text = as_shown(value, code)
    runs = [(0, style.font_index), *sheet.rich_text_runlist_map.get((row, column), [])]
    fonts = [(start, book.font_list[index]) for start, index in runs]
    ends = [*(start for start, _ in runs[1:]), len(text)]
    return "".join(
        _set_in(text[start:end], font.name, font.struck_out, font.escapement)
        for (start, font), end in zip(fonts, ends, strict=True)
    )


def read_xls(data: bytes) -> list[Line]:
    import xlrd

    try:
        book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise Unreadable(LOCKED) from error
        raise
    lines = []
    for sheet in (sheet for sheet in book.sheets() if not sheet.visibility):
        lines += sheet_title(sheet.name)
        for row in (row for row in range(sheet.nrows) if not getattr(sheet.rowinfo_map.get(row), "hidden", 0)):
            shown = (at for at in range(sheet.row_len(row)) if not getattr(sheet.colinfo_map.get(at), "hidden", 0))
            lines += filter(lambda line: line.text, [_row({at: _xls_cell(book, sheet, row, at) for at in shown})])
        lines.append(Line(""))
    return lines


def _records(rows: list[str], delimiter: str) -> Iterator[list[str]]:
    """A quotation mark that nothing closes is one character of its row."""
    start = 0
    while start < len(rows):
        rest: Iterable[str] = (rows[at] for at in range(start, len(rows)))
        reader, read = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True), 0
        try:
            for record in reader:
                yield record
                read = reader.line_num
            return
        except csv.Error:
            yield rows[start + read].rstrip("\n").split(delimiter)
            start += read + 1


def _regularity(sample: list[str], delimiter: str) -> tuple[int, bool]:
    """How many rows have the commonest width. csv.Sniffer is misled by a title row and by decimal commas."""
    widths = Counter(len(row) for row in _records(sample, delimiter) if len(row) > 1)
    return max(widths.values(), default=0), delimiter != ","


def read_csv(data: bytes) -> list[Line]:
    rows = re.sub(r"^\"?sep=.\"?\n", "", decode(data)).splitlines(keepends=True)
    if len(rows) > MAX_ROWS:
        raise too_big(f"{MAX_ROWS} lignes")
    csv.field_size_limit(MAX_CHARACTERS)
    delimiter = max(";,\t|", key=lambda candidate: _regularity(rows[:200], candidate))
    return [Line.row(row) for row in _records(rows, delimiter) if any(cell.strip() for cell in row)]
