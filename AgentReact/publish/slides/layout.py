"""Where things stand on a slide. What a slide holds chooses its layout, so that a talk does not look all alike."""

from dataclasses import replace

from AgentReact.publish.document import ACCENT, SHADE, Picture, Run
from AgentReact.publish.drawing.diagrams import LEAST_TEXT, draw_within
from AgentReact.publish.inline import plain
from AgentReact.publish.slides.fitting import fitted, fitted_table, height_of, width_of
from AgentReact.publish.slides.items import (
    BODY_BOX,
    CARD_PADDING,
    GUTTER,
    SIZES,
    Box,
    Grid,
    Image,
    Item,
    PrintedSlide,
    SlideLine,
    Text,
)
from AgentReact.report.figures.diagrams import read_diagram

COMFORTABLE, COMFORTABLE_CELLS = 16, 12  # Text that would be smaller goes on to another slide.
KEY_SCALE, LEAD_SCALE = 2.6, 1.15  # how much larger a key number, or a card's first words, are than the rest
ZOOM = 1.8  # how much larger a drawing is than in the report
LETTERS_PER_SIZE = 0.55  # the height of small letters, for a text of size 1
TEXT_SHARE, CAPTION_HEIGHT = 0.34, 26
CARDS, STEPS = range(2, 5), range(2, 8)
LONGEST_STATEMENT = 35  # words
STEP_HEIGHT, BADGE = 66, 42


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
        item = fitted_table(page.rows, room)
        legibility = float(item.size)
    elif page.picture:
        item = Image(_centred(page.picture, room, 2 * ZOOM), page.picture)
        letters = page.picture.letter_height * item.box.width
        legibility = letters / LETTERS_PER_SIZE or min(item.box.width, 500) / 25
    else:
        item, legibility = _drawing(page.diagram, room, language)
    if not page.caption:
        return [item], legibility
    below = Box(box.x, item.box.y + item.box.height + 6, box.width, CAPTION_HEIGHT - 6)
    return [item, fitted([SlideLine([Run(page.caption, italic=True)])], below, "caption")], legibility


def _key_number(lines: list[SlideLine], box: Box) -> Text:
    """Place a key number above its label, as large as it can be on one line."""
    scale = min(KEY_SCALE, 0.92 * box.width / width_of(plain(lines[0].runs), SIZES["key"][0]))
    return fitted([replace(lines[0], scale=max(1.1, scale)), *lines[1:]], box, "key")


def _columns(box: Box, *shares: float) -> list[Box]:
    room, boxes = box.width - GUTTER * (len(shares) - 1), list[Box]()
    for share in shares:
        left = boxes[-1].x + boxes[-1].width + GUTTER if boxes else box.x
        boxes.append(replace(box, x=left, width=room * share / sum(shares)))
    return boxes


def _at_one_size(texts: list[Text]) -> list[Text]:
    return [replace(text, size=min(other.size for other in texts)) for text in texts]


def _lead_scale(lines: list[SlideLine], width: float) -> float:
    """Choose one size for the points' bold openings: very large if all are numbers, and if the widest allows it."""
    leads = [line.runs[0].text for line in lines]
    largest = KEY_SCALE if all(lead[:1].isdecimal() for lead in leads) else LEAD_SCALE
    widest = max(width_of(lead, SIZES["card"][0]) for lead in leads)
    return max(1.01, min(largest, 0.9 * (width - 2 * CARD_PADDING) / widest))


def _card_lines(line: SlideLine, scale: float) -> list[SlideLine]:
    """Set a point's bold opening over the rest."""
    lead, *rest = line.runs
    rest = [replace(rest[0], text=rest[0].text.lstrip(" :,–—\u00a0")), *rest[1:]] if rest else []
    return [SlideLine([replace(lead, text=lead.text.rstrip(" :\u00a0"))], scale=scale), SlideLine(rest)]


def _cards(lines: list[SlideLine], box: Box) -> list[Text]:
    """Set the points side by side, in cards as tall as the fullest needs."""
    columns = _columns(box, *[1] * len(lines))
    scale = _lead_scale(lines, columns[0].width)
    cards = _at_one_size(
        [fitted(_card_lines(line, scale), column, "card", SHADE) for line, column in zip(lines, columns, strict=True)]
    )
    needed = max(height_of(card.lines, card.size, card.box.width - 2 * CARD_PADDING) for card in cards)
    height = min(box.height, max(needed + 2 * CARD_PADDING, box.height / 2))
    return [replace(card, box=replace(card.box, y=box.y + (box.height - height) / 2, height=height)) for card in cards]


def _steps(lines: list[SlideLine], box: Box) -> list[Text]:
    """Set a numbered list as rows, each behind its number."""
    height = min(STEP_HEIGHT, box.height / len(lines))
    top, badges, texts = box.y + (box.height - height * len(lines)) / 2, [], []
    for index, line in enumerate(lines):
        row = Box(box.x + BADGE + 20, top + index * height, box.width - BADGE - 20, height)
        number = [SlideLine([Run(line.marker.rstrip("."), bold=True)])]
        badges.append(fitted(number, Box(box.x, row.y + (height - BADGE) / 2, BADGE, BADGE), "badge", ACCENT))
        texts.append(fitted([replace(line, marker="")], row, "body"))
    return [item for pair in zip(badges, _at_one_size(texts), strict=True) for item in pair]


def _words_alone(lines: list[SlideLine], box: Box) -> list[Text]:
    """Lay out a slide that has only text: as steps, as cards, as one statement, or else as a list."""
    is_flat = not any(line.depth for line in lines)
    special: list[Text] = []
    if is_flat and len(lines) in STEPS and all(line.marker[:1].isdecimal() for line in lines):
        special = _steps(lines, box)
    elif is_flat and len(lines) in CARDS and all(line.runs[0].bold and not line.runs[-1].bold for line in lines):
        special = _cards(lines, box)
    elif len(lines) == 1 and not lines[0].marker and len(plain(lines[0].runs).split()) <= LONGEST_STATEMENT:
        special = [fitted(lines, replace(box, y=box.y + box.height / 6, height=box.height * 0.6), "statement", SHADE)]
    if special and all(text.size >= COMFORTABLE for text in special):
        return special
    return [fitted(lines, box, "body")] if lines else []


def _words_and_visual(page: PrintedSlide, box: Box, language: str) -> list[Item]:
    """Set a visual beside its text, or over it if it reads much better so. A table always takes the whole width."""
    shares = (1 - TEXT_SHARE, TEXT_SHARE)
    visual_box, text_box = _columns(box, *shares) if page.is_mirrored else _columns(box, *shares[::-1])[::-1]
    beside, legibility_beside = _visual(page, visual_box, language)
    height = min(box.height / 2, height_of(page.lines, 18, box.width))
    over, legibility_over = _visual(page, replace(box, height=box.height - height - 12), language)
    gain = 1 if page.rows else 1.1
    if (page.rows or legibility_beside < COMFORTABLE) and legibility_over >= gain * legibility_beside:
        return [*over, fitted(page.lines, replace(box, y=box.y + box.height - height, height=height), "body")]
    return [fitted(page.lines, text_box, "body"), *beside]


def laid_out(page: PrintedSlide, box: Box, language: str) -> list[Item]:
    """Place a slide's content in `box`."""
    if page.has_visual:
        return _words_and_visual(page, box, language) if page.lines else _visual(page, box, language)[0]
    if page.key and page.lines:
        left, right = _columns(box, 0.45, 0.55)
        return [_key_number(page.key, left), fitted(page.lines, right, "body")]
    return [_key_number(page.key, box)] if page.key else [*_words_alone(page.lines, box)]


def in_a_row(logos: list[Picture], box: Box, from_the_right: bool = False) -> list[Image]:
    """Set logos side by side, as large as the box allows."""
    gap, ratios = box.height / 2, [logo.width / logo.height for logo in logos]
    widths = [min(box.height * ratio, (box.width - gap * len(logos)) / len(logos)) for ratio in ratios]
    left = box.x + box.width - sum(widths) - gap * (len(logos) - 1) if from_the_right else box.x
    images = []
    for logo, width, ratio in zip(logos, widths, ratios, strict=True):
        images.append(Image(Box(left, box.y + (box.height - width / ratio) / 2, width, width / ratio), logo))
        left += width + gap
    return images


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
