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

__all__ = ["Node"]  # It is the parser's, and other modules take it from here.

FENCE = re.compile(r"[\s>]*(`{3,}+|~{3,}+)([^`]*)$")
CODE_INDENT = 4  # spaces past its margin, at which a line is read as code
DEEPEST = 44  # two for each level of a list; the parser drops what is nested past its `maxNesting`
# Group 1 is code, inside which nothing is a comment. Any other match is a private comment.
CODE_OR_COMMENT = re.compile(
    rf"(?ms)(^ *(`{{3,}}+|~{{3,}}+).*?^ *\2|`[^`\n]+`)| ?<!--(?:(?!<!--).)*?-->| ?{OBSIDIAN_MARKS}"
)
# `Figure 2 : Le banc`. The emphasis that `mark` opens may close before the colon (`early`) or after it (`late`).
CAPTION = re.compile(
    r"(?s)(?P<mark>[*_]{0,2})(?P<label>Figure|Tableau|Table|Code)(?:\s(?P<number>\d+))?(?P<early>[*_]{0,2})\s?[:–—]"
    r"(?P<late>[*_]{0,2})\s(?P<text>.+)"
)
# `[^1]: Le texte de la note`, or the entry of a work for the bibliography: `[@ref:gobat]: Gobat. Le sol vivant. 2010`
FOOTNOTE = re.compile(
    r"(?s)\[(?:\^(?=[^\]\s]+\])|(?P<work>@)(?=ref:|web:|[^\]]+\.\w+\]))(?P<label>[^\[\]\n]{1,120})\] ?:\s*(?P<text>.*)"
)
# `![Le banc](mes images/banc (1).png)`: group 2 is the path.
SPACED_PICTURE = re.compile(r"(!\[[^\]\n]{0,500}\]\()((?:[^()<>\"\n]|\([^()\n]{0,20}\)){1,300}+)\)")
# `{width=50%}`, after a picture, as in Pandoc.
SIZE = re.compile(r"(?<=\)) ?\{[^{}\n]{0,100}?\b(?:width|height) ?=[^{}\n]{1,100}\}")
# `$x^2$` or `$$x^2$$`, by Pandoc's rule, so that prices stay prices. `$HOME/$USER` is no formula either.
FORMULA = re.compile(
    r"(?s)(?<![\d\\])(?:\$\$(.{1,2000}?)\$\$|\$(?![A-Z_]{2,}\W{0,3}\$\w)([^\s$](?:[^$]{0,500}[^\s$\\])?)\$(?!\d))"
)
# `[#Le banc]`, but neither `[#12]` nor a link.
REFERENCE = re.compile(r"\[#(?!\d+\])([^\[\]]{1,200})\](?!\()")
NOTE_CALL = re.compile(r"\[\^([^\[\]\s]{1,30})\]")  # `[^1]`
MARKS = {
    "citation": CITATION,
    "gap": re.compile(f"({GAP.pattern})", re.IGNORECASE),
    "reference": REFERENCE,
    "footnote": NOTE_CALL,
    "formula": FORMULA,
}
# What Markdown would take for markup: `3*4*5`, `COUNT(*)`, `__init__`, `tab[i](x)`, and most backslashes.
AS_TYPED = re.compile(
    r"(?<=[^\W_])\*{1,2}(?=[^\W_])|(?<=[\w)])\*(?=[\w(])|(?<=\()\*(?=\))|(?<=[/.])\*{1,2}(?=[/.]\S)|__[a-z]\w{0,40}__"
    r"|(?<!!)\[(?=[^\[\]]{0,300}\]\((?!<?(?:https?://|mailto:|www\.|#)))|\\(?![*_`\[\]|$])"
)
# A backslash also keeps as text what would open a heading, a list, a quotation or a comment.
ESCAPED_OPENING = re.compile(r"(?:\d{1,9}\\[.)]|\\[#>+~-])")
# A table's cell, up to the next bar that is neither escaped nor in code.
CELL = re.compile(r"((?:`[^`]{1,300}`|\\\||[^|])*)(?:\||$)")


def _closed_fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read a code block only if its fence is closed, so that it cannot swallow the parts after it."""
    opening = FENCE.match(state.src, state.bMarks[start] + state.tShift[start], state.eMarks[start])
    last_closers = state.env  # filled by `blocks`
    if not opening or not any(line > start and mark.startswith(opening[1]) for mark, line in last_closers.items()):
        return False
    return fence(state, start, end, silent)


def _unindented_heading(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read a heading only if it is not indented: an indented `#` opens a comment in pasted code."""
    return state.sCount[start] < CODE_INDENT and heading(state, start, end, silent)


def _too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read what is nested too deep as a paragraph, so that the parser does not drop it."""
    return state.level > DEEPEST and paragraph(state, start, end, silent)


def _caption_or_footnote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read a caption or a footnote's text as a paragraph of its own, with or without a blank line."""
    bounds = state.bMarks[start] + state.tShift[start], state.eMarks[start]
    if FOOTNOTE.match(state.src, *bounds):
        return silent or paragraph(state, start, end, silent)
    if not CAPTION.match(state.src, *bounds):
        return False
    last = start + 1  # A caption goes on over the lines that start in lower case.
    while last < end and state.src[state.bMarks[last] : state.eMarks[last]].lstrip()[:1].islower():
        last += 1
    line_max = state.lineMax
    state.lineMax = last
    is_read = silent or paragraph(state, start, last, silent)
    state.lineMax = line_max
    return is_read


def _own_marks(state: StateInline, silent: bool) -> bool:
    """Read our own marks, and what must stay as it is typed, before Markdown reads anything into them."""
    for kind, pattern in MARKS.items():
        if match := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                if kind == "citation":
                    state.pending = state.pending.rstrip(" \u00a0")
                token = state.push(kind, "", 0)
                token.content, token.markup = match[match.lastindex or 0], match[0]
            state.pos = match.end()
            return True
    opening = ESCAPED_OPENING.match(state.src)
    is_escaped = opening and opening.end() - 2 == state.pos  # on the opening's backslash
    if is_escaped or state.src.startswith(("<\\!--", "%\\%"), state.pos - 1):
        return False
    if match := AS_TYPED.match(state.src, state.pos, state.posMax):
        if not silent:
            state.pending += match[0]
        state.pos = match.end()
    return bool(match)


def _picture_size(state: StateInline, silent: bool) -> bool:
    """Read the size that follows a picture, and keep it in the picture's `meta`."""
    follows_a_picture = state.tokens and state.tokens[-1].type == "image" and not state.pending
    if silent or not follows_a_picture or not (size := SIZE.match(state.src, state.pos, state.posMax)):
        return False
    state.tokens[-1].meta["size"], state.pos = size[0].strip(), size.end()
    return True


MARKDOWN = (
    MarkdownIt("commonmark", {"html": False, "maxNesting": DEEPEST + 6})
    .enable("table")
    .disable(["entity", "reference", "lheading", "code"])
)
MARKDOWN.block.ruler.at("fence", _closed_fence, {"alt": ["paragraph", "blockquote", "list"]})
MARKDOWN.block.ruler.at("heading", _unindented_heading, {"alt": ["paragraph", "blockquote"]})
MARKDOWN.block.ruler.before("blockquote", "too_deep", _too_deep)
MARKDOWN.block.ruler.before("paragraph", "alone", _caption_or_footnote, {"alt": ["paragraph"]})
MARKDOWN.inline.ruler.before("escape", "own_marks", _own_marks)
MARKDOWN.inline.ruler.before("text", "picture_size", _picture_size)


def _may_have_comments(text: str) -> bool:
    return "<!--" in text or "%%" in text


def without_comments(text: str) -> str:
    """Take out the private comments, and keep every line's number."""
    if not _may_have_comments(text):
        return text
    return CODE_OR_COMMENT.sub(lambda match: match[1] or "\n" * match[0].count("\n"), text)


def shown(text: str) -> str:
    """Return the text as it is laid out: with no comments, and a plain space after each block's mark."""
    text = re.sub(r"(?m)^( {0,3}(?:#{1,6}|[-*+]|\d+[.)]))[\u00a0\u202f]", r"\1 ", text)
    return without_comments(text)


def comments_in(text: str) -> list[tuple[int, int]]:
    """Return where each private comment starts and ends."""
    if not _may_have_comments(text):
        return []
    return [match.span() for match in CODE_OR_COMMENT.finditer(text) if not match[1]]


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
    """Parse a block's text. A picture's path may hold spaces and backslashes, as students paste it."""
    text = SPACED_PICTURE.sub(lambda match: f"{match[1]}<{match[2].replace(chr(92), '/')}>)", text)
    return Node(MARKDOWN.parseInline(text))


def cells(row: str) -> list[str]:
    """Split a table's row into cells. Markdown would drop those past the header's last, and cut at a bar in code."""
    texts = CELL.findall(re.sub(r"^[\s>]*\|?|(?<!\\)\|$", "", row.rstrip()))
    return [cell.strip().replace("\\|", "|") for cell in texts[:-1]]


def unclosed_fence(text: str) -> str:
    """Return the mark of the first code fence that is never closed, or an empty string."""
    for node in blocks(text):
        if node.type == "paragraph":
            for line in node.children[0].content.split("\n"):
                if mark := FENCE.match(line):
                    return mark[1]
    return ""
