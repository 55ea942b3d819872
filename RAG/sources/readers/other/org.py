"""Org: its tree by orgparse, and each body as the Markdown that it nearly is."""

import re

import orgparse

from RAG.sources.readers.lines import Line
from RAG.sources.readers.markdown import parse_text
from RAG.workspace.files import decode

# Org's markup and the Markdown that replaces it, applied in this order.
AS_MARKDOWN = {
    r"(?ims)^\s*#\+begin_comment(?:(?!^\s*#\+begin).)*?^\s*#\+end_comment.*?$": "",
    r"(?im)^[ \t]*#\+(?:begin|end)_(?:src|example).*": "```",
    r"(?im)^#\+title: *": "\0# ",  # The mark keeps a heading from being taken for a comment.
    r"(?im)^[ \t]*#\+(?:subtitle|author|date|caption): *": "",
    r"(?m)^[ \t]*(?:#\+.*|# .*|:(?:LOGBOOK|END):)$": "",
    r"\[\[(?:file:)?([^\[\]]+\.(?i:png|jpe?g|gif|webp))\]\]": r"![](\1)",
    r"\[\[([^\[\]]+)\]\[([^\[\]]+)\]\]": r"[\2](\1)",
    r"[<\[](\d{4}-\d\d-\d\d)(?: [^\W\d]{2,9}\.?)?( [\d:-]+)?[>\]]": r"\1\2",  # <2025-03-04 mar. 09:00>
    r"(?<![^\s(])\+([^\s+](?:[^+\n]{0,500}[^\s+])?)\+(?![^\s.,;:)])": r"~~\1~~",  # +struck+
    r"(?<![^\s(])\*([^\s*](?:[^*\n]{0,500}[^\s*])?)\*(?![^\s.,;:)])": r"**\1**",  # *bold*
    r"(?<![^\s(])([=~])(?!~)([^\s=~](?:[^=~\n]{0,200}[^\s=~])?)\1(?![^\s.,;:)])": r"`\2`",  # =code=, ~code~
    r"\^\{([^{}]{1,40})\}": r"<sup>\1</sup>",
    r"(?m)^\[fn:(\w+)\] ": r"[^\1]: ",
    r"\[fn:(\w+)\]": r"[^\1]",
}


def _section(node: orgparse.OrgNode) -> str:
    """Spell a node as a heading and its body. A task keeps its TODO, and the day it was clocked or closed."""
    title = f"{'TODO ' if node.todo == 'TODO' else ''}{node.get_heading(format='raw')}"
    day = next((stamp.start for stamp in (*node.clock, node.closed) if stamp), None)
    dated = f"{day:%Y-%m-%d}\n" if day and not re.search(r"\d", title) else ""
    return f"{dated}\0{'#' * min(node.level, 6)} {title}\n{node.get_body(format='raw')}"


def read(data: bytes) -> list[Line]:
    root = orgparse.loads(decode(data))
    text = "\n".join([root.get_body(format="raw"), *map(_section, root[1:])])
    for pattern, markdown in AS_MARKDOWN.items():
        text = re.sub(pattern, markdown, text)
    return parse_text(text.replace("\0", ""))
