"""Reading a picture's text on this machine, with RapidOCR, whose models come in its package."""

import io
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from statistics import median
from typing import Any

from RAG.sources.scans import DOUBTFUL, ILLEGIBLE, PAGE_PIXELS
from RAG.workspace.extras import Extra

OCR_PART = Extra(["rapidocr", "pillow_heif"], ["rapidocr>=3.10,<4", "pillow-heif>=1.9,<2"], 250)
SMALLEST_SIDE = 200  # pixels: a smaller picture is an icon
SURE_ABOVE, LEGIBLE_ABOVE = 0.85, 0.5  # the engine's confidence, from 0 to 1
NEW_PARAGRAPH = 1.45  # times the usual step from one line to the next
MAX_LINE_STEP = 1.5  # times the height of the text: the usual step is never taken to be more
GUTTER = (0.42, 0.58)  # where two facing pages may meet, as shares of the width
SHORTEST_FULL_LINE = 0.2  # of that width
TIFF_MARKS = (b"II*\0", b"MM\0*")


def _marked(text: str, score: float, words: Any) -> str:
    """Mark the doubtful words of a recognised text, or replace the whole text if it is illegible."""
    if score < LEGIBLE_ABOVE:
        return ILLEGIBLE
    doubtful = [word for word, confidence, _ in words if confidence < SURE_ABOVE and word.strip()]
    marked = " ".join(
        f"{token}{DOUBTFUL}" if any(word in token for word in doubtful) else token for token in text.split()
    )
    return f"{marked}{DOUBTFUL}" if score < SURE_ABOVE and not doubtful else marked


def _rows(boxes: Any, texts: list[str]) -> list[str]:
    """Put the text boxes in reading order, on a page that may be skewed, with a blank row between paragraphs."""
    slope = median((box[1][1] - box[0][1]) / max(1, box[1][0] - box[0][0]) for box in boxes)
    height = median(box[3][1] - box[0][1] for box in boxes)
    levels = [box[:, 1].mean() - slope * box[:, 0].mean() for box in boxes]
    rows: list[list[int]] = []
    for index in sorted(range(len(texts)), key=levels.__getitem__):
        if rows and levels[index] - levels[rows[-1][0]] < height / 2:
            rows[-1].append(index)
        else:
            rows.append([index])
    steps = [0, *(levels[below[0]] - levels[above[0]] for above, below in pairwise(rows))]
    usual_step = min(median(steps[1:] or steps), MAX_LINE_STEP * height)
    lines = []
    for row, step in zip(rows, steps, strict=True):
        if step > NEW_PARAGRAPH * usual_step:
            lines.append("")
        lines.append(" ".join(texts[index] for index in sorted(row, key=lambda index: boxes[index][0][0])))
    return lines


def _facing_pages(boxes: Any, width: int) -> list[list[int]]:
    """Part the boxes into a left and a right page, if none crosses the middle and both hold running text."""
    lefts, rights = boxes[:, :, 0].min(axis=1), boxes[:, :, 0].max(axis=1)
    on_the_left = [
        index for index in range(len(boxes)) if rights[index] < width * GUTTER[1] and lefts[index] < width * GUTTER[0]
    ]
    on_the_right = [index for index in range(len(boxes)) if index not in on_the_left]
    pages = [on_the_left, on_the_right]
    are_pages = all(page and max(rights[page] - lefts[page]) > SHORTEST_FULL_LINE * width for page in pages)
    if are_pages and max(rights[on_the_left]) < min(lefts[on_the_right]) > width * GUTTER[0]:
        return pages
    return [list(range(len(boxes)))]


def _pages(data: bytes) -> Iterator[bytes]:
    """Yield each page of a TIFF, or any other picture as it is."""
    from PIL import Image, ImageSequence

    if not data.startswith(TIFF_MARKS):
        yield data
        return
    with Image.open(io.BytesIO(data)) as tiff:
        for page in ImageSequence.Iterator(tiff):
            page.save(file := io.BytesIO(), "tiff", compression="raw")
            yield file.getvalue()


def upright(data: bytes) -> Any:
    """Open a picture in any format, HEIC included, upright and on white. Raise OSError if it cannot be opened."""
    import pillow_heif

    from RAG.sources.images import on_white, open_image

    pillow_heif.register_heif_opener()
    return on_white(open_image(data, PAGE_PIXELS, formats=None))


class Recogniser:
    """The OCR engine, loaded at its first use."""

    @cached_property
    def _engine(self) -> Any:
        from rapidocr import RapidOCR

        return RapidOCR(params={"Global.log_level": "critical", "Global.text_score": 0.0})

    def _recognise(self, image: Any) -> Any:
        return self._engine(image, use_cls=False, return_word_box=True)

    def _best_reading(self, image: Any) -> Any:
        """Recognise the text, and turn the page if it lies on its side (tall boxes) or upside down (low scores)."""
        reading = self._recognise(image)
        if not reading.txts:
            return reading
        is_on_its_side = median(abs(box[3][1] - box[0][1]) - abs(box[1][0] - box[0][0]) for box in reading.boxes) > 0
        if is_on_its_side:
            candidates = [self._recognise(image.rotate(angle, expand=True)) for angle in (90, 270)]
        elif median(reading.scores) < SURE_ABOVE:
            candidates = [self._recognise(image.rotate(180, expand=True)), reading]
        else:
            return reading
        return max(candidates, key=lambda candidate: sum(candidate.scores) if candidate.txts else 0)

    def _page_rows(self, data: bytes) -> Iterator[str]:
        image = upright(data)
        if max(image.size) < SMALLEST_SIDE or not (reading := self._best_reading(image)).txts:
            return
        texts = list(map(_marked, reading.txts, reading.scores, reading.word_results))
        height, width = reading.img.shape[:2]
        for page in _facing_pages(reading.boxes, width) if width > height else [list(range(len(texts)))]:
            yield from ["", *_rows(reading.boxes[page], [texts[index] for index in page])]

    def rows(self, data: bytes) -> list[str]:
        """Return the rows of text in a picture, page after page, with their doubtful words marked."""
        return [row for page in _pages(data) for row in self._page_rows(page)][1:]
