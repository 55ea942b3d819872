"""`rapports_resumes/`: a summary of each week, and the list of tools with their weeks."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from AgentReact.report.gates import for_a_model
from RAG.language.text import clip, fold, number_ranges, stems, words
from RAG.notes import Notes
from RAG.sources.roles import FileRole
from RAG.weeks.journal import Week
from RAG.workspace.editable import write_editable
from RAG.workspace.files import digest, read_json, read_text, write_json
from RAG.workspace.paths import Workspace

HEADINGS = {"tools": "Outils", "techniques": "Techniques et sujets", "organisations": "Organisations"}
HEADING_OF_TOPIC = {"tool": "tools", "subject": "techniques", "organisation": "organisations"}
LISTED = "listed"  # in the record, beside the weeks: a digest of those that the list of tools was made from
SUMMARY_CHARACTERS, OVERVIEW_CHARACTERS = 400, 10_000  # More would not make a better plan.
Names = dict[str, list[str]]  # under the keys of HEADINGS


@dataclass(frozen=True)
class Summarised:
    """The record of a week's summary: which text it was made from, and the names that a model found there."""

    text: str = ""  # a digest of the week
    names: Names = field(default_factory=dict)


def _is_noted(name: str, noted_stems: set[str]) -> bool:
    """Tell whether the notes hold every word of a name. If not, the name is the model's invention."""
    name_stems = set(stems(name))
    return bool(name_stems) and name_stems <= noted_stems


class Summaries:
    """Reads and writes the weekly summaries and the list of tools, and knows which are out of date."""

    def __init__(self, workspace: Workspace, notes: Notes) -> None:
        self._workspace, self._notes = workspace, notes
        self.set_aside: list[Path] = []  # what the student had edited, where it is now kept
        self._record_path = workspace.data / "preparation.json"

    def _path(self, number: int) -> Path:
        return self._workspace.summaries / f"semaine_{number:02}.md"

    def _record(self) -> dict[str, Summarised | str]:
        return read_json(self._record_path, dict[str, Summarised | str])

    def _rewrite(self, texts: Mapping[Path, str | None]) -> None:
        self.set_aside += write_editable(self._workspace, texts, label="retouche").values()

    def _weeks(self) -> dict[int, Summarised]:
        """Return the record of each week of the journal, empty for a week that has no summary yet."""
        done = {int(number): week for number, week in self._record().items() if isinstance(week, Summarised)}
        return {number: done.get(number, Summarised()) for number in self._notes.journal.weeks}

    def stale_weeks(self) -> list[Week]:
        """Return the weeks whose summary is missing, or was made from other notes."""
        done = self._weeks()
        weeks = self._notes.journal.weeks.values()
        return [
            week
            for week in weeks
            if done[week.number].text != digest(week.text) or not self._path(week.number).exists()
        ]

    def save(self, summaries: list[tuple[Week, str, Names]]) -> None:
        """Write the summaries, and record them as done.

        They are recorded all at once, so that after a crash the same weeks are asked about, and not paid again.
        """
        done, texts = {}, {}
        for week, summary, names in summaries:
            dates = f" (du {week.start:%d/%m/%Y} au {week.end:%d/%m/%Y})" if week.start and week.end else ""
            texts[self._path(week.number)] = f"# Semaine {week.number}{dates}\n\n{summary.strip()}\n"
            noted = set(stems(week.text))
            real = {kind: [clip(name, 60) for name in names[kind] if _is_noted(name, noted)] for kind in names}
            done[str(week.number)] = Summarised(digest(week.text), real)
        if done:
            self._rewrite(texts)
            write_json(self._record_path, self._record() | done)

    def listed_names(self) -> dict[str, dict[str, set[int]]]:
        """Return the weeks of each name, by heading. Where a model listed no name, use the notes' own topics."""
        listed: dict[str, dict[str, set[int]]] = {kind: defaultdict(set) for kind in HEADINGS}
        spellings: dict[str, tuple[str, str]] = {}

        def add(kind: str, name: str, number: int) -> None:
            kind, name = spellings.setdefault(" ".join(words(name)), (kind, name))
            listed[kind][name].add(number)

        weeks = self._weeks()
        topics = self._notes.topics
        for number, week in weeks.items():
            for kind, names in week.names.items():
                for name in names:
                    add(kind, name, number)
        recurring_phrases = [topic for topic in topics.subjects if " " in topic.name and len(topic.weeks) > 1]
        for topic in topics.names + recurring_phrases:
            for number in sorted(topic.weeks & weeks.keys()):
                stands_in = topic.kind in HEADING_OF_TOPIC and not any(weeks[number].names.values())
                if stands_in or " ".join(words(topic.name)) in spellings:
                    add(HEADING_OF_TOPIC.get(topic.kind, "tools"), topic.name, number)
        return listed

    @property
    def _tools_list(self) -> Path:
        return self._workspace.summaries / "rapport_outils.txt"

    def _keyed_weeks(self) -> dict[str, Summarised]:
        return {str(number): week for number, week in self._weeks().items()}

    @property
    def lists_the_tools(self) -> bool:
        """Whether the list of tools exists and is up to date."""
        return self._record().get(LISTED) == digest(repr(self._keyed_weeks())) and self._tools_list.exists()

    def write_tools_list(self) -> None:
        """Write the list of tools, and remove the summaries of weeks that the notes no longer have."""
        if self.lists_the_tools:
            return
        weeks = self._keyed_weeks()
        gone = {self._path(int(number)): None for number in self._record().keys() - weeks.keys() - {LISTED}}
        lines = []
        for kind, weeks_by_name in self.listed_names().items():
            lines += ["", HEADINGS[kind]]
            for name in sorted(weeks_by_name, key=fold):
                unit = "semaines" if len(weeks_by_name[name]) > 1 else "semaine"
                lines.append(f"- {name} : {unit} {number_ranges(weeks_by_name[name])}")
        self._rewrite({**gone, self._tools_list: "\n".join(lines[1:]) + "\n"})
        write_json(self._record_path, {**weeks, LISTED: digest(repr(weeks))})

    def overview(self, room: int) -> str:
        """Sum up the notes for the planner, in about `room` characters: undated files, topics, then each week."""
        notes = self._notes
        lines = []
        if imposed := notes.stage.rapport.plan_impose:
            lines.append("Plan imposé par l'école : " + " ; ".join(imposed))
        roles = {entry.source: entry.role for entry in notes.journal.entries}
        undated = sorted(notes.journal.undated, key=lambda name: list(FileRole).index(roles[name]))[:4]
        for name in undated:
            per_file = min(2500, room // 5 // len(undated))
            lines.append(f"[@{name}] ({roles[name]}) {clip(notes.journal.text_of(name), per_file)}")
        recurring = ", ".join(topic.name for topic in notes.topics.recurring)
        lines.append(clip(f"Outils et sujets récurrents : {recurring}", room // 12))
        week_count = max(1, len(notes.journal.weeks))
        per_week = max(30, (room - sum(map(len, lines))) // week_count - 6)
        per_week = min(per_week, max(SUMMARY_CHARACTERS, OVERVIEW_CHARACTERS // week_count))
        for number in notes.journal.weeks:
            text = read_text(self._path(number)) if self._workspace.holds(self._path(number)) else ""
            _, _, summary = for_a_model(text, notes.mask).partition("\n")
            lines.append(f"S{number} {clip(summary, per_week)}")
        return "\n".join(lines)
