"""Markdown into blocks. HTML, entities and most backslashes are text here: students write them as text."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode

from AgentReact.check import Finding
from AgentReact.publish.document import (
    CELL_PADDING,
    TEXT_WIDTH,
    Block,
    Caption,
    Code,
    Item,
    Prose,
    Run,
    Runs,
    Table,
)
from AgentReact.publish.pictures import load_picture
from AgentReact.publish.references import References
from AgentReact.publish.typography import printable, typeset
from AgentReact.report.citations import CITATION, GAP, gap
from RAG.workspace.paths import Workspace

TABLE_CAPTION = re.compile(r"(?:Tableau|Table)(?:\s\d+)?\s?[:–]\s(.+)")
OUR_CITATION = re.compile(r" ?\[@(?:S\d|web:|complements)[^\]\n]{0,200}\]")
SPACED_PICTURE = re.compile(r"(!\[[^\]\n]{0,500}\]\()([^()<>\"\n]{1,300})\)")
CHARACTER_WIDTH = 5.2  # points, in a cell
CODE_COLUMNS = 82


def _own_marks(state: StateInline, silent: bool) -> bool:
    """Citations, gaps and backslashes, before Markdown reads anything into them."""
    for kind, pattern in (("citation", CITATION), ("gap", GAP)):
        if match := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                state.pending = state.pending.rstrip(" \u00a0") if kind == "citation" else state.pending
                state.push(kind, "", 0).content = match[1 if kind == "citation" else 0]
            state.pos = match.end()
            return True
    if state.src[state.pos] == "\\" and state.src[state.pos + 1 : state.pos + 2] not in set("*_`[]|"):
        state.pending += "" if silent else "\\"
        state.pos += 1
        return True
    return False


MARKDOWN = (
    MarkdownIt("commonmark", {"html": False}).enable("table").disable(["entity", "reference", "lheading", "code"])
)
MARKDOWN.inline.ruler.before("escape", "own_marks", _own_marks)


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
        self._first_line = 0
        self.warnings: list[str] = []

    def annotate(self, findings: list[Finding]) -> None:
        """Have these set as footnotes, each at the end of its paragraph."""
        for finding in findings:
            self._remarks.setdefault(finding.line, []).append(finding)

    def title(self, text: str) -> str:
        return plain(list(self._inline(SyntaxTreeNode(MARKDOWN.parseInline(text)), Run(""))))

    def blocks(self, markdown: str, title: str, first_line: int = -(10**6)) -> list[Block]:
        """Of text with no heading. `title` names a table with no caption or header; `first_line` counts from 0."""
        self._first_line = first_line
        markdown = SPACED_PICTURE.sub(
            lambda match: f"{match[1]}<{match[2].replace(chr(92), '/')}>)", printable(markdown)
        )
        blocks = [
            block for node in SyntaxTreeNode(MARKDOWN.parse(markdown)).children for block in self._block(node, -1)
        ]
        for index, block in enumerate(blocks):
            if isinstance(block, Table):
                block.caption.text = ", ".join(filter(None, map(plain, block.rows[0][:4])))[:100] or title
                for beside in blocks[max(0, index - 1) : index + 2]:
                    if isinstance(beside, Prose) and (caption := TABLE_CAPTION.fullmatch(plain(beside.runs))):
                        block.caption.text, beside.runs = caption[1], []
                        break
        return [block for block in blocks if not isinstance(block, Prose) or block.runs]

    def _inline(self, node: SyntaxTreeNode, style: Run) -> Iterator[Run]:
        for child in node.children:
            if child.type == "citation":
                yield from self._references.runs(child.content)
            elif child.type == "code_inline":
                yield replace(style, text=OUR_CITATION.sub("", child.content), code=True)
            elif child.type in ("text", "gap", "softbreak", "hardbreak"):
                text = OUR_CITATION.sub("", child.content) if child.content else " " * child.type.endswith("break")
                yield replace(style, text=typeset(text, self._language), gap=child.type == "gap")
            elif child.type != "image":
                address = str(child.attrs.get("href", "")) if child.type == "link" else ""
                link = address if address.startswith(("http://", "https://", "mailto:")) else style.link
                yield from self._inline(
                    child,
                    replace(
                        style,
                        bold=style.bold or child.type == "strong",
                        italic=style.italic or child.type == "em",
                        link=link,
                    ),
                )

    def _runs(self, node: SyntaxTreeNode, lines: tuple[int, int] | None) -> Runs:
        runs = [run for run in self._inline(node, Run("")) if run.text]
        for line in range(*lines) if lines else []:
            for remark in self._remarks.pop(self._first_line + line + 1, []):
                label = self._words["finding" if remark.sure else "doubt"]
                text = f"{label}{self._words['colon']}{remark.message} {remark.source}".replace("[@", "[")
                runs.append(Run(printable(text), footnote=True, gap=True))
        return runs

    def _pictures(self, node: SyntaxTreeNode) -> Iterator[Block]:
        for image in (child for child in node.walk() if child.type == "image" and self._shows_pictures):
            name = str(image.attrs["src"])
            if picture := load_picture(self._workspace, name):
                text = plain(list(self._inline(image, Run("")))) or name.rpartition("/")[2].rpartition(".")[0]
                yield replace(picture, caption=Caption(self._words["figure"], text))
            else:
                self.warnings.append(f"Image introuvable, illisible ou hors du dossier de travail : {name}")
                yield Prose(
                    [Run(gap(self._words["missing_picture"].format(name=name), self._language), gap=True)], ragged=True
                )

    def _list(self, node: SyntaxTreeNode, depth: int) -> Iterator[Block]:
        for position, item in enumerate(node.children):
            marker = f"{int(node.attrs.get('start', 1)) + position}." if node.type == "ordered_list" else "•"
            for block in (block for child in item.children for block in self._block(child, depth)):
                if isinstance(block, Prose):
                    block, marker = Item(block.runs, min(depth, 2), marker, first=not position and bool(marker)), ""
                yield block

    def _block(self, node: SyntaxTreeNode, depth: int) -> Iterator[Block]:
        if node.type in ("paragraph", "heading"):
            if runs := self._runs(node, node.map):
                yield Prose(runs)
            yield from self._pictures(node)
        elif node.type.endswith("_list"):
            yield from self._list(node, depth + 1)
        elif node.type == "fence":
            rows = OUR_CITATION.sub("", node.content).expandtabs(4).rstrip("\n").split("\n")
            yield Code(
                "\n".join(
                    row[start : start + CODE_COLUMNS] for row in rows for start in range(0, len(row) or 1, CODE_COLUMNS)
                )
            )
        elif node.type == "table":
            cells = [
                [self._runs(cell, row.map) for cell in row.children] for part in node.children for row in part.children
            ]
            yield sized_table(cells, Caption(self._words["table"], ""))
            yield from self._pictures(node)
        elif node.type == "blockquote":
            for block in (block for child in node.children for block in self._block(child, depth)):
                yield replace(block, quote=True) if isinstance(block, Prose) else block
