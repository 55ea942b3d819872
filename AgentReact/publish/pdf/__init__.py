"""The PDF, through Typst. The document goes in as JSON, so no text is ever read as markup."""

import json
import shutil
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Any, cast

import typst

from AgentReact.publish import document as measures
from AgentReact.publish.document import LOOKS, Contents, Document, Heading
from RAG.workspace.errors import RapportError
from RAG.workspace.files import digest

TEMPLATE = Path(__file__).with_name("report.typ")
NEARLY_EMPTY = 330  # points from the top of the page
PASSES = 3
MEASURES = {
    name: value for name, value in vars(measures).items() if name.isupper() and isinstance(value, float | int | str)
}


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
    return json.dumps(data | MEASURES, default=stored)


def _close_up(document: Document, breaks: list[tuple[int, float]]) -> bool:
    """Drop the page breaks that leave a page nearly empty. True if there were any."""
    joined = -1
    for position, (index, height) in enumerate(breaks):
        heading = document.blocks[index]
        # A part that moves up ends somewhere else: the break after it is judged on the next pass.
        is_settled = joined < 0 or position > joined + 1
        if isinstance(heading, Heading) and heading.may_join and height < NEARLY_EMPTY and is_settled:
            heading.new_page, joined = False, position
    return joined >= 0


def render_pdf(document: Document) -> tuple[bytes, dict[int, int]]:
    """Settle the page breaks. Return the file, and the page of each heading and caption by its block's index."""
    with tempfile.TemporaryDirectory() as name:
        folder, fonts = Path(name), typst.Fonts()
        main = shutil.copyfile(TEMPLATE, folder / TEMPLATE.name)
        try:
            for passes_left in reversed(range(PASSES)):
                compiler = typst.Compiler(main, folder, fonts, sys_inputs={"document": _as_json(document, folder)})
                layout = json.loads(compiler.query("<layout>", field="value", one=True))
                if not passes_left or not _close_up(document, layout["breaks"]):
                    break
            return cast(bytes, compiler.compile(format="pdf")), dict(layout["pages"])
        except typst.TypstError as error:
            raise RapportError(
                f"Le PDF n'a pas pu être composé ({error}) : simplifiez le dernier tableau ou la dernière "
                "image ajoutés."
            ) from error
