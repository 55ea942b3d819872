"""A revision as a reader sees it: each changed line beside its new version, word by word."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby
from typing import Literal

from AgentReact.report.merging.words import word_changes

Fate = Literal["kept", "removed", "added"]
Piece = tuple[Fate, str]
ShownLine = list[Piece]  # A line that is kept, removed or added whole is one piece.
SAME_PARAGRAPH = 0.6  # the share of their words that two lines have in common, to be readable as one
TOKEN = re.compile(r"\[@[^\]]*\]|\s+|[^\W_]+(?:['’-][^\W_]+)*|\S")  # A citation is changed whole.


def _is_revised_as(old: str, new: str) -> bool:
    return SequenceMatcher(None, old.split(), new.split(), autojunk=False).ratio() >= SAME_PARAGRAPH


def _word_by_word(old: str, new: str) -> ShownLine:
    before, after = TOKEN.findall(old), TOKEN.findall(new)
    pieces: ShownLine = []
    for change, start, end, new_start, new_end in word_changes(before, after):
        removed, added = "".join(before[start:end]), "".join(after[new_start:new_end])
        pieces += [("kept", added)] if change == "equal" else [("removed", removed), ("added", added)]
    return [(fate, text) for fate, text in pieces if text]


def _whole(fate: Fate, lines: list[str]) -> list[ShownLine]:
    return [[(fate, line)] for line in lines]


def _changed_lines(removed: list[str], added: list[str]) -> Iterator[ShownLine]:
    """Merge each removed line with the first added line that resembles it."""
    for old in removed:
        twin = next((index for index, new in enumerate(added) if _is_revised_as(old, new)), None)
        if twin is None:
            yield [("removed", old)]
            continue
        yield from _whole("added", added[:twin])
        yield _word_by_word(old, added[twin])
        added = added[twin + 1 :]
    yield from _whole("added", added)


def revised_lines(diff: str) -> Iterator[ShownLine]:
    """Yield the lines of a `line_diff` that are not blank, and the "…" that parts its hunks."""
    rows = (row for row in diff.split("\n") if row[1:].strip() or row == "…")
    for is_changed, run in groupby(rows, lambda row: row[0] in "+-"):
        if is_changed:
            changed = list(run)
            removed, added = ([row[1:] for row in changed if row[0] == sign] for sign in "-+")
            yield from _changed_lines(removed, added)
        else:
            yield from _whole("kept", [row.removeprefix(" ") for row in run])
