"""The PDF, through Typst. The document goes in as JSON, so no text is ever read as markup."""

import json
import shutil
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Any

import typst

from AgentReact.report.export import model
from AgentReact.report.export.model import LOOKS, Contents, Document
from RAG.errors import RapportError
from RAG.files import digest

TEMPLATE = Path(__file__).with_name("report.typ")
MEASURES = ["PAGE_WIDTH", "PAGE_HEIGHT", "MARGIN", "INDENT", "CELL_PADDING", "ACCENT", "SHADE", "RULE", "HIGHLIGHT"]


def _as_json(document: Document, folder: Path) -> str:
    def stored(picture: bytes) -> str:
        (folder / digest(picture)).write_bytes(picture)
        return digest(picture)

    data: dict[str, Any] = asdict(document)
    for block, fields in zip(document.blocks, data["blocks"], strict=True):
        fields["type"] = type(block).__name__
        if isinstance(block, Contents):
            fields["entries"] = document.entries(block)
    data["looks"] = {name: asdict(look) for name, look in LOOKS.items()}
    return json.dumps(data | {name: getattr(model, name) for name in MEASURES}, default=stored)


def render_pdf(document: Document) -> tuple[bytes, dict[int, int]]:
    """The file, and the page of each heading and caption by its block's index."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        main = shutil.copyfile(TEMPLATE, folder / TEMPLATE.name)
        try:
            compiler = typst.Compiler(main, root=folder, sys_inputs={"document": _as_json(document, folder)})
            return compiler.compile(format="pdf"), dict(json.loads(compiler.query("<pages>", field="value", one=True)))
        except typst.TypstError as error:
            raise RapportError(
                f"Le PDF n'a pas pu être composé ({error}) : simplifiez le dernier tableau ou la dernière image ajoutés."
            ) from error
