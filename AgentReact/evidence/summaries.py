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
    text: str = ""  # a digest of the week
    names: Names = field(default_factory=dict)


class Summaries:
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
        done = {int(number): week for number, week in self._record().items() if isinstance(week, Summarised)}
        return {number: done.get(number, Summarised()) for number in self._notes.journal.weeks}

    def stale_weeks(self) -> list[Week]:
        done, weeks = self._weeks(), self._notes.journal.weeks.values()
        return [
            one for one in weeks if done[one.number].text != digest(one.text) or not self._path(one.number).exists()
        ]

    def save(self, summaries: list[tuple[Week, str, Names]]) -> None:
        """They count as done all at once, so that after a crash the same weeks are asked about, and not paid again."""
        done, texts = {}, {}
        for week, summary, names in summaries:
            dates = f" (du {week.start:%d/%m/%Y} au {week.end:%d/%m/%Y})" if week.start and week.end else ""
            texts[self._path(week.number)] = f"# Semaine {week.number}{dates}\n\n{summary.strip()}\n"
            # A name that the week does not hold is the model's invention.
            noted = set(stems(week.text))
            real = {kind: [clip(one, 60) for one in names[kind] if set() < set(stems(one)) <= noted] for kind in names}
            done[str(week.number)] = Summarised(digest(week.text), real)
        if done:
            self._rewrite(texts)
            write_json(self._record_path, self._record() | done)

    def listed_names(self) -> dict[str, dict[str, set[int]]]:
        """Under each heading, give the weeks of each name: those that a model listed or else those that code finds."""
        listed: dict[str, dict[str, set[int]]] = {kind: defaultdict(set) for kind in HEADINGS}
        spellings: dict[str, tuple[str, str]] = {}

        def add(kind: str, name: str, number: int) -> None:
            kind, name = spellings.setdefault(" ".join(words(name)), (kind, name))
            listed[kind][name].add(number)

        weeks, topics = self._weeks(), self._notes.topics
        for number, week in weeks.items():
            for kind, found in week.names.items():
                for name in found:
                    add(kind, name, number)
        for topic in topics.names + [one for one in topics.subjects if " " in one.name and len(one.weeks) > 1]:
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
        return self._record().get(LISTED) == digest(repr(self._keyed_weeks())) and self._tools_list.exists()

    def write_tools_list(self) -> None:
        """It also removes the summaries of weeks that the notes no longer have."""
        if self.lists_the_tools:
            return
        weeks = self._keyed_weeks()
        gone = {self._path(int(number)): None for number in self._record().keys() - weeks.keys() - {LISTED}}
        lines = []
        for kind, found in self.listed_names().items():
            lines += ["", HEADINGS[kind]]
            for name in sorted(found, key=fold):
                lines.append(
                    f"- {name} : {'semaines' if len(found[name]) > 1 else 'semaine'} {number_ranges(found[name])}"
                )
        self._rewrite({**gone, self._tools_list: "\n".join(lines[1:]) + "\n"})
        write_json(self._record_path, {**weeks, LISTED: digest(repr(weeks))})

    def overview(self, room: int) -> str:
        """Give all that a plan needs, in `room` characters."""
        notes, lines = self._notes, []
        if imposed := notes.stage.rapport.plan_impose:
            lines.append("Plan imposé par l'école : " + " ; ".join(imposed))
        roles = {entry.source: entry.role for entry in notes.journal.entries}
        undated = sorted(notes.journal.undated, key=lambda name: list(FileRole).index(roles[name]))[:4]
        lines += [
            f"[@{one}] ({roles[one]}) {clip(notes.journal.text_of(one), min(2500, room // 5 // len(undated)))}"
            for one in undated
        ]
        recurring = ", ".join(topic.name for topic in notes.topics.recurring)
        lines.append(clip(f"Outils et sujets récurrents : {recurring}", room // 12))
        each = max(30, (room - sum(map(len, lines))) // max(1, len(notes.journal.weeks)) - 6)
        each = min(each, max(SUMMARY_CHARACTERS, OVERVIEW_CHARACTERS // max(1, len(notes.journal.weeks))))
        for number in notes.journal.weeks:
            text = read_text(self._path(number)) if self._workspace.holds(self._path(number)) else ""
            _, _, summary = for_a_model(text, notes.mask).partition("\n")
            lines.append(f"S{number} {clip(summary, each)}")
        return "\n".join(lines)
