"""Masking the notes, where tables and line breaks also say what is a secret."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, islice

from RAG.language.private_markers import ALL_MARKERS, PERSONAL_MARKERS
from RAG.privacy.asides import Asides
from RAG.privacy.masking import Masker
from RAG.sources.readers.lines import Line
from RAG.sources.roles import FileRole
from RAG.weeks.entries import Entry

PASSWORD_COLUMN = re.compile(r"(?i)mots?[ -]de[ -]passe|mdp|passwords?")


def _without_password_columns(lines: Iterable[Line], mask: Masker) -> Iterator[Line]:
    columns: list[int] = []
    for line in lines:
        headed = [index for index, cell in enumerate(line.cells) if PASSWORD_COLUMN.fullmatch(cell)]
        if headed == [0] and len(line.cells) == 2:  # `Mot de passe | soleil`
            line = Line.row([line.cells[0], mask.password(line.cells[1])])
        elif headed or not line.cells:
            columns = headed
        elif columns:
            line = Line.row([mask.password(cell) if at in columns else cell for at, cell in enumerate(line.cells)])
        yield line


def _masked(lines: list[Line], mask: Masker) -> list[Line]:
    """Masked as one text, since a secret may stand on the line after its label, or over several."""
    before = "\n".join(line.text.replace("\n", " ") for line in lines)
    after = mask(before)
    if after == before:
        return lines
    return [
        line if text == line.text else replace(line, text=text, cells=tuple(text.split(" | ")) if line.cells else ())
        for line, text in zip(lines, after.split("\n"), strict=True)
    ]


def public_entries(entries: list[Entry], mask: Masker) -> list[Entry]:
    found = []
    for (_, are_rules), run in groupby(entries, lambda entry: (entry.source, entry.role is FileRole.GUIDELINES)):
        own = list(run)
        asides = Asides(mask, PERSONAL_MARKERS if are_rules else ALL_MARKERS)
        kept = asides.public_pieces([entry.lines for entry in own])
        found += [replace(entry, lines=lines) for entry, lines in zip(own, kept, strict=True)]
    return found


def masked_entries(entries: list[Entry], mask: Masker) -> list[Entry]:
    # A table's header may stand in an earlier entry than its rows.
    lines = _without_password_columns((line for entry in entries for line in entry.lines), mask)
    return [
        replace(entry, source=mask(entry.source), lines=_masked(list(islice(lines, len(entry.lines))), mask))
        for entry in entries
    ]
