"""A report as a list of chunks: paragraphs, items, headings, tables and fences. Joined, they give its very bytes."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from AgentReact.report.citations import blank_citations
from AgentReact.report.markdown import blocks, comments_in
from AgentReact.report.merging.pairing import Pairable, Pairing, pair
from RAG.language.text import sentence_spans

ITEM_MARK = re.compile(r"[ >]*(?:[-*+]|\d{1,9}[.)])[ \u00a0\u202f]+")  # "- ", "  2. "
OPENING = re.compile(rf"{ITEM_MARK.pattern}|[ >]*(?:#{{1,6}}[ \u00a0\u202f]+)?")  # "- ", "> ", "## ", or nothing
Family = Literal["heading", "prose", "fence", "table", "other"]
FAMILIES: dict[str, Family] = {"heading": "heading", "paragraph": "prose", "fence": "fence", "table": "table"}


@dataclass(frozen=True)
class Chunk:
    """A block of Markdown, with its place in the text that it was cut from."""

    text: str
    family: Family = "prose"
    start: int = -1  # its first line in that text; -1 for a new chunk
    follows: int | None = None  # the `start` of the previous chunk; -1 for the first chunk
    gap: str = ""  # the blank lines between the previous chunk and this one

    @property
    def is_an_item(self) -> bool:
        return self.family == "prose" and bool(ITEM_MARK.match(self.text))

    @property
    def mark(self) -> str:
        """What opens the chunk, such as "- " or "## ", or nothing."""
        return str(OPENING.findall(self.text)[0])

    @property
    def sentences(self) -> list[str]:
        """The sentences after the mark, with the spaces between them."""
        text = self.text.removeprefix(self.mark)
        return [text[start:end] for start, end in sentence_spans(blank_citations(text))]

    def saying(self, text: str) -> "Chunk":
        """Copy the chunk with another text. If its opening mark changes, the old gaps no longer apply."""
        return replace(self, text=text) if Chunk(text).mark == self.mark else Chunk(text, self.family)

    def continues_list(self, previous: "Chunk") -> bool:
        """Tell whether this item needs no blank line before it. A sublist that starts at 2 would be read as text."""
        indent, previous_indent = (len(chunk.text) - len(chunk.text.lstrip()) for chunk in (self, previous))
        opens_sublist_past_1 = indent > previous_indent and re.match(r" *(?!1\D)\d", self.text)
        return previous.is_an_item and self.is_an_item and not opens_sublist_past_1


def chunks(text: str) -> list[Chunk]:
    """Cut Markdown into chunks. A private comment is never cut in two."""
    lines = text.split("\n")
    families: dict[int, Family] = {}
    continuation_lines: set[int] = set()
    for start, end in comments_in(text):
        continuation_lines.update(range(text.count("\n", 0, start) + 1, text.count("\n", 0, end) + 1))
    for block in blocks(text):
        for node in block.walk():
            if node.type in FAMILIES and node.map:
                first, last = node.map
                families[first] = FAMILIES[node.type]
                continuation_lines.update(range(first + 1, last))
    spans: list[list[int]] = []
    for number, line in enumerate(lines):
        if spans and number in continuation_lines:
            spans[-1][1] = number + 1
        elif line.strip(" \t>"):
            spans.append([number, number + 1])
    result: list[Chunk] = []
    previous_start, previous_end = -1, 0
    for start, end in spans:
        gap = ("\n" if result else "") + "".join(f"{line}\n" for line in lines[previous_end:start])
        result.append(Chunk("\n".join(lines[start:end]), families.get(start, "other"), start, previous_start, gap))
        previous_start, previous_end = start, end
    return result


def paired(old: list[Chunk], new: list[Chunk]) -> Pairing:
    """Match each new chunk with the old chunk that it comes from."""
    return pair(*([Pairable(chunk.family, chunk.text) for chunk in side] for side in (old, new)))


def _gap_between(previous: Chunk | None, chunk: Chunk) -> str:
    if previous is None:
        return chunk.gap if chunk.follows == -1 else ""
    if previous.start >= 0 and chunk.follows == previous.start:
        return chunk.gap
    return "\n" if chunk.continues_list(previous) else "\n\n"


def joined(pieces: list[Chunk], like: str) -> str:
    """Join chunks into a text that ends with the same blank lines as `like`. Former neighbours keep their gap."""
    text = "".join(
        _gap_between(previous, chunk) + chunk.text for previous, chunk in zip([None, *pieces], pieces, strict=False)
    )
    lines = like.split("\n")
    blank_count = next((index for index, line in enumerate(reversed(lines)) if line.strip(" \t>")), 1)
    return "\n".join([text, *lines[len(lines) - blank_count :]])
