"""Journals kept in a table: a row, or a column, for each week or day."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import groupby

from RAG.language.dates import find_periods
from RAG.language.text import fold
from RAG.sources.readers.lines import Line
from RAG.weeks.marks import Candidate, line_candidate
from RAG.weeks.scores import SCORES

EXCEL_EPOCH = date(1899, 12, 30)
WEEK_COLUMN = re.compile(r"(?:n(?:°|o|um|umero)\.? (?:de )?)?(?:semaines?|sem|weeks?|wk|s)\.?(?: ?(?:n°|no|#|number))?")
DATE_COLUMN = re.compile(r"(?:dates?|jours?|journee|days?|periode|debut|du|quand)\b.{0,20}")


@dataclass(frozen=True)
class Columns:
    """Which columns of a table its header gives to weeks and dates."""

    week: int | None = None
    date: int | None = None

    @staticmethod
    def of(header: Line) -> "Columns | None":
        """Read a row as a header. Return None if it holds a digit, or names no week or date column."""
        cells = [fold(cell) for cell in header.cells]
        if any(character.isdecimal() for character in header.text):
            return None
        week = next((index for index, cell in enumerate(cells) if WEEK_COLUMN.fullmatch(cell)), None)
        dated = [index for index, cell in enumerate(cells) if DATE_COLUMN.fullmatch(cell)]
        date = next((index for index in dated if cells[index].startswith("date")), dated[0] if dated else None)
        return None if week is None and date is None else Columns(week, date)


def row_candidate(row: Line, columns: Columns, mar_is_tuesday: bool) -> Candidate | None:
    """Return the week or day that a table's row announces, in its week or date column or its first two cells."""
    filled = [index for index, cell in enumerate(row.cells) if cell]
    if len(filled) > 1 and WEEK_COLUMN.fullmatch(fold(row.cells[filled[0]]).rstrip(" :")):
        # A form: `Semaine n° | 3 | Période | du … au …`.
        return line_candidate(Line("semaine " + " : ".join(row.cells[index] for index in filled[1:]), bold=True))
    found = Candidate(0, set())
    for index in dict.fromkeys(index for index in (columns.week, columns.date, *filled[:2]) if index in filled):
        cell = row.cells[index or 0]
        if index == columns.week and re.match(r"\d{1,3}(?![\d/])", cell) and not find_periods(fold(cell)):
            cell = f"semaine {cell}"
        if index == columns.date and re.fullmatch(r"[45]\d{4}(?:[.,]\d+)?", cell):  # a date that lost its format
            cell = (EXCEL_EPOCH + timedelta(days=int(cell[:5]))).isoformat()
        in_cell = line_candidate(Line(cell, bold=index == columns.date), False, mar_is_tuesday)
        if in_cell and in_cell.score > SCORES["runs on"]:
            clue = "own column" if index in (columns.week, columns.date) else "opens its line"
            found.clues, found.shape = found.clues or {clue}, found.shape or ("row", clue)
            found.weeks, found.dates = found.weeks or in_cell.weeks, found.dates or in_cell.dates
    return found if found.clues else None


def _by_column(table: list[Line]) -> list[Line]:
    """Turn a grid with a column for each week or day, so that each column reads as an entry."""
    for position, header in enumerate(table[:3]):
        marks = {index: line_candidate(Line(cell)) for index, cell in enumerate(header.cells)}
        titled = {index: mark for index, mark in marks.items() if mark and "alone on its line" in mark.clues}
        weeks = {mark.weeks for mark in titled.values() if mark.weeks}
        is_a_grid = len(weeks) > 1 or (not weeks and len(titled) > 2)
        first = min(titled, default=0)  # The columns before it name the rows.
        if not is_a_grid or any(header.cells[first + len(titled) :]):
            continue
        rows = table[position + 1 :]
        turned = [*table[:position], Line.row(list(header.cells[:first]))]
        for index in titled:
            turned.append(Line(header.cells[index], bold=True))
            filled = (row for row in rows if any(row.cells[index : index + 1]))
            turned += [Line.row([*row.cells[:first], row.cells[index]]) for row in filled]
        return turned + [row for row in rows if not any(row.cells[first:])]
    return table


def _with_printed_cells(lines: list[Line]) -> list[Line]:
    """Give back its first two cells to each row of a printed table that opens on a date and a week."""
    rows, is_in_a_table = [], False
    for line in lines:
        first, second, *rest = [*line.text.split(maxsplit=2), "", ""]
        is_a_header = bool(DATE_COLUMN.fullmatch(fold(first)) and WEEK_COLUMN.fullmatch(fold(second)))
        is_in_a_table |= is_a_header
        is_a_row = is_a_header or (is_in_a_table and second.isdecimal() and find_periods(fold(first)))
        rows.append(replace(line, cells=(first, second, rest[0])) if is_a_row and line.page else line)
    return rows


def with_tables_read(lines: list[Line]) -> list[Line]:
    """Return the lines with each table as one row for each week or day."""
    runs = groupby(_with_printed_cells(lines), key=lambda line: bool(line.cells))
    return [line for is_table, run in runs for line in (_by_column(list(run)) if is_table else run)]
