"""When weeks change their numbers, the report's citations point at the wrong ones."""

import re
import uuid
from collections import Counter
from dataclasses import dataclass, field

from AgentReact.report.citations import CITATION, cite, cited_weeks, keys_of, week_key
from AgentReact.report.slides import QUESTIONS_FILE, SLIDES_FILE
from AgentReact.report.store import ReportStore
from RAG.weeks.journal import Journal
from RAG.workspace.errors import RapportError
from RAG.workspace.files import digest, read_json, write_json
from RAG.workspace.paths import Workspace

SAMPLE = 12  # lines that are stored for each week
TELLING_LINE = 20  # characters that a line needs to identify its week
CITING_FILES = ("", SLIDES_FILE, QUESTIONS_FILE)  # as the store names them: the first is the report
Meanings = dict[str, dict[int, int]]  # by the digest of a line, the week that each of its citations means today


@dataclass(frozen=True)
class WeekNumbering:
    """The weeks as they were last seen, and the citations that are still to mend."""

    lines: dict[int, list[str]] = field(default_factory=dict)  # digests of a few of each week's
    stale: Meanings = field(default_factory=dict)
    mended: dict[str, Meanings] = field(default_factory=dict)  # by the key of the mending, in case it is undone


def _samples(journal: Journal) -> dict[int, list[str]]:
    """Return, for each week, the digests of the long lines that no other week has."""
    lines = {
        number: {line for line in week.text.split("\n") if len(line) >= TELLING_LINE}
        for number, week in journal.weeks.items()
    }
    counts = Counter(line for texts in lines.values() for line in texts)
    return {number: [digest(line) for line in sorted(texts) if counts[line] == 1] for number, texts in lines.items()}


def _moves(before: dict[int, list[str]], after: dict[int, list[str]]) -> dict[int, int]:
    """Map each moved week to its new number. A week has moved if most of its remaining lines are in one other week."""
    week_of_line = {line: number for number, lines in after.items() for line in lines}
    moves = {}
    for number, lines in before.items():
        votes = Counter(week_of_line[line] for line in lines if line in week_of_line)
        new_number, count = votes.most_common(1)[0] if votes else (number, 0)
        if new_number != number and count > votes.total() / 2:
            moves[number] = new_number
    return moves


def _after_moves(meanings: Meanings, moves: dict[int, int]) -> Meanings:
    return {line: {cited: moves.get(week, week) for cited, week in weeks.items()} for line, weeks in meanings.items()}


def _renumbered(line: str, stale: Meanings) -> str:
    """Rewrite a line's stale citations with the weeks that they mean today."""
    moves = {week_key(cited): week_key(meant) for cited, meant in stale.get(digest(line), {}).items()}
    if not moves:
        return line

    def moved(citation: re.Match[str]) -> str:
        keys = keys_of(citation[1])
        return citation[0] if moves.keys().isdisjoint(keys) else cite(moves.get(key, key) for key in keys)

    return CITATION.sub(moved, line)


class Shifts:
    """Follows the weeks' renumberings, and mends the citations of the report, the slides and the jury's questions."""

    def __init__(self, workspace: Workspace) -> None:
        self._path, self._store = workspace.data / "semaines.json", ReportStore(workspace)

    def _stored(self) -> WeekNumbering:
        """Read the numbering. The citations of a mending that was undone are stale again."""
        stored = read_json(self._path, WeekNumbering)
        applied = self._store.keys() if stored.mended else set()
        stale = dict(stored.stale)
        for key in stored.mended.keys() - applied:
            stale |= stored.mended[key]
        return WeekNumbering(
            stored.lines, stale, {key: lines for key, lines in stored.mended.items() if key in applied}
        )

    def notice(self, journal: Journal) -> dict[int, int]:
        """Return the weeks that have moved since the last call. Only the lines written before then are to mend."""
        known = self._stored()
        samples = _samples(journal)
        moves = _moves(known.lines, samples)
        lines = [line for file in CITING_FILES for line in self._store.text(file).split("\n")]
        meanings = {
            digest(line): {week: week for week in cited_weeks(line)} | known.stale.get(digest(line), {})
            for line in lines
        }
        stale = {
            line: weeks
            for line, weeks in _after_moves(meanings, moves).items()
            if any(cited != meant for cited, meant in weeks.items())
        }
        mended = {key: _after_moves(lines, moves) for key, lines in known.mended.items()}
        seen = WeekNumbering({number: lines[:SAMPLE] for number, lines in samples.items()}, stale, mended)
        if seen != read_json(self._path, WeekNumbering):
            write_json(self._path, seen)
        return moves

    def mended_texts(self) -> dict[str, str]:
        """Return the new text of each file that has a citation to mend."""
        stale = self._stored().stale
        mended = {}
        for file in CITING_FILES:
            before = self._store.text(file)
            after = "\n".join(_renumbered(line, stale) for line in before.split("\n"))
            if after != before:
                mended[file] = after
        return mended

    def mend(self) -> None:
        """Renumber the citations, as one step of the history."""
        known = self._stored()
        texts = self.mended_texts()
        key = uuid.uuid4().hex
        if not texts:
            raise RapportError("Aucune citation n'est à renuméroter.")
        for file, text in texts.items():
            self._store.apply(key, text, file=file)
        # Keep no stale line: a mended line may now have the digest that another had.
        write_json(self._path, WeekNumbering(known.lines, {}, known.mended | {key: known.stale}))
