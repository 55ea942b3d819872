"""Keeping pages full: a figure that does not fit on its page is made a little smaller, or trades places with text.

Typst has floats of its own, but Word has none that can be trusted. So the blocks themselves are moved, and both
files get the same order. Positions are in pages: 3.25 is a quarter of the way down page 3.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from AgentReact.publish.document import Block, Captioned, Document, Heading, Item, Picture, Place, Prose, Table
from AgentReact.publish.pdf.typesetting import Measure, measure

MOST_BLANK = 0.2  # of a page; under a quarter, since Word's lines do not break quite as ours do
CLEARANCE = 0.035  # of a page, left under a figure that was shrunk to fit
STUB = 0.14  # of a page: the most that a chapter may save by being set tight
MOST_ATTEMPTS = 3  # for one figure
Ends = list[float]  # where each block ends


@dataclass(frozen=True)
class Blank:
    """The room left at the foot of a page, because the blocks from `first` to `last` went on to the next together."""

    first: int  # a heading or a lead-in that stays with the figure, or else the figure
    figure: int
    last: int  # the figure, or its neighbour
    room: float


def _floats(block: Block) -> bool:
    return isinstance(block, Picture | Place) or (isinstance(block, Table) and block.stays_whole)


def _holds_on_to_the_next(block: Block) -> bool:
    has_neighbour = isinstance(block, Picture) and block.has_neighbour
    return isinstance(block, Heading) or (isinstance(block, Prose) and block.leads_in) or has_neighbour


def _opens_a_page(block: Block) -> bool:
    return isinstance(block, Heading) and block.new_page


def blanks(blocks: list[Block], ends: Ends, most: float = MOST_BLANK) -> Iterator[Blank]:
    """Find the pages that a figure leaves more than `most` blank."""
    for figure, block in enumerate(blocks):
        before = blocks[figure - 1]
        if not _floats(block) or (isinstance(before, Picture) and before.has_neighbour):
            continue
        first = figure
        while first and _holds_on_to_the_next(blocks[first - 1]) and int(ends[first - 1]) == int(ends[figure]):
            first -= 1
        previous = blocks[first - 1]
        if not first or _opens_a_page(blocks[first]) or (isinstance(previous, Picture) and previous.is_turned):
            continue
        room = 1 - ends[first - 1] % 1
        if int(ends[first - 1]) < int(ends[figure]) and room > most:
            yield Blank(first, figure, figure + (isinstance(block, Picture) and block.has_neighbour), room)


def _shrink(document: Document, ends: Ends, blank: Blank) -> bool:
    """Make the pictures small enough for the room, if they can still be read at that size."""
    pictures = [block for block in document.blocks[blank.figure : blank.last + 1] if isinstance(block, Picture)]
    if not pictures or pictures[0].is_turned:
        return False
    excess = max(ends[blank.figure], ends[blank.last]) % 1 + CLEARANCE - blank.room
    height = max(picture.height for picture in pictures) - max(excess, CLEARANCE) * document.layout.height
    widths = [picture.width * min(1, height / picture.height) for picture in pictures]
    if any(width < min(picture.width, picture.least_width) for picture, width in zip(pictures, widths, strict=True)):
        return False
    for picture, width in zip(pictures, widths, strict=True):
        picture.resize(width)
    return True


def _label(block: Block) -> str:
    return block.caption.label if isinstance(block, Captioned) and block.caption else ""


def _height(blocks: list[Block], ends: Ends, index: int) -> float:
    """Return a block's height. One that went whole to the top of a page does not count the blank before it."""
    block, before = blocks[index], blocks[index - 1]
    follows_a_turned_page = isinstance(before, Picture) and before.is_turned
    is_whole = _floats(block) or _holds_on_to_the_next(block) or follows_a_turned_page
    return ends[index] % 1 if is_whole and int(ends[index]) > int(ends[index - 1]) else ends[index] - ends[index - 1]


def _postpone(blocks: list[Block], ends: Ends, blank: Blank) -> bool:
    """Move the figure after enough text of its chapter to fill the page. The figures on the way follow it, in order."""
    figure, before = blocks[blank.figure], blocks[blank.figure - 1]
    if isinstance(before, Prose) and before.leads_in:  # « Voici le schéma : »
        return False
    is_turned = isinstance(figure, Picture) and figure.is_turned
    filled = 1 - blank.room + (ends[blank.figure - 1] % 1 if blank.first < blank.figure else 0)
    waiting, passed = blocks[blank.figure : blank.last + 1], list[Block]()
    best: list[Block] = []
    for index in range(blank.last + 1, len(blocks)):
        block = blocks[index]
        if isinstance(block, Heading) and block.level == 1:
            break
        if _label(block) == _label(figure):
            if passed and isinstance(passed[-1], Prose) and passed[-1].leads_in:
                break
            waiting.append(block)
            continue
        passed.append(block)
        filled += _height(blocks, ends, index)
        is_inside_a_list = index + 1 < len(blocks) and isinstance(block, Item) and isinstance(blocks[index + 1], Item)
        if _holds_on_to_the_next(block) or is_inside_a_list:
            continue
        best = passed + waiting
        # Text that runs over on to a new page is as bad as before, if a turned page comes next.
        if (1 - MOST_BLANK < filled % 1 < 1 - CLEARANCE) if is_turned else filled > 1 - MOST_BLANK:
            break
    blocks[blank.figure : blank.figure + len(best)] = best
    return bool(best)


def _advance(blocks: list[Block], ends: Ends, blank: Blank) -> bool:
    """Move a figure that no text follows up its page, as little as lets it fit. Figures keep their order."""
    figure, page = blocks[blank.figure], int(ends[blank.first - 1])
    if blank.first < blank.figure or (isinstance(figure, Picture) and figure.is_turned):
        return False
    height = max(ends[blank.figure], ends[blank.last]) % 1
    for index in range(blank.figure - 1, 0, -1):
        passed, before = blocks[index], blocks[index - 1]
        opens_a_chapter = isinstance(passed, Heading) and passed.level == 1
        if opens_a_chapter or _label(passed) == _label(figure) or int(ends[index - 1]) < page:
            break
        is_a_break = not _holds_on_to_the_next(before) and not isinstance(passed, Item)
        if is_a_break and ends[index - 1] % 1 + height + CLEARANCE < 1:
            blocks[index : blank.last + 1] = blocks[blank.figure : blank.last + 1] + blocks[index : blank.figure]
            return True
    return False


def _stretches(blocks: list[Block]) -> list[range]:
    """Cut the document where a page is opened. What moves in one stretch does not move the others on their pages."""
    starts = [index for index, block in enumerate(blocks) if _opens_a_page(block)]
    return [range(start, end) for start, end in pairwise([0, *starts, len(blocks)]) if start < end]


def _tighten(blocks: list[Block], ends: Ends, stretch: range) -> bool:
    """Try to take in the few lines that end a chapter on a page of their own.

    Its paragraphs are set tight first. If that is not enough, its pictures take their least size.
    """
    if int(ends[stretch[-1]]) == int(ends[stretch.start]) or ends[stretch[-1]] % 1 >= STUB:
        return False
    chapter = blocks[stretch.start : stretch.stop]
    if loose := [block for block in chapter if isinstance(block, Prose) and not block.is_tight]:
        for paragraph in loose:
            paragraph.is_tight = True
        return True
    pictures = [block for block in chapter if isinstance(block, Picture) and 0 < block.least_width < block.width]
    for picture in pictures:
        picture.resize(picture.least_width)
    return bool(pictures)


def fill_pages(document: Document) -> Measure:
    """Shrink and move the document's figures until none leaves a blank that can be filled. Return the last measure."""
    attempts = Counter[int]()  # by the figure's `id`

    def mend(blank: Blank, ends: Ends) -> bool:
        figure = id(document.blocks[blank.figure])
        attempts[figure] += 1
        may_try = attempts[figure] <= MOST_ATTEMPTS
        blocks = document.blocks
        return may_try and (
            _shrink(document, ends, blank) or _postpone(blocks, ends, blank) or _advance(blocks, ends, blank)
        )

    while True:
        document.locate_anchors()
        measured = measure(document)
        ends = measured.ends
        found = list(blanks(document.blocks, ends))
        # One change in each stretch: what follows it has moved, and must be measured again.
        changes = [
            any(mend(blank, ends) for blank in found if blank.figure in stretch)
            or _tighten(document.blocks, ends, stretch)
            for stretch in _stretches(document.blocks)
        ]
        if not any(changes):
            return measured
