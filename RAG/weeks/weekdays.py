"""Days that are written with no month, as in `Lundi 27` or `mar. 2`."""

import re

from RAG.language.dates import DAY, WEEKDAY, WEEKDAYS, WrittenDate
from RAG.language.text import fold
from RAG.sources.readers import Line
from RAG.weeks.marks import Mark, Strength

NAMED_DAY = re.compile(rf"\W*{WEEKDAY}(?P<day>{DAY})(?:er)?(?P<ends>[ .*]*(?:$|[:|(–—]|- ))?")
ALSO_A_MONTH = "mar"
MOST_DAYS_BACK = 10  # A day that is further back than this is the next month's.


def _after(previous: WrittenDate, day: int, weekday: int) -> WrittenDate:
    month = previous.month if day >= previous.day - MOST_DAYS_BACK else previous.month % 12 + 1
    return WrittenDate(day, month, weekday=weekday)


def _was_read_as_march(mark: Mark, found: re.Match[str]) -> bool:
    """Among other days of the week, `mar 17` is a Tuesday."""
    is_undated = all(one.weekday is None and not one.year for one in mark.dates)
    return found["weekday"] == ALSO_A_MONTH and is_undated and not mark.weeks


def with_named_days(marks: dict[int, Mark], lines: list[Line], to_come: set[int]) -> dict[int, Mark]:
    """Each takes its month from the date before it, unless the file numbers its weeks."""
    named = {
        at: found
        for at, line in enumerate(lines)
        if not (line.code or line.item) and (found := NAMED_DAY.match(fold(line.text[:40])))
    }
    if all(found["weekday"] == ALSO_A_MONTH for found in named.values()):
        return marks
    bare = {at: found for at, found in named.items() if found["ends"] is not None and at not in to_come}
    kept = {at: mark for at, mark in marks.items() if not (at in named and _was_read_as_march(mark, named[at]))}
    if any(mark.weeks for mark in kept.values()):
        return kept
    previous = None
    for at in sorted(kept.keys() | bare.keys()):
        if at not in kept and previous and 0 < previous.month <= 12:
            written = _after(previous, int(bare[at]["day"]), WEEKDAYS[bare[at]["weekday"]])
            kept[at] = Mark(dates=(written,), strength=Strength.OPENING, level=lines[at].level)
        if at in kept and kept[at].strength > Strength.HINT:
            previous = kept[at].dates[-1]
    return dict(sorted(kept.items()))
