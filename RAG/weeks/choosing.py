"""Choosing, among the candidates, the one sequence of starts that best explains the journal."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple

from RAG.language.dates import WrittenDate
from RAG.weeks.bounds import LONGEST_SILENCE, Bounds
from RAG.weeks.frame import Days, Frame
from RAG.weeks.marks import NAME, Candidate
from RAG.weeks.scores import CLOSE_CALL, DATE_STEPS, FIRM, LABEL_STEPS, SCORES, step_score

BEAM = 8  # readings of a file that are kept at each candidate
LOST_CAUSE = 21  # A reading that is this far behind is dropped.
HOPELESS = -5  # No step makes up for such a score.
DIRECTIONS = {"oldest first": 1, "newest first": -1, "any order": 0}
LONG_RANGE, WHOLE_INTERNSHIP = timedelta(days=21), timedelta(days=62)
SHEET_SILENCE = timedelta(days=24)  # A file with one date, this long before the notes, is a sheet or an agreement.


def calendar_week(day: date) -> int:
    """Count the weeks, Monday to Sunday, from the year 1 to this day."""
    return (day.toordinal() - 1) // 7


class Start(NamedTuple):
    """A candidate as it is read, and the reading of the file up to it."""

    candidate: Candidate
    weeks: tuple[int, ...] = ()
    days: Days = ()
    slip: str = ""  # that was mended
    total: float = 0
    before: "Start | None" = None
    last_day: date | None = None  # of this start or an earlier one
    last_week: int | None = None
    name: "Start | None" = None  # the file's name, if it was believed


NOTHING = Start(Candidate(NAME - 1, set()))


@dataclass
class FileReading:
    """The search for the best sequence in one file, in one direction."""

    candidates: list[Candidate]
    frame: Frame
    direction: int

    def _date_score(self, before: Start, candidate: Candidate, days: Days) -> float:
        """Score how well these days fit their weekday, the internship, the file's name and the entry before."""
        clues, weekday, length = [], candidate.dates[0].weekday, days[-1] - days[0]
        if weekday is not None:
            clues.append("weekday agrees" if weekday == days[0].weekday() else "weekday disagrees")
        if length > LONG_RANGE and not candidate.weeks:
            is_an_entry = length <= WHOLE_INTERNSHIP and "a habit" in candidate.clues
            clues.append("long range" if is_an_entry else "whole internship")
        is_a_sheet = len(self.candidates) == 1 and candidate.position != NAME and not candidate.weeks
        if self.frame.is_far(days[0], before.last_day, SHEET_SILENCE if is_a_sheet else LONGEST_SILENCE):
            clues.append("far from the rest" if self.frame.bounds.hold(days[0]) else "outside the stated dates")
        step = calendar_week(days[0]) - calendar_week(before.last_day or days[0])
        is_under_a_title = before.days and (before.weeks or 0 < before.candidate.level != candidate.level)
        if step and not candidate.weeks and not (before.days and before.days[0] <= days[0] <= before.days[-1]):
            if before.name and before.name.days and not before.name.weeks:
                clues.append("leaves the file's name")
            elif candidate.above == before.candidate.position and is_under_a_title:
                clues.append("contradicts the line above")
        follows = before.last_day and self.direction
        return sum(SCORES[clue] for clue in clues) + (step_score(DATE_STEPS, step * self.direction) if follows else 0)

    def _label_score(self, before: Start, weeks: tuple[int, ...]) -> float:
        if before.name and before.name.weeks:
            if set(weeks).isdisjoint(before.name.weeks):
                return SCORES["leaves the file's name"]
            return SCORES["parts the file's weeks"] if set(weeks) < set(before.name.weeks) else 0
        if before.last_week is None or not self.direction:
            return 0
        return step_score(LABEL_STEPS, (weeks[:: self.direction][0] - before.last_week) * self.direction)

    def _readings(self, before: Start, candidate: Candidate) -> Iterator[tuple[float, Days, str]]:
        """Yield the score, the days and the slip of each way to read a candidate's dates."""
        if candidate.weeks or not candidate.dates:  # A week's number stands without its date.
            yield (SCORES["date ignored"] if candidate.dates else 0), (), ""
        if candidate.dates and (days := self.frame.read(candidate.dates, before.last_day, self.direction)):
            yield (score := self._date_score(before, candidate, days)), days, ""
            if (
                self.direction
                and candidate.score > FIRM
                and (score < 1 or not before.last_day)
                and before.slip != "mistyped month"
            ):
                for slip, mended in self.frame.possible_slips(candidate.dates, days, before.last_day, self.direction):
                    yield self._date_score(before, candidate, mended) + SCORES[slip], mended, slip

    def taking(self, before: Start, candidate: Candidate) -> Iterator[Start]:
        """Yield each reading in which the candidate starts an entry after `before`."""
        weeks, total = candidate.weeks, before.total + candidate.score
        if not (weeks or candidate.dates):
            if before.last_week is not None:
                weeks = (before.last_week + self.direction,)
            elif candidate.above is None:  # It opens a file, which then comes after all the others.
                total += step_score(LABEL_STEPS, 1)
        elif (
            weeks
            and before.candidate.position == NAME
            and candidate.score > FIRM
            and before.weeks
            and set(weeks).isdisjoint(before.weeks)
        ):
            weeks = before.weeks  # The title was left from a template, or from the week before.
        total += self._label_score(before, weeks) if weeks else 0
        last_week = weeks[:: self.direction or 1][-1] if weeks else before.last_week
        for score, days, slip in self._readings(before, candidate):
            last_day = days[0] if days else before.last_day
            start = Start(candidate, weeks, days, slip, total + score, before, last_day, last_week, before.name)
            yield start._replace(name=start) if candidate.position == NAME else start

    def best(self) -> Start:
        """Return the last start of the best sequence. Readings that end on the same day and week compete."""
        beam = [NOTHING]
        for candidate in (candidate for candidate in self.candidates if candidate.score > HOPELESS):
            taken = [start for before in beam for start in self.taking(before, candidate)]
            ranked = sorted(beam + taken, key=lambda start: -start.total)
            by_end = {(start.last_day, start.last_week, bool(start.name)): start for start in reversed(ranked)}
            kept = sorted(by_end.values(), key=lambda start: -start.total)[:BEAM]
            beam = [start for start in kept if start.total > kept[0].total - LOST_CAUSE]
        return beam[0]

    def _total_through(self, before: Start, candidates: list[Candidate]) -> float:
        for candidate in candidates:
            before = max(self.taking(before, candidate), key=lambda start: start.total, default=before)
        return before.total

    def gain(self, before: Start, candidate: Candidate, following: list[Start]) -> float:
        """Return what the reading gains by taking this candidate, with the starts around it unchanged."""
        later = [start.candidate for start in following]
        return self._total_through(before, [candidate, *later]) - self._total_through(before, later)


@dataclass
class Choice:
    """The starts of a file, and the search that found them."""

    reading: FileReading
    starts: list[Start]
    total: float


def _choose_in_file(candidates: list[Candidate], frame: Frame) -> Choice:
    choices = []
    has_rows = any("own column" in candidate.clues for candidate in candidates)
    for order, direction in list(DIRECTIONS.items())[: 1 + (len(candidates) > 1) + has_rows]:
        reading = FileReading(candidates, frame, direction)
        last, starts = reading.best(), []
        total = last.total + SCORES[order]
        while last.before:
            starts.append(last)
            last = last.before
        choices.append(Choice(reading, starts[::-1], total))
    return max(choices, key=lambda choice: choice.total)


def _total(choices: dict[str, Choice]) -> float:
    """Add up the files' scores, and the steps between files: read in the wrong order, days become months."""
    firsts = (next((start.days[0] for start in choice.starts if start.days), None) for choice in choices.values())
    weeks = sorted(calendar_week(day) for day in firsts if day)
    between = sum(step_score(DATE_STEPS, later - earlier) for earlier, later in pairwise(weeks))
    return between + sum(choice.total for choice in choices.values())


def choose(
    candidates: dict[str, list[Candidate]], day_first: bool | None, year: date | None, bounds: Bounds
) -> tuple[dict[str, Choice], bool]:
    """Return each file's starts, and whether the order of day and month is sure."""
    dated = {name: [one for one in found if one.dates and one.dates[-1].month] for name, found in candidates.items()}
    every = [one for found in dated.values() for one in found if one.score > 0]
    in_series = [
        one for found in dated.values() for one in found if one.score >= FIRM and (found[1:] or one.position == NAME)
    ]
    firm = in_series if len(in_series) >= len(dated) / 2 else [one for one in every if one.score >= FIRM]
    written = [one.dates for one in firm or every] or [(WrittenDate(1, 7),)]
    swappable = [day for dates in written for day in dates if day.swappable]
    votes = sum(day.day > 12 for day in swappable) - sum(day.month > 12 for day in swappable)
    if day_first is None and (votes or all(day.day == day.month for day in swappable)):
        day_first = votes >= 0
    frames = [
        Frame.of(written, order, year, bounds) for order in ((True, False) if day_first is None else (day_first,))
    ]
    first, *other = ({name: _choose_in_file(found, frame) for name, found in candidates.items()} for frame in frames)
    margin = _total(first) - _total(other[0]) if other else CLOSE_CALL
    return other[0] if margin <= -CLOSE_CALL else first, abs(margin) >= CLOSE_CALL
