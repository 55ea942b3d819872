"""Masking the notes, where tables and line breaks also say what is a secret."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, islice

from RAG.language.private_markers import ALL_MARKERS, PERSONAL_MARKERS
from RAG.privacy.asides import Asides
from RAG.privacy.masking import Masker
from RAG.sources.readers.lines import Line
from RAG.sources.readers.markdown import text_line
from RAG.sources.roles import FileRole
from RAG.weeks.entries import Entry

PASSWORD_COLUMN = re.compile(r"(?i)(?:mots?[ -]de[ -]passe|mdp|passwords?)(?: ?\([^()]{0,40}\))?")


def _without_password_columns(lines: Iterable[Line], mask: Masker) -> Iterator[Line]:
    """Mask the table cells that stand under, or beside, a `Mot de passe` header."""
    columns: list[int] = []
    for line in lines:
        password_headers = [index for index, cell in enumerate(line.cells) if PASSWORD_COLUMN.fullmatch(cell)]
        if password_headers == [0] and len(line.cells) == 2:  # `Mot de passe | soleil`
            line = Line.row([line.cells[0], mask.password(line.cells[1])])
        elif password_headers or not line.cells:
            columns = password_headers
        elif columns:
            cells = [mask.password(cell) if index in columns else cell for index, cell in enumerate(line.cells)]
            line = Line.row(cells)
        yield line


def _as_a_row(row: str) -> Line:
    """Read a table's row, which may lack its outer bars or stand in a list."""
    row = row.strip().removeprefix("- ")
    return text_line(row if row.startswith("|") else f"|{row}") if "|" in row else Line(row)


def without_password_cells(text: str, mask: Masker) -> str:
    """Mask the same cells in the tables of a text. Every line stays where it is."""
    if "|" not in text or not PASSWORD_COLUMN.search(text):
        return text
    rows = text.split("\n")
    filled = [index for index, row in enumerate(rows) if row.strip("|-: ")]
    lines = [_as_a_row(rows[at]) for at in filled]
    for index, line, masked in zip(filled, lines, _without_password_columns(lines, mask), strict=True):
        if masked.cells != line.cells:
            rows[index] = f"| {' | '.join(masked.cells)} |"
    return "\n".join(rows)


def _mask_lines(lines: list[Line], mask: Masker) -> list[Line]:
    """Mask the lines as one text, since a secret may stand on the line after its label, or over several."""
    before = "\n".join(line.text.replace("\n", " ") for line in lines)
    after = mask(before)
    if after == before:
        return lines
    masked = []
    for line, text in zip(lines, after.split("\n"), strict=True):
        filled = iter(text.split(" | "))  # The text leaves the empty cells out.
        cells = tuple(cell and next(filled, "") for cell in line.cells)
        masked.append(line if text == line.text else replace(line, text=text, cells=cells))
    return masked


def public_entries(entries: list[Entry], mask: Masker) -> list[Entry]:
    """Return the entries without the student's private asides."""
    public = []
    for (_, are_rules), run in groupby(entries, lambda entry: (entry.source, entry.role is FileRole.GUIDELINES)):
        file_entries = list(run)
        asides = Asides(mask, PERSONAL_MARKERS if are_rules else ALL_MARKERS)
        kept = asides.public_pieces([entry.lines for entry in file_entries])
        public += [replace(entry, lines=lines) for entry, lines in zip(file_entries, kept, strict=True)]
    return public


def masked_entries(entries: list[Entry], mask: Masker) -> list[Entry]:
    """Return the entries with their secrets, personal data and confidential terms masked."""
    # A table's header may stand in an earlier entry than its rows.
    lines = _without_password_columns((line for entry in entries for line in entry.lines), mask)
    return [
        replace(entry, source=mask(entry.source), lines=_mask_lines(list(islice(lines, len(entry.lines))), mask))
        for entry in entries
    ]
