"""A Jupyter notebook: its Markdown as notes, its code and what that printed as code, its plots as pictures."""

import json
from collections.abc import Iterator
from typing import Any

from RAG.sources.readers.lines import Line, Shown
from RAG.sources.readers.markdown import parse_text
from RAG.workspace.files import decode


def _pictures(bundle: dict[str, Any]) -> Iterator[Line]:
    """Yield a line for each picture of an output or an attachment, which holds its data by MIME type."""
    for kind in ("image/png", "image/jpeg"):
        if kind in bundle:
            yield Line("", pictures=(Shown.at(f"data:,{''.join(bundle[kind])}"),))


def _cell(cell: dict[str, Any]) -> Iterator[Line]:
    source = "".join(cell.get("source", ""))
    outputs = cell.get("outputs", [])
    if cell.get("cell_type") == "code":
        printed = ("".join(output.get("text") or output.get("data", {}).get("text/plain", "")) for output in outputs)
        yield from (Line(row, code=True) for row in "\n".join([source, *printed]).splitlines())
    else:
        yield from parse_text(source)
    for bundle in [*cell.get("attachments", {}).values(), *(output.get("data", {}) for output in outputs)]:
        yield from _pictures(bundle)
    yield Line("")


def read(data: bytes) -> list[Line]:
    return [line for cell in json.loads(decode(data))["cells"] for line in _cell(cell)]
