"""Opening a picture of the student's: upright, in eight bits a colour, and with none of its metadata."""

import io
import re
import tempfile
from pathlib import Path
from typing import cast

from PIL import Image, ImageOps

MOST_PIXELS = 250_000_000  # The largest phone cameras take 200 million.
FORMATS = ["PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF"]
SIXTEEN_BITS, TWELVE_BITS = 65_535, 4_095
DAMAGED = "image illisible : enregistrez-la en PNG ou en JPEG"
TOO_LARGE = f"image trop grande (plus de {MOST_PIXELS // 10**6} millions de pixels) : réduisez-la"
SVG = re.compile(rb"(?s)(?:\xef\xbb\xbf)?\s*(?:<[?!].{0,4000}?)?<svg\b")
# A page that holds the drawing alone, with its longer side at `side` points.
SVG_PAGE = """
#let drawing = image.with(bytes(sys.inputs.svg), format: "svg")
#let side = int(sys.inputs.side) * 1pt
#set page(width: auto, height: auto, margin: 0pt)
#context if measure(drawing()).width > measure(drawing()).height { drawing(width: side) } else { drawing(height: side) }
"""

Image.MAX_IMAGE_PIXELS = None  # Pillow's own limit is lower, and prints a warning. Ours is checked below.


class BadImage(OSError):
    """Why a picture cannot be opened, and what to do about it."""


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """Scale deep greys down, where Pillow would clip them to white. A sensor's narrower range is stretched."""
    if image.mode not in ("I", "F") and not image.mode.startswith("I;16"):
        return image
    values = image.convert("I").convert("F") if image.mode != "F" else image
    darkest, brightest = cast(tuple[float, float], values.getextrema())
    black = min(darkest, 0)
    white = SIXTEEN_BITS if TWELVE_BITS < brightest <= SIXTEEN_BITS else brightest
    return values.point(lambda value: (value - black) * (255 / ((white - black) or 1))).convert("L")


def _svg_as_png(data: bytes, longest_side: int) -> bytes:
    """Draw an SVG. Typst is given an empty folder, so that the drawing can bring in no other file."""
    import typst

    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "page.typ")
        page.write_text(SVG_PAGE, encoding="utf-8")
        inputs = {"svg": data.decode("utf-8-sig"), "side": str(longest_side)}
        try:
            return typst.compile(page, root=page.parent, format="png", ppi=72, sys_inputs=inputs)
        except typst.TypstError as error:
            raise BadImage(DAMAGED) from error


def open_image(data: bytes, longest_side: int, formats: list[str] | None = FORMATS) -> Image.Image:
    """Return the picture in RGBA, or in RGB if it is a photo in JPEG, no longer than `longest_side`."""
    try:
        data = _svg_as_png(data, longest_side) if SVG.match(data) else data
        with Image.open(io.BytesIO(data), formats=formats) as opened:
            if opened.width * opened.height > MOST_PIXELS:
                raise BadImage(TOO_LARGE)
            mode = "RGB" if opened.format in ("JPEG", "MPO") else "RGBA"
            opened.draft(None, (longest_side, longest_side))  # A large JPEG is decoded at a fraction of its size.
            image = _in_eight_bits(ImageOps.exif_transpose(opened)).convert(mode)
    except BadImage:
        raise
    except (OSError, ValueError) as error:
        raise BadImage(DAMAGED) from error
    image.thumbnail((longest_side, longest_side))
    image.info = {}
    return image


def on_white(image: Image.Image) -> Image.Image:
    """Flatten a picture's transparency onto a white background."""
    if image.mode == "RGB":
        return image
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")


def encoded(image: Image.Image) -> tuple[bytes, str]:
    """Return the picture as a file, and its format: JPEG for a photo, PNG for anything else."""
    kind = "jpeg" if image.mode == "RGB" else "png"
    file = io.BytesIO()
    image.save(file, kind, quality=90, compress_level=3)  # Higher levels take thrice as long, for little gain.
    return file.getvalue(), kind
