"""What `[#words of a caption]` points at, and which figures, tables and annexes the text never mentions."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property

from AgentReact.report.figures.finding import Figure
from AgentReact.report.kinds import Kind
from AgentReact.report.markdown import CAPTION, REFERENCE
from AgentReact.report.outline import Outline, Part
from AgentReact.report.titles import title_key

Target = Figure | Part
# `figure 2`, `tableaux 3`, `annexe B`
BY_NUMBER = re.compile(r"\b(?i:(fig(?:ure|\.)|table(?:au)?|annexe|appendix)[sx]?)\s(\d{1,3}|[A-Z])\b")
LABELS = {"f": "figure", "t": "table", "a": "annex"}  # by the first letter of such a mention


def name_of(target: Target) -> str:
    return target.name if isinstance(target, Figure) else target.title


class CrossReferences:
    """The references in a report's text, and the figures, tables and parts that they point at."""

    def __init__(self, report: Outline) -> None:
        self._report = report
        self._figures = report.figures()
        self.annexes = [part for part in report.parts if part.top.kind == Kind.ANNEX and part.parent is part.top]

    def named(self, words: str) -> Target | None:
        """Find the only caption that has these words, or else the only title. The closest kind of match wins."""
        key = title_key(re.sub(r"(?i)^(?:figure|tableau|table|annexe|partie) ?: ?", "", words))
        closest_first: list[Callable[[str], bool]] = [
            lambda name: key == name,
            lambda name: f" {key} " in f" {name} ",
            lambda name: set(key.split()) <= set(name.split()),
        ]
        for fits in closest_first:
            for targets in (self._figures, self._report.parts):
                if matches := [target for target in targets if fits(title_key(name_of(target)))]:
                    return matches[0] if len(matches) == 1 else None
        return None

    def _with_label_of(self, mention: re.Match[str]) -> list[Figure]:
        """List the figures for a mention of a figure, and the tables for a mention of a table."""
        return [figure for figure in self._figures if figure.label == LABELS[mention[1][0].lower()]]

    def typed_as(self, mention: re.Match[str]) -> Figure | None:
        """Find the figure whose caption was typed with the number of a mention such as `figure 2`."""
        matches = [figure for figure in self._with_label_of(mention) if figure.typed_number == mention[2]]
        return matches[0] if len(matches) == 1 else None

    def _target_of(self, mention: re.Match[str]) -> Target | None:
        """Find what `figure 2` or `annexe B` points at: by its typed number, or else by its rank."""
        if figure := self.typed_as(mention):
            return figure
        rank = int(mention[2]) - 1 if mention[2].isdecimal() else ord(mention[2]) - ord("A")
        among: list[Target] = [*self.annexes] if mention[1][0] in "aA" else [*self._with_label_of(mention)]
        return among[rank] if 0 <= rank < len(among) else None

    @cached_property
    def _prose(self) -> list[tuple[int, str]]:
        """The line and the text of each paragraph, without code, pictures and captions."""
        prose = []
        for node in (node for block in self._report.blocks for node in block.walk()):
            if node.type == "inline" and node.map:
                text = re.sub(r"`[^`]*`|!\[[^\]]*\]", "", node.content)
                if not CAPTION.match(text):
                    prose.append((node.map[0] + 1, text))
        return prose

    def broken(self) -> Iterator[tuple[int, str]]:
        """Yield the line and the words of each reference that names nothing, or several things."""
        for line, text in self._prose:
            yield from ((line, words) for words in REFERENCE.findall(text) if not self.named(words))

    def unmentioned(self) -> list[Target]:
        """List the figures, tables and annexes that the text never refers to."""
        text = "\n".join(text for _, text in self._prose)
        mentioned = {*map(self.named, REFERENCE.findall(text)), *map(self._target_of, BY_NUMBER.finditer(text))}
        for part in self._report.top_parts:
            if part.kind == Kind.ANNEX:  # What an annex holds is mentioned with it.
                mentioned.update(self._report.figures(part))
        targets: list[Target] = [*self._figures, *self.annexes]
        return [target for target in targets if target not in mentioned]
