"""Telling which item of a new list is which of an old one, though it was edited or moved."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise, product

from rapidfuzz.distance import Indel

from RAG.language.text import words

ALIKE_IN_PLACE, ALIKE_ANYWHERE = 0.25, 0.55  # the share of their words that an item and its edit have in common
SHORTEST_MOVED = 4  # words: shorter ones are alike by chance


@dataclass(frozen=True)
class Pairable:
    """An item to pair. It only ever matches an item of the same family."""

    family: Hashable
    text: str


@dataclass(frozen=True)
class Pairing:
    """Which old item each new item comes from."""

    old_of: dict[int, int]  # new position -> old position
    moved: set[int]  # the new positions of the items that changed order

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
    """Pairs two lists in passes, from the surest matches to the least sure."""

    def __init__(self, old: Sequence[Pairable], new: Sequence[Pairable]) -> None:
        self.old, self.new = old, new
        self.old_of: dict[int, int] = {}

    def _unpaired_in(self, olds: range, news: range) -> tuple[list[int], list[int]]:
        taken = set(self.old_of.values())
        return [old for old in olds if old not in taken], [new for new in news if new not in self.old_of]

    def _all_unpaired(self) -> tuple[list[int], list[int]]:
        return self._unpaired_in(range(len(self.old)), range(len(self.new)))

    def _holes(self) -> list[tuple[list[int], list[int]]]:
        """List what is unpaired on each side, between two pairs that kept their order."""
        ordered = [(self.old_of[new], new) for new in _in_order(self.old_of)]
        bounds = pairwise([(-1, -1), *ordered, (len(self.old), len(self.new))])
        spans = ((range(old + 1, next_old), range(new + 1, next_new)) for (old, new), (next_old, next_new) in bounds)
        return [self._unpaired_in(olds, news) for olds, news in spans if olds and news]

    def _pair_identical(self) -> None:
        for old, new, size in SequenceMatcher(None, self.old, self.new, autojunk=False).get_matching_blocks():
            self.old_of.update(zip(range(new, new + size), range(old, old + size), strict=True))
        olds, news = self._all_unpaired()
        waiting = defaultdict(list)
        for old in olds:
            waiting[self.old[old]].append(old)
        for new in news:
            if waiting[self.new[new]]:
                self.old_of[new] = waiting[self.new[new]].pop(0)

    def _pair_similar(self, olds: list[int], news: list[int], min_score: float, min_words: int) -> None:
        """Pair the items that share enough of their words, the most alike first."""
        old_words = {old: words(self.old[old].text) for old in olds}
        new_words = {new: words(self.new[new].text) for new in news}
        candidates = []
        for new, old in product(news, olds):
            if self.old[old].family == self.new[new].family and len(old_words[old]) >= min_words:
                score = Indel.normalized_similarity(old_words[old], new_words[new])
                if score >= min_score:
                    candidates.append((-score, new, old))
        taken: set[int] = set()
        for _, new, old in sorted(candidates):
            if new not in self.old_of and old not in taken:
                self.old_of[new] = old
                taken.add(old)

    def pair(self) -> Pairing:
        self._pair_identical()
        self._pair_similar(*self._all_unpaired(), ALIKE_ANYWHERE, SHORTEST_MOVED)
        for olds, news in self._holes():
            self._pair_similar(olds, news, ALIKE_IN_PLACE, min_words=1)
        for olds, news in self._holes():  # An item that takes another's exact place is its rewriting.
            if [self.old[old].family for old in olds] == [self.new[new].family for new in news]:
                self.old_of.update(zip(news, olds, strict=True))
        return Pairing(self.old_of, self.old_of.keys() - set(_in_order(self.old_of)))


def pair(old: Sequence[Pairable], new: Sequence[Pairable]) -> Pairing:
    """Match each new item with the old item that it comes from, even if it was edited or moved."""
    return _Matcher(old, new).pair()
