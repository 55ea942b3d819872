"""The student's pictures: from the workspace only, upright, and no larger than a page needs."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from AgentReact.publish.document import Picture
from RAG.sources.images import BadImage, encoded, open_image
from RAG.workspace.paths import Workspace

LONGEST_SIDE = 2_000  # pixels
POINTS_PER_PIXEL = 0.6


def as_picture(data: bytes, widest: float, tallest: float) -> Picture:
    """Decode an image, and scale it to fit within `widest` by `tallest` points."""
    image = open_image(data, LONGEST_SIDE)
    scale = min(POINTS_PER_PIXEL, widest / image.width, tallest / image.height)
    return Picture(*encoded(image), image.width * scale, image.height * scale)


def _path_of(workspace: Workspace, name: str) -> Path:
    for folder in (workspace.report.parent, workspace.root, workspace.notes):
        with suppress(OSError, ValueError):
            path = folder / unquote(name).replace("\\", "/")
            if workspace.holds(path) and path.is_file():
                return path
    raise BadImage("image introuvable, ou hors du dossier de travail")


def load_picture(workspace: Workspace, name: str, widest: float, tallest: float = 400) -> Picture:
    """Load the picture at `name`, which is relative to the report, the workspace or the notes, or raise `BadImage`."""
    return as_picture(_path_of(workspace, name).read_bytes(), widest, tallest)
