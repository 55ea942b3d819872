"""A three-way merge of the report: chunk by chunk, then word by word where both sides edited the same one."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from difflib import unified_diff
from itertools import takewhile

from AgentReact.report.citations import CITATION
from AgentReact.report.merging.chunks import Chunk, chunks, joined, paired
from AgentReact.report.merging.sentences import with_edits_carried
from AgentReact.report.merging.words import word_changes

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
    changes = word_changes(old, new)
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


def _section(side: list[Chunk], at: int) -> list[Chunk]:
    """Return what stands under this heading."""
    deeper = side[at].text.split()[0] + "#"
    return list(takewhile(lambda one: one.family != "heading" or one.text.lstrip().startswith(deeper), side[at + 1 :]))


class _Merge:
    def __init__(self, base: str, ours: str, theirs: str, choose: Chooser) -> None:
        self._base, self._ours, self._theirs, self._choose = chunks(base), chunks(ours), chunks(theirs), choose
        self._mine, self._others = paired(self._base, self._ours), paired(self._base, self._theirs)
        self._ours_of = self._mine.new_of
        self._added = [one for at, one in enumerate(self._ours) if at not in self._mine.old_of]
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

    def _is_emptied(self, old: int) -> bool:
        """Whether it is a heading under which they left nothing."""
        under = range(old + 1, old + 1 + len(_section(self._base, old)))
        return self._base[old].family == "heading" and set(under).isdisjoint(self._others.old_of.values())

    def _deleted(self) -> None:
        """A part that they deleted keeps its heading for as long as something of ours stays in it."""
        asked: list[Chunk] = []
        for old in sorted(self._ours_of.keys() - self._others.old_of.values(), reverse=True):
            ours = self._ours[at := self._ours_of[old]]
            if self._is_emptied(old):
                for one in _section(self.result, self.result.index(ours)):
                    if one in self._added and one not in asked and one.family != "other":
                        self._put(one, self._chosen(self._ours, at, one.text, ""))
                        asked.append(one)
                if any(one.family != "other" for one in _section(self.result, self.result.index(ours))):
                    continue
            self._put(ours, "" if ours.text == self._base[old].text else self._chosen(self._ours, at, ours.text, ""))

    def _move(self, chunk: Chunk, after: Chunk | None, with_its_part: bool) -> Chunk:
        """Return the last that moved: what we added after it goes along, if its whole part does."""
        start = self.result.index(chunk)
        added = takewhile(lambda one: with_its_part and one in self._added, self.result[start + 1 :])
        for one in [chunk, *added]:
            self.result.remove(one)
            after = self._insert(one, after)
            self.changes -= one is not chunk
        return after or chunk

    def _text(self, at: int, base: str, ours: str) -> str:
        theirs = self._theirs[at].text
        if theirs in (base, ours) or ours == base:
            return theirs if ours == base else ours
        return (ours and _interwoven(base, ours, theirs)) or self._chosen(self._theirs, at, ours, theirs)

    def _has_lost_its_part(self, at: int) -> bool:
        heading = self._heading_before(self._theirs, at)
        return heading in self._others.old_of and self._others.old_of[heading or 0] not in self._ours_of

    def _past_our_additions(self, chunk: Chunk | None) -> Chunk | None:
        """A heading of theirs must not come between a part and what we added at its end."""
        following = self.result[self.result.index(chunk) + 1 :] if chunk else []
        return [chunk, *takewhile(lambda one: one in self._added and one.family != "heading", following)][-1]

    def _is_just_after(self, chunk: Chunk, previous: Chunk | None) -> bool:
        at = self.result.index(chunk)
        return (self.result[at - 1] if at else None) is previous

    def run(self) -> None:
        self._deleted()
        added = [one for one in self._added if one in self.result]
        spare, previous = Counter(one.text for one in added), None
        for at, theirs in enumerate(self._theirs):
            old = self._others.old_of.get(at)
            placed: Chunk | None
            if old in self._ours_of:
                ours = self._ours[self._ours_of[old or 0]]
                placed = self._put(ours, self._text(at, self._base[old or 0].text, ours.text))
                if placed and at in self._others.moved and not self._is_just_after(placed, previous):
                    heading = self._heading_before(self._theirs, at)
                    previous = self._past_our_additions(previous) if at == heading else previous
                    placed = self._move(placed, previous, heading in self._others.moved)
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
                previous = self._past_our_additions(previous) if theirs.family == "heading" else previous
                placed = self._insert(Chunk(text, theirs.family), previous) if text else None
            previous = placed or previous


def merge(base: str, ours: str, theirs: str, choose: Chooser) -> tuple[str, int]:
    """Return `ours` with what `theirs` changed in `base`, and the number of changes."""
    base, carried, theirs = with_edits_carried(base, ours, theirs, lambda one, other: choose(Conflict("", one, other)))
    merging = _Merge(base, carried, theirs, choose)
    merging.run()
    return joined(merging.result, ours) if merging.changes else carried, merging.changes + (carried != ours)
