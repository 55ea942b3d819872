"""The PDF, through Typst. The document goes in as JSON, so no text is ever read as markup."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any, cast

import typst

from AgentReact.publish import document as measures
from AgentReact.publish.document import Contents, Document, Picture, looks
from AgentReact.publish.formulas import as_tree
from AgentReact.report.layout import SERIF
from RAG.workspace.errors import RapportError
from RAG.workspace.files import digest

# The constants of `document.py`, for the templates to read.
MEASURES = {
    name: value for name, value in vars(measures).items() if name.isupper() and isinstance(value, float | int | str)
}
# Free fonts with the same widths.
TWINS = {"times": "Liberation Serif", "arial": "Liberation Sans", "helvetica": "Liberation Sans"}
TWINS |= {"calibri": "Carlito", "cambria": "Caladea"}
SERIFS = ("times", "cambria", "garamond", "georgia", "palatino", "book", "century", "latin", "computer")
DOTS_PER_INCH = 250


@cache
def _fonts() -> Any:
    return typst.Fonts()


def families(font: str) -> list[str]:
    """List a font, then the fonts that may stand in for it."""
    name = font.lower().split()[0]
    usual = [SERIF, "Liberation Serif"] if name in SERIFS else ["Arial", "Liberation Sans"]
    return [font, TWINS.get(name, font), *usual, "Libertinus Serif"]


def has_font(font: str) -> bool:
    """Tell whether this computer has the font, or its twin."""
    return not {name.lower() for name in families(font)[:2]}.isdisjoint(map(str.lower, _fonts().families()))


@contextmanager
def compiling(template: str, data: Any) -> Iterator[Any]:
    """Yield a Typst compiler for `template` and `data`. It sees only a temporary folder, which holds the pictures."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(shutil.copytree(Path(__file__).parent, Path(name, "pdf"), ignore=shutil.ignore_patterns("_*")))

        def store_picture(picture: bytes) -> str:
            (path := folder / digest(picture)).write_bytes(picture)
            return path.name

        # In a file, and not among the inputs, the data leaves valid all that Typst remembers of the last layout.
        (folder / "data.json").write_text(json.dumps(data, default=store_picture), encoding="utf-8")
        try:
            yield typst.Compiler(folder / template, folder, _fonts())
        except typst.TypstError as error:
            raise RapportError(
                f"Le PDF n'a pas pu être composé ({error}) : simplifiez le dernier tableau ou la dernière "
                "image ajoutés."
            ) from error


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build a dataclass's dictionary for `asdict`, with each formula as a tree that Typst can walk."""
    return {name: as_tree(value) if name == "formula" and value else value for name, value in pairs}


def _template_data(document: Document) -> dict[str, Any]:
    data, layout = asdict(document, dict_factory=_fields), document.layout
    for block, fields in zip(document.blocks, data["blocks"], strict=True):
        fields["type"] = type(block).__name__
        if isinstance(block, Contents):
            fields["entries"] = document.entries(block)
    data["looks"] = {name: asdict(look) for name, look in looks(layout).items()}
    data["fonts"] = {"text": families(layout.font or SERIF), "titles": families(layout.font or "Arial")}
    return data | MEASURES


@dataclass(frozen=True)
class Measure:
    """Where the blocks fall in the PDF, by their index."""

    ends: list[float]  # in pages: 3.25 is a quarter of the way down page 3
    page_of: dict[int, int]  # for each heading and caption


def measure(document: Document) -> Measure:
    """Lay the document out. Pictures are empty frames, and the contents have no page numbers, which spares a pass."""
    data = json.dumps(_template_data(document) | {"is_a_measure": True}, default=lambda _: "")
    with compiling("report.typ", json.loads(data)) as compiler:
        places, pages = json.loads(compiler.query("<measure>", field="value", one=True))
    top, height = document.layout.margins[0], document.layout.height
    ends = [1.0] * len(document.blocks)
    for index, page, y in places:  # Each cell of a table's last row has a mark, and the lowest counts.
        ends[index] = max(ends[index], page + min(0.999, max(0, (y - top) / height)))
    return Measure(ends, dict(pages))


def render_pdf(document: Document) -> bytes:
    with compiling("report.typ", _template_data(document) | {"is_a_measure": False}) as compiler:
        return cast(bytes, compiler.compile(format="pdf"))


def as_png(pictures: list[Picture]) -> list[bytes]:
    """Render SVG pictures as PNG, since Word and LibreOffice draw an SVG's text their own way."""
    if not pictures:
        return []
    data = [[picture.data, picture.width, picture.height] for picture in pictures]
    with compiling("pictures.typ", data) as compiler:
        pages = compiler.compile(format="png", ppi=DOTS_PER_INCH)
    return pages if isinstance(pages, list) else [pages]
