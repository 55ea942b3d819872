"""From the report's Markdown to the document's blocks."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from AgentReact.check import Finding
from AgentReact.publish.document import CELL_PADDING, TEXT_WIDTH, Block, Caption, Code, Item, Prose, Run, Runs, Table
from AgentReact.publish.pictures import load_picture
from AgentReact.publish.references import References
from AgentReact.publish.typography import printable, typeset
from AgentReact.report.citations import gap
from AgentReact.report.markdown import Node, inline
from AgentReact.report.markdown import blocks as markdown_blocks
from RAG.workspace.paths import Workspace

TABLE_CAPTION = re.compile(r"(?:Tableau|Table)(?:\s\d+)?\s?[:–]\s(.+)")
SPACED_PICTURE = re.compile(r"(!\[[^\]\n]{0,500}\]\()([^()<>\"\n]{1,300})\)")
CHARACTER_WIDTH = 5.2  # points, in a cell
CODE_COLUMNS = 82


def _parsed(text: str) -> Node:
    """A picture's path may hold spaces and backslashes, as students paste it."""
    return inline(SPACED_PICTURE.sub(lambda match: f"{match[1]}<{match[2].replace(chr(92), '/')}>)", printable(text)))


def plain(runs: Runs) -> str:
    return "".join(run.text for run in runs if not run.footnote).strip()


def sized_table(rows: list[list[Runs]], caption: Caption) -> Table:
    """Each column is as wide as its longest word, and shares the rest by the length of its text."""
    columns = [[plain(cell) for cell in column] for column in zip(*rows, strict=True)]
    least = [min(22, max((len(word) for text in texts for word in text.split(" ")), default=1)) for texts in columns]
    wanted = [min(60, max(1, *map(len, texts))) for texts in columns]
    room = TEXT_WIDTH - 2 * CELL_PADDING * len(columns)
    small = CHARACTER_WIDTH * sum(least) > room
    base = [count * CHARACTER_WIDTH * (0.7 if small else 1) for count in least]
    spare = max(0, room - sum(base))
    widths = [width + 2 * CELL_PADDING + spare * share / sum(wanted) for width, share in zip(base, wanted, strict=True)]
    return Table(rows, [width * TEXT_WIDTH / sum(widths) for width in widths], caption, small=small)


class BlockBuilder:
    def __init__(
        self, workspace: Workspace, language: str, words: dict[str, Any], references: References, pictures: bool
    ) -> None:
        self._workspace, self._language, self._words = workspace, language, words
        self._references, self._shows_pictures = references, pictures
        self._remarks: dict[int, list[Finding]] = {}
        self.warnings: list[str] = []

    def annotate(self, findings: list[Finding]) -> None:
        """Have these set as footnotes, each at the end of its paragraph."""
        for finding in findings:
            self._remarks.setdefault(finding.line, []).append(finding)

    def title(self, text: str) -> str:
        return plain(list(self._inline(_parsed(text), Run(""))))

    def stand_in(self, markdown: str, title: str) -> list[Block]:
        """Lay out a text that is not the report's, and so has no line for a remark to point at."""
        remarks, self._remarks = self._remarks, {}
        blocks = self.blocks(markdown_blocks(markdown), title)
        self._remarks = remarks
        return blocks

    def blocks(self, nodes: list[Node], title: str) -> list[Block]:
        """`title` names a table that has no caption or header."""
        blocks = [block for node in nodes for block in self._block(node, -1)]
        for index, block in enumerate(blocks):
            if isinstance(block, Table):
                block.caption.text = ", ".join(filter(None, map(plain, block.rows[0][:4])))[:100] or title
                for beside in blocks[max(0, index - 1) : index + 2]:
                    if isinstance(beside, Prose) and (caption := TABLE_CAPTION.fullmatch(plain(beside.runs))):
                        block.caption.text, beside.runs = caption[1], []
                        break
        return [block for block in blocks if not isinstance(block, Prose) or block.runs]

    def _inline(self, node: Node, style: Run) -> Iterator[Run]:
        for child in node.children:
            if child.type == "citation":
                yield from self._references.runs(child.content)
            elif child.type == "code_inline":
                yield replace(style, text=self._references.removed(child.content), code=True)
            elif child.type in ("text", "gap", "softbreak", "hardbreak"):
                text = " " if child.type.endswith("break") else self._references.removed(child.content)
                yield replace(style, text=typeset(text, self._language), gap=child.type == "gap")
            elif child.type != "image":
                address = str(child.attrs.get("href", "")) if child.type == "link" else ""
                link = address if address.startswith(("http://", "https://", "mailto:")) else style.link
                bold, italic = style.bold or child.type == "strong", style.italic or child.type == "em"
                yield from self._inline(child, replace(style, bold=bold, italic=italic, link=link))

    def _runs(self, node: Node, lines: tuple[int, int] | None) -> Runs:
        runs = [run for run in self._inline(_parsed(node.children[0].content), Run("")) if run.text]
        for line in range(*lines) if lines else []:
            for remark in (finding.fault for finding in self._remarks.pop(line + 1, [])):
                label = self._words["finding" if remark.sure else "doubt"]
                text = f"{label}{self._words['colon']}{remark.message} {remark.source}".replace("[@", "[")
                runs.append(Run(printable(text), footnote=True, gap=True))
        return runs

    def _pictures(self, node: Node) -> Iterator[Block]:
        texts = (child.content for child in node.walk() if child.type == "inline" and self._shows_pictures)
        for image in (one for text in texts if "![" in text for one in _parsed(text).walk() if one.type == "image"):
            name = str(image.attrs["src"])
            if picture := load_picture(self._workspace, name):
                text = plain(list(self._inline(image, Run("")))) or name.rpartition("/")[2].rpartition(".")[0]
                yield replace(picture, caption=Caption(self._words["figure"], text))
            else:
                self.warnings.append(f"Image introuvable, illisible ou hors du dossier de travail : {name}")
                yield Prose(
                    [Run(gap(self._words["missing_picture"].format(name=name), self._language), gap=True)], ragged=True
                )

    def _list(self, node: Node, depth: int) -> Iterator[Block]:
        for position, item in enumerate(node.children):
            marker = f"{int(node.attrs.get('start', 1)) + position}." if node.type == "ordered_list" else "•"
            for block in (block for child in item.children for block in self._block(child, depth)):
                if isinstance(block, Prose):
                    block, marker = Item(block.runs, min(depth, 2), marker, first=not position and bool(marker)), ""
                yield block

    def _block(self, node: Node, depth: int) -> Iterator[Block]:
        if node.type in ("paragraph", "heading"):
            if runs := self._runs(node, node.map):
                yield Prose(runs)
            yield from self._pictures(node)
        elif node.type.endswith("_list"):
            yield from self._list(node, depth + 1)
        elif node.type == "fence":
            rows = self._references.removed(printable(node.content)).expandtabs(4).rstrip("\n").split("\n")
            cut = (row[start : start + CODE_COLUMNS] for row in rows for start in range(0, len(row) or 1, CODE_COLUMNS))
            yield Code("\n".join(cut))
        elif node.type == "table":
            cells = [
                [self._runs(cell, row.map) for cell in row.children] for part in node.children for row in part.children
            ]
            yield sized_table(cells, Caption(self._words["table"], ""))
            yield from self._pictures(node)
        elif node.type == "blockquote":
            for block in (block for child in node.children for block in self._block(child, depth)):
                yield replace(block, quote=True) if isinstance(block, Prose) else block
