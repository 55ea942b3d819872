"""The places where the reading is not sure. They go to a second reader, then to the student."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import groupby, pairwise
from statistics import median

from RAG.language.dates import find_periods
from RAG.language.text import fold, words
from RAG.sources.roles import FileRole
from RAG.weeks.choosing import HOPELESS, LONG_RANGE, NOTHING, Choice, Start, calendar_week
from RAG.weeks.entries import Entry
from RAG.weeks.frame import days_of
from RAG.weeks.marks import NAME, Candidate
from RAG.weeks.places import Place
from RAG.weeks.scores import CLOSE_CALL, SCORES
from RAG.workspace.files import digest

MOST_UNPLACED = 0.3  # the share of a journal that may be in no week, with no doubt
UNSURE = "est lu comme le début d'une entrée, sans certitude"
NOT_BELIEVED = "ne va pas avec les autres dates ou semaines, et n'ouvre pas d'entrée"
A_MONTH_TOO_FAR = range(28, 39)  # days
MOST_WEEKS_TOLD = 4  # in sentences, under one entry
OPENING = 60  # characters of a line, in which a date may say when
LONGEST_WEEK = 9  # days from its first date to its last


@dataclass(frozen=True)
class Doubt:
    place: Place
    reason: str

    @property
    def key(self) -> str:
        return self.place.key if self.place.text else digest(self.message)

    @property
    def message(self) -> str:
        return (
            f"{self.place}{' ' if self.place.text else ' : '}{self.reason}." if self.place.source else f"{self.reason}."
        )


def _changes_the_week(before: Start, start: Start) -> bool:
    """Tell whether taking a start, or not, could move any text to another week."""
    if start.weeks or not start.days:
        return before.last_week not in start.weeks and not (before.name and before.name.weeks)
    if before.name and before.name.weeks:
        return False
    return not before.last_day or calendar_week(start.days[0]) != calendar_week(before.last_day)


def _goes_back(before: Start, start: Start, direction: int) -> bool:
    if start.weeks or not (start.days and before.last_day):
        return False
    return (calendar_week(start.days[0]) - calendar_week(before.last_day)) * direction < 0


def _why_doubtful(choice: Choice, candidate: Candidate, index: int, is_year_known: bool) -> str:
    """Say why a candidate is a doubt, if it is. `index` counts the starts up to it."""
    is_taken = index > 0 and choice.starts[index - 1].candidate is candidate
    before = choice.starts[index - 1 - is_taken] if index > is_taken else NOTHING
    start = choice.starts[index - 1] if is_taken else next(choice.reading.taking(before, candidate), Start(candidate))
    is_a_title = candidate.score > SCORES["heading"] or (candidate.score > SCORES["alone on its line"] and not is_taken)
    if is_taken and start.slip:
        is_repeated = start.slip == before.slip == "mistyped year"
        return (
            ""
            if is_repeated
            else f"semble une faute de frappe : j'y lis le {start.days[0]:%d/%m{'/%Y' * is_year_known}}"
        )
    if is_taken and candidate.dates and not start.days:
        return "a une date qui ne va pas avec les autres : seul son numéro compte"
    if is_taken and not start.weeks and start.days and start.days[-1] - start.days[0] > LONG_RANGE:
        return "couvre plusieurs semaines : je le range dans la première"
    if is_taken and _goes_back(before, start, choice.reading.direction):
        return "ne suit pas l'ordre des autres dates : vérifiez-la, ainsi que celle d'avant"
    if (
        (is_taken and is_a_title and len(choice.starts) > 1)
        or candidate.score < HOPELESS
        or not _changes_the_week(before, start)
    ):
        return ""
    gain = choice.reading.gain(before, candidate, choice.starts[index : index + 2])
    if is_taken:
        return UNSURE if gain < CLOSE_CALL or candidate.score < 0 else ""
    is_close = gain > -CLOSE_CALL and start.before and (candidate.score > 0 or (start.weeks and before.last_week))
    return NOT_BELIEVED if is_a_title or is_close else ""


def doubts_of_choice(choice: Choice, places: list[Place], source: str, is_year_known: bool) -> Iterator[Doubt]:
    """Yield the slips that were mended, the titles that were not believed, and the close calls."""
    positions = [start.candidate.position for start in choice.starts]
    said = set()  # A run of titles that were not believed is one doubt.
    for candidate in choice.reading.candidates:
        index = bisect_right(positions, candidate.position)
        if (reason := _why_doubtful(choice, candidate, index, is_year_known)) and (index, reason) not in said:
            said.add((index, reason))
            is_name = candidate.position == NAME
            yield Doubt(Place(source), f"son nom {reason}") if is_name else Doubt(places[candidate.position], reason)


def lone_ends(entries: list[Entry], places: dict[str, list[Place]]) -> Iterator[Doubt]:
    """Yield the first or the last entry if it stands alone, one month from where it would fit. No order betrays it."""
    dated = sorted((entry for entry in entries if entry.days and not entry.pinned), key=lambda entry: entry.days)
    if len(dated) < 3 or median((b.days[0] - a.days[0]).days for a, b in pairwise(dated)) > 7:
        return
    for end, neighbour in ((dated[0], dated[1]), (dated[-1], dated[-2])):
        if abs(end.days[0] - neighbour.days[0]).days in A_MONTH_TOO_FAR and end.opening is not None:
            yield Doubt(places[end.source][end.opening], "est à un mois des autres dates : vérifiez son mois")


def mentions_of_empty_weeks(entries: list[Entry], places: dict[str, list[Place]]) -> Iterator[Doubt]:
    """Yield where an entry speaks of the empty weeks around it: twice, or in a line that opens on a full date."""
    noted = {calendar_week(day) for entry in entries for day in entry.days}
    first = min(noted, default=0)
    for entry in (entry for entry in entries if entry.days and not entry.pinned):
        week = calendar_week(entry.days[0])
        empty = set(range(max(first, week - MOST_WEEKS_TOLD), week + MOST_WEEKS_TOLD + 1)) - noted
        prose = [
            line for line in entry.lines if empty and not (line.code or line.item or line.position == entry.opening)
        ]
        mentions = [
            (line, period)
            for line in prose
            for period in find_periods(fold(line.text[:OPENING]))
            if any(calendar_week(day) in empty for day in days_of(period.dates, entry.days[0]))
        ]
        if len(mentions) > 1 or any(period.start == 0 and period.dates[-1].year for _, period in mentions):
            yield Doubt(places[entry.source][mentions[0][0].position], "parle d'une semaine qui n'a pas d'entrée")


def unread_titles(entries: list[Entry], places: list[Place]) -> Iterator[Doubt]:
    """Yield the headings that look like the entries' own, where a week is missing or the file ends."""
    lines = {line.position: line for entry in entries for line in entry.lines}
    levels = Counter(lines[entry.opening].level for entry in entries if entry.opening in lines)
    level, count = levels.most_common(1)[0] if levels else (0, 0)
    titles = Counter(fold(line.text) for line in lines.values() if line.level)
    peers = [line for line in lines.values() if line.level == level and titles[fold(line.text)] == 1]
    openings = {entry.opening for entry in entries}
    if not level or count < 2 or sum(line.position not in openings for line in peers) > count:
        return
    for entry, following in pairwise([*entries, Entry("")]):
        if entry.weeks and not (following.weeks and abs(following.weeks[0] - entry.weeks[-1]) <= 1):
            for line in entry.lines:
                if line in peers and line.position > (entry.opening or 0):
                    yield Doubt(
                        places[line.position], "est un titre sans date ni numéro : il reste dans l'entrée d'avant"
                    )
                    break


def doubts_of_numbering(entries: list[Entry]) -> Iterator[Doubt]:
    """Yield what looks wrong in the weeks as a whole."""
    journal = [entry for entry in entries if entry.role is FileRole.JOURNAL and not entry.pinned]
    unplaced = [entry for entry in journal if not entry.weeks]
    if not any(entry.weeks for entry in entries):
        yield Doubt(Place(), "Je ne trouve ni semaine ni date dans vos notes")
    elif sum(len(entry.text) for entry in unplaced) > MOST_UNPLACED * sum(len(entry.text) for entry in journal) + 200:
        longest = max(unplaced, key=lambda entry: len(entry.text))
        yield Doubt(Place(longest.source), "une bonne part de son texte n'est dans aucune semaine")
    placed = {entry.source for entry in journal if entry.weeks}
    for entry in (entry for entry in unplaced if placed and entry.source not in placed):
        if {"semaine", "week"} & set(words(entry.source.rpartition("/")[2].replace("_", " "))):
            yield Doubt(Place(entry.source), "son nom parle d'une semaine, sans dire laquelle")
    days: defaultdict[int, list[date]] = defaultdict(list)
    titled = defaultdict(list)  # the files that have an undated title for each week
    for (source, weeks), run in groupby(journal, lambda entry: (entry.source, entry.weeks)):
        group = list(run)
        if len(weeks) == 1:
            days[weeks[0]] += [day for entry in group for day in entry.days if day - entry.days[0] <= LONG_RANGE]
        if weeks in ((1,), (2,)) and not any(entry.days for entry in group) and group[0].opening is not None:
            titled[weeks].append(source)
    spans = [(week, min(found), max(found)) for week, found in sorted(days.items()) if found]
    for (previous, earlier, _), (week, later, _) in pairwise(spans):
        if later <= earlier:
            yield Doubt(Place(), f"La semaine {week} n'est pas datée d'après la semaine {previous}")
    for week, first, last in spans:
        if (last - first).days > LONGEST_WEEK:
            yield Doubt(Place(), f"La semaine {week} s'étend sur {(last - first).days + 1} jours")
    if len(titled) > 1 and all(len(found) > 1 for found in titled.values()):
        sources = " et ".join(dict.fromkeys(titled[1,]))
        yield Doubt(Place(), f"Les mêmes numéros de semaine reviennent dans {sources} : ils sont réunis")
