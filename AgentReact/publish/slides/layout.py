"""Where things stand on a slide, and how large their text can be. Measures are in points, and serve both files."""

from dataclasses import dataclass, field, replace
from typing import Literal

from AgentReact.publish.document import Picture, Run, Runs
from AgentReact.publish.drawing.diagrams import LEAST_TEXT, draw_within
from AgentReact.publish.inline import plain
from AgentReact.report.figures.diagrams import Chart, read_diagram

WIDTH, HEIGHT = 960, 540
PITCH, SPACE = 1.2, 0.55  # a line's height, and the space between paragraphs, as multiples of the text's size
INDENT, PADDING, GUTTER = 26, 7, 32
# The largest and the smallest size of each kind of text.
SIZES = {"title": (28, 14), "cover": (38, 18), "body": (26, 12), "key": (24, 12), "caption": (14, 9), "cells": (20, 10)}
COMFORTABLE, COMFORTABLE_CELLS = 16, 12  # Text that would be smaller goes on to another slide.
KEY_SCALE = 2.6  # how much larger a key number is than its label
ZOOM = 1.8  # how much larger a drawing is than in the report
CJK_START = 0x2E80  # Later characters are taken for full-width.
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
    """Lines placed on a slide, at the size that fits their box."""

    box: Box
    lines: list[SlideLine]
    role: Role
    size: float


@dataclass(frozen=True)
class Grid:
    """A table placed on a slide."""

    box: Box
    rows: list[list[Runs]]
    widths: list[float]
    heights: list[float]
    size: float


@dataclass(frozen=True)
class Image:
    """A picture or a drawing placed on a slide."""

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

    @property
    def has_visual(self) -> bool:
        return bool(self.rows or self.picture or self.diagram)


def _character_width(character: str) -> float:
    if character in NARROW:
        return 0.33
    if character in WIDE or ord(character) > CJK_START:
        return 0.95
    return 0.74 if character.isupper() else 0.58


def _width(text: str, size: float) -> float:
    """Estimate a text's width, on the wide side, to allow for Arial in bold and the fonts that stand in for it."""
    return size * sum(map(_character_width, text))


def _row_count(text: str, size: float, room: float) -> int:
    """Count the rows that a text takes when it is wrapped to the width `room`."""
    count, used = 1, 0.0
    for word in text.split(" "):
        width = _width(word, size)
        if used and used + width > room:
            count, used = count + 1, 0.0
        used += width
        count += int(used // room)  # A word that is longer than a row is broken.
        used = used % room + _width(" ", size)
    return count


def height_of(lines: list[SlideLine], size: float, width: float) -> float:
    rows = []
    for line in lines:
        indents = line.depth + 1 if line.marker else line.depth
        room = max(size, width - INDENT * indents)
        rows.append(_row_count(plain(line.runs), size * line.scale, room) * line.scale)
    return size * (PITCH * sum(rows) + SPACE * max(0, len(lines) - 1))


def fitted(lines: list[SlideLine], box: Box, role: Role) -> Text:
    """Place lines in a box, at the largest size that fits, or else the smallest that their role allows."""
    largest, smallest = SIZES[role]
    sizes = (size for size in range(largest, smallest, -1) if height_of(lines, size, box.width) <= box.height)
    return Text(box, lines, role, next(sizes, smallest))


def _column_widths(rows: list[list[Runs]], size: float, room: float) -> tuple[list[float], bool]:
    """Share `room` between a table's columns. Also tell whether every word fits in its column."""
    columns = [[plain(cell) for cell in column] for column in zip(*rows, strict=True)]
    least = [2 * PADDING + max(_width(word, size) for word in " ".join(texts).split(" ")) + 1 for texts in columns]
    wanted = [1 + max(_width(text[:80], size) for text in texts) for texts in columns]
    spare = max(0, room - sum(least))
    widths = [width + spare * share / sum(wanted) for width, share in zip(least, wanted, strict=True)]
    return [width * room / sum(widths) for width in widths], sum(least) <= room


def _row_height(row: list[Runs], widths: list[float], size: float) -> float:
    rooms = [max(size, width - 2 * PADDING) for width in widths]
    count = max(_row_count(plain(cell), size, room) for cell, room in zip(row, rooms, strict=True))
    return count * size * PITCH + PADDING * 1.5


def _grid(rows: list[list[Runs]], box: Box) -> Grid:
    """Centre a table in a box, at the largest text size that fits."""
    largest, smallest = SIZES["cells"]
    for size in range(largest, smallest - 1, -1):
        widths, words_fit = _column_widths(rows, size, box.width)
        heights = [_row_height(row, widths, size) for row in rows]
        if words_fit and sum(heights) <= box.height:
            break
    top = box.y + max(0, box.height - sum(heights)) / 2
    return Grid(replace(box, y=top, height=sum(heights)), rows, widths, heights, size)


def _centred(picture: Picture, box: Box, largest_scale: float) -> Box:
    scale = min(largest_scale, box.width / picture.width, box.height / picture.height)
    width, height = picture.width * scale, picture.height * scale
    return Box(box.x + (box.width - width) / 2, box.y + (box.height - height) / 2, width, height)


def _drawing(source: str, room: Box, language: str) -> tuple[Image, float]:
    """Place a diagram or a chart. Return it with its legibility."""
    picture, text_size = draw_within(source, room.width / ZOOM, room.height / ZOOM, language)
    is_legible, legibility = text_size >= LEAST_TEXT * 0.9, text_size * ZOOM
    chart = read_diagram(source).chart
    if chart and len({series.is_line for series in chart.series}) == 1:  # A native chart is all bars or all lines.
        return Image(room, picture, chart, is_legible), min(legibility, room.width / len(chart.categories) / 3)
    return Image(_centred(picture, room, ZOOM), picture, None, is_legible), legibility


def _visual(page: PrintedSlide, box: Box, language: str) -> tuple[list[Item], float]:
    """Place a slide's table, picture or diagram, and its caption. Also return its legibility, as a size of text."""
    room = replace(box, height=box.height - CAPTION_HEIGHT) if page.caption else box
    item: Grid | Image
    if page.rows:
        item = _grid(page.rows, room)
        legibility = float(item.size)
    elif page.picture:
        item = Image(_centred(page.picture, room, 2 * ZOOM), page.picture)
        legibility = min(item.box.width, 600) / 30
    else:
        item, legibility = _drawing(page.diagram, room, language)
    if not page.caption:
        return [item], legibility
    below = Box(box.x, item.box.y + item.box.height + 6, box.width, CAPTION_HEIGHT - 6)
    return [item, fitted([SlideLine([Run(page.caption, italic=True)])], below, "caption")], legibility


def _key_number(lines: list[SlideLine], box: Box) -> Text:
    """Place a key number above its label, as large as it can be on one line."""
    scale = min(KEY_SCALE, 0.92 * box.width / _width(plain(lines[0].runs), SIZES["key"][0]))
    return fitted([replace(lines[0], scale=max(1.1, scale)), *lines[1:]], box, "key")


def _two_columns(box: Box, left_share: float) -> tuple[Box, Box]:
    left = (box.width - GUTTER) * left_share
    return replace(box, width=left), Box(box.x + left + GUTTER, box.y, box.width - left - GUTTER, box.height)


def laid_out(page: PrintedSlide, box: Box, language: str) -> list[Item]:
    """Place a slide's content in `box`. A visual stands beside the text, or under it if it reads much better there."""
    if not page.has_visual:
        if page.key and page.lines:
            left, right = _two_columns(box, 0.45)
            return [_key_number(page.key, left), fitted(page.lines, right, "body")]
        if page.key:
            return [_key_number(page.key, box)]
        return [fitted(page.lines, box, "body")] if page.lines else []
    if not page.lines:
        return _visual(page, box, language)[0]
    left, right = _two_columns(box, TEXT_SHARE)
    top = replace(box, height=min(box.height / 2, height_of(page.lines, 20, box.width)))
    bottom = Box(box.x, box.y + top.height + 14, box.width, box.height - top.height - 14)
    beside, legibility_beside = _visual(page, right, language)
    under, legibility_under = _visual(page, bottom, language)
    if legibility_beside < COMFORTABLE and legibility_under > 1.15 * legibility_beside:
        return [fitted(page.lines, top, "body"), *under]
    return [fitted(page.lines, left, "body"), *beside]


def _is_crowded(item: Item) -> bool:
    if isinstance(item, Text):
        return item.role == "body" and item.size < COMFORTABLE
    return isinstance(item, Grid) and item.size < COMFORTABLE_CELLS


def _halves(line: SlideLine) -> list[SlideLine]:
    """Cut a line in two at its middle word, unless it is a single word."""
    words = [replace(run, text=word) for run in line.runs for word in run.text.replace(" ", " \0").split("\0")]
    if len(words) <= 1:
        return [line]
    middle = len(words) // 2
    return [replace(line, runs=words[:middle]), replace(line, runs=words[middle:], marker="")]


def paginated(page: PrintedSlide, language: str) -> list[PrintedSlide]:
    """Split a crowded slide into slides that fit, all under the same title."""
    if not any(map(_is_crowded, laid_out(page, BODY_BOX, language))):
        return [page]
    lines = _halves(page.lines[0]) if len(page.lines) == 1 else page.lines
    blank = PrintedSlide(page.title, is_spare=page.is_spare)
    if page.lines and (page.key or page.has_visual):
        first, second = replace(blank, lines=page.lines, notes=page.notes), replace(page, lines=[], notes="")
    elif len(lines) > 1:
        cut = len(lines) // 2
        first, second = replace(page, lines=lines[:cut]), replace(blank, lines=lines[cut:])
    elif len(page.rows) > 2:
        cut = (len(page.rows) + 1) // 2
        first = replace(page, rows=page.rows[:cut])
        second = replace(blank, rows=page.rows[:1] + page.rows[cut:], caption=page.caption)
    else:
        return [page]
    return paginated(first, language) + paginated(second, language)
