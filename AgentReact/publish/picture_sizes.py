"""The size that suits a picture: a photo is small, and a screenshot or a diagram is large enough to be read."""

import re
from dataclasses import dataclass

import numpy as np
from PIL import Image

from AgentReact.report.layout import CENTIMETRE, Layout
from RAG.sources.images import on_white

MAIN_COLOURS, LEAST_MAIN_SHARE = 6, 0.3  # A few colours cover that much of a picture that a computer drew.
STRIP, CONTRAST, LEAST_EDGES = 48, 40, 6  # pixels; levels of 255; in one row of a strip that crosses letters
LETTER_PIXELS = range(4, 80)
LEAST_WORDS = 6
# The height of small letters on the page, in points. Text of 9 points has letters of 5.
GOOD_LETTERS, FAIR_LETTERS, LEAST_LETTERS = 5, 3.5, 2.1
MOST_POINTS_PER_PIXEL = 0.75  # Any larger, a picture is blurred.
PHOTO_WIDTH, PLAIN_WIDTH = 0.48, 0.62  # of the text's width; the second for a drawing with no text
PHOTO_HEIGHT, USUAL_HEIGHT, MOST_HEIGHT = 0.33, 0.45, 0.86  # of the text's height, which leaves room for a caption
LEAST_GAIN = 1.25  # in size, for which a page is turned
ASKED = re.compile(r"(width|height) ?= ?[\"']?(\d{1,5}(?:[.,]\d+)?)\s?(%|cm|mm|in|pt|px|)")
POINTS_IN = {"cm": CENTIMETRE, "mm": CENTIMETRE / 10, "in": 72, "pt": 1, "px": 0.75, "": 0.75}
LEAST_WIDTH = 10  # points


@dataclass(frozen=True)
class Nature:
    """What decides how large a picture should be."""

    pixels: int  # across
    ratio: float  # of its width to its height
    is_a_photo: bool = False
    letter_height: float = 0  # as a share of the picture's width; 0 if it shows no text


def _letter_height(image: Image.Image) -> float:
    """Return the usual height of the picture's letters in pixels, or 0.

    The picture is cut into narrow upright strips. Rows that cross letters have many sharp edges, and come in runs.
    """
    grey = np.asarray(image.convert("L"), dtype=np.int16)
    edges = np.abs(np.diff(grey, axis=1)) > CONTRAST
    strips = edges[:, : edges.shape[1] // STRIP * STRIP].reshape(len(edges), -1, STRIP)
    has_letters = np.pad(strips.sum(axis=2).T >= LEAST_EDGES, ((0, 0), (1, 1)))
    steps = np.diff(has_letters.ravel().astype(np.int8))
    heights = np.flatnonzero(steps < 0) - np.flatnonzero(steps > 0)
    heights = heights[(heights >= LETTER_PIXELS.start) & (heights < LETTER_PIXELS.stop)]
    return float(np.median(heights)) if len(heights) >= LEAST_WORDS else 0


def nature_of(image: Image.Image) -> Nature:
    ratio = image.width / image.height
    if image.width <= STRIP:
        return Nature(image.width, ratio)
    flattened = on_white(image)
    red, green, blue = (np.asarray(flattened)[::4, ::4].astype(np.int32) >> 1).transpose(2, 0, 1)
    counts = np.unique(red << 16 | green << 8 | blue, return_counts=True)[1]
    if np.sort(counts)[-MAIN_COLOURS:].sum() < LEAST_MAIN_SHARE * counts.sum():
        return Nature(image.width, ratio, is_a_photo=True)
    return Nature(image.width, ratio, letter_height=_letter_height(flattened) / image.width)


@dataclass(frozen=True)
class Size:
    """A picture's width on the page, in points."""

    width: float
    least_width: float  # that it may be brought down to, so as to fit on a page
    is_turned: bool = False  # It has a page of its own, which lies on its side.


def _widest(ratio: float, layout: Layout) -> float:
    return min(layout.width, MOST_HEIGHT * layout.height * ratio)


def _widest_turned(ratio: float, layout: Layout) -> float:
    return _widest(ratio, layout.turned)


def asked_size(typed: str, ratio: float, layout: Layout) -> Size | None:
    """Read `{width=50%}` or `{height=6cm}`. A picture that is asked to be wider than the text gets a turned page."""
    asked = {side: (float(number.replace(",", ".")), unit) for side, number, unit in ASKED.findall(typed)}
    if not asked:
        return None
    is_a_width = "width" in asked
    number, unit = asked["width" if is_a_width else "height"]
    length = number * POINTS_IN.get(unit, (layout.width if is_a_width else layout.height) / 100)
    wanted = max(LEAST_WIDTH, length if is_a_width else length * ratio)
    upright, turned = min(wanted, _widest(ratio, layout)), min(wanted, _widest_turned(ratio, layout))
    if is_a_width and unit == "%" and turned > 1.1 * layout.width:
        return Size(turned, turned, is_turned=True)
    return Size(upright, upright)


def suited_size(nature: Nature, layout: Layout) -> Size:
    sharpest = nature.pixels * MOST_POINTS_PER_PIXEL
    usual = min(layout.width, USUAL_HEIGHT * layout.height * nature.ratio, sharpest)
    if nature.is_a_photo:
        width = min(
            usual, PHOTO_WIDTH * layout.width * max(1, nature.ratio / 1.8), PHOTO_HEIGHT * layout.height * nature.ratio
        )
        return Size(width, 0.7 * width)
    if not nature.letter_height:
        width = min(usual, PLAIN_WIDTH * layout.width * max(1, nature.ratio / 1.8))
        return Size(width, 0.7 * width)
    good, fair, least = (letters / nature.letter_height for letters in (GOOD_LETTERS, FAIR_LETTERS, LEAST_LETTERS))
    widest, turned = _widest(nature.ratio, layout), min(sharpest, _widest_turned(nature.ratio, layout))
    if widest < least and turned >= LEAST_GAIN * widest:
        return Size(turned, turned, is_turned=True)
    width = min(widest, sharpest, max(fair, min(good, usual)))
    return Size(width, min(width, max(0.6 * width, min(fair, 0.85 * width))))
