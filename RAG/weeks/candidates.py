"""Every place where an entry may start, with the clues that only the file or the whole journal can give."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import inf
from statistics import median
from typing import NamedTuple

from RAG.language.dates import DAY, MONTHS, WEEKDAY
from RAG.language.text import fold
from RAG.sources.folder import NoteFile
from RAG.sources.readers.lines import Line
from RAG.weeks.marks import AHEAD, Candidate, line_candidate, name_candidate
from RAG.weeks.scores import FIRM, SCORES
from RAG.weeks.tables import Columns, row_candidate

NAMED_DAY = re.compile(rf"\W*(?:le |ce )?{WEEKDAY}{DAY}")
COUNTED_DAY = re.compile(r"\W*(?:jour|journee|day|j)[ _-]?(?:n ?[°o] ?)?0*([1-9]\d{0,2})(?![\d/.,]\d|[^\W_])")
WORKING_DAYS = 5  # in a week
HABIT = 3  # candidates of one shape
WEAKER, FAR_WEAKER = 2, 3  # points by which a shape is behind a habit
TITLES = {"heading", "bold", "alone on its line"}


def _announces_plans(line: Line) -> bool:
    """Tell whether the line is a short title for things to come, such as `À faire :`."""
    is_title = bool(line.level) or line.text.endswith(":") or len(line.text.split()) <= 3
    return is_title and len(line.text) < 60 and bool(AHEAD.search(fold(line.text)))


def _in_lines(lines: list[Line]) -> Iterator[Candidate]:
    """Yield each line's candidate. A month's name alone on its line completes the days under it."""
    named = {match["weekday"] for line in lines if (match := NAMED_DAY.match(fold(line.text[:20])))}
    mar_is_tuesday, columns, month, above = bool(named - {"mar"}), Columns(), 0, None
    for position, line in enumerate(lines):
        if line.cells:
            columns = Columns.of(line) or columns
            found = row_candidate(line, columns, mar_is_tuesday)
        elif line.text or line.number:
            columns = columns if line.page else Columns()  # A printed cell runs on over several lines.
            month = MONTHS.get(fold(line.text[:12]), month)
            found = line_candidate(line, above != position - 1, mar_is_tuesday)
        else:
            continue
        if found:
            if len(found.dates) == 1 and not found.dates[0].month:
                found.dates = (replace(found.dates[0], month=month),)
            found.position, found.above, month = position, above, 0
            yield found
        above = position


def _mark_plans(found: dict[int, Candidate], lines: list[Line]) -> None:
    """Add a clue to what follows `À faire :` in its block, and to what stands under such a heading."""
    has_headings = any(candidate.level for candidate in found.values())
    in_block, section = False, 0  # the level of the heading of plans, if one is open
    for position, line in enumerate(lines):
        candidate, before = found.get(position), lines[position - 1]
        if line.level and (line.level <= section or not section):
            section = line.level if has_headings and not candidate and _announces_plans(line) else 0
        if (not line.text and not _announces_plans(before)) or (line.text and before.item and not line.item):
            in_block = False
        if candidate and candidate.clues & TITLES and not line.item:
            in_block = False
        if candidate and (in_block or section):
            candidate.clues.add("among plans")
            candidate.shape += ("among plans",)
        if not candidate and line.text and not (line.item or line.cells):
            in_block = _announces_plans(line)


def _mark_contents_and_subtitles(candidates: list[Candidate], lines: list[Line]) -> None:
    """Add a clue to labels that follow one another and come again, and to a short one under a week's heading."""
    labels = [one for one in candidates if one.weeks and not (lines[one.position].cells and len(one.dates) == 1)]
    last = {one.weeks: one.position for one in labels}
    for one, following in pairwise(labels):
        is_a_list = (
            following.above == one.position and following.weeks > one.weeks and not (one.level or following.level)
        )
        if is_a_list and min(last[one.weeks], last[following.weeks]) > following.position:
            one.clues.add("in the contents")
            following.clues.add("in the contents")
    level = 0
    for one in labels:
        if not one.clues & {"short label", "bare number"}:
            level = one.level or level
        elif 0 < level < one.level:
            one.clues.add("short subtitle")


def candidates_in(lines: list[Line]) -> list[Candidate]:
    candidates = list(_in_lines(lines))
    _mark_plans({candidate.position: candidate for candidate in candidates}, lines)
    _mark_contents_and_subtitles(candidates, lines)
    return candidates


def name_candidates(names: list[str]) -> dict[str, Candidate]:
    """Read the files' names. `S6` among other words is a week only beside another week."""
    found = {name: name_candidate(name) for name in names}
    if len({candidate.weeks for candidate in found.values() if candidate.weeks}) == 1:
        for candidate in (candidate for candidate in found.values() if "words before" in candidate.clues):
            candidate.weeks = ()
    return {name: candidate for name, candidate in found.items() if candidate.weeks or candidate.dates}


def _holds_several_weeks(name: Candidate, inside: list[Candidate]) -> bool:
    """Tell whether the file holds more than its name could cover: the name is then a semester's, or an export's."""
    labels = {one.weeks for one in inside if one.weeks and one.score >= FIRM}
    days = {31 * one.dates[-1].month + one.dates[-1].day for one in inside if one.dates and one.score >= FIRM}
    is_loose = not name.weeks or "short label" in name.clues
    if len(labels) > 1:
        return is_loose or {week for weeks in labels for week in weeks} <= set(name.weeks)
    return is_loose and len(days) > 2 and (not name.weeks or max(days) - min(days) > 13)


class Shape(NamedTuple):
    """The candidates of a file that look alike."""

    members: list[Candidate]
    size: int  # in different weeks or dates
    score: float
    are_labels: bool


def _mark_habits(inside: list[Candidate], files_by_shape: Counter[object], is_named: bool) -> None:
    """Reward the shapes that recur, and hold back those that are weaker than a habit of the file."""
    groups = defaultdict(list)
    for candidate in (candidate for candidate in inside if candidate.shape):
        groups[candidate.shape].append(candidate)
    shapes = [
        Shape(
            group,
            len({(one.weeks, one.dates) for one in group}),
            median(one.score for one in group),
            bool(group[0].weeks),
        )
        for group in groups.values()
    ]
    for shape in shapes:
        is_lone = shape.size == 1 and shape.score < SCORES["alone on its line"]
        rivals = (other for other in shapes if other.size >= max(2, min(shape.size, HABIT)))
        best = max((other.score for other in rivals if is_lone or other.are_labels == shape.are_labels), default=-inf)
        size = max(shape.size, files_by_shape[shape.members[0].shape] if shape.score >= FIRM else 0)
        clues = set()
        if best > shape.score + FAR_WEAKER and not shape.are_labels:
            clues = {"far below the habit"}
        elif best >= shape.score + WEAKER or (is_lone and is_named):
            clues = {"below the habit"}
        elif size > 1:
            clues = {"a habit" if size >= HABIT else "a pair"}
        for candidate in shape.members:
            candidate.clues |= clues


def find_candidates(files: list[NoteFile]) -> dict[str, list[Candidate]]:
    """List each file's candidates in order, its name first."""
    found = {file.name: candidates_in(file.lines) for file in files}
    names = name_candidates(list(found))
    files_by_shape = Counter[object](shape for inside in found.values() for shape in {one.shape for one in inside})
    every = [*names.values(), *(candidate for inside in found.values() for candidate in inside)]
    has_one_week = len({candidate.weeks for candidate in every if candidate.weeks and candidate.shape}) == 1
    for source, inside in found.items():
        if (name := names.get(source)) and _holds_several_weeks(name, inside):
            name = None
        for candidate in inside if has_one_week else []:
            if "short label" in candidate.clues and not candidate.clues & TITLES:
                candidate.clues.add("name of something else")
        _mark_habits(inside, files_by_shape, is_named=bool(name))
        found[source] = [name, *inside] if name else inside
    return found


def counted_days(file: NoteFile) -> list[Candidate]:
    """List the lines such as `Jour 6`, and the name if it is one, each with its week."""
    texts = [file.name.rpartition("/")[2], *("" if line.code else line.text[:20] for line in file.lines)]
    days = ((position, COUNTED_DAY.match(fold(text))) for position, text in enumerate(texts, -1))
    return [
        Candidate(position, {"opens its line", "a habit"}, ((int(day[1]) - 1) // WORKING_DAYS + 1,))
        for position, day in days
        if day
    ]
