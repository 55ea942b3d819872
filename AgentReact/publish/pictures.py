"""The student's pictures: from the workspace only, upright, and no larger than a page needs."""

import io
from urllib.parse import unquote

from PIL import Image, ImageOps

from AgentReact.publish.document import TEXT_WIDTH, Picture
from RAG.workspace.paths import Workspace

MOST_PIXELS = 2_000  # on a side
POINTS_PER_PIXEL = 0.6
FORMATS = ["PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF"]


def load_picture(workspace: Workspace, name: str, widest: float = TEXT_WIDTH, tallest: float = 400) -> Picture | None:
    """`name` is relative to the report, the workspace or the notes. None if it is not a picture in the workspace."""
    for folder in (workspace.report.parent, workspace.root, workspace.notes):
        try:
            path = folder / unquote(name).replace("\\", "/")
            if not workspace.holds(path) or not path.is_file():
                continue
            with Image.open(path, formats=FORMATS) as opened:
                kind = "jpeg" if opened.format in ("JPEG", "MPO") else "png"
                image = ImageOps.exif_transpose(opened).convert("RGB" if kind == "jpeg" else "RGBA")
        except (OSError, ValueError, Image.DecompressionBombError):
            continue
        image.thumbnail((MOST_PIXELS, MOST_PIXELS))
        data = io.BytesIO()
        image.save(data, kind, quality=90)
        scale = min(POINTS_PER_PIXEL, widest / image.width, tallest / image.height)
        return Picture(data.getvalue(), kind, image.width * scale, image.height * scale)
    return None
