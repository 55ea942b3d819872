"""Where things stand on a slide, and how large their text can be. Measures are in points, and serve both files."""

from dataclasses import dataclass, field, replace
from typing import Literal

from AgentReact.publish.document import Picture, Run, Runs
from AgentReact.publish.drawing.diagrams import LEAST_TEXT, draw_within
from AgentReact.publish.inline import plain
from AgentReact.report.figures.diagrams import Chart, read_diagram

WIDTH, HEIGHT = 960, 540
PITCH, SPACE, INDENT, PADDING, GUTTER = 1.2, 0.55, 26, 7, 32  # the first two in sizes of the text
SIZES = {"title": (28, 14), "cover": (38, 18), "body": (26, 12), "key": (24, 12), "caption": (14, 9), "cells": (20, 10)}
COMFORTABLE = 16  # Text that would be smaller goes on to another slide.
KEY_SCALE, ZOOM = 2.6, 1.8  # of a key number's size; of a drawing's, beside the report's
TEXT_SHARE, CAPTION_HEIGHT = 0.38, 36
NARROW, WIDE = frozenset("iljtfrI.,;:'’!|()[] \u00a0-"), frozenset("mwMW%→—…@œŒ")
Role = Literal["title", "cover", "body", "key", "caption"]


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float


TITLE_BOX, BODY_BOX = Box(48, 22, 864, 78), Box(48, 122, 864, 368)
COVER_BOX, SUBTITLE_BOX = Box(80, 110, 800, 170), Box(80, 310, 800, 170)


@dataclass(frozen=True)
class SlideLine:
    runs: Runs
    marker: str = ""  # `•` or `3.`
    depth: int = 0
    scale: float = 1


@dataclass(frozen=True)
class Text:
    box: Box
    lines: list[SlideLine]
    role: Role
    size: float


@dataclass(frozen=True)
class Grid:
    box: Box
    rows: list[list[Runs]]
    widths: list[float]
    heights: list[float]
    size: float


@dataclass(frozen=True)
class Image:
    box: Box
    picture: Picture
    chart: Chart | None = None  # what it shows, for a file that can draw it itself
    is_legible: bool = True


Item = Text | Grid | Image


@dataclass(frozen=True)
class PrintedSlide:
    """One slide. It shows one of a key number, a table, a diagram and a picture at most."""

    title: Runs
    lines: list[SlideLine] = field(default_factory=list)
    key: list[SlideLine] = field(default_factory=list)
    rows: list[list[Runs]] = field(default_factory=list)
    diagram: str = ""
    picture: Picture | None = None
    caption: str = ""
    notes: str = ""
    is_spare: bool = False


def _width(text: str, size: float) -> float:
    """It errs on the wide side, for Arial in bold and for the fonts that stand in for it."""
    return size * sum(
        0.33 if one in NARROW else 0.95 if one in WIDE or ord(one) > 0x2E80 else 0.74 if one.isupper() else 0.58
        for one in text
    )


def _row_count(text: str, size: float, room: float) -> int:
    count, used = 1, 0.0
    for word in text.split(" "):
        own = _width(word, size)
        count, used = (count + 1, own) if used and used + own > room else (count, used + own)
        count, used = count + int(used // room), used % room + _width(" ", size)
    return count


def height_of(lines: list[SlideLine], size: float, width: float) -> float:
    rooms = (max(size, width - INDENT * (one.depth + bool(one.marker))) for one in lines)
    rows = (
        _row_count(plain(one.runs), size * one.scale, room) * one.scale for one, room in zip(lines, rooms, strict=True)
    )
    return size * (PITCH * sum(rows) + SPACE * max(0, len(lines) - 1))


def fitted(lines: list[SlideLine], box: Box, role: Role) -> Text:
    largest, smallest = SIZES[role]
    sizes = (size for size in range(largest, smallest, -1) if height_of(lines, size, box.width) <= box.height)
    return Text(box, lines, role, next(sizes, smallest))


def _grid(rows: list[list[Runs]], box: Box) -> Grid:
    columns = [[plain(cell) for cell in column] for column in zip(*rows, strict=True)]
    for size in range(SIZES["cells"][0], SIZES["cells"][1] - 1, -1):
        least = [
            2 * PADDING + max(_width(word, size) for text in texts for word in text.split(" ")) + 1 for texts in columns
        ]
        wanted = [1 + max(_width(text[:80], size) for text in texts) for texts in columns]
        widths = [
            one + max(0, box.width - sum(least)) * share / sum(wanted) for one, share in zip(least, wanted, strict=True)
        ]
        widths = [one * box.width / sum(widths) for one in widths]
        counts = (
            max(
                _row_count(plain(cell), size, max(size, one - 2 * PADDING))
                for cell, one in zip(row, widths, strict=True)
            )
            for row in rows
        )
        heights = [count * size * PITCH + PADDING * 1.5 for count in counts]
        if sum(heights) <= box.height and sum(least) <= box.width:
            break
    return Grid(replace(box, height=sum(heights)), rows, widths, heights, size)


def _centred(picture: Picture, box: Box, most: float) -> Box:
    scale = min(most, box.width / picture.width, box.height / picture.height)
    width, height = picture.width * scale, picture.height * scale
    return Box(box.x + (box.width - width) / 2, box.y + (box.height - height) / 2, width, height)


def _visual(page: PrintedSlide, box: Box, language: str) -> tuple[list[Item], float]:
    """Return it with its caption, and how well it reads there."""
    room = replace(box, height=box.height - CAPTION_HEIGHT * bool(page.caption))
    item: Grid | Image
    if page.rows:
        item = _grid(page.rows, room)
        item, ease = (
            replace(item, box=replace(item.box, y=room.y + max(0, room.height - item.box.height) / 2)),
            float(item.size),
        )
    elif page.picture:
        item = Image(_centred(page.picture, room, 2 * ZOOM), page.picture)
        ease = min(item.box.width, 600) / 30
    else:
        picture, text = draw_within(page.diagram, room.width / ZOOM, room.height / ZOOM, language)
        chart = read_diagram(page.diagram).chart
        chart = (
            chart if chart and len({one.is_line for one in chart.series}) == 1 else None
        )  # A native one has one kind.
        item, ease = Image(_centred(picture, room, ZOOM), picture, chart, text >= LEAST_TEXT * 0.9), text * ZOOM
        ease = min(ease, room.width / len(chart.categories) / 3) if chart else ease
        item = replace(item, box=room) if chart else item
    below = Box(box.x, item.box.y + item.box.height + 6, box.width, CAPTION_HEIGHT - 6)
    return [
        item,
        *([fitted([SlideLine([Run(page.caption, italic=True)])], below, "caption")] if page.caption else []),
    ], ease


def _key_number(lines: list[SlideLine], box: Box) -> Text:
    """The number stays on one line."""
    scale = min(KEY_SCALE, 0.92 * box.width / _width(plain(lines[0].runs), SIZES["key"][0]))
    return fitted([replace(lines[0], scale=max(1.1, scale)), *lines[1:]], box, "key")


def _beside(box: Box, share: float) -> tuple[Box, Box]:
    left = (box.width - GUTTER) * share
    return replace(box, width=left), Box(box.x + left + GUTTER, box.y, box.width - left - GUTTER, box.height)


def laid_out(page: PrintedSlide, box: Box, language: str) -> list[Item]:
    """A visual stands beside the text, or under it if it reads much better there."""
    if not (page.rows or page.picture or page.diagram):
        if not (page.key and page.lines):
            return [_key_number(page.key, box)] if page.key else [fitted(page.lines, box, "body")] if page.lines else []
        left, right = _beside(box, 0.45)
        return [_key_number(page.key, left), fitted(page.lines, right, "body")]
    if not page.lines:
        return _visual(page, box, language)[0]
    left, right = _beside(box, TEXT_SHARE)
    top = replace(box, height=min(box.height / 2, height_of(page.lines, 20, box.width)))
    beside, ease = _visual(page, right, language)
    under, ease_under = _visual(
        page, Box(box.x, box.y + top.height + 14, box.width, box.height - top.height - 14), language
    )
    is_under = ease < COMFORTABLE and ease_under > 1.15 * ease
    return [fitted(page.lines, top if is_under else left, "body"), *(under if is_under else beside)]


def _is_crowded(item: Item) -> bool:
    return (
        not isinstance(item, Image)
        and getattr(item, "role", "body") == "body"
        and item.size < (COMFORTABLE if isinstance(item, Text) else 12)
    )


def _halves(line: SlideLine) -> list[SlideLine]:
    words = [replace(run, text=word) for run in line.runs for word in run.text.replace(" ", " \0").split("\0")]
    return (
        [replace(line, runs=words[: len(words) // 2]), replace(line, runs=words[len(words) // 2 :], marker="")]
        if len(words) > 1
        else [line]
    )


def paginated(page: PrintedSlide, language: str) -> list[PrintedSlide]:
    """What does not fit goes on to another slide, under the same title."""
    crowded = [one for one in laid_out(page, BODY_BOX, language) if _is_crowded(one)]
    lines, rest = (
        _halves(page.lines[0]) if len(page.lines) == 1 else page.lines,
        PrintedSlide(page.title, is_spare=page.is_spare),
    )
    if crowded and page.lines and (page.key or page.rows or page.picture or page.diagram):
        halves = [replace(rest, lines=page.lines, notes=page.notes), replace(page, lines=[], notes="")]
    elif crowded and len(lines) > 1:
        halves = [replace(page, lines=lines[: len(lines) // 2]), replace(rest, lines=lines[len(lines) // 2 :])]
    elif crowded and len(page.rows) > 2:
        cut = (len(page.rows) + 1) // 2
        halves = [
            replace(page, rows=page.rows[:cut]),
            replace(rest, rows=page.rows[:1] + page.rows[cut:], caption=page.caption),
        ]
    else:
        return [page]
    return [one for half in halves for one in paginated(half, language)]
