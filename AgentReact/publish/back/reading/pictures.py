"""Telling a new picture from one of ours, which an editor may have compressed."""

import io
from functools import cache

from PIL import Image, ImageChops, ImageOps

from AgentReact.publish.pictures import FORMATS
from RAG.workspace.files import digest

SIDE, MOST_DIFFERENCE = 32, 10  # pixels of a thumbnail; levels of 255, in any one of them
FOLDER = "images"  # beside the report


@cache
def _thumbnail(data: bytes) -> Image.Image:
    with Image.open(io.BytesIO(data), formats=FORMATS) as opened:
        image = ImageOps.exif_transpose(opened).convert("RGBA")
    flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    return flat.convert("RGB").resize((SIDE, SIDE), Image.Resampling.BICUBIC)


def _difference(one: bytes, other: bytes) -> int:
    return max(ImageChops.difference(_thumbnail(one), _thumbnail(other)).tobytes())


class Gallery:
    def __init__(self, ours: "Gallery | None") -> None:
        self.files: dict[str, bytes] = {}
        self._ours = ours.files if ours else {}

    def key(self, data: bytes) -> str:
        """Return its file's name, or that of the picture of ours that it shows. One that cannot be read has none."""
        try:
            with Image.open(io.BytesIO(data), formats=FORMATS) as opened:
                key = f"word-{digest(data)[:10]}.{(opened.format or '').lower()}"
            if key not in self._ours:
                closest = min(self._ours, key=lambda one: _difference(data, self._ours[one]), default="")
                key = closest if closest and _difference(data, self._ours[closest]) <= MOST_DIFFERENCE else key
        except (OSError, ValueError, Image.DecompressionBombError):
            return ""
        self.files.setdefault(key, data)
        return key

    def is_a_copy(self, data: bytes, key: str) -> bool:
        return self._ours.get(key, data) != data
