"""How large a text or a table can be in its box."""

from dataclasses import replace

from AgentReact.publish.document import Runs
from AgentReact.publish.inline import plain
from AgentReact.publish.slides.items import INDENT, PADDING, SIZES, SPACE, Box, Grid, Role, SlideLine, Text, margin_of

PITCH = 1.2  # a line's height, as a multiple of the text's size
CJK_START = 0x2E80  # Later characters are taken for full-width.
NARROW, WIDE = frozenset("iljtfrI.,;:'’!|()[] \u00a0-"), frozenset("mwMW%→—…@œŒ")


def _character_width(character: str) -> float:
    if character in NARROW:
        return 0.33
    if character in WIDE or ord(character) > CJK_START:
        return 0.95
    return 0.74 if character.isupper() else 0.58


def width_of(text: str, size: float) -> float:
    """Estimate a text's width, on the wide side, to allow for Arial in bold and the fonts that stand in for it."""
    return size * sum(map(_character_width, text))


def _row_count(text: str, size: float, room: float) -> int:
    """Count the rows that a text takes when it is wrapped to the width `room`."""
    count, used = 1, 0.0
    for word in text.split(" "):
        width = width_of(word, size)
        if used and used + width > room:
            count, used = count + 1, 0.0
        used += width
        count += int(used // room)  # A word that is longer than a row is broken.
        used = used % room + width_of(" ", size)
    return count


def height_of(lines: list[SlideLine], size: float, width: float) -> float:
    rows = []
    for line in lines:
        indents = line.depth + 1 if line.marker else line.depth
        room = max(size, width - INDENT * indents)
        rows.append(_row_count(plain(line.runs), size * line.scale, room) * line.scale)
    return size * (PITCH * sum(rows) + SPACE * max(0, len(lines) - 1))


def fitted(lines: list[SlideLine], box: Box, role: Role, fill: str = "") -> Text:
    """Place lines in a box, at the largest size that fits, or else the smallest that their role allows."""
    largest, smallest = SIZES[role]
    margins = 2 * margin_of(role, fill)
    sizes = (
        size
        for size in range(largest, smallest, -1)
        if height_of(lines, size, box.width - margins) <= box.height - margins
    )
    return Text(box, lines, role, next(sizes, smallest), fill)


def _column_widths(rows: list[list[Runs]], size: float, room: float) -> tuple[list[float], bool]:
    """Share `room` between a table's columns. Also tell whether every word fits in its column."""
    columns = [[plain(cell) for cell in column] for column in zip(*rows, strict=True)]
    least = [2 * PADDING + max(width_of(word, size) for word in " ".join(texts).split(" ")) + 1 for texts in columns]
    wanted = [1 + max(width_of(text[:80], size) for text in texts) for texts in columns]
    spare = max(0, room - sum(least))
    widths = [width + spare * share / sum(wanted) for width, share in zip(least, wanted, strict=True)]
    return [width * room / sum(widths) for width in widths], sum(least) <= room


def _row_height(row: list[Runs], widths: list[float], size: float) -> float:
    rooms = [max(size, width - 2 * PADDING) for width in widths]
    count = max(_row_count(plain(cell), size, room) for cell, room in zip(row, rooms, strict=True))
    return count * size * PITCH + PADDING * 1.5


def fitted_table(rows: list[list[Runs]], box: Box) -> Grid:
    """Centre a table in a box, at the largest text size that fits."""
    largest, smallest = SIZES["cells"]
    for size in range(largest, smallest - 1, -1):
        widths, words_fit = _column_widths(rows, size, box.width)
        heights = [_row_height(row, widths, size) for row in rows]
        if words_fit and sum(heights) <= box.height:
            break
    top = box.y + max(0, box.height - sum(heights)) / 2
    return Grid(replace(box, y=top, height=sum(heights)), rows, widths, heights, size)
