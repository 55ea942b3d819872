"""XLSX and CSV: a line for each row."""

import csv
import datetime
import io
import re
import warnings
from collections import Counter

from RAG.sources.readers.lines import MAX_CHARACTERS, MAX_COLUMNS, MAX_ROWS, Line, open_archive, too_big
from RAG.workspace.files import decode


def _cell(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.date().isoformat() if value.time() == datetime.time() else f"{value:%Y-%m-%d %H:%M}"
    if isinstance(value, float):
        return f"{value:.10g}"
    return "" if value is None else str(value)


def read_xlsx(data: bytes) -> list[Line]:
    import openpyxl

    open_archive(data)
    lines = []
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which we do not read
        for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            if not re.fullmatch(r"(?i)(feuille?|sheet) ?\d*", sheet.title):
                lines.append(Line(sheet.title, level=1))
            sheet.reset_dimensions()  # Some programs write a wrong size.
            for row in sheet.iter_rows(values_only=True):
                if any(value is not None for value in row):
                    lines.append(Line.row([_cell(value) for value in row[:MAX_COLUMNS]]))
                if len(lines) > MAX_ROWS:
                    raise too_big(f"{MAX_ROWS} lignes")
            lines.append(Line(""))
    return lines


def _regularity(sample: str, delimiter: str) -> tuple[int, bool]:
    """How many rows have the commonest width. csv.Sniffer is misled by a title row and by decimal commas."""
    widths = Counter(len(row) for row in csv.reader(io.StringIO(sample), delimiter=delimiter) if len(row) > 1)
    return max(widths.values(), default=0), delimiter != ","


def read_csv(data: bytes) -> list[Line]:
    text = re.sub(r"^\"?sep=.\"?\n", "", decode(data))
    csv.field_size_limit(MAX_CHARACTERS)
    delimiter = max(";,\t|", key=lambda candidate: _regularity(text[:20_000], candidate))
    if text.count("\n") > MAX_ROWS:
        raise too_big(f"{MAX_ROWS} lignes")
    rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    return [Line.row(row) for row in rows if any(cell.strip() for cell in row)]
