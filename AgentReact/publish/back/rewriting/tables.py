"""An edited table, written back row by row, so that the other rows keep their bytes."""

from collections.abc import Sequence

from AgentReact.publish.back.reading.elements import Element, Tokens, text_of
from AgentReact.publish.back.rewriting.prose import Rewriter
from AgentReact.report.markdown import cells
from AgentReact.report.merging.pairing import Pairable, pair


def paired_rows(old: Sequence[Sequence[Tokens]], new: Sequence[Sequence[Tokens]]) -> dict[int, int]:
    """Map each new row's position to that of the old row that it comes from."""
    return pair(*([Pairable(None, " | ".join(map(text_of, row))) for row in side] for side in (old, new))).old_of


def written_table(new: Element, old: Element, markdown: str, rewriter: Rewriter) -> str:
    """Write a table as Markdown. `markdown` is the source of `old`, or "" for a new table."""
    old_rows = old.rows if markdown else ()
    lines = markdown.split("\n")
    rule = lines.pop(1) if old_rows else ""
    margin = lines[0].removesuffix(lines[0].lstrip(" >"))
    old_row_of = {}
    for index, old_index in paired_rows(old_rows, new.rows).items():
        shares_a_cell = any(cell and cell in old_rows[old_index] for cell in new.rows[index])
        if index == 0 or shares_a_cell or len(new.rows[index]) < 2:
            old_row_of[index] = old_index
    old_columns = list(zip(*(old_rows[index] for index in old_row_of.values()), strict=True))
    new_columns = list(zip(*(new.rows[index] for index in old_row_of), strict=True))
    old_column_of = paired_rows(old_columns, new_columns)
    written = []
    for index, row in enumerate(new.rows):
        old_row = old_rows[old_row_of[index]] if index in old_row_of else None
        if row == old_row:
            written.append(lines[old_row_of[index]])
            continue
        if index > 0 and not any(row):  # LibreOffice empties a row whose deletion was tracked.
            continue
        sources = [*cells(lines[old_row_of[index]]), *[""] * len(old_row)] if old_row else []
        texts = []
        for column, cell in enumerate(row):
            if old_row and column in old_column_of:
                old_column = old_column_of[column]
                texts.append(rewriter.updated(sources[old_column], old_row[old_column], cell))
            else:
                texts.append(rewriter.written(cell, None))
        written.append(margin + "| " + " | ".join(text.replace("|", r"\|") for text in texts) + " |")
    width = len(new.rows[0])
    if not old_rows or len(old_rows[0]) != width:
        rule = margin + "| --- " * width + "|"
    return "\n".join([written[0], rule, *written[1:]])
