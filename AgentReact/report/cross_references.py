"""What `[#words of a caption]` points at, and which figures, tables and annexes the text never mentions."""

import re
from collections.abc import Iterator
from functools import cached_property

from AgentReact.report.figures.finding import Figure
from AgentReact.report.kinds import Kind
from AgentReact.report.markdown import CAPTION, REFERENCE
from AgentReact.report.outline import Outline, Part
from AgentReact.report.titles import title_key

Target = Figure | Part
BY_NUMBER = re.compile(r"\b(?i:(fig(?:ure|\.)|table(?:au)?|annexe|appendix)[sx]?)\s(\d{1,3}|[A-Z])\b")
LABELS = {"f": "figure", "t": "table", "a": "annex"}


def name_of(target: Target) -> str:
    return target.name if isinstance(target, Figure) else target.title


class CrossReferences:
    def __init__(self, report: Outline) -> None:
        self._report, self._figures = report, report.figures()
        self.annexes = [part for part in report.parts if part.top.kind == Kind.ANNEX and part.parent is part.top]

    def named(self, words: str) -> Target | None:
        """Find the one caption that has these words, or else the one title."""
        key = title_key(re.sub(r"(?i)^(?:figure|tableau|table|annexe|partie) ?: ?", "", words))
        exact, in_a_row = key.__eq__, lambda name: f" {key} " in f" {name} "
        for fits in (exact, in_a_row, lambda name: {*key.split()} <= {*name.split()}):
            for targets in (self._figures, self._report.parts):
                if found := [one for one in targets if fits(title_key(name_of(one)))]:
                    return found[0] if len(found) == 1 else None
        return None

    def _labelled(self, mention: re.Match[str]) -> list[Figure]:
        return [one for one in self._figures if one.label == LABELS[mention[1][0].lower()]]

    def typed_as(self, mention: re.Match[str]) -> Figure | None:
        """`figure 2` follows the caption that was typed with that number, wherever it moves."""
        found = [one for one in self._labelled(mention) if one.typed_number == mention[2]]
        return found[0] if len(found) == 1 else None

    def _numbered(self, mention: re.Match[str]) -> Target | None:
        rank = int(mention[2]) - 1 if mention[2].isdecimal() else ord(mention[2]) - ord("A")
        among: list[Target] = [*self.annexes] if mention[1][0] in "aA" else [*self._labelled(mention)]
        return self.typed_as(mention) or (among[rank] if 0 <= rank < len(among) else None)

    @cached_property
    def _prose(self) -> list[tuple[int, str]]:
        blocks = [*self._report.opening, *(block for part in self._report.parts for block in part.blocks)]
        nodes = (node for block in blocks for node in block.walk() if node.type == "inline" and node.map)
        texts = (((node.map or (0, 0))[0] + 1, re.sub(r"`[^`]*`|!\[[^\]]*\]", "", node.content)) for node in nodes)
        return [(line, text) for line, text in texts if not CAPTION.match(text)]

    def broken(self) -> Iterator[tuple[int, str]]:
        """Yield the line and the words of each reference that names nothing, or several things."""
        found = ((line, words) for line, text in self._prose for words in REFERENCE.findall(text))
        return ((line, words) for line, words in found if not self.named(words))

    def unmentioned(self) -> list[Target]:
        text = "\n".join(text for _, text in self._prose)
        mentioned = {*map(self.named, REFERENCE.findall(text)), *map(self._numbered, BY_NUMBER.finditer(text))}
        # What an annex holds is mentioned with it.
        mentioned.update(
            one for top in self._report.top_parts if top.kind == Kind.ANNEX for one in self._report.figures(top)
        )
        targets: list[Target] = [*self._figures, *self.annexes]
        return [one for one in targets if one not in mentioned]
