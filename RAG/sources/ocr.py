"""Reading a picture's text on this machine, with RapidOCR, whose models come in its package."""

from functools import cached_property
from itertools import pairwise
from statistics import median
from typing import Any

from RAG.sources.scans import DOUBTFUL, ILLEGIBLE, PAGE_PIXELS
from RAG.workspace.extras import Extra

OCR_PART = Extra(["rapidocr", "pillow_heif"], ["rapidocr>=3.10,<4", "pillow-heif>=1.9,<2"], 250)
SMALLEST_SIDE = 200  # pixels: a smaller picture is an icon
SURE_ABOVE, LEGIBLE_ABOVE = 0.85, 0.5
NEW_PARAGRAPH = 1.45  # times the usual step from one line to the next


def _marked(text: str, score: float, words: Any) -> str:
    if score < LEGIBLE_ABOVE:
        return ILLEGIBLE
    doubtful = [word for word, confidence, _ in words if confidence < SURE_ABOVE and word.strip()]
    marked = " ".join(
        f"{token}{DOUBTFUL}" if any(word in token for word in doubtful) else token for token in text.split()
    )
    return f"{marked}{DOUBTFUL}" if score < SURE_ABOVE and not doubtful else marked


def _rows(boxes: Any, texts: list[str]) -> list[str]:
    """Put the pieces in reading order, on a page that may be skewed, with a blank row between paragraphs."""
    slope = median((box[1][1] - box[0][1]) / max(1, box[1][0] - box[0][0]) for box in boxes)
    height = median(box[3][1] - box[0][1] for box in boxes)
    levels = [box[:, 1].mean() - slope * box[:, 0].mean() for box in boxes]
    rows: list[list[int]] = []
    for at in sorted(range(len(texts)), key=levels.__getitem__):
        if rows and levels[at] - levels[rows[-1][0]] < height / 2:
            rows[-1].append(at)
        else:
            rows.append([at])
    steps = [0, *(levels[below[0]] - levels[above[0]] for above, below in pairwise(rows))]
    usual = min(median(steps[1:] or steps), 1.5 * height)
    lines = []
    for row, step in zip(rows, steps, strict=True):
        lines += [""] if step > NEW_PARAGRAPH * usual else []
        lines.append(" ".join(texts[at] for at in sorted(row, key=lambda at: boxes[at][0][0])))
    return lines


def upright(data: bytes) -> Any:
    """It raises OSError for what is no picture that we can open."""
    import pillow_heif

    from RAG.sources.images import on_white, open_image

    pillow_heif.register_heif_opener()
    return on_white(open_image(data, PAGE_PIXELS, formats=None))


class Recogniser:
    @cached_property
    def _engine(self) -> Any:
        from rapidocr import RapidOCR

        return RapidOCR(params={"Global.log_level": "critical", "Global.text_score": 0.0})

    def _read(self, image: Any) -> Any:
        """A page that lies on its side has tall boxes. One that is upside down reads badly."""
        found = self._engine(image, use_cls=False, return_word_box=True)
        if not found.txts:
            return found
        is_on_its_side = median(abs(box[3][1] - box[0][1]) - abs(box[1][0] - box[0][0]) for box in found.boxes) > 0
        turns = (90, 270) if is_on_its_side else (180,) if median(found.scores) < SURE_ABOVE else ()
        tries = (self._engine(image.rotate(turn, expand=True), use_cls=False, return_word_box=True) for turn in turns)
        return max([*tries, *([] if is_on_its_side else [found])], key=lambda one: sum(one.scores) if one.txts else 0)

    def rows(self, data: bytes) -> list[str]:
        image = upright(data)
        if max(image.size) < SMALLEST_SIDE or not (found := self._read(image)).txts:
            return []
        return _rows(found.boxes, list(map(_marked, found.txts, found.scores, found.word_results)))
