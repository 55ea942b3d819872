"""When weeks change their numbers, the report's citations point at the wrong ones."""

from collections import Counter
from dataclasses import dataclass, field

from AgentReact.report.citations import CITATION, cite, keys_in, keys_of, week_key
from RAG.weeks.journal import Journal
from RAG.workspace.files import digest, read_json, write_json
from RAG.workspace.paths import Workspace

SAMPLE, TELLING_LINE = 12, 20  # lines of each week; characters


@dataclass(frozen=True)
class Numbering:
    """The weeks as they were last seen, and the citations that are still to mend."""

    lines: dict[int, list[str]] = field(default_factory=dict)  # digests of a few of each week's
    stale: dict[str, dict[int, int]] = field(
        default_factory=dict
    )  # by the digest of a line of the report, its weeks' moves


def _samples(journal: Journal) -> dict[int, list[str]]:
    lines = {
        number: {line for line in week.text.split("\n") if len(line) >= TELLING_LINE}
        for number, week in journal.weeks.items()
    }
    counts = Counter(line for own in lines.values() for line in own)
    return {number: [digest(line) for line in sorted(own) if counts[line] == 1] for number, own in lines.items()}


def _moves(before: dict[int, list[str]], now: dict[int, list[str]]) -> dict[int, int]:
    """A week has moved if most of its lines that are still there are in one other."""
    homes, moves = {line: number for number, lines in now.items() for line in lines}, {}
    for number, lines in before.items():
        found = Counter(homes[line] for line in lines if line in homes)
        home, count = found.most_common(1)[0] if found else (number, 0)
        if home != number and count > found.total() / 2:
            moves[number] = home
    return moves


def _cited_weeks(line: str) -> list[int]:
    return [int(key[1:]) for key in keys_in(line) if key[:1] == "S" and key[1:].isdecimal()]


class Shifts:
    def __init__(self, workspace: Workspace) -> None:
        self._path = workspace.data / "semaines.json"

    def notice(self, journal: Journal, report: str) -> dict[int, int]:
        """Return the weeks that have moved since the last call. Only the lines written before then are to mend."""
        known, now = read_json(self._path, Numbering), _samples(journal)
        moves, stale = _moves(known.lines, now), {}
        for line in report.split("\n"):
            waiting = known.stale.get(digest(line), {})
            meant = {week: waiting.get(week, week) for week in _cited_weeks(line)}
            if own := {week: moves.get(at, at) for week, at in meant.items() if moves.get(at, at) != week}:
                stale[digest(line)] = own
        if (seen := Numbering({number: lines[:SAMPLE] for number, lines in now.items()}, stale)) != known:
            write_json(self._path, seen)
        return moves

    def mended(self, report: str) -> str:
        stale = read_json(self._path, Numbering).stale

        def in_line(line: str) -> str:
            moves = {week_key(old): week_key(new) for old, new in stale.get(digest(line), {}).items()}
            return (
                CITATION.sub(lambda found: cite(moves.get(key, key) for key in keys_of(found[1])), line)
                if moves
                else line
            )

        return "\n".join(map(in_line, report.split("\n")))

    def forget(self) -> None:
        """Once they are mended, one line may read as another did."""
        write_json(self._path, Numbering(read_json(self._path, Numbering).lines))
