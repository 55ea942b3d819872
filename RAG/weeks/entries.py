"""Cutting files into entries: runs of lines that belong to one week or day."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import groupby, pairwise

from RAG.language.dates import WrittenDate
from RAG.language.text import fold
from RAG.sources.folder import NoteFile
from RAG.sources.readers.lines import Line
from RAG.sources.roles import FileRole
from RAG.weeks.marks import AHEAD, Columns, Mark, Strength, by_column, is_bare_mark, line_mark, path_mark, row_mark
from RAG.weeks.partial_dates import with_partial_dates

# A heading that follows the last week: `Conclusion`, `Annexes`, `Bilan du stage`.
CLOSING = re.compile(
    r"\W*(?:conclusions?|annexes?|appendix|glossaire|remerciements|bibliographie|bilan (?:general|final"
    r"|global|du stage)"
    r"|final thoughts|contacts|liens utiles|ressources|resources|divers|notes diverses)\b"
)
FRACTION = re.compile(r"[(\[]\d\d?/\d\d?[)\]]|\W*[1-9]\d?/[1-9](?![\d/])")  # `(1/3)`, `2/5`
BELOW_HEADINGS = 7  # the level of a line that is not a heading, when levels are compared


@dataclass
class Entry:
    """A run of lines from one file that belongs to one week or day, or to none."""

    source: str
    lines: list[Line] = field(default_factory=list)
    weeks: tuple[int, ...] = ()
    written: tuple[WrittenDate, ...] = ()
    days: tuple[date, ...] = ()  # `written`, once the order and the year are settled
    inherited: bool = False  # its weeks are only those of the label before it: the calendar may say otherwise
    apart: bool = False  # inherited, but not likely to be that label's own date
    hinted: bool = False  # its date may be a mere mention
    pinned: bool = False  # set in stage.toml
    is_set_aside: bool = False  # Its date was astray, and no entry before it could take its text.
    is_history: bool = False  # of a repository
    role: FileRole = FileRole.JOURNAL

    @property
    def text(self) -> str:
        return "\n".join(line.rendered() for line in self.lines).strip("\n")


def marks_in(lines: list[Line]) -> dict[int, Mark]:
    """Find the lines that open a week or a day, by index. Dates in a list of things to do are left out."""
    marks: dict[int, Mark] = {}
    columns = Columns()
    looks_ahead = False  # under a title such as `À faire :`
    to_come: set[int] = set()
    for index, line in enumerate(lines):
        if line.cells:
            columns = Columns.of(line) or columns
            mark = row_mark(line, columns)
        else:
            columns = Columns() if line.text else columns
            mark = line_mark(line)
        if looks_ahead and line.text and not line.item and lines[index - 1].item:
            looks_ahead = False  # The list of things to do has ended.
        if looks_ahead and not line.level:
            to_come.add(index)
        if mark and not (looks_ahead and (mark.strength < Strength.TITLE or line.item)):
            marks[index] = mark
            looks_ahead = False
        elif not line.text:
            # What a title announces ends at the first blank line after it has begun.
            looks_ahead = looks_ahead and _announces_plans(lines[index - 1])
        elif not (mark or line.item or line.cells):
            looks_ahead = _announces_plans(line)
    marks = _without_contents(marks, lines)
    marks = _without_deadlines(marks, lines)
    marks = _without_fractions(marks, lines)
    return with_partial_dates(marks, lines, to_come)


def _announces_plans(line: Line) -> bool:
    """Tell whether the line is a short title for things to come, such as `À faire :`."""
    is_title = bool(line.level) or line.text.endswith(":") or len(line.text.split()) <= 3
    return is_title and len(line.text) < 60 and bool(AHEAD.search(fold(line.text)))


def _is_a_days_title(mark: Mark) -> bool:
    return mark.strength == Strength.TITLE or all(day.year and day.weekday is not None for day in mark.dates)


def _without_deadlines(marks: dict[int, Mark], lines: list[Line]) -> dict[int, Mark]:
    """Drop the dates under a heading such as `Échéancier`, in a journal that dates its headings."""
    if not any(mark.level for mark in marks.values()):
        return marks
    kept = {}
    is_ahead = False
    for index, line in enumerate(lines):
        if line.level:
            is_ahead = index not in marks and _announces_plans(line)
        if not (mark := marks.get(index)):
            continue
        stands_alone = line.level or line.bold or not re.search(r"(?:: ?|[-–] )[^\W\d]", line.text)
        if not is_ahead or mark.weeks or (stands_alone and _is_a_days_title(mark)):
            kept[index] = mark
    return kept


def _without_fractions(marks: dict[int, Mark], lines: list[Line]) -> dict[int, Mark]:
    """Drop marks such as `(1/3)` in pasted output, if the file writes its other dates in full."""
    others = {
        index: mark
        for index, mark in marks.items()
        if mark.weeks or mark.level or not FRACTION.match(lines[index].text)
    }
    dates = [mark.dates[-1] for mark in others.values() if mark.dates]
    are_in_full = all(written.year or not written.swappable for written in dates)
    return others if len(dates) > 1 and are_in_full else marks


def _is_a_days_row(line: Line, mark: Mark) -> bool:
    return bool(line.cells) and len(mark.dates) == 1


def _without_contents(marks: dict[int, Mark], lines: list[Line]) -> dict[int, Mark]:
    """Drop a table of contents: labels with nothing between them, each of which comes again later."""
    labelled = [index for index, mark in marks.items() if mark.weeks and not _is_a_days_row(lines[index], mark)]
    last = {marks[index].weeks: index for index in labelled}
    filled = [index for index, line in enumerate(lines) if line.text]
    following = dict(pairwise(filled))
    repeated = {index for index in labelled if last[marks[index].weeks] > index and not lines[index].level}
    listed: set[int] = set()
    run: list[int] = []
    for index in labelled:
        if run and (following[run[-1]] != index or marks[index].weeks <= marks[run[-1]].weeks):
            run = []
        run.append(index)
        if len(run) > 1 and run[0] in repeated and not lines[index].level:
            listed.update(run[-2:])
    return {index: mark for index, mark in marks.items() if index not in listed}


def _credible_marks(marks: dict[int, Mark], path: Mark, titled_weeks: set[int]) -> dict[int, Mark]:
    """Drop the weak marks that stronger ones contradict."""
    labels = [mark.strength for mark in marks.values() if mark.weeks]
    dates = [mark.strength for mark in marks.values() if mark.dates]
    best_label, best_date = max(labels, default=0), max(dates, default=0)

    def is_credible(mark: Mark) -> bool:
        if mark.strength == Strength.TITLE or (mark.weeks and mark.weeks == path.weeks):
            return True
        is_hint = mark.strength == Strength.HINT and not mark.level
        if not mark.weeks:
            dated_otherwise = path.weeks or path.dates or max(best_label, best_date) > Strength.HINT
            return not (is_hint and (dated_otherwise or len(dates) < 2))
        if path.weeks or (path.dates and not mark.level and not mark.dates):
            return False
        if set(mark.weeks) <= titled_weeks and not (mark.dates and best_label < Strength.TITLE):
            return False
        return not (is_hint and (best_label > Strength.HINT or len(labels) < 2))

    return {index: mark for index, mark in marks.items() if is_credible(mark)}


def _closes_the_journal(line: Line, titles: Counter[str]) -> bool:
    """Tell whether a heading such as `Conclusion` ends the journal. A heading that recurs only ends its week."""
    return bool(CLOSING.match(fold(line.text))) and titles[fold(line.text)] == 1


def _has_text_of_its_own(heading: int, lines: list[Line], marks: dict[int, Mark]) -> bool:
    """Tell whether the first text under the heading at this index is not a mark."""
    return next(index for index in range(heading + 1, len(lines)) if lines[index].text) not in marks


def _cut_file(file: NoteFile, marks: dict[int, Mark], path: Mark) -> list[Entry]:
    """Cut a file into entries at its marks. `path` is the mark of the file's name and folders."""
    entries = [Entry(file.name, weeks=path.weeks, written=path.dates)]
    label, label_index = path, 0  # the latest mark that numbers a week
    titles = Counter(fold(line.text) for line in file.lines if line.level)
    last_label = max((index for index, mark in marks.items() if mark.weeks), default=0)
    last_mark = max(marks, default=0)
    top_level = min((mark.level for mark in marks.values() if mark.level), default=0)
    # Some journals put each week's own headings above the week's: those end nothing.
    between = (
        index
        for index in range(min(marks, default=0), last_mark)
        if 0 < file.lines[index].level < top_level and index not in marks
    )
    is_in_order = not any(_has_text_of_its_own(index, file.lines, marks) for index in between)
    for index, line in enumerate(file.lines):
        mark = marks.get(index)
        if mark and mark.weeks:
            # `Semaine 1` under `Mois 2`, or left from a template, in the file of week 5: the file's name wins.
            stale = path.weeks and not set(mark.weeks) & set(path.weeks) and index == last_label == min(marks)
            label = replace(mark, weeks=path.weeks) if stale else mark
            label_index = index
            if mark.dates and len(entries) == 1 and not path.weeks and path.dates:
                # A post named after the day it was published: its title says which week it tells.
                entries[0].weeks, entries[0].written = label.weeks, mark.dates
            entries.append(Entry(file.name, weeks=label.weeks, written=mark.dates or path.dates))
        elif mark and not (path.dates and mark.strength < Strength.TITLE):
            lines_above = [above for above in entries[-1].lines if above.text]
            # Under a label and its notes, a week named by its dates may well be the next one.
            is_apart = mark.names_week and not path.weeks and len(lines_above) > 1
            opens_its_week = bool(label.weeks) and not label.dates and lines_above == [file.lines[label_index]]
            is_under_label = 0 < label.level < (mark.level or BELOW_HEADINGS)
            governed = bool(path.weeks) or opens_its_week or (is_under_label and not is_apart)
            may_be_a_mention = mark.strength < Strength.TITLE and not mark.opens_week
            entry = Entry(file.name, [], label.weeks, mark.dates, hinted=may_be_a_mention)
            entries.append(replace(entry, inherited=bool(label.weeks) and not governed, apart=is_apart))
        elif index > last_mark and path == Mark() and 0 < line.level <= top_level:
            is_higher = line.level < top_level and is_in_order and len(marks) > 1 and not is_bare_mark(line)
            if is_higher or _closes_the_journal(line, titles):
                entries.append(Entry(file.name))
        entries[-1].lines.append(line)
    return [entry for entry in entries if entry.text or entry.written]


def _with_grids_turned(file: NoteFile) -> NoteFile:
    """Rewrite the tables that have a column for each week or day, so that they read one column after another."""
    runs = groupby(file.lines, key=lambda line: bool(line.cells))
    lines = [line for is_table, run in runs for line in (by_column(list(run)) if is_table else run)]
    return replace(file, lines=lines)


def _trusted_path_mark(path: Mark, marks: dict[int, Mark]) -> Mark:
    """Return the path's mark, or an empty mark if the file holds several weeks.

    The path of such a file names a semester, or the day of an export.
    """
    firm = [mark for mark in marks.values() if mark.strength > Strength.HINT]
    labels = {mark.weeks for mark in firm if mark.weeks}
    dates = {mark.dates for mark in firm if mark.dates}
    names_them_all = {week for weeks in labels for week in weeks} <= set(path.weeks)
    if len(labels) > 1 and (path.short or not path.weeks or names_them_all):
        return Mark()
    if len(dates) > 2 and not path.weeks:
        return Mark()
    return Mark() if path.short and len(dates) > 7 else path


def _title_marks(marks: list[dict[int, Mark]]) -> list[Mark]:
    return [mark for file_marks in marks for mark in file_marks.values() if mark.strength == Strength.TITLE]


def _drop_product_names(paths: list[Mark], marks: list[dict[int, Mark]]) -> None:
    """Delete undated marks such as `S3` from a journal that writes `Semaine 3`, unless they fill a gap."""
    spelt = {week for mark in paths + _title_marks(marks) if not mark.short for week in mark.weeks}
    skipped = set(range(max(spelt, default=0))) - spelt
    for file_marks in marks:
        level, week = 0, 0
        for index, mark in list(file_marks.items()):
            if mark.weeks and not mark.short:
                level, week = mark.level, mark.weeks[-1]
                continue
            if mark.strength == Strength.TITLE and mark.weeks == (week + 1,) and week + 1 in skipped:
                week += 1
                continue
            is_under_a_week = 0 < level < (mark.level or BELOW_HEADINGS)
            repeats_a_week = level and set(mark.weeks) <= spelt
            if mark.short and not mark.dates and (is_under_a_week or repeats_a_week):
                del file_marks[index]


def cut_into_entries(files: list[NoteFile]) -> list[Entry]:
    """Cut the files at their weeks and days. The entries' dates are still to be settled."""
    files = list(map(_with_grids_turned, files))
    marks = [marks_in(file.lines) for file in files]
    paths = [_trusted_path_mark(path_mark(file.name), in_file) for file, in_file in zip(files, marks, strict=True)]
    _drop_product_names(paths, marks)
    titled_weeks = {week for mark in paths + _title_marks(marks) for week in mark.weeks}
    entries = []
    for file, in_file, path in zip(files, marks, paths, strict=True):
        entries += _cut_file(file, _credible_marks(in_file, path, titled_weeks), path)
    return entries
