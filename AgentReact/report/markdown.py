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
from RAG.sources.readers.markdown import OBSIDIAN_MARKS

__all__ = ["Node", "blocks", "cells", "comments_in", "inline", "shown", "unclosed_fence", "without_comments"]

FENCE = re.compile(r"[\s>]*(`{3,}+|~{3,}+)([^`]*)$")
CODE_INDENT = 4
DEEPEST = 44  # two for each level of a list; the parser drops what is nested past its `maxNesting`
CODE_OR_COMMENT = re.compile(
    rf"(?ms)(^ *(`{{3,}}+|~{{3,}}+).*?^ *\2|`[^`\n]+`)| ?<!--(?:(?!<!--).)*?-->| ?{OBSIDIAN_MARKS}"
)
CAPTION = re.compile(
    r"(?s)(?P<mark>[*_]{0,2})(?P<label>Figure|Tableau|Table)(?:\s(?P<number>\d+))?(?P<early>[*_]{0,2})\s?[:–—]"
    r"(?P<late>[*_]{0,2})\s(?P<text>.+)"
)
FOOTNOTE = re.compile(r"(?s)\[\^(?P<label>[^\[\]\s]{1,30})\] ?:\s*(?P<text>.*)")
SPACED_PICTURE = re.compile(r"(!\[[^\]\n]{0,500}\]\()((?:[^()<>\"\n]|\([^()\n]{0,20}\)){1,300}+)\)")
# Pandoc's rule, so that prices stay prices; and `$HOME/$USER` is no formula.
FORMULA = re.compile(
    r"(?s)(?<![\d\\])(?:\$\$(.{1,2000}?)\$\$|\$(?![A-Z_]{2,}\W{0,3}\$\w)([^\s$](?:[^$]{0,500}[^\s$\\])?)\$(?!\d))"
)
REFERENCE = re.compile(r"\[#(?!\d+\])([^\[\]]{1,200})\](?!\()")
MARKS = {
    "citation": CITATION,
    "gap": re.compile(f"({GAP.pattern})", re.IGNORECASE),
    "reference": REFERENCE,
    "footnote": re.compile(r"\[\^([^\[\]\s]{1,30})\]"),
    "formula": FORMULA,
}
# What Markdown would take for markup: `3*4*5`, `COUNT(*)`, `__init__`, `tab[i](x)`, and most backslashes.
AS_TYPED = re.compile(
    r"(?<=[^\W_])\*{1,2}(?=[^\W_])|(?<=[\w)])\*(?=[\w(])|(?<=\()\*(?=\))|(?<=[/.])\*{1,2}(?=[/.]\S)|__[a-z]\w{0,40}__"
    r"|(?<!!)\[(?=[^\[\]]{0,300}\]\((?!<?(?:https?://|mailto:|www\.|#)))|\\(?![*_`\[\]|$])"
)
# A backslash also keeps as text what would open a heading, a list, a quotation or a comment.
ESCAPED_OPENING = re.compile(r"(?:\d{1,9}\\[.)]|\\[#>+~-])")
CELL = re.compile(r"((?:`[^`]{1,300}`|\\\||[^|])*)(?:\||$)")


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


def _stands_alone(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A caption and a footnote's text are paragraphs of their own, with or without a blank line."""
    bounds = state.bMarks[start] + state.tShift[start], state.eMarks[start]
    if FOOTNOTE.match(state.src, *bounds):
        return silent or paragraph(state, start, end, silent)
    if not CAPTION.match(state.src, *bounds):
        return False
    last = start + 1
    while last < end and state.src[state.bMarks[last] : state.eMarks[last]].lstrip()[:1].islower():
        last += 1
    whole, state.lineMax = state.lineMax, last
    is_read = silent or paragraph(state, start, last, silent)
    state.lineMax = whole
    return is_read


def _own_marks(state: StateInline, silent: bool) -> bool:
    """Read our own marks, and what must stay as it is typed, before Markdown reads anything into them."""
    for kind, pattern in MARKS.items():
        if match := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                state.pending = state.pending.rstrip(" \u00a0") if kind == "citation" else state.pending
                token = state.push(kind, "", 0)
                token.content, token.markup = match[match.lastindex or 0], match[0]
            state.pos = match.end()
            return True
    is_escaped = (opening := ESCAPED_OPENING.match(state.src)) and opening.end() - 2 == state.pos
    if is_escaped or state.src.startswith(("<\\!--", "%\\%"), state.pos - 1):
        return False
    if match := AS_TYPED.match(state.src, state.pos, state.posMax):
        state.pending += "" if silent else match[0]
        state.pos = match.end()
    return bool(match)


MARKDOWN = (
    MarkdownIt("commonmark", {"html": False, "maxNesting": DEEPEST + 6})
    .enable("table")
    .disable(["entity", "reference", "lheading", "code"])
)
MARKDOWN.block.ruler.at("fence", _closed_fence, {"alt": ["paragraph", "blockquote", "list"]})
MARKDOWN.block.ruler.at("heading", _unindented_heading, {"alt": ["paragraph", "blockquote"]})
MARKDOWN.block.ruler.before("blockquote", "too_deep", _too_deep)
MARKDOWN.block.ruler.before("paragraph", "alone", _stands_alone, {"alt": ["paragraph"]})
MARKDOWN.inline.ruler.before("escape", "own_marks", _own_marks)


def _may_have_comments(text: str) -> bool:
    return "<!--" in text or "%%" in text


def without_comments(text: str) -> str:
    """Take out the private comments, and keep every line's number."""
    if not _may_have_comments(text):
        return text
    return CODE_OR_COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)


def shown(text: str) -> str:
    """Return the text as it is laid out: with no comments, and a plain space after each block's mark."""
    text = re.sub(r"(?m)^( {0,3}(?:#{1,6}|[-*+]|\d+[.)]))[\u00a0\u202f]", r"\1 ", text)
    return without_comments(text)


def comments_in(text: str) -> list[tuple[int, int]]:
    """Return where each private comment starts and ends."""
    return [one.span() for one in CODE_OR_COMMENT.finditer(text) if not one[1]] if _may_have_comments(text) else []


@lru_cache(maxsize=8)
def blocks(text: str) -> list[Node]:
    """Return the top-level blocks. Their text is left raw: only the export needs it through `inline`."""
    text = shown(text)
    marks = ((number, FENCE.match(line)) for number, line in enumerate(text.split("\n")))
    last_closers = {mark[1]: number for number, mark in marks if mark and not mark[2].strip()}
    tokens: list[Token] = []
    MARKDOWN.block.parse(text, MARKDOWN, last_closers, tokens)
    return Node(tokens).children


def inline(text: str) -> Node:
    """A picture's path may hold spaces and backslashes, as students paste it."""
    text = SPACED_PICTURE.sub(lambda match: f"{match[1]}<{match[2].replace(chr(92), '/')}>)", text)
    return Node(MARKDOWN.parseInline(text))


def cells(row: str) -> list[str]:
    """Markdown would drop those past the header's last, and cut one at a bar in code."""
    found = CELL.findall(re.sub(r"^[\s>]*\|?|(?<!\\)\|$", "", row.rstrip()))
    return [cell.strip().replace("\\|", "|") for cell in found[:-1]]


def unclosed_fence(text: str) -> str:
    prose = (node.children[0].content for node in blocks(text) if node.type == "paragraph")
    return next((mark[1] for content in prose for line in content.split("\n") if (mark := FENCE.match(line))), "")
