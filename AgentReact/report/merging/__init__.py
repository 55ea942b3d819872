"""A three-way merge of the report: chunk by chunk, then word by word where both sides edited the same one."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from difflib import SequenceMatcher, unified_diff

from AgentReact.report.citations import CITATION
from AgentReact.report.merging.chunks import Chunk, chunks, joined
from AgentReact.report.merging.pairing import Item, Pairing, pair

WORD = re.compile(rf"{CITATION.pattern}|[^\W_]+(?:[.,]\d+)*|\s+|.")
Edit = tuple[int, int, tuple[str, ...]]  # a span of the old words, and what takes its place


@dataclass(frozen=True)
class Conflict:
    """One side is empty if it deleted the passage."""

    part: str
    ours: str
    theirs: str


Chooser = Callable[[Conflict], str]


def line_diff(before: str, after: str) -> str:
    lines = unified_diff(before.split("\n"), after.split("\n"), n=1, lineterm="")
    return "\n".join("…" if line.startswith("@@") else line for line in list(lines)[3:])


def _words(text: str) -> list[str]:
    return [match[0] for match in WORD.finditer(text)]


def _edits(old: list[str], text: str) -> set[Edit]:
    new = _words(text)
    changes = SequenceMatcher(str.isspace, old, new, autojunk=False).get_opcodes()
    return {(start, end, tuple(new[first:last])) for change, start, end, first, last in changes if change != "equal"}


def _interwoven(base: str, ours: str, theirs: str) -> str | None:
    """Two edits of one sentence could make a third meaning, which nobody wrote: they must be apart."""
    old, merged, end = _words(base), list[str](), 0
    mine, others = _edits(old, ours), _edits(old, theirs)
    for one in mine - others:
        for other in others - mine:
            between = "".join(old[min(one[1], other[1]) : max(one[0], other[0])])
            if not re.search(r"[.!?](?:\s|$)|[|\n]", between):
                return None
    for start, stop, new in sorted(mine | others):
        if start < end:
            return None
        merged, end = [*merged, *old[end:start], *new], stop
    return "".join([*merged, *old[end:]])


def paired(old: list[Chunk], new: list[Chunk]) -> Pairing:
    return pair(*([Item(one.family, one.text) for one in side] for side in (old, new)))


class _Merge:
    def __init__(self, base: str, ours: str, theirs: str, choose: Chooser) -> None:
        self._base, self._ours, self._theirs, self._choose = chunks(base), chunks(ours), chunks(theirs), choose
        self._mine, self._others = paired(self._base, self._ours), paired(self._base, self._theirs)
        self._ours_of = self._mine.new_of
        self.result = list(self._ours)
        self.changes = 0

    def _heading_before(self, side: list[Chunk], at: int) -> int | None:
        return next((one for one in range(at, -1, -1) if side[one].family == "heading"), None)

    def _chosen(self, side: list[Chunk], at: int, ours: str, theirs: str) -> str:
        heading = self._heading_before(side, at)
        return self._choose(Conflict("" if heading is None else side[heading].text.lstrip("# "), ours, theirs))

    def _put(self, old: Chunk, text: str) -> Chunk | None:
        at, new = self.result.index(old), old.saying(text)
        self.result[at : at + 1] = [new] if text else []
        self.changes += text != old.text
        return new if text else None

    def _insert(self, chunk: Chunk, after: Chunk | None) -> Chunk:
        at = next(at + 1 for at, one in enumerate(self.result) if one is after) if after else 0
        self.result.insert(at, chunk)
        self.changes += 1
        return chunk

    def _deleted(self) -> None:
        for old in sorted(self._ours_of.keys() - self._others.old_of.values()):
            ours = self._ours[at := self._ours_of[old]]
            self._put(ours, "" if ours.text == self._base[old].text else self._chosen(self._ours, at, ours.text, ""))

    def _text(self, at: int, base: str, ours: str) -> str:
        theirs = self._theirs[at].text
        if theirs in (base, ours) or ours == base:
            return theirs if ours == base else ours
        return (ours and _interwoven(base, ours, theirs)) or self._chosen(self._theirs, at, ours, theirs)

    def _has_lost_its_part(self, at: int) -> bool:
        heading = self._heading_before(self._theirs, at)
        return heading in self._others.old_of and self._others.old_of[heading or 0] not in self._ours_of

    def _is_just_after(self, chunk: Chunk, previous: Chunk | None) -> bool:
        at = self.result.index(chunk)
        return (self.result[at - 1] if at else None) is previous

    def run(self) -> None:
        self._deleted()
        added = [one for at, one in enumerate(self._ours) if at not in self._mine.old_of]
        spare, previous = Counter(one.text for one in added), None
        for at, theirs in enumerate(self._theirs):
            old = self._others.old_of.get(at)
            placed: Chunk | None
            if old in self._ours_of:
                ours = self._ours[self._ours_of[old or 0]]
                placed = self._put(ours, self._text(at, self._base[old or 0].text, ours.text))
                if placed and at in self._others.moved and not self._is_just_after(placed, previous):
                    self.result.remove(placed)
                    self._insert(placed, previous)
            elif spare[theirs.text]:  # Both sides wrote it.
                spare[theirs.text] -= 1
                placed = added.pop([one.text for one in added].index(theirs.text))
            else:
                if old is not None:
                    text = self._text(at, self._base[old].text, "")
                else:
                    text = (
                        self._chosen(self._theirs, at, "", theirs.text) if self._has_lost_its_part(at) else theirs.text
                    )
                placed = self._insert(Chunk(text, theirs.family), previous) if text else None
            previous = placed or previous


def merge(base: str, ours: str, theirs: str, choose: Chooser) -> tuple[str, int]:
    """Return `ours` with what `theirs` changed in `base`, and the number of changes."""
    merging = _Merge(base, ours, theirs, choose)
    merging.run()
    return joined(merging.result, ours) if merging.changes else ours, merging.changes
