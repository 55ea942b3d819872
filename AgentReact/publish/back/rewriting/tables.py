"""An edited table, written back row by row, so that the other rows keep their bytes."""

import re
from collections.abc import Sequence

from AgentReact.publish.back.reading.elements import Element, Tokens, text_of
from AgentReact.publish.back.rewriting.prose import Original, Rewriter
from AgentReact.report.markdown import cells
from AgentReact.report.merging.pairing import Pairable, pair


def paired_rows(old: Sequence[Sequence[Tokens]], new: Sequence[Sequence[Tokens]]) -> dict[int, int]:
    return pair(*([Pairable(None, " | ".join(map(text_of, one))) for one in side] for side in (old, new))).old_of


def written_table(new: Element, old: Element, markdown: str, rewriter: Rewriter) -> str:
    before, lines = old.rows if markdown else (), markdown.split("\n")
    rule, margin = lines.pop(1) if before else "", lines[0][: -len(lines[0].lstrip(" >")) or None]
    rows = paired_rows(before, new.rows)
    rows = {
        at: was
        for at, was in rows.items()
        if not at or any(cell and cell in before[was] for cell in new.rows[at]) or len(new.rows[at]) < 2
    }
    shared = [[before[at] for at in rows.values()], [new.rows[at] for at in rows]]
    columns = paired_rows(*(list(zip(*side, strict=True)) for side in shared))
    width = len(new.rows[0])
    is_as_wide = bool(before) and len(before[0]) == width
    written = []
    for at, row in enumerate(new.rows):
        if at in rows and row == before[rows[at]]:
            written.append(lines[rows[at]])
            continue
        if at and not any(row):  # LibreOffice empties a row whose deletion was tracked.
            continue
        sources, texts = [*cells(lines[rows[at]]), *[""] * len(before[0])] if at in rows else [], []
        for column, cell in enumerate(row):
            if not sources or column not in columns:
                texts.append(rewriter.written(cell, None))
            elif cell == (shown := before[rows[at]][columns[column]]):
                texts.append(sources[columns[column]])
            else:
                original = rewriter.offer(Original(sources[columns[column]], shown))
                texts.append(rewriter.written(cell, original))
        written.append(margin + "| " + " | ".join(re.sub(r"\|", r"\\|", text) for text in texts) + " |")
    return "\n".join([written[0], rule if is_as_wide else margin + "| --- " * width + "|", *written[1:]])
