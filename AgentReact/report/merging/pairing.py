"""Telling which item of a new list is which of an old one, though it was edited or moved."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise

from rapidfuzz.distance import Indel

from RAG.language.text import words

ALIKE_IN_PLACE, ALIKE_ANYWHERE = 0.25, 0.55  # the share of their words that an item and its edit have in common
SHORTEST_MOVED = 4  # words: shorter ones are alike by chance


@dataclass(frozen=True)
class Pairable:
    family: Hashable  # An item is only ever paired within its own.
    text: str


@dataclass(frozen=True)
class Pairing:
    old_of: dict[int, int]  # by each new item's position
    moved: set[int]  # the new positions of those that left their order

    @property
    def new_of(self) -> dict[int, int]:
        return {old: new for new, old in self.old_of.items()}


def _in_order(old_of: dict[int, int]) -> list[int]:
    """Return the new positions of a longest run of pairs that keep their order."""
    tails: list[int] = []
    previous: dict[int, int | None] = {}
    for new in sorted(old_of):
        rank = bisect_left(tails, old_of[new], key=old_of.__getitem__)
        previous[new] = tails[rank - 1] if rank else None
        tails[rank : rank + 1] = [new]
    run = tails[-1:]
    while run and (before := previous[run[-1]]) is not None:
        run.append(before)
    return run[::-1]


class _Matcher:
    def __init__(self, old: Sequence[Pairable], new: Sequence[Pairable]) -> None:
        self.old, self.new, self.old_of = old, new, dict[int, int]()

    def _left(self, olds: range, news: range) -> tuple[list[int], list[int]]:
        taken = set(self.old_of.values())
        return [at for at in olds if at not in taken], [at for at in news if at not in self.old_of]

    def _everywhere(self) -> tuple[list[int], list[int]]:
        return self._left(range(len(self.old)), range(len(self.new)))

    def _holes(self) -> list[tuple[list[int], list[int]]]:
        """List what is unpaired on each side, between two pairs that kept their order."""
        fixed = [(-1, -1), *((self.old_of[at], at) for at in _in_order(self.old_of)), (len(self.old), len(self.new))]
        spans = ((range(one[0] + 1, next_[0]), range(one[1] + 1, next_[1])) for one, next_ in pairwise(fixed))
        return [self._left(olds, news) for olds, news in spans if olds and news]

    def _same(self) -> None:
        for old, new, size in SequenceMatcher(None, self.old, self.new, autojunk=False).get_matching_blocks():
            self.old_of.update(zip(range(new, new + size), range(old, old + size), strict=True))
        (olds, news), waiting = self._everywhere(), defaultdict(list)
        for at in olds:
            waiting[self.old[at]].append(at)
        for at in news:
            if waiting[self.new[at]]:
                self.old_of[at] = waiting[self.new[at]].pop(0)

    def _alike(self, olds: list[int], news: list[int], least: float, shortest: int) -> None:
        before, after = {at: words(self.old[at].text) for at in olds}, {at: words(self.new[at].text) for at in news}
        scored = [
            (-score, new, old)
            for new in news
            for old in olds
            if self.old[old].family == self.new[new].family and len(before[old]) >= shortest
            if (score := Indel.normalized_similarity(before[old], after[new])) >= least
        ]
        taken: set[int] = set()
        for _, new, old in sorted(scored):
            if new not in self.old_of and old not in taken:
                self.old_of[new] = old
                taken.add(old)

    def pair(self) -> Pairing:
        self._same()
        self._alike(*self._everywhere(), ALIKE_ANYWHERE, SHORTEST_MOVED)
        for olds, news in self._holes():
            self._alike(olds, news, ALIKE_IN_PLACE, 1)
        for olds, news in self._holes():  # What takes another's very place is its rewriting.
            if [self.old[at].family for at in olds] == [self.new[at].family for at in news]:
                self.old_of.update(zip(news, olds, strict=True))
        return Pairing(self.old_of, self.old_of.keys() - set(_in_order(self.old_of)))


def pair(old: Sequence[Pairable], new: Sequence[Pairable]) -> Pairing:
    return _Matcher(old, new).pair()
