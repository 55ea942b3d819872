"""A report as a list of chunks: paragraphs, items, headings, tables and fences. Joined, they give its very bytes."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from AgentReact.report.markdown import blocks, comments_in
from AgentReact.report.merging.pairing import Pairable, Pairing, pair

ITEM_MARK = re.compile(r"[ >]*(?:[-*+]|\d{1,9}[.)])[ \u00a0\u202f]+")
OPENING = re.compile(rf"{ITEM_MARK.pattern}|[ >]*(?:#{{1,6}}[ \u00a0\u202f]+)?")
Family = Literal["heading", "prose", "fence", "table", "other"]
FAMILIES: dict[str, Family] = {"heading": "heading", "paragraph": "prose", "fence": "fence", "table": "table"}


@dataclass(frozen=True)
class Chunk:
    text: str
    family: Family = "prose"
    start: int = -1  # its first line in the text that it is from; -1 for a new one
    follows: int | None = None  # the `start` of the chunk before it there, -1 for the first
    gap: str = ""  # what parted them

    @property
    def is_an_item(self) -> bool:
        return self.family == "prose" and bool(ITEM_MARK.match(self.text))

    def saying(self, text: str) -> "Chunk":
        """One that opens another way no longer fits between its neighbours as it did."""
        openings = {OPENING.findall(one)[0] for one in (self.text, text)}
        return replace(self, text=text) if len(openings) == 1 else Chunk(text, self.family)

    def goes_on_from(self, previous: "Chunk") -> bool:
        """Whether it is an item that needs no blank line: a list that starts at 2 would be read as text."""
        own, other = (len(one.text) - len(one.text.lstrip()) for one in (self, previous))
        return previous.is_an_item and self.is_an_item and (own <= other or not re.match(r" *(?!1\D)\d", self.text))


def chunks(text: str) -> list[Chunk]:
    """A private comment is never cut in two."""
    lines, families = text.split("\n"), dict[int, Family]()
    inside = {
        line
        for start, end in comments_in(text)
        for line in range(text.count("\n", 0, start) + 1, text.count("\n", 0, end) + 1)
    }
    for node in (node for block in blocks(text) for node in block.walk() if node.type in FAMILIES and node.map):
        first, last = node.map or (0, 0)
        families[first] = FAMILIES[node.type]
        inside.update(range(first + 1, last))
    spans: list[list[int]] = []
    for at, line in enumerate(lines):
        if spans and at in inside:
            spans[-1][1] = at + 1
        elif line.strip(" \t>"):
            spans.append([at, at + 1])
    found, previous, end = list[Chunk](), -1, 0
    for start, stop in spans:
        gap = "\n".join([*([""] if found else []), *lines[end:start], ""])
        found.append(Chunk("\n".join(lines[start:stop]), families.get(start, "other"), start, previous, gap))
        previous, end = start, stop
    return found


def paired(old: list[Chunk], new: list[Chunk]) -> Pairing:
    return pair(*([Pairable(one.family, one.text) for one in side] for side in (old, new)))


def joined(pieces: list[Chunk], like: str) -> str:
    """Neighbours that were neighbours keep what parted them. The text ends as `like` does."""
    parts, previous = [], None
    for piece in pieces:
        if piece.follows == (previous.start if previous else -1) and (not previous or previous.start >= 0):
            gap = piece.gap
        else:
            gap = "" if not previous else "\n" if piece.goes_on_from(previous) else "\n\n"
        parts += [gap, piece.text]
        previous = piece
    ending = like.split("\n")
    blank = next((at for at, line in enumerate(reversed(ending)) if line.strip(" \t>")), 1)
    return "\n".join(["".join(parts), *ending[len(ending) - blank :]])
