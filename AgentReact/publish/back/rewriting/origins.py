"""Which chunk of `rapport.md` each element of its export came from."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from AgentReact.publish.back.reading.elements import Element
from AgentReact.publish.blocks import DISPLAYED
from AgentReact.report.figures.finding import Figure
from AgentReact.report.markdown import CAPTION, FOOTNOTE, shown
from AgentReact.report.merging.chunks import OPENING, Chunk
from AgentReact.report.outline import Outline

PICTURE = re.compile(r" ?(!\[[^\]\n]*\]\((?:[^()\n]|\([^()\n]*\))*\))")


@dataclass(frozen=True)
class Origin:
    chunk: Chunk
    caption: Chunk | None = None
    told: str = ""  # a caption's own words

    @property
    def mark(self) -> str:
        return opening[0] if (opening := OPENING.match(self.chunk.text)) else ""

    @property
    def words(self) -> str:
        return re.sub(r"\n[ >]*", " ", self.chunk.text[len(self.mark) :])


def _apart(chunk: Chunk, elements: list[Element]) -> list[Chunk]:
    """A paragraph with a displayed formula or a picture gave several elements: give each a chunk of its own."""
    whole = Origin(chunk)
    texts = [one.strip() for one in DISPLAYED.split(PICTURE.sub("", whole.words)) if one.strip()]
    pictures = PICTURE.findall(whole.words)
    if len(texts) + len(pictures) != len(elements):
        texts = [" ".join(texts)] * (len(elements) - len(pictures))
    margin = re.sub("[^>]", " ", whole.mark)
    return [
        Chunk(margin + text) if at else replace(chunk, text=whole.mark + text)
        for at, text in enumerate(texts + pictures)
    ]


class Origins:
    def __init__(
        self, outline: Outline, base: list[Chunk], old: list[Element], lines: list[int], kept: dict[int, int]
    ) -> None:
        """`kept` gives the new position of each element that neither changed nor moved."""
        starts, groups = {one.start: one for one in base}, defaultdict[int, list[int]](list)
        # A paragraph whose first line is an aside starts further down in the export.
        homes = {
            one.start + row: one.start
            for one in base
            if one.family == "prose"
            for row in range(one.text.count("\n") + 1)
        }
        for at, line in enumerate(lines):
            if line in starts or line in homes:
                groups[homes.get(line, line)].append(at)
        figures = defaultdict[int, list[Figure]](list)
        for one in outline.figures():
            figures[one.line - 1].append(one)
        self.all: dict[int, Origin] = {}
        self.whole: set[int] = set()  # the elements of a chunk that gave several, none of which was touched
        self.pieces: list[Chunk] = []
        for chunk in base:
            group = groups[chunk.start]
            is_whole = len(group) < 2 or all(at in kept and kept[at] - at == kept[group[0]] - group[0] for at in group)
            own = [chunk] if is_whole else _apart(chunk, [old[at] for at in group])
            self.pieces += own
            self.whole.update(group[1:] if is_whole else ())
            for at, piece in zip(group, own, strict=False):
                figure = (
                    figures[chunk.start].pop(0)
                    if old[at].family in ("figure", "table") and figures[chunk.start]
                    else None
                )
                beside = figure and figure.caption_node
                caption = starts.get((beside.map or (-1,))[0]) if beside else None
                typed = caption and CAPTION.fullmatch(caption.text)
                told = typed["text"] if typed and not typed["mark"] else figure.caption if figure else ""
                self.all[at] = Origin(piece, caption, told)
        self.start = int(bool(outline.title)) and next(at + 1 for at, one in enumerate(base) if one.family == "heading")

    @staticmethod
    def is_unseen(chunk: Chunk) -> bool:
        return chunk.family == "other" or bool(FOOTNOTE.match(chunk.text)) or not shown(chunk.text).strip()
