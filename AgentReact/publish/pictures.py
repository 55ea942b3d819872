"""The student's pictures: from the workspace only, upright, and no larger than a page needs."""

import io
from contextlib import suppress
from urllib.parse import unquote

from PIL import Image, ImageOps

from AgentReact.publish.document import Picture
from RAG.workspace.paths import Workspace

MOST_PIXELS = 2_000  # on a side
POINTS_PER_PIXEL = 0.6
FORMATS = ["PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF"]


def as_picture(data: bytes, widest: float, tallest: float) -> Picture | None:
    try:
        with Image.open(io.BytesIO(data), formats=FORMATS) as opened:
            kind = "jpeg" if opened.format in ("JPEG", "MPO") else "png"
            image = ImageOps.exif_transpose(opened).convert("RGB" if kind == "jpeg" else "RGBA")
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
    image.thumbnail((MOST_PIXELS, MOST_PIXELS))
    saved = io.BytesIO()
    image.save(saved, kind, quality=90)
    scale = min(POINTS_PER_PIXEL, widest / image.width, tallest / image.height)
    return Picture(saved.getvalue(), kind, image.width * scale, image.height * scale)


def load_picture(workspace: Workspace, name: str, widest: float, tallest: float = 400) -> Picture | None:
    """`name` is relative to the report, the workspace or the notes. None if it is not a picture in the workspace."""
    for folder in (workspace.report.parent, workspace.root, workspace.notes):
        with suppress(OSError, ValueError):
            path = folder / unquote(name).replace("\\", "/")
            if workspace.holds(path) and path.is_file() and (picture := as_picture(path.read_bytes(), widest, tallest)):
                return picture
    return None
