"""The pictures of a DOCX as its page shows them, and telling a new one from one of ours that an editor compressed."""

import io
from functools import lru_cache

from PIL import Image, ImageChops, ImageFilter

from AgentReact.publish.pictures import LONGEST_SIDE
from RAG.sources.images import FORMATS, encoded, on_white, open_image
from RAG.workspace.files import digest

FOLDER = "images"  # beside the report
# Compression spreads small errors over a whole picture, where a blur or a mask leaves a large one in one place.
PATCH_RADIUS, MOST_DIFFERENCE = 4, 14  # pixels; levels of 255, on average over any patch
MOST_DISTORTION = 0.03  # of the ratio of width to height

Crop = tuple[float, float, float, float]  # the share that is cut from the left, the top, the right and the bottom


def cropped(data: bytes, crop: Crop) -> bytes:
    """Cut a picture down to what the page shows: Word keeps the whole of a picture that was cropped."""
    image = open_image(data, 2 * LONGEST_SIDE)
    left, top, right, bottom = crop
    x, y = round(left * image.width), round(top * image.height)
    box = x, y, max(x + 1, round((1 - right) * image.width)), max(y + 1, round((1 - bottom) * image.height))
    return encoded(image.crop(box))[0]


@lru_cache(maxsize=64)
def _in_grey(data: bytes) -> Image.Image:
    return on_white(open_image(data, LONGEST_SIDE)).convert("L")


@lru_cache(maxsize=256)
def _thumbnail(data: bytes) -> Image.Image:
    return on_white(open_image(data, LONGEST_SIDE)).resize((32, 32), Image.Resampling.BICUBIC)


def _colour_difference(copy: bytes, original: bytes) -> int:
    return max(ImageChops.difference(_thumbnail(copy), _thumbnail(original)).tobytes())


def _shows_the_same(copy: bytes, original: bytes) -> bool:
    """Tell whether the copy has all the detail that the original would have at its size."""
    seen, ours = _in_grey(copy), _in_grey(original)
    distortion = abs(seen.width * ours.height / (seen.height * ours.width) - 1)
    if distortion > MOST_DISTORTION or _colour_difference(copy, original) > MOST_DIFFERENCE:
        return False
    difference = ImageChops.difference(seen, ours.resize(seen.size, Image.Resampling.BICUBIC))
    return max(difference.filter(ImageFilter.BoxBlur(PATCH_RADIUS)).tobytes()) <= MOST_DIFFERENCE


class Gallery:
    """The pictures of a DOCX, by file name. `ours` holds those of the export that it was made from."""

    def __init__(self, ours: "Gallery | None") -> None:
        self.files: dict[str, bytes] = {}
        self._ours = ours.files if ours else {}

    def key(self, data: bytes) -> str:
        """Store a picture and return its file name: the original's if it copies one of ours, "" if unreadable."""
        try:
            with Image.open(io.BytesIO(data), formats=FORMATS) as opened:
                key = f"word-{digest(data)[:10]}.{(opened.format or '').lower()}"
            if self._ours and key not in self._ours:
                closest = min(self._ours, key=lambda name: _colour_difference(data, self._ours[name]))
                key = closest if _shows_the_same(data, self._ours[closest]) else key
        except (OSError, ValueError):
            return ""
        self.files.setdefault(key, data)
        return key

    def is_a_copy(self, data: bytes, key: str) -> bool:
        """Tell whether the picture is one of ours that an editor encoded again."""
        return self._ours.get(key, data) != data
