"""A revision as a reader sees it: each changed line beside its new version, word by word."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby
from typing import Literal

from AgentReact.report.merging.words import Change, word_changes

Fate = Literal["kept", "removed", "added"]
Piece = tuple[Fate, str]
ShownLine = list[Piece]  # A line that is kept, removed or added whole is one piece.
SAME_PARAGRAPH = 0.6  # the share of their words that two lines have in common, to be readable as one
LONGEST_SCRAP = 5  # tokens: two words, and the spaces around them
TOKEN = re.compile(r"\[@[^\]]*\]|\s+|[^\W_]+(?:['’-][^\W_]+)*|\S")  # A citation is changed whole.


def _is_revised_as(old: str, new: str) -> bool:
    return SequenceMatcher(None, old.split(), new.split(), autojunk=False).ratio() >= SAME_PARAGRAPH


def _without_scraps(changes: list[Change]) -> list[Change]:
    """Join two changes that only a word or two keep apart, so that a reworded clause reads as one."""
    joined: list[Change] = []
    for change in changes:
        if change[0] != "equal" and len(joined) > 1 and joined[-1][2] - joined[-1][1] <= LONGEST_SCRAP:
            joined[-2:] = [("replace", joined[-2][1], change[2], joined[-2][3], change[4])]
        else:
            joined.append(change)
    return joined


def _word_by_word(old: str, new: str) -> ShownLine:
    before, after = TOKEN.findall(old), TOKEN.findall(new)
    pieces: ShownLine = []
    for change, start, end, new_start, new_end in _without_scraps(word_changes(before, after)):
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
