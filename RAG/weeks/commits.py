"""The student's own commits, as entries of their weeks. They follow the journal's numbering, and never move it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import groupby
from pathlib import Path

from RAG.language.text import fold, words
from RAG.sources.git import Commit, History, read_history
from RAG.sources.readers.lines import Line, Unreadable
from RAG.weeks.bounds import Bounds, runs_of
from RAG.weeks.calendar import Calendar
from RAG.weeks.entries import Entry
from RAG.workspace.stage import Stage

MOST_AUTHORS_NAMED = 5
ASK_AUTHOR = 'qui êtes-vous parmi {} ? Écrivez auteurs = ["…"] sous [notes], dans stage.toml'
# With no end date, how long after the last note a commit is still the internship's.
LONGEST_COMMIT_DELAY = timedelta(weeks=3)


@dataclass
class Commits:
    """The entries made from the repositories, and what could not be read in them."""

    entries: list[Entry] = field(default_factory=list)
    authors: list[str] = field(default_factory=list)  # to choose among, when it is unclear who the student is
    skipped: dict[str, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def _is_by(commit: Commit, author: str) -> bool:
    """Tell whether `author` is the commit's address, its name, or the part of the address before the `@`."""
    return fold(author) == fold(commit.email) or sorted(words(author)) in (
        sorted(words(commit.name)),
        sorted(words(commit.email.partition("@")[0])),
    )


def _student_commits(history: History, stage: Stage) -> list[Commit] | None:
    """Return the student's commits, or None when it is unclear which author is the student."""
    commits = [commit for commit in history.commits if "[bot]" not in commit.name]
    if not commits:
        return []
    if stage.notes.has("auteurs"):
        return _signed_by(commits, stage.notes.auteurs)
    guesses = [[stage.stage.etudiant], history.user]
    has_one_author = len({commit.name for commit in commits}) == 1 or len({commit.email for commit in commits}) == 1
    if has_one_author and not (stage.stage.etudiant and _is_by_someone_else(commits[0], stage)):
        guesses.append([commits[0].name])
    for authors in guesses:
        if signed := _signed_by(commits, authors):
            return signed
    return None


def _signed_by(commits: list[Commit], authors: Sequence[str]) -> list[Commit]:
    """Return these authors' commits. One person may sign with two names and one address, or the reverse."""
    samples = {(commit.name, commit.email): commit for commit in commits}.values()
    matching = [commit for commit in samples if any(_is_by(commit, author) for author in authors if author)]
    signatures = {commit.name for commit in matching} | {commit.email for commit in matching if commit.email}
    return [commit for commit in commits if commit.name in signatures or commit.email in signatures]


def _with_submodules(commits: list[Commit], history: History) -> list[Commit]:
    """Add what the same person committed in the submodules. Most hold only other people's work."""
    signatures = list({commit.email or commit.name for commit in commits})
    nested = []
    for path in history.submodules:
        with suppress(Unreadable):
            nested += _signed_by(read_history(path).commits, signatures)
    return commits + nested


def _is_by_someone_else(commit: Commit, stage: Stage) -> bool:
    """Tell whether the commit is signed with a full name that shares no word with the student's."""
    return len(words(commit.name)) > 1 and set(words(commit.name)).isdisjoint(words(stage.stage.etudiant))


def _internship_span(days: list[date], calendar: Calendar | None, bounds: Bounds) -> tuple[date, date]:
    """Return the internship's first and last days. With no dates to go by, take the longest run of work."""
    if not calendar:
        run = max(runs_of([day for day in days if bounds.hold(day)]), key=len) or days
        return bounds.first or run[0], bounds.last or run[-1]
    last = calendar.last_day
    for day in days:
        if last < day <= last + LONGEST_COMMIT_DELAY:
            last = day
    return calendar.first_day, bounds.last or last


def _daily_entries(name: str, commits: list[Commit], calendar: Calendar | None) -> Iterator[Entry]:
    """Yield an entry for each day of commits, with each message once a week. With no calendar, it has no week."""
    seen: set[tuple[tuple[int, ...], str]] = set()
    for day, day_commits in groupby(sorted(commits, key=lambda commit: commit.day), key=lambda commit: commit.day):
        weeks = (calendar.week_of(day),) if calendar else ()
        distinct = dict.fromkeys(commit.message for commit in day_commits)
        messages = [message for message in distinct if (weeks, message) not in seen]
        seen.update((weeks, message) for message in messages)
        items = [Line(message.replace("\n", " : "), item=True) for message in messages]
        if items:
            yield Entry(name, [Line(day.isoformat(), bold=True), *items], weeks, days=(day,), is_history=True)


def read_commits(repositories: dict[str, Path], stage: Stage, calendar: Calendar | None, has_weeks: bool) -> Commits:
    """Read the student's commits made during the internship, from each repository."""
    result = Commits()
    by_repository: dict[str, list[Commit]] = {}
    seen: set[bytes] = set()  # A worktree, or a second clone, has the same commits.
    bounds = Bounds.of(stage)
    for name, path in repositories.items():
        try:
            history = read_history(path)
        except Unreadable as reason:
            result.skipped[name] = str(reason)
            continue
        if (commits := _student_commits(history, stage)) is None:
            authors = [author for author, _ in Counter(commit.name for commit in history.commits).most_common()]
            result.authors += authors
            result.skipped[name] = ASK_AUTHOR.format(", ".join(authors[:MOST_AUTHORS_NAMED]))
        elif own := [one for one in _with_submodules(commits, history) if one.message and one.id not in seen]:
            by_repository[name] = own
            seen.update(commit.id for commit in own)
        elif not commits and history.commits and stage.notes.auteurs:
            result.warnings.append(
                f"{name} : aucun commit n'est de {', '.join(stage.notes.auteurs)} ; vérifiez « auteurs »."
            )
    if not by_repository:
        return result
    days = sorted(commit.day for commits in by_repository.values() for commit in commits)
    first, last = _internship_span(days, calendar, bounds)
    if not calendar and has_weeks and not bounds.first:
        result.warnings.append(
            "Vos semaines n'ont pas de date : donnez « debut » dans stage.toml pour y ranger vos commits."
        )
    elif not calendar:
        calendar = Calendar.starting(first)
    for name, commits in by_repository.items():
        within = [commit for commit in commits if first <= commit.day <= last]
        result.entries += _daily_entries(name, within, calendar)
        if outside := len(commits) - len(within):
            result.warnings.append(
                f"{name} : les commits hors du {first:%d/%m/%Y} au {last:%d/%m/%Y} ne sont pas lus ({outside})."
            )
    return result
