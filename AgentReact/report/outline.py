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

PART_NUMBER = re.compile(r"(?i)(?:(?:la )?(?:partie|section|part) )?([\d.]{0,20}\d)\.?")


class MarkdownHeading(NamedTuple):
    line: int
    level: int
    title: str


@dataclass(eq=False)
class Part:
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
        """What a call names it by."""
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


def _opens_with_a_title(found: list[MarkdownHeading], kinds: Kinds) -> bool:
    """Whether the first `#` names the whole document, and is not the first of its parts."""
    if not found or found[0].level != 1 or kinds.of(found[0].title).stands_apart:
        return False
    is_alone = all(heading.level > 1 for heading in found[1:])
    if is_alone or re.search(r"(?i)\b(?:rapport|report)\b", found[0].title):
        return True
    return found[1].level > 1 and kinds.of(found[1].title).kind in (Kind.THANKS, Kind.INTRODUCTION)


def nested(content: str, level: int) -> list[str]:
    """Shift the headings of `content` to stand under one of `level`, and close its last code block."""
    text = content.strip("\n").rstrip()
    text += f"\n{mark}" if (mark := unclosed_fence(text)) else ""
    lines, found = text.split("\n"), headings(text)
    shift = level + 1 - min((heading.level for heading in found), default=0)
    for heading, title in zip(found, bare_titles([one.title for one in found]), strict=True):
        lines[heading.line] = f"{'#' * min(6, heading.level + shift)} {title}"
    return lines


def joined(*runs: Sequence[str]) -> str:
    texts = ["\n".join(run).strip("\n") for run in runs]
    return "\n\n".join(text for text in texts if text) + "\n"


class Outline:
    def __init__(self, text: str, kinds: Kinds | None = None) -> None:
        self.text, self.kinds = text, kinds or Kinds()
        self.lines = text.split("\n")
        found = headings(text)
        title = found.pop(0) if _opens_with_a_title(found, self.kinds) else None
        self.title = title.title if title else ""
        self.top_level = found[0].level if found else 2
        self.parts = self._parts(found)
        self.opening: list[Node] = []  # what stands before the first part
        under, starts = self.opening, {part.start: part for part in self.parts}
        for node in blocks(text):
            if not (heading := _heading(node)):
                under.append(node)
            elif heading.line in starts:
                under = starts[heading.line].blocks

    def _parts(self, found: list[MarkdownHeading]) -> list[Part]:
        parts: list[Part] = []
        open_parts: list[Part] = []
        counts: Counter[Part | None] = Counter()
        for (line, level, _), title in zip(found, bare_titles([one.title for one in found]), strict=True):
            if parts:
                parts[-1].own_end = line
            while open_parts and open_parts[-1].level >= level:
                open_parts.pop().end = line
            parent = open_parts[-1] if open_parts else None
            spec = self.kinds.of(title)
            if parent and spec.kind == Kind.MISSION:
                spec = parent.spec
            part = Part(title, spec, level, line, len(self.lines), len(self.lines), parent)
            if parent.number if parent else spec.numbered:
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

    def figures(self, within: Part | None = None) -> list[Figure]:
        own = [figure for part in self.parts if within in (None, part.top) for figure in part.figures]
        return own if within else self.opening_figures + own

    @property
    def top_parts(self) -> list[Part]:
        return [part for part in self.parts if not part.parent]

    def of_kind(self, kind: Kind) -> Part | None:
        return next((part for part in self.top_parts if part.kind == kind), None)

    def find(self, name: str, among: list[Part] | None = None) -> Part | None:
        """Find a part by its title, or its number: `3`, `partie 3.1`."""
        parts = self.parts if among is None else among
        found = [part for part in parts if title_key(part.title) == title_key(name) or part.label == name.strip()]
        if not found and (number := PART_NUMBER.fullmatch(name.strip())):
            found = [part for part in parts if part.number == number[1]]
        found = [part for part in found if not part.parent][:1] or found
        if len(found) > 1:
            found = [part for part in found if name.strip().startswith(f"{part.number} ")] or found
        if len(found) > 1:
            numbers = ", ".join(part.number or part.top.title for part in found)
            raise BadInput(f"Plusieurs parties s'appellent « {name} » ({numbers}) : donnez son numéro.")
        return found[0] if found else None

    def require(self, name: str) -> Part:
        if part := self.find(name):
            return part
        known = " ; ".join(part.label for part in self.top_parts) or "aucune"
        raise BadInput(f"Le rapport n'a pas de partie « {name} ». Ses parties : {known}.")

    def body(self, part: Part) -> str:
        return "\n".join(self.lines[part.start + 1 : part.end]).strip("\n")

    def replaced(self, part: Part, content: str, whole: bool) -> str:
        """Unless it is the `whole` part, text with no heading of its own leaves the subsections as they are."""
        lines = nested(content, part.level)
        end = part.end if whole or headings(content) else part.own_end
        return joined(self.lines[: part.start + 1], lines, self.lines[end:])

    def inserted(self, title: str, content: str, parent: Part | None = None, before: Part | None = None) -> str:
        neighbour = before or next(reversed(self.top_parts), None)
        level = min(6, parent.level + 1) if parent else neighbour.level if neighbour else self.top_level
        at = before.start if before else parent.end if parent else len(self.lines)
        return joined(self.lines[:at], [f"{'#' * level} {bare_title(title)}"], nested(content, level), self.lines[at:])

    def removed(self, part: Part) -> str:
        return joined(self.lines[: part.start], self.lines[part.end :])

    def moved(self, part: Part, target: Part, where: str) -> str:
        """`where` is `before`, `after` or `inside` the target."""
        if part.start <= target.start < part.end:
            raise BadInput("Une partie ne peut pas être déplacée par rapport à elle-même.")
        level = min(6, target.level + (where == "inside"))
        block = nested("\n".join(self.lines[part.start : part.end]), level - 1)
        at = target.start if where == "before" else target.end
        if at <= part.start:
            return joined(self.lines[:at], block, self.lines[at : part.start], self.lines[part.end :])
        return joined(self.lines[: part.start], self.lines[part.end : at], block, self.lines[at:])
