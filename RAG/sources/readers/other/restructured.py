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

# It reads no other file, and no setting of this machine.
SETTINGS = {"file_insertion_enabled": False, "raw_enabled": False, "_disable_config": True, "halt_level": 5}
SETTINGS |= {"doctitle_xform": False, "docinfo_xform": False, "syntax_highlight": False}


def _text(node: Any) -> str:
    if isinstance(node, nodes.Text):
        return node.astext()
    if isinstance(node, nodes.footnote_reference) and (note := node.document.ids.get(node.get("refid"))):
        return as_note(" ".join(one.astext() for one in note.findall(nodes.paragraph)))
    is_struck = {"strike", "del"} & set(node["classes"])
    return (Look.STRUCK if is_struck else SHIFTS.get(node.tagname, Look.PLAIN))("".join(map(_text, node.children)))


def _lines(node: Any, level: int = 0, depth: int = -1) -> Iterator[Line]:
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
        line = Line(" ".join(as_seen(_text(node)).split()), min(level, 6) if isinstance(node, nodes.title) else 0, bold)
        is_item = isinstance(node.parent, nodes.list_item)
        yield from [replace(line, item=True, depth=depth)] if is_item else [line, Line("")]
    else:
        inner = level + isinstance(node, nodes.section), depth + isinstance(node, nodes.list_item)
        yield from (line for child in node.children for line in _lines(child, *inner))


def read(data: bytes) -> list[Line]:
    return list(
        _lines(core.publish_doctree(decode(data), settings_overrides=SETTINGS | {"warning_stream": io.StringIO()}))
    )
