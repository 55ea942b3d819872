"""The parts of `rapport.md`, and edits that touch the lines of one part and no others."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from AgentReact.report.figures.finding import Figure, figures_in
from AgentReact.report.kinds import Kind, Kinds, Spec
from AgentReact.report.markdown import Node, blocks, shown, unclosed_fence
from AgentReact.report.titles import bare_title, bare_titles, title_key
from RAG.workspace.errors import BadInput

DEEPEST_LEVEL = 6  # of a Markdown heading
# `3`, `3.1.`, `la partie 3.1`
PART_NUMBER = re.compile(r"(?i)(?:(?:la )?(?:partie|section|part) )?([\d.]{0,20}\d)\.?")


class MarkdownHeading(NamedTuple):
    """A heading as it is typed. Lines count from 0."""

    line: int
    level: int
    title: str


@dataclass(eq=False)
class Part:
    """A section or subsection of the report, and the lines that it spans."""

    title: str
    spec: Spec
    level: int
    start: int  # its heading's line
    own_end: int  # where its first subsection starts
    end: int
    parent: "Part | None" = None
    number: str = ""
    blocks: list[Node] = field(default_factory=list)  # up to `own_end`

    @property
    def kind(self) -> Kind:
        return self.spec.kind

    @property
    def label(self) -> str:
        return f"{self.number} {self.title}".strip()

    @property
    def name(self) -> str:
        """The name that a tool call gives the part: its number, or else its title."""
        return self.number or self.title

    @property
    def top(self) -> "Part":
        return self.parent.top if self.parent else self

    @cached_property
    def figures(self) -> list[Figure]:
        return list(figures_in(self.blocks))


def _heading(node: Node) -> MarkdownHeading | None:
    if node.type == "heading" and node.map and (title := node.children[0].content):
        return MarkdownHeading(node.map[0], int(node.tag[1]), title)
    return None


def headings(text: str) -> list[MarkdownHeading]:
    return list(filter(None, map(_heading, blocks(text))))


def _opens_with_a_title(all_headings: list[MarkdownHeading], kinds: Kinds) -> bool:
    """Tell whether the first `#` names the whole document, and is not the first of its parts."""
    if not all_headings:
        return False
    first, *rest = all_headings
    if first.level != 1 or kinds.of(first.title).stands_apart:
        return False
    is_alone = all(heading.level > 1 for heading in rest)
    if is_alone or re.search(r"(?i)\b(?:rapport|report)\b", first.title):
        return True
    return rest[0].level > 1 and kinds.of(rest[0].title).kind in (Kind.THANKS, Kind.INTRODUCTION)


def nested(content: str, level: int) -> list[str]:
    """Return the lines of `content` with its headings shifted below `level`, and its last code block closed."""
    text = content.strip("\n").rstrip()
    if mark := unclosed_fence(text):
        text += f"\n{mark}"
    lines = text.split("\n")
    subheadings = headings(text)
    shift = level + 1 - min((heading.level for heading in subheadings), default=0)
    titles = bare_titles([heading.title for heading in subheadings])
    for heading, title in zip(subheadings, titles, strict=True):
        lines[heading.line] = f"{'#' * min(DEEPEST_LEVEL, heading.level + shift)} {title}"
    return lines


def joined(*runs: Sequence[str]) -> str:
    """Join runs of lines into a text, with a blank line between two runs."""
    texts = ["\n".join(run).strip("\n") for run in runs]
    return "\n\n".join(text for text in texts if text) + "\n"


class Outline:
    """A report's text, parsed into parts. An edit returns the new text, and leaves the outline as it is."""

    def __init__(self, text: str, kinds: Kinds | None = None) -> None:
        self.text = text
        self.kinds = kinds or Kinds()
        self.lines = text.split("\n")
        part_headings = headings(text)
        self.title = part_headings.pop(0).title if _opens_with_a_title(part_headings, self.kinds) else ""
        self.top_level = part_headings[0].level if part_headings else 2
        self.parts = self._parts(part_headings)
        self.opening: list[Node] = []  # what stands before the first part
        parts_by_start = {part.start: part for part in self.parts}
        current_blocks = self.opening
        for node in blocks(text):
            if not (heading := _heading(node)):
                current_blocks.append(node)
            elif heading.line in parts_by_start:
                current_blocks = parts_by_start[heading.line].blocks

    def _parts(self, part_headings: list[MarkdownHeading]) -> list[Part]:
        """Make a part of each heading, with its span, parent, kind and number."""
        parts: list[Part] = []
        open_parts: list[Part] = []
        counts: Counter[Part | None] = Counter()
        titles = bare_titles([heading.title for heading in part_headings])
        for (line, level, _), title in zip(part_headings, titles, strict=True):
            if parts:
                parts[-1].own_end = line
            while open_parts and open_parts[-1].level >= level:
                open_parts.pop().end = line
            parent = open_parts[-1] if open_parts else None
            spec = self.kinds.of(title)
            if parent and spec.kind == Kind.MISSION:
                spec = parent.spec
            part = Part(title, spec, level, line, len(self.lines), len(self.lines), parent)
            is_numbered = bool(parent.number) if parent else spec.numbered
            if is_numbered:
                counts[parent] += 1
                part.number = f"{parent.number}.{counts[parent]}" if parent else str(counts[parent])
            parts.append(part)
            open_parts.append(part)
        return parts

    @cached_property
    def shown_lines(self) -> list[str]:
        return shown(self.text).split("\n")

    @cached_property
    def opening_figures(self) -> list[Figure]:
        return list(figures_in(self.opening))

    @property
    def blocks(self) -> list[Node]:
        return [*self.opening, *(block for part in self.parts for block in part.blocks)]

    def figures(self, within: Part | None = None) -> list[Figure]:
        """List the figures of the whole report, or of the top-level part `within`."""
        in_parts = [figure for part in self.parts if within in (None, part.top) for figure in part.figures]
        return in_parts if within else self.opening_figures + in_parts

    @property
    def top_parts(self) -> list[Part]:
        return [part for part in self.parts if not part.parent]

    def of_kind(self, kind: Kind) -> Part | None:
        return next((part for part in self.top_parts if part.kind == kind), None)

    def find(self, name: str, among: list[Part] | None = None) -> Part | None:
        """Find a part by its title, or its number: `3`, `partie 3.1`. Raise `BadInput` if several fit."""
        parts = self.parts if among is None else among
        matches = [part for part in parts if title_key(part.title) == title_key(name) or part.label == name.strip()]
        if not matches and (number := PART_NUMBER.fullmatch(name.strip())):
            matches = [part for part in parts if part.number == number[1]]
        if top_part := next((part for part in matches if not part.parent), None):
            return top_part
        if len(matches) > 1:
            matches = [part for part in matches if name.strip().startswith(f"{part.number} ")] or matches
        if len(matches) > 1:
            numbers = ", ".join(part.number or part.top.title for part in matches)
            raise BadInput(f"Plusieurs parties s'appellent « {name} » ({numbers}) : donnez son numéro.")
        return matches[0] if matches else None

    def require(self, name: str) -> Part:
        """Find a part as `find` does, or raise `BadInput`."""
        if part := self.find(name):
            return part
        known = " ; ".join(part.label for part in self.top_parts) or "aucune"
        raise BadInput(f"Le rapport n'a pas de partie « {name} ». Ses parties : {known}.")

    def body(self, part: Part) -> str:
        """Return the text under a part's heading, with its subsections."""
        return "\n".join(self.lines[part.start + 1 : part.end]).strip("\n")

    def replaced(self, part: Part, content: str, whole: bool) -> str:
        """Return the report with `content` under the part's heading.

        The subsections stay, unless `whole` is set or the content has headings of its own.
        """
        lines = nested(content, part.level)
        end = part.end if whole or headings(content) else part.own_end
        return joined(self.lines[: part.start + 1], lines, self.lines[end:])

    def inserted(self, title: str, content: str, parent: Part | None = None, before: Part | None = None) -> str:
        """Return the report with a new part: ahead of `before`, or else at the end of `parent` or of the report."""
        if parent:
            level, line = min(DEEPEST_LEVEL, parent.level + 1), parent.end
        else:
            neighbour = before or next(reversed(self.top_parts), None)
            level = neighbour.level if neighbour else self.top_level
            line = len(self.lines)
        if before:
            line = before.start
        heading = f"{'#' * level} {bare_title(title)}"
        return joined(self.lines[:line], [heading], nested(content, level), self.lines[line:])

    def removed(self, part: Part) -> str:
        return joined(self.lines[: part.start], self.lines[part.end :])

    def moved(self, part: Part, target: Part, where: str) -> str:
        """Return the report with the part moved. `where` is `before`, `after` or `inside` the target."""
        if part.start <= target.start < part.end:
            raise BadInput("Une partie ne peut pas être déplacée par rapport à elle-même.")
        level = min(DEEPEST_LEVEL, target.level + 1) if where == "inside" else target.level
        block = nested("\n".join(self.lines[part.start : part.end]), level - 1)
        line = target.start if where == "before" else target.end
        if line <= part.start:
            return joined(self.lines[:line], block, self.lines[line : part.start], self.lines[part.end :])
        return joined(self.lines[: part.start], self.lines[part.end : line], block, self.lines[line:])
