"""The parts of `rapport.md`, and edits that touch the lines of one part and no others."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from AgentReact.report.citations import FENCE, HEADING, outside_code
from AgentReact.report.kinds import UNNUMBERED, Kind, bare_title, kind_of, title_key
from RAG.workspace.errors import BadInput


@dataclass
class Part:
    title: str
    level: int
    start: int  # its heading's line
    own_end: int  # where its first subsection starts
    end: int
    parent: "Part | None" = None
    number: str = ""

    @property
    def label(self) -> str:
        return f"{self.number} {self.title}".strip()

    @property
    def top(self) -> "Part":
        return self.parent.top if self.parent else self


def _headings(lines: list[str]) -> list[tuple[int, int, str]]:
    found = ((index, HEADING.match(line)) for index, line in outside_code(lines))
    return [(index, len(match[1]), match[2].rstrip().removesuffix(f" {match[1]}")) for index, match in found if match]


def _opens_with_a_title(headings: list[tuple[int, int, str]]) -> bool:
    """Whether the first `#` names the whole document, and is not the first of its parts."""
    if not headings or headings[0][1] != 1 or kind_of(headings[0][2]) in UNNUMBERED:
        return False
    is_alone = all(level > 1 for _, level, _ in headings[1:])
    if is_alone or re.search(r"(?i)\b(?:rapport|report)\b", headings[0][2]):
        return True
    return headings[1][1] > 1 and kind_of(headings[1][2]) in (Kind.THANKS, Kind.INTRODUCTION)


def nested(content: str, level: int) -> list[str]:
    """`content`, its headings shifted to stand under one of `level`, and its last code block closed."""
    lines = content.strip("\n").rstrip().split("\n") if content.strip() else []
    unclosed = next((marker[1] for _, line in outside_code(lines) if (marker := FENCE.match(line))), None)
    lines += [unclosed] if unclosed else []
    headings = _headings(lines)
    shift = level + 1 - min((own for _, own, _ in headings), default=0)
    for index, own, title in headings:
        lines[index] = f"{'#' * min(6, own + shift)} {bare_title(title)}"
    return lines


def _joined(*blocks: Sequence[str]) -> str:
    texts = ["\n".join(block).strip("\n") for block in blocks]
    return "\n\n".join(text for text in texts if text) + "\n"


class Outline:
    def __init__(self, text: str) -> None:
        self.text = text
        self.lines = text.split("\n")
        headings = _headings(self.lines)
        has_title = _opens_with_a_title(headings)
        self.title = headings.pop(0)[2] if has_title else ""
        self.top_level = headings[0][1] if headings else 2
        self.parts = self._parts(headings)

    def _parts(self, headings: list[tuple[int, int, str]]) -> list[Part]:
        parts: list[Part] = []
        open_parts: list[Part] = []
        counts: dict[int, int] = {}
        for index, level, title in headings:
            if parts:
                parts[-1].own_end = index
            while open_parts and open_parts[-1].level >= level:
                open_parts.pop().end = index
            parent = open_parts[-1] if open_parts else None
            part = Part(bare_title(title), level, index, len(self.lines), len(self.lines), parent)
            if parent.number if parent else kind_of(title) not in UNNUMBERED:
                family = parent.start if parent else -1
                counts[family] = counts.get(family, 0) + 1
                part.number = f"{parent.number}.{counts[family]}" if parent else str(counts[family])
            parts.append(part)
            open_parts.append(part)
        return parts

    @property
    def top_parts(self) -> list[Part]:
        return [part for part in self.parts if not part.parent]

    def of_kind(self, kind: Kind) -> Part | None:
        return next((part for part in self.top_parts if kind_of(part.title) == kind), None)

    def find(self, name: str, among: list[Part] | None = None) -> Part | None:
        """By its title, or its number: `3`, `partie 3.1`."""
        parts = self.parts if among is None else among
        found = [part for part in parts if title_key(part.title) == title_key(name) or part.label == name.strip()]
        if not found and (
            number := re.fullmatch(r"(?i)(?:(?:la )?(?:partie|section|part) )?([\d.]{0,20}\d)\.?", name.strip())
        ):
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

    def replaced(self, part: Part, content: str, whole: bool = True) -> str:
        """Unless it is the `whole` part, text with no heading of its own leaves the subsections as they are."""
        lines = nested(content, part.level)
        end = part.end if whole or _headings(lines) else part.own_end
        return _joined(self.lines[: part.start + 1], lines, self.lines[end:])

    def inserted(self, title: str, content: str, parent: Part | None = None, before: Part | None = None) -> str:
        neighbour = before or next(reversed(self.top_parts), None)
        level = min(6, parent.level + 1) if parent else neighbour.level if neighbour else self.top_level
        at = before.start if before else parent.end if parent else len(self.lines)
        return _joined(self.lines[:at], [f"{'#' * level} {bare_title(title)}"], nested(content, level), self.lines[at:])

    def removed(self, part: Part) -> str:
        return _joined(self.lines[: part.start], self.lines[part.end :])

    def moved(self, part: Part, target: Part, where: str) -> str:
        """`where` is `before`, `after` or `inside` the target."""
        if part.start <= target.start < part.end:
            raise BadInput("Une partie ne peut pas être déplacée par rapport à elle-même.")
        level = min(6, target.level + (where == "inside"))
        block = nested("\n".join(self.lines[part.start : part.end]), level - 1)
        at = target.start if where == "before" else target.end
        if at <= part.start:
            return _joined(self.lines[:at], block, self.lines[at : part.start], self.lines[part.end :])
        return _joined(self.lines[: part.start], self.lines[part.end : at], block, self.lines[at:])
