"""A three-way merge of the report: chunk by chunk, then word by word where both sides edited the same one."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from difflib import unified_diff
from itertools import product, takewhile

from AgentReact.report.citations import CITATION
from AgentReact.report.merging.chunks import Chunk, chunks, joined, paired
from AgentReact.report.merging.sentences import with_edits_carried
from AgentReact.report.merging.words import word_changes

WORD = re.compile(rf"{CITATION.pattern}|[^\W_]+(?:[.,]\d+)*|\s+|.")  # "[@S1]", "serre", "3,5", spaces, or a sign
Edit = tuple[int, int, tuple[str, ...]]  # a span of the old words, and what takes its place


@dataclass(frozen=True)
class Conflict:
    """A passage that both sides changed. A side's text is empty if that side deleted the passage."""

    part: str
    ours: str
    theirs: str


Chooser = Callable[[Conflict], str]  # returns the text to keep


def line_diff(before: str, after: str) -> str:
    """Return a unified diff with no header, and with "…" between its hunks."""
    lines = unified_diff(before.split("\n"), after.split("\n"), n=1, lineterm="")
    return "\n".join("…" if line.startswith("@@") else line for line in list(lines)[3:])


def _words(text: str) -> list[str]:
    return [match[0] for match in WORD.finditer(text)]


def _edits(old: list[str], text: str) -> set[Edit]:
    new = _words(text)
    changes = word_changes(old, new)
    return {(start, end, tuple(new[first:last])) for change, start, end, first, last in changes if change != "equal"}


def _merge_words(base: str, ours: str, theirs: str) -> str | None:
    """Apply both sides' edits to a chunk, or return None if they share a sentence: nobody wrote that mix."""
    old = _words(base)
    our_edits, their_edits = _edits(old, ours), _edits(old, theirs)
    for (start, end, _), (their_start, their_end, _) in product(our_edits - their_edits, their_edits - our_edits):
        between = "".join(old[min(end, their_end) : max(start, their_start)])
        if not re.search(r"[.!?](?:\s|$)|[|\n]", between):  # the end of a sentence, a cell or a line
            return None
    merged: list[str] = []
    position = 0
    for start, end, replacement in sorted(our_edits | their_edits):
        if start < position:
            return None
        merged += [*old[position:start], *replacement]
        position = end
    return "".join([*merged, *old[position:]])


def _section(side: list[Chunk], heading: int) -> list[Chunk]:
    """Return the chunks under the heading at this position."""
    deeper = side[heading].text.split()[0] + "#"
    rest = side[heading + 1 :]
    return list(takewhile(lambda chunk: chunk.family != "heading" or chunk.text.lstrip().startswith(deeper), rest))


def _heading_above(side: list[Chunk], position: int) -> int | None:
    return next((index for index in range(position, -1, -1) if side[index].family == "heading"), None)


class _Merge:
    """Starts from our chunks, and makes their deletions, edits, moves and additions to them."""

    def __init__(self, base: str, ours: str, theirs: str, choose: Chooser) -> None:
        self._base, self._ours, self._theirs = chunks(base), chunks(ours), chunks(theirs)
        self._choose = choose
        our_pairing = paired(self._base, self._ours)
        self._their_pairing = paired(self._base, self._theirs)
        self._ours_of = our_pairing.new_of  # position in the base -> position in ours
        self._our_additions = [chunk for index, chunk in enumerate(self._ours) if index not in our_pairing.old_of]
        self.result = list(self._ours)
        self.changes = 0

    def _ask(self, side: list[Chunk], position: int, ours: str, theirs: str) -> str:
        """Have a conflict settled, under the name of the heading above `side[position]`."""
        heading = _heading_above(side, position)
        return self._choose(Conflict("" if heading is None else side[heading].text.lstrip("# "), ours, theirs))

    def _set_text(self, old: Chunk, text: str) -> Chunk | None:
        """Give a chunk of the result another text, or delete it if the text is empty."""
        index = self.result.index(old)
        if text != old.text:
            self.changes += 1
        if not text:
            del self.result[index]
            return None
        self.result[index] = old.saying(text)
        return self.result[index]

    def _insert(self, chunk: Chunk, after: Chunk | None) -> Chunk:
        position = next(index + 1 for index, placed in enumerate(self.result) if placed is after) if after else 0
        self.result.insert(position, chunk)
        return chunk

    def _is_emptied(self, old: int) -> bool:
        """Tell whether this chunk of the base is a heading under which their side left nothing."""
        under = range(old + 1, old + 1 + len(_section(self._base, old)))
        return self._base[old].family == "heading" and set(under).isdisjoint(self._their_pairing.old_of.values())

    def _apply_deletions(self) -> None:
        """Delete what their side deleted. A part keeps its heading for as long as something of ours stays in it."""
        asked: list[Chunk] = []
        for old in sorted(self._ours_of.keys() - self._their_pairing.old_of.values(), reverse=True):
            index = self._ours_of[old]
            ours = self._ours[index]
            if self._is_emptied(old):
                for chunk in _section(self.result, self.result.index(ours)):
                    if chunk in self._our_additions and chunk not in asked and chunk.family != "other":
                        self._set_text(chunk, self._ask(self._ours, index, chunk.text, ""))
                        asked.append(chunk)
                if any(chunk.family != "other" for chunk in _section(self.result, self.result.index(ours))):
                    continue
            is_unedited = ours.text == self._base[old].text
            self._set_text(ours, "" if is_unedited else self._ask(self._ours, index, ours.text, ""))

    def _move(self, chunk: Chunk, after: Chunk | None, with_its_part: bool) -> Chunk:
        """Move a chunk, with what we added after it if its whole part moves. Return the last chunk moved."""
        following = self.result[self.result.index(chunk) + 1 :] if with_its_part else []
        moving = [chunk, *takewhile(lambda follower: follower in self._our_additions, following)]
        for moved in moving:
            self.result.remove(moved)
            after = self._insert(moved, after)
        self.changes += 1
        return moving[-1]

    def _merged_text(self, index: int, base: str, ours: str) -> str:
        """Merge their chunk at `index` with our version of it, which is empty if we deleted it."""
        theirs = self._theirs[index].text
        if ours == base:
            return theirs
        if theirs in (base, ours):
            return ours
        merged = _merge_words(base, ours, theirs) if ours else None
        return merged or self._ask(self._theirs, index, ours, theirs)

    def _text_to_insert(self, index: int) -> str:
        """Return the text for a chunk of theirs that we lack: either we deleted it, or they added it."""
        old_of = self._their_pairing.old_of
        if index in old_of:
            return self._merged_text(index, self._base[old_of[index]].text, "")
        text = self._theirs[index].text
        heading = _heading_above(self._theirs, index)
        we_deleted_its_part = heading is not None and heading in old_of and old_of[heading] not in self._ours_of
        return self._ask(self._theirs, index, "", text) if we_deleted_its_part else text

    def _past_our_additions(self, chunk: Chunk | None) -> Chunk | None:
        """Skip what we added after a chunk, so that a heading of theirs does not cut it off from its part."""
        following = self.result[self.result.index(chunk) + 1 :] if chunk else []
        added = takewhile(lambda follower: follower in self._our_additions and follower.family != "heading", following)
        return [chunk, *added][-1]

    def _is_just_after(self, chunk: Chunk, previous: Chunk | None) -> bool:
        index = self.result.index(chunk)
        return (self.result[index - 1] if index else None) is previous

    def run(self) -> None:
        self._apply_deletions()
        additions = [chunk for chunk in self._our_additions if chunk in self.result]
        unmatched = Counter(chunk.text for chunk in additions)
        previous: Chunk | None = None
        for index, theirs in enumerate(self._theirs):
            old = self._their_pairing.old_of.get(index)
            if old is not None and old in self._ours_of:
                ours = self._ours[self._ours_of[old]]
                placed = self._set_text(ours, self._merged_text(index, self._base[old].text, ours.text))
                if placed and index in self._their_pairing.moved and not self._is_just_after(placed, previous):
                    heading = _heading_above(self._theirs, index)
                    if index == heading:
                        previous = self._past_our_additions(previous)
                    placed = self._move(placed, previous, with_its_part=heading in self._their_pairing.moved)
                previous = placed or previous
            elif unmatched[theirs.text]:  # Both sides added this text.
                unmatched[theirs.text] -= 1
                previous = additions.pop([chunk.text for chunk in additions].index(theirs.text))
            else:
                if theirs.family == "heading":
                    previous = self._past_our_additions(previous)
                if text := self._text_to_insert(index):
                    previous = self._insert(Chunk(text, theirs.family), previous)
                    self.changes += 1


def merge(base: str, ours: str, theirs: str, choose: Chooser) -> tuple[str, int]:
    """Return `ours` with what `theirs` changed in `base`, and the number of changes."""
    base, carried, theirs = with_edits_carried(base, ours, theirs, lambda *versions: choose(Conflict("", *versions)))
    merging = _Merge(base, carried, theirs, choose)
    merging.run()
    text = joined(merging.result, ours) if merging.changes else carried
    return text, merging.changes + int(carried != ours)
