"""The report's Markdown, parsed once for the outline, the check and the export.

HTML, entities and most backslashes are text here, since students write them as text.
"""

import re
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, fence, heading, paragraph
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node

from AgentReact.report.citations import CITATION, GAP

__all__ = ["Node", "blocks", "inline", "unclosed_fence"]

FENCE = re.compile(r"[\s>]*(`{3,}+|~{3,}+)([^`]*)$")
CODE_INDENT = 4
DEEPEST = 16  # The parser drops what is nested past 20.


def _closed_fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A fence that nothing closes is text: it must not swallow the parts after it."""
    opening = FENCE.match(state.src, state.bMarks[start] + state.tShift[start], state.eMarks[start])
    if not opening or not any(line > start and mark.startswith(opening[1]) for mark, line in state.env.items()):
        return False
    return fence(state, start, end, silent)


def _unindented_heading(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """An indented `#` opens a comment in pasted code."""
    return state.sCount[start] < CODE_INDENT and heading(state, start, end, silent)


def _too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    return state.level > DEEPEST and paragraph(state, start, end, silent)


def _own_marks(state: StateInline, silent: bool) -> bool:
    """Read citations, gaps and backslashes before Markdown reads anything into them."""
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
MARKDOWN.block.ruler.at("fence", _closed_fence, {"alt": ["paragraph", "blockquote", "list"]})
MARKDOWN.block.ruler.at("heading", _unindented_heading, {"alt": ["paragraph", "blockquote"]})
MARKDOWN.block.ruler.before("blockquote", "too_deep", _too_deep)
MARKDOWN.inline.ruler.before("escape", "own_marks", _own_marks)


@lru_cache(maxsize=8)
def blocks(text: str) -> list[Node]:
    """Return the top-level blocks. Their text is left raw: only the export needs it through `inline`."""
    marks = ((number, FENCE.match(line)) for number, line in enumerate(text.split("\n")))
    last_closers = {mark[1]: number for number, mark in marks if mark and not mark[2].strip()}
    tokens: list[Token] = []
    MARKDOWN.block.parse(text, MARKDOWN, last_closers, tokens)
    return Node(tokens).children


def inline(text: str) -> Node:
    return Node(MARKDOWN.parseInline(text))


def unclosed_fence(text: str) -> str:
    prose = (node.children[0].content for node in blocks(text) if node.type == "paragraph")
    return next((mark[1] for content in prose for line in content.split("\n") if (mark := FENCE.match(line))), "")
