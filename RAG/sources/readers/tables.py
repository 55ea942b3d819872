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

POSITIONS = SHIFTS | {1: Look.RAISED, 2: Look.LOWERED}  # XLSX names a text's position, and XLS numbers it.
CSV_SAMPLE_ROWS = 200  # to guess the delimiter from
NOT_COMPUTED = "des formules n'ont pas de résultat enregistré : ouvrez le classeur, et enregistrez-le de nouveau"


def _row(cells: dict[int, str]) -> Line:
    """Make a row's line from the texts of its cells, by column from 0."""
    width = max((column + 1 for column, text in cells.items() if text), default=0)
    if width > MAX_COLUMNS:
        raise too_big(f"{MAX_COLUMNS} colonnes")
    return Line.row([as_seen(cells.get(column, "")) for column in range(width)])


def _with_look(text: str, font: str | None, is_struck: bool, position: str | int) -> str:
    look = Look.STRUCK if is_struck else POSITIONS.get(position, Look.PLAIN)
    return look(in_font(text, font or ""))


def _is_hidden(dimension: Any) -> bool:
    """Tell whether a row or a column is hidden. `dimension` is its settings, or None if it has none."""
    return bool(getattr(dimension, "hidden", False))


def _xlsx_cell(cell: Any) -> str:
    def styled(text: str, font: Any) -> str:
        return _with_look(text, font.rFont if hasattr(font, "rFont") else font.name, font.strike, font.vertAlign)

    if isinstance(cell.value, list):
        return "".join(styled(str(run), getattr(run, "font", cell.font)) for run in cell.value)
    return styled(as_shown(cell.value, cell.number_format), cell.font)


def _xlsx_sheet(sheet: Any) -> Iterator[Line]:
    hidden: set[int] = set()
    for columns in sheet.column_dimensions.values():
        if columns.hidden:
            hidden.update(range(columns.min, columns.max + 1))
    rows: defaultdict[int, dict[int, str]] = defaultdict(dict)
    pictures: defaultdict[int, list[Shown]] = defaultdict(list)
    # openpyxl's public iterators would make every empty cell up to the last one that has a style.
    for (row, column), cell in sheet._cells.items():
        if cell.value is not None and column not in hidden and not _is_hidden(sheet.row_dimensions.get(row)):
            rows[row][column - 1] = _xlsx_cell(cell)
    for image in sheet._images:
        corner = getattr(image.anchor, "_from", None)
        pictures[getattr(corner, "row", 0) + 1].append(Shown.held(image._data()))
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
    lines = []
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            lines += [*sheet_title(sheet.title), *_xlsx_sheet(sheet), Line("")]
    has_no_result = any(
        re.search(rb'<c (?![^>]*t="str")[^>]*><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>', xml) for xml in sheets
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
    elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
        value = bool(value)
    elif cell.ctype == xlrd.XL_CELL_ERROR:
        value = "#ERREUR"
    text = as_shown(value, code)
    runs = [(0, style.font_index), *sheet.rich_text_runlist_map.get((row, column), [])]
    fonts = [(start, book.font_list[index]) for start, index in runs]
    ends = [*(start for start, _ in runs[1:]), len(text)]
    return "".join(
        _with_look(text[start:end], font.name, font.struck_out, font.escapement)
        for (start, font), end in zip(fonts, ends, strict=True)
    )


def _xls_sheet(book: Any, sheet: Any) -> Iterator[Line]:
    for row in range(sheet.nrows):
        if _is_hidden(sheet.rowinfo_map.get(row)):
            continue
        columns = (column for column in range(sheet.row_len(row)) if not _is_hidden(sheet.colinfo_map.get(column)))
        line = _row({column: _xls_cell(book, sheet, row, column) for column in columns})
        if line.text:
            yield line


def read_xls(data: bytes) -> list[Line]:
    import xlrd

    try:
        book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise Unreadable(LOCKED) from error
        raise
    lines = []
    for sheet in book.sheets():
        if not sheet.visibility:  # 0 is visible.
            lines += [*sheet_title(sheet.name), *_xls_sheet(book, sheet), Line("")]
    return lines


def _records(rows: list[str], delimiter: str) -> Iterator[list[str]]:
    """Yield the cells of each CSV record. A quotation mark that nothing closes is read as an ordinary character."""
    start = 0
    while start < len(rows):
        rest: Iterable[str] = (rows[index] for index in range(start, len(rows)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        rows_read = 0
        try:
            for record in reader:
                yield record
                rows_read = reader.line_num
            return
        except csv.Error:
            yield rows[start + rows_read].rstrip("\n").split(delimiter)
            start += rows_read + 1


def _delimiter_score(sample: list[str], delimiter: str) -> tuple[int, bool]:
    """Score a delimiter by how many rows it gives the commonest width. The comma loses a tie.

    csv.Sniffer is misled by a title row and by decimal commas.
    """
    widths = Counter(len(row) for row in _records(sample, delimiter) if len(row) > 1)
    return max(widths.values(), default=0), delimiter != ","


def read_csv(data: bytes) -> list[Line]:
    rows = re.sub(r"^\"?sep=.\"?\n", "", decode(data)).splitlines(keepends=True)
    if len(rows) > MAX_ROWS:
        raise too_big(f"{MAX_ROWS} lignes")
    csv.field_size_limit(MAX_CHARACTERS)
    delimiter = max(";,\t|", key=lambda candidate: _delimiter_score(rows[:CSV_SAMPLE_ROWS], candidate))
    return [Line.row(row) for row in _records(rows, delimiter) if any(cell.strip() for cell in row)]
