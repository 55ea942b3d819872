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
from RAG.workspace.errors import RapportError
from RAG.workspace.files import digest, read_json, remove, write_bytes, write_json
from RAG.workspace.paths import Workspace

LONGEST_SIDE = 2_000  # pixels
POINTS_PER_PIXEL = 0.6
KEPT_FOLDER, KEPT_LIST = "images_pretes", "liste.json"


Prepared = tuple[bytes, str, Nature]  # a picture's file as it is handed in, its format, and what kind of picture it is


@lru_cache(maxsize=32)
def prepared(file: bytes) -> Prepared:
    image = open_image(file, LONGEST_SIDE)
    return *encoded(image), nature_of(image)


def picture_within(file: bytes, widest: float, tallest: float) -> Picture:
    """Scale a picture to fit within `widest` by `tallest` points."""
    data, file_format, nature = prepared(file)
    width = min(POINTS_PER_PIXEL * nature.pixels, widest, tallest * nature.ratio)
    return Picture(data, file_format, width, width / nature.ratio, letter_height=nature.letter_height)


def picture_on_the_page(picture: Prepared, typed_size: str, layout: Layout) -> Picture:
    """Give a picture the size that was typed after it, or else the size that suits it."""
    data, file_format, nature = picture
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


def prepare_together(workspace: Workspace, names: Iterable[str]) -> dict[str, Prepared]:
    """Prepare these pictures, four at a time, and keep them for the next layout. One that is faulty is left out."""
    folder = workspace.data / KEPT_FOLDER
    known = read_json(folder / KEPT_LIST, dict[str, tuple[str, Nature]])
    used: dict[str, tuple[str, Nature]] = {}  # by the digest of each original
    ready: dict[str, Prepared] = {}

    def prepare(name: str) -> None:
        with suppress(OSError, RapportError):  # A picture that is left out is tried again where it is placed.
            file = picture_file(workspace, name)
            copy = folder / digest(file)
            if copy.name in known and copy.exists():
                ready[name] = copy.read_bytes(), *known[copy.name]
            else:
                ready[name] = prepared(file)
                write_bytes(copy, ready[name][0])
            used[copy.name] = ready[name][1:]

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(prepare, set(names)))
    if used != known:
        with suppress(RapportError):
            write_json(folder / KEPT_LIST, dict(sorted(used.items())))
        for unused in known.keys() - used.keys():
            remove(folder / unused)
    return ready
