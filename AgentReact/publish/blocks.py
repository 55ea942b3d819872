"""From the report's Markdown to the document's blocks."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from AgentReact.check.verdicts import Finding
from AgentReact.publish.code import code_runs
from AgentReact.publish.document import (
    CELL_PADDING,
    DEEPEST_ITEM,
    LONG_CELL,
    STAND_IN,
    Block,
    Caption,
    Code,
    Formula,
    Item,
    Picture,
    Place,
    Prose,
    Run,
    Runs,
    Table,
)
from AgentReact.publish.drawing.diagrams import draw
from AgentReact.publish.inline import InlineBuilder, marker_of, padded, plain
from AgentReact.publish.pictures import picture_file, picture_on_the_page, prepare_together, prepared
from AgentReact.publish.references import References
from AgentReact.publish.typography import WORDS, printable
from AgentReact.report.figures.diagrams import BadDiagram
from AgentReact.report.figures.finding import Figure
from AgentReact.report.layout import Layout
from AgentReact.report.markdown import FOOTNOTE, Node, cells
from AgentReact.report.markdown import blocks as markdown_blocks
from AgentReact.report.outline import Outline
from RAG.sources.images import BadImage
from RAG.workspace.paths import Workspace

CHARACTER_WIDTH, CELL_LINE = 5.2, 13  # points
WHOLE_TABLE_ROWS, WHOLE_TABLE_HEIGHT = 8, 0.4  # A table within these, the second in pages, is not split between pages.
HALF_WIDTH = 0.48  # of the text's, for each of two pictures that stand side by side
LONGEST_WORD, LONGEST_CELL = 22, 60  # characters: a longer one does not widen its column further
SMALL_SCALE = 0.7  # of the text in a crowded table
DEFINITION = re.compile(r"(?:\S+ ){0,3}\S+ ?:\** ")
DISPLAYED = re.compile(r"(?s)(\$\$.{1,2000}?\$\$)[ .,]*")  # `$$x^2$$`, with the punctuation after it


def sized_table(rows: list[list[Runs]], caption: Caption, layout: Layout) -> Table:
    """Build a table. Each column gets the width of its longest word, and a share of the rest by its text's length."""
    columns = [[plain(cell) for cell in column] for column in zip(*rows, strict=True)]
    least = [
        min(LONGEST_WORD, max((len(word) for text in texts for word in text.split(" ")), default=1))
        for texts in columns
    ]
    wanted = [min(LONGEST_CELL, max(1, *map(len, texts))) for texts in columns]
    room = layout.width - 2 * CELL_PADDING * len(columns)
    small = CHARACTER_WIDTH * sum(least) > room
    base = [count * CHARACTER_WIDTH * (SMALL_SCALE if small else 1) for count in least]
    spare = max(0, room - sum(base))
    widths = [width + 2 * CELL_PADDING + spare * share / sum(wanted) for width, share in zip(base, wanted, strict=True)]
    widths = [width * layout.width / sum(widths) for width in widths]
    heights = [
        max(len(plain(cell)) * CHARACTER_WIDTH / width * CELL_LINE for cell, width in zip(row, widths, strict=True))
        for row in rows
    ]
    long_rows = [index for index, height in enumerate(heights) if height > LONG_CELL * layout.height]
    stays_whole = len(rows) <= WHOLE_TABLE_ROWS and sum(heights) <= WHOLE_TABLE_HEIGHT * layout.height and not long_rows
    return Table(rows, widths, caption, small=small, long_rows=long_rows, stays_whole=stays_whole)


def _set_side_by_side(blocks: list[Block], layout: Layout) -> None:
    """Pair the pictures that follow each other and that can do with half of the text's width."""
    half, taken = HALF_WIDTH * layout.width, None
    for left, right in pairwise(blocks):
        if not (isinstance(left, Picture) and isinstance(right, Picture)) or left is taken:
            continue
        if max(left.least_width, right.least_width) <= 1.05 * half:  # Two of `{width=50%}` are meant to share a line.
            left.has_neighbour, taken = True, right
            for picture in (left, right):
                picture.resize(min(half, picture.width))


class BlockBuilder:
    """Turns Markdown blocks into the document's blocks. Without `draws`, pictures and diagrams are left out."""

    def __init__(
        self, workspace: Workspace, outline: Outline, language: str, references: References, layout: Layout, draws: bool
    ) -> None:
        self._workspace, self._outline = workspace, outline
        self._language, self._words = language, WORDS[language]
        self._references, self._layout, self._draws = references, layout, draws
        self.inline = InlineBuilder(outline, language, references)
        self._figures: dict[Node, list[Figure]] = {}
        for figure in outline.figures():
            self._figures.setdefault(figure.node, []).append(figure)
        shown = [figure.source for figure in outline.figures() if figure.kind == "picture"]
        self._pictures = prepare_together(workspace, shown)
        self._captions = {figure.caption_node for figure in outline.figures()}
        self._remarks: dict[int, list[Finding]] = {}
        self._title = ""
        self.warnings = self.inline.warnings

    def annotate(self, findings: list[Finding]) -> None:
        """Have the findings set as footnotes, each at the end of its paragraph."""
        for finding in findings:
            self._remarks.setdefault(finding.line, []).append(finding)

    def title(self, text: str) -> str:
        """Return a title's Markdown as plain text."""
        return plain(self.inline.runs(text))

    def stand_in(self, markdown: str, title: str) -> list[Block]:
        """Lay out a text that is not the report's, and so has no line for a remark to point at."""
        remarks, self._remarks = self._remarks, {}
        blocks = self.blocks(markdown_blocks(markdown), title)
        self._remarks = remarks
        return [replace(block, line=STAND_IN) for block in blocks]

    def blocks(self, nodes: list[Node], title: str) -> list[Block]:
        """Lay out Markdown blocks. `title` names a figure that has no caption."""
        self._title = title
        blocks = [block for node in nodes for block in self._block(node, -1)]
        _set_side_by_side(blocks, self._layout)
        return blocks

    def _remarks_on(self, node: Node) -> Runs:
        """Take the findings on a node's lines, and return them as footnotes."""
        notes = []
        for line in range(*node.map or (0, 0)):
            for remark in (finding.fault for finding in self._remarks.pop(line + 1, [])):
                label = self._words["finding" if remark.sure else "doubt"]
                text = f"{label}{self._words['colon']}{remark.message} {remark.source}".replace("[@", "[")
                notes.append(Run("", note=(Run(printable(text), gap=True),)))
        return notes

    def _caption(self, figure: Figure, default: str = "") -> Caption:
        text = self.title(figure.caption).rstrip(".") or default or self._title
        return Caption(self._words[figure.label], text, self.inline.anchor(figure))

    def _table(self, figure: Figure) -> Table:
        row_nodes = [row for part in figure.node.children for row in part.children]
        texts = [cells(self._outline.shown_lines[(row.map or (0, 0))[0]]) for row in row_nodes]
        # A row may run past the header: keep its cells up to the last that has text.
        count = max(column for row in texts for column, text in enumerate(row, 1) if text or row is texts[0])
        rows = [[self.inline.runs(text) for text in padded(row, count)] for row in texts]
        for row, node in zip(rows, row_nodes, strict=True):
            row[-1] += self._remarks_on(node)
        default_caption = ", ".join(filter(None, map(plain, rows[0][:4])))[:100]
        return sized_table(rows, self._caption(figure, default_caption), self._layout)

    def _diagram(self, figure: Figure) -> Block:
        try:
            picture, is_legible = draw(printable(figure.source), self._layout, self._language)
        except BadDiagram as reason:
            self.warnings.append(f"Ligne {figure.line} : ce schéma ne peut pas être dessiné ({reason}).")
            return Place([self.inline.gap("broken_diagram", line=str(figure.line))], self._caption(figure))
        if not is_legible:
            self.warnings.append(f"Ligne {figure.line} : ce schéma est trop chargé pour être lisible ; scindez-le.")
        return replace(picture, caption=self._caption(figure))

    def _picture(self, figure: Figure) -> Block:
        caption = self._caption(figure)
        try:
            picture = self._pictures.get(figure.source) or prepared(picture_file(self._workspace, figure.source))
            return replace(picture_on_the_page(picture, figure.size, self._layout), caption=caption)
        except BadImage as reason:
            self.warnings.append(f"{figure.source} : {reason}.")
        return Place([self.inline.gap("missing_picture")], caption)

    def _code(self, node: Node, caption: Caption | None = None) -> Code:
        language = "".join(node.info.split()[:1])
        return Code(code_runs(self._references.removed(printable(node.content)), language, self._layout.width), caption)

    def _figure(self, figure: Figure) -> Block:
        if figure.kind == "code":
            return self._code(figure.node, self._caption(figure))
        if figure.kind == "place":
            return Place(self.inline.runs(figure.source), self._caption(figure))
        return {"table": self._table, "diagram": self._diagram, "picture": self._picture}[figure.kind](figure)

    def _list(self, node: Node, depth: int) -> Iterator[Block]:
        for position, item in enumerate(node.children):
            marker = marker_of(node, position)
            for block in self._children(item, depth):
                if isinstance(block, Prose):
                    first = position == 0 and bool(marker)
                    block = Item(block.runs, min(depth, DEEPEST_ITEM), marker, first, line=block.line)
                    marker = ""  # Only an item's first paragraph has one.
                yield block

    def _paragraph(self, node: Node) -> Iterator[Block]:
        """Lay out a paragraph. A formula between `$$` has its own line, and so has each `terme : définition`."""
        text = node.children[0].content
        lines = text.split("\n")
        if len(lines) > 1 and all(map(DEFINITION.match, lines)):
            runs = [run for line in lines for run in [Run("\n"), *self.inline.runs(line)]]
            yield Prose(runs[1:] + self._remarks_on(node), ragged=True)
            return
        for piece in filter(str.strip, [text] if "`" in text else DISPLAYED.split(text)):
            runs = self.inline.runs(piece)
            if len(runs) == 1 and runs[0].formula and piece.startswith("$$"):
                yield Formula(runs[0].formula)
            elif any(run.text.strip() or run.anchor for run in runs):
                yield Prose(runs + self._remarks_on(node), leads_in=plain(runs).endswith(":"))

    def _children(self, node: Node, depth: int) -> Iterator[Block]:
        for child in node.children:
            yield from self._block(child, depth)

    def _block(self, node: Node, depth: int) -> Iterator[Block]:
        """Lay out a node, and give its line to each block that has none yet. `depth` is -1 outside a list."""
        for block in self._convert(node, depth):
            yield block if block.line >= 0 else replace(block, line=(node.map or (0, 0))[0])

    def _convert(self, node: Node, depth: int) -> Iterator[Block]:
        figures = self._figures.get(node, [])
        if node.type in ("paragraph", "heading"):
            is_caption_or_note = node in self._captions or FOOTNOTE.match(node.children[0].content)
            if not is_caption_or_note and not any(figure.kind == "place" for figure in figures):
                yield from self._paragraph(node)
        elif node.type.endswith("_list"):
            yield from self._list(node, depth + 1)
        elif node.type == "fence" and not figures:
            yield self._code(node)
        elif node.type == "blockquote":
            for block in self._children(node, depth):
                yield replace(block, quote=True) if isinstance(block, Prose) else block
        yield from (self._figure(figure) for figure in figures if self._draws or figure.label != "figure")
        if node.type == "fence" and (remarks := self._remarks_on(node)):
            yield Prose([Run(self._words["doubt"], gap=True), *remarks])
