"""Cutting files into entries: runs of lines that belong to one week or day."""

import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import date

from RAG.language.dates import MONTHS
from RAG.language.text import fold, words
from RAG.sources.folder import NoteFile
from RAG.sources.readers.lines import Line
from RAG.sources.roles import FileRole
from RAG.weeks.choosing import NOTHING, Choice, Start
from RAG.weeks.marks import is_bare_mark

CLOSING = re.compile(
    r"\W*(?:conclusions?|annexes?|appendix|glossaire|remerciements|bibliographie|bilan (?:\w+al|du stage))\b"
)
NUMBERED_PERIOD = re.compile(
    r"\b(?:periode|mois|month|semestre|trimestre|annee|phase|partie)[ _-]?(?:n°)?(\d\d?)(?!\d)"
)
LONGEST_TITLE_BLOCK = 3  # lines of text, from a title to its date


@dataclass
class Entry:
    """A run of lines from one file that belongs to one week or day, or to none."""

    source: str
    lines: list[Line] = field(default_factory=list)
    weeks: tuple[int, ...] = ()
    days: tuple[date, ...] = ()
    opening: int | None = None  # the position of the line that gave its week or its day
    inherited: bool = False  # Its weeks are those of a label above it.
    comes_last: bool = False  # It is titled as the week after all the others.
    period: int = 0  # the month, or the number of the period, that it is filed under
    pinned: bool = False  # by a correction: it moves no other entry
    is_set_aside: bool = False  # Its date was not believed, and no entry before it could take its text.
    is_history: bool = False  # of a repository
    role: FileRole = FileRole.JOURNAL

    @property
    def text(self) -> str:
        return "\n".join(line.rendered() for line in self.lines).strip("\n")


def _period_named(text: str) -> int:
    """Return the month, or the number of the period, that a short title or a path names. Return 0 for none."""
    if numbered := NUMBERED_PERIOD.search(fold(text)):
        return int(numbered[1])
    return next((MONTHS[word] for word in re.findall("[a-z]{3,}", fold(text)) if word in MONTHS), 0)


def _title_distance(lines: list[Line], position: int, limit: int) -> int:
    """Count the lines of text from a start up to the title above it. Return 0 if there is none after `limit`."""
    above = [index for index in range(position - 1, max(limit, position - 9), -1) if lines[index].text]
    for distance, index in enumerate(above[:LONGEST_TITLE_BLOCK], 1):
        line = lines[index]
        is_apart = index == position - 1 and (index == 0 or not lines[index - 1].text) and len(words(line.text)) < 10
        if line.level or ((line.bold or is_apart) and not line.item and not line.cells and line.text[-1] != "."):
            return distance
    return 0


def _first_lines(lines: list[Line], starts: list[Start]) -> list[int]:
    """Return where each entry begins: at its mark, or at its title if that stands above."""
    positions = [start.candidate.position for start in starts]
    distances = [_title_distance(lines, *pair) for pair in zip(positions, [-1, *positions], strict=False)]
    is_a_habit = distances and distances[0] and sum(map(bool, distances)) > max(1, 0.75 * len(distances))
    firsts = []
    for position, distance in zip(positions, distances, strict=True):
        above = [index for index in range(position - 1, max(-1, position - 9), -1) if lines[index].text]
        title, level = above[distance - 1] if distance else position, lines[position].level
        is_its_own = is_a_habit and not level and not lines[position].cells
        heads_it = distance == 1 and position != positions[0] and 0 < lines[title].level < (level or 9)
        titles_the_file = len(starts) == 1 and not any(line.text for line in lines[:title])
        firsts.append(title if is_its_own or heads_it or titles_the_file else position)
    return firsts


def _end_of_journal(lines: list[Line], starts: list[Start]) -> int:
    """Return the position of the heading that ends the last entry, such as `Annexes`, or else the end of the file."""
    level = min((start.candidate.level for start in starts if start.candidate.level), default=0)
    taken = {start.candidate.position for start in starts}
    titles = Counter(fold(line.text) for line in lines if line.level)
    # Some journals put each entry's own headings as high as its date's, or higher: those end nothing.
    openings = taken | {start.candidate.above for start in starts}
    inner = [line.level for line in lines[min(taken) : max(taken)] if line.level and line.position not in openings]
    for line in lines[max(taken) + 1 :]:
        if 0 < line.level <= level and titles[fold(line.text)] == 1 and not is_bare_mark(line):
            is_higher = line.level < min([level, *inner]) and len(starts) > 1
            if is_higher or CLOSING.match(fold(line.text)):
                return line.position
    return len(lines)


def _is_governed(start: Start, label: Start, next_label: Start, is_first_date: bool) -> bool:
    """Tell whether a dated start belongs to the label above it, whatever the calendar says."""
    is_followed = next_label.weeks and 1 in (
        next_label.weeks[0] - label.weeks[-1],
        label.weeks[0] - next_label.weeks[-1],
    )
    if (start.name and start.name.weeks) or is_followed:
        return True
    is_a_week = "names a week" in start.candidate.clues or len(start.days) == 2
    if is_a_week and start.candidate.above != label.candidate.position:
        return False
    return is_first_date or 0 < label.candidate.level < (start.candidate.level or 9)


def cut_file(file: NoteFile, choice: Choice) -> list[Entry]:
    """Cut a file at its chosen starts. A dated entry that no label governs is left to the calendar."""
    lines = file.lines
    name = next((start for start in choice.starts[:1] if start.name), NOTHING)
    starts = choice.starts[bool(name.name) :]
    firsts = _first_lines(lines, starts)
    end = _end_of_journal(lines, starts) if starts and not name.name else len(lines)
    head = Entry(
        file.name, lines[: firsts[0] if starts else end], name.weeks, name.days, period=_period_named(file.name)
    )
    unbelieved = (one for one in choice.reading.candidates if 0 <= one.position < len(head.lines))
    head.is_set_aside = not name.name and any(one.dates and "a habit" in one.clues and one.level for one in unbelieved)
    if name.days and not name.weeks and starts and starts[0].weeks:  # a post, named after the day it was published
        head.weeks, head.days = starts[0].weeks, starts[0].days or name.days
    entries, label, has_date = [head], name, bool(name.days)
    labels = [start for start in reversed(starts) if start.weeks]
    for start, first, last in zip(starts, firsts, [*firsts[1:], end], strict=False):
        previous, position = entries[-1], start.candidate.position
        titles = (line for line in [*previous.lines, *lines[first:position]] if line.position != previous.opening)
        periods = [found for line in titles if len(line.text) < 25 and (found := _period_named(line.text))]
        entry = Entry(
            file.name, lines[first:last], start.weeks, start.days, position, period=(periods or [previous.period])[-1]
        )
        if start.weeks:
            entry.days = start.days or (name.days if label is name else ())
            label, has_date = labels.pop(), bool(entry.days)
        elif not start.days:
            entry.comes_last = True
        elif label.weeks:
            entry.inherited = _is_governed(start, label, (labels or [NOTHING])[-1], not has_date)
            entry.weeks, has_date = label.weeks if entry.inherited else (), True
        entries.append(entry)
    return [
        entry
        for entry in [*entries, Entry(file.name, lines[end:])]
        if entry.text or entry.days or any(line.pictures for line in entry.lines)
    ]
