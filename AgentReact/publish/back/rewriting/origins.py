"""Which chunk of `rapport.md` each element of its export came from."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from AgentReact.publish.back.reading.elements import Element
from AgentReact.publish.blocks import DISPLAYED
from AgentReact.report.figures.finding import Figure
from AgentReact.report.markdown import CAPTION, FOOTNOTE, SIZE, shown
from AgentReact.report.merging.chunks import Chunk
from AgentReact.report.outline import Outline

# `![La serre](images/serre.png){width=50%}`
PICTURE = re.compile(rf" ?(!\[[^\]\n]*\]\((?:[^()\n]|\([^()\n]*\))*\)(?:{SIZE.pattern})?)")


@dataclass(frozen=True)
class Origin:
    """The Markdown that an exported element came from."""

    chunk: Chunk
    caption: Chunk | None = None
    caption_text: str = ""  # without its label

    @property
    def words(self) -> str:
        """The chunk's text after its mark, on one line."""
        return re.sub(r"\n[ >]*", " ", self.chunk.text.removeprefix(self.chunk.mark))


def _split(chunk: Chunk, count: int) -> list[Chunk]:
    """Cut a paragraph with displayed formulas or pictures into a chunk for each of the `count` elements it gave."""
    words = Origin(chunk).words
    texts = [text.strip() for text in DISPLAYED.split(PICTURE.sub("", words)) if text.strip()]
    pictures = PICTURE.findall(words)
    if len(texts) + len(pictures) != count:
        texts = [" ".join(texts)] * (count - len(pictures))
    margin = re.sub("[^>]", " ", chunk.mark)
    return [
        replace(chunk, text=chunk.mark + text) if index == 0 else Chunk(margin + text)
        for index, text in enumerate(texts + pictures)
    ]


def _elements_by_chunk(base: list[Chunk], lines: list[int]) -> defaultdict[int, list[int]]:
    """Map each chunk's first line to the positions of the elements that it gave."""
    start_of = {chunk.start: chunk.start for chunk in base}
    for chunk in base:
        if chunk.family == "prose":  # A paragraph whose first line is an aside starts further down in the export.
            start_of |= {chunk.start + row: chunk.start for row in range(chunk.text.count("\n") + 1)}
    groups = defaultdict[int, list[int]](list)
    for index, line in enumerate(lines):
        if line in start_of:
            groups[start_of[line]].append(index)
    return groups


def _figure_origin(chunk: Chunk, figure: Figure, chunk_at: dict[int, Chunk]) -> Origin:
    node = figure.caption_node
    caption = chunk_at.get(node.map[0]) if node and node.map else None
    typed = CAPTION.fullmatch(caption.text) if caption else None
    return Origin(chunk, caption, typed["text"] if typed and not typed["mark"] else figure.caption)


class Origins:
    """The chunks of the exported report, and the origin of each exported element among them."""

    def __init__(
        self, outline: Outline, base: list[Chunk], old: list[Element], lines: list[int], kept: dict[int, int]
    ) -> None:
        """Trace `old` back by its `lines`. `kept` has the new position of each element neither changed nor moved."""
        chunk_at = {chunk.start: chunk for chunk in base}
        groups = _elements_by_chunk(base, lines)
        figures = defaultdict[int, list[Figure]](list)
        for figure in outline.figures():
            figures[figure.line - 1].append(figure)
        self.all: dict[int, Origin] = {}
        self.whole: set[int] = set()  # the elements, past the first, of a chunk that gave several and is untouched
        self.pieces: list[Chunk] = []
        for chunk in base:
            group = groups[chunk.start]
            is_untouched = all(index in kept and kept[index] - index == kept[group[0]] - group[0] for index in group)
            if len(group) < 2 or is_untouched:
                pieces = [chunk]
                self.whole.update(group[1:])
            else:
                pieces = _split(chunk, len(group))
            self.pieces += pieces
            for index, piece in zip(group, pieces, strict=False):
                if old[index].family in ("figure", "table", "code") and figures[chunk.start]:
                    self.all[index] = _figure_origin(piece, figures[chunk.start].pop(0), chunk_at)
                else:
                    self.all[index] = Origin(piece)
        after_headings = (index + 1 for index, chunk in enumerate(base) if chunk.family == "heading")
        self.start = next(after_headings) if outline.title else 0  # the first position after the report's title

    @staticmethod
    def is_unseen(chunk: Chunk) -> bool:
        """Tell whether the page shows nothing in the chunk's place, as for a private comment or a footnote."""
        return chunk.family == "other" or bool(FOOTNOTE.match(chunk.text)) or not shown(chunk.text).strip()
