"""The student's own commits, as entries of their weeks. They follow the journal's numbering, and never move it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import groupby
from pathlib import Path

from RAG.language.text import fold, words
from RAG.sources.git import Commit, History, read_history
from RAG.sources.readers.lines import Line, Unreadable
from RAG.weeks.calendar import Calendar
from RAG.weeks.entries import Entry
from RAG.weeks.strays import Bounds, runs_of
from RAG.workspace.stage import Stage

MOST_NAMED = 5
WHO = 'qui êtes-vous parmi {} ? Écrivez auteurs = ["…"] sous [notes], dans stage.toml'
LATE = timedelta(weeks=3)  # with no end date, how long after the last note a commit is still the internship's


@dataclass
class Commits:
    entries: list[Entry] = field(default_factory=list)
    authors: list[str] = field(default_factory=list)  # to choose among, when it is unclear who the student is
    skipped: dict[str, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def _is_by(commit: Commit, who: str) -> bool:
    return fold(who) == fold(commit.email) or sorted(words(who)) in (
        sorted(words(commit.name)),
        sorted(words(commit.email.partition("@")[0])),
    )


def _own(history: History, stage: Stage) -> list[Commit] | None:
    """Return None when it is unclear. One person may sign with two names and one address, or the reverse."""
    commits = [commit for commit in history.commits if "[bot]" not in commit.name]
    guesses = [[stage.stage.etudiant], history.user]
    if len({one.name for one in commits}) == 1 or len({one.email for one in commits}) == 1:
        guesses += [] if stage.stage.etudiant and _is_anothers(commits[0], stage) else [[commits[0].name]]
    for names in [stage.notes.auteurs] if stage.notes.has("auteurs") else guesses:
        signed = {(one.name, one.email): one for one in commits}.values()
        found = [one for one in signed if any(_is_by(one, who) for who in names if who)]
        if found or stage.notes.has("auteurs"):
            signatures = {one.name for one in found} | {one.email for one in found if one.email}
            return [one for one in commits if one.name in signatures or one.email in signatures]
    return None if commits else []


def _is_anothers(commit: Commit, stage: Stage) -> bool:
    """A full name that has nothing of the student's: the repository is someone else's."""
    return len(words(commit.name)) > 1 and set(words(commit.name)).isdisjoint(words(stage.stage.etudiant))


def _span(days: list[date], calendar: Calendar | None, bounds: Bounds) -> tuple[date, date]:
    """With no date from the student or the journal, the internship is the longest run of work."""
    if not calendar:
        run = max(runs_of([day for day in days if bounds.hold(day)]), key=len) or days
        return bounds.first or run[0], bounds.last or run[-1]
    last = calendar.last_day
    for day in days:
        last = day if last < day <= last + LATE else last
    return calendar.first_day, bounds.last or last


def _entries(name: str, commits: list[Commit], calendar: Calendar | None) -> Iterator[Entry]:
    """With no calendar, they have no week."""
    said: set[tuple[tuple[int, ...], str]] = set()
    for day, same in groupby(sorted(commits, key=lambda commit: commit.day), key=lambda commit: commit.day):
        weeks = (calendar.week_of(day),) if calendar else ()
        messages = [one for one in dict.fromkeys(commit.message for commit in same) if (weeks, one) not in said]
        said.update((weeks, message) for message in messages)
        items = [Line(message.replace("\n", " : "), item=True) for message in messages]
        if items:
            yield Entry(
                name, [Line(day.isoformat(), bold=True), *items], weeks, days=(day,), hinted=True, is_history=True
            )


def read_commits(repositories: dict[str, Path], stage: Stage, calendar: Calendar | None, has_weeks: bool) -> Commits:
    found, own, bounds = Commits(), dict[str, list[Commit]](), Bounds.of(stage)
    for name, path in repositories.items():
        try:
            history = read_history(path)
        except Unreadable as reason:
            found.skipped[name] = str(reason)
            continue
        if (commits := _own(history, stage)) is None:
            authors = [author for author, _ in Counter(one.name for one in history.commits).most_common()]
            found.authors += authors
            found.skipped[name] = WHO.format(", ".join(authors[:MOST_NAMED]))
        elif told := [commit for commit in commits if commit.message]:
            own[name] = told
        elif not commits and history.commits and stage.notes.auteurs:
            found.warnings.append(
                f"{name} : aucun commit n'est de {', '.join(stage.notes.auteurs)} ; vérifiez « auteurs »."
            )
    if not own:
        return found
    first, last = _span(sorted(commit.day for commits in own.values() for commit in commits), calendar, bounds)
    if not calendar and has_weeks and not bounds.first:
        found.warnings.append(
            "Vos semaines n'ont pas de date : donnez « debut » dans stage.toml pour y ranger vos commits."
        )
    elif not calendar:
        calendar = Calendar.starting(first)
    for name, commits in own.items():
        within = [commit for commit in commits if first <= commit.day <= last]
        found.entries += _entries(name, within, calendar)
        if outside := len(commits) - len(within):
            found.warnings.append(
                f"{name} : les commits hors du {first:%d/%m/%Y} au {last:%d/%m/%Y} ne sont pas lus ({outside})."
            )
    return found
