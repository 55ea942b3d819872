"""The student's pictures: from the workspace only, upright, and with no more pixels than a page needs."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from AgentReact.publish.document import Picture
from AgentReact.publish.picture_sizes import Nature, asked_size, nature_of, suited_size
from AgentReact.report.layout import Layout
from RAG.sources.images import BadImage, encoded, open_image
from RAG.workspace.paths import Workspace

LONGEST_SIDE = 2_000  # pixels
POINTS_PER_PIXEL = 0.6


@lru_cache(maxsize=128)
def _prepared(file: bytes) -> tuple[bytes, str, Nature]:
    """Return a picture's file as it is handed in, that file's format, and what kind of picture it is."""
    image = open_image(file, LONGEST_SIDE)
    return *encoded(image), nature_of(image)


def picture_within(file: bytes, widest: float, tallest: float) -> Picture:
    """Scale a picture to fit within `widest` by `tallest` points."""
    data, file_format, nature = _prepared(file)
    width = min(POINTS_PER_PIXEL * nature.pixels, widest, tallest * nature.ratio)
    return Picture(data, file_format, width, width / nature.ratio, letter_height=nature.letter_height)


def picture_on_the_page(file: bytes, typed_size: str, layout: Layout) -> Picture:
    """Give a picture the size that was typed after it, or else the size that suits it."""
    data, file_format, nature = _prepared(file)
    size = asked_size(typed_size, nature.ratio, layout) or suited_size(nature, layout)
    width = max(size.least_width, size.width * layout.picture_scale)
    return Picture(
        data, file_format, width, width / nature.ratio, least_width=size.least_width, is_turned=size.is_turned
    )


def _path_of(workspace: Workspace, name: str) -> Path | None:
    for folder in (workspace.report.parent, workspace.root, workspace.notes):
        with suppress(OSError, ValueError):
            path = folder / unquote(name).replace("\\", "/")
            if workspace.holds(path) and path.is_file():
                return path
    return None


def has_picture(workspace: Workspace, name: str) -> bool:
    return bool(_path_of(workspace, name))


def picture_file(workspace: Workspace, name: str) -> bytes:
    """Read the picture at `name`, which is relative to the report, the workspace or the notes, or raise `BadImage`."""
    if not (path := _path_of(workspace, name)):
        raise BadImage("image introuvable, ou hors du dossier de travail")
    return path.read_bytes()


def prepare_together(workspace: Workspace, names: Iterable[str]) -> None:
    """Decode these pictures four at a time, to have them ready when they are placed. A fault is raised only then."""

    def prepare(name: str) -> None:
        with suppress(BadImage):
            _prepared(picture_file(workspace, name))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(prepare, names))
