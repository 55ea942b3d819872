"""reStructuredText, through docutils. What it cannot parse, it keeps in its messages, and that is read too."""

import io
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from docutils import core, nodes

from RAG.sources.readers.lines import Line, Shown, table_row
from RAG.sources.readers.markdown import parse_text
from RAG.sources.readers.typeface import SHIFTS, Look, as_note, as_seen
from RAG.workspace.files import decode

# With these, docutils reads no other file, and no setting of this machine.
SETTINGS = {"file_insertion_enabled": False, "raw_enabled": False, "_disable_config": True, "halt_level": 5}
SETTINGS |= {"doctitle_xform": False, "docinfo_xform": False, "syntax_highlight": False}


def _text(node: Any) -> str:
    """Return a node's text, marked with its looks, and with its footnotes where they are called."""
    if isinstance(node, nodes.Text):
        return node.astext()
    if isinstance(node, nodes.footnote_reference) and (note := node.document.ids.get(node.get("refid"))):
        return as_note(" ".join(paragraph.astext() for paragraph in note.findall(nodes.paragraph)))
    is_struck = {"strike", "del"} & set(node["classes"])
    look = Look.STRUCK if is_struck else SHIFTS.get(node.tagname, Look.PLAIN)
    return look("".join(map(_text, node.children)))


def _lines(node: Any, level: int = 0, depth: int = -1) -> Iterator[Line]:
    """Yield a node's lines. `level` counts the sections around it, and `depth` is that of its item, or -1."""
    if isinstance(node, nodes.Invisible) or (isinstance(node, nodes.footnote) and node["backrefs"]):
        return
    if isinstance(node, nodes.system_message):
        yield from (line for kept in node.findall(nodes.literal_block) for line in parse_text(kept.astext()))
    elif isinstance(node, nodes.image):
        yield Line("", pictures=(Shown.at(node["uri"], node.get("alt", "")),))
    elif isinstance(node, nodes.FixedTextElement):
        yield from (Line(row, code=True) for row in node.astext().split("\n"))
    elif isinstance(node, nodes.row):
        yield from table_row([list(_lines(cell)) for cell in node])
    elif isinstance(node, nodes.TextElement):
        bold = isinstance(node, nodes.term | nodes.rubric) or isinstance(next(iter(node), None), nodes.strong)
        heading_level = min(level, 6) if isinstance(node, nodes.title) else 0
        line = Line(" ".join(as_seen(_text(node)).split()), heading_level, bold)
        if isinstance(node.parent, nodes.list_item):
            yield replace(line, item=True, depth=depth)
        else:
            yield from (line, Line(""))
    else:
        if isinstance(node, nodes.section):
            level += 1
        if isinstance(node, nodes.list_item):
            depth += 1
        for child in node.children:
            yield from _lines(child, level, depth)


def read(data: bytes) -> list[Line]:
    document = core.publish_doctree(decode(data), settings_overrides=SETTINGS | {"warning_stream": io.StringIO()})
    return list(_lines(document))
