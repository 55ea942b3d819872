"""One remark on a draft, and the record of those that were already made."""

from dataclasses import dataclass, field
from typing import Literal

from AgentReact.report.outline import Outline, Part
from RAG.language.text import padded
from RAG.workspace.files import read_json, write_json
from RAG.workspace.paths import Workspace

Kind = Literal["grille", "notes", "contradiction", "jury", "consigne", "forme"]
LABELS: dict[Kind, str] = {
    "grille": "Ce qu'un correcteur attend",
    "notes": "Dans vos notes, pas dans le rapport",
    "contradiction": "Vos notes disent autre chose",
    "jury": "Le jury demandera",
    "consigne": "Consigne de l'école",
    "forme": "Forme",
}
MOST_REMARKS = 25


@dataclass(frozen=True)
class Advice:
    kind: Kind
    remark: str
    passage: str = ""  # the draft's own words; empty for a remark on the whole
    part: str = ""
    source: str = ""  # the notes' own words
    week: int | None = None
    by: Literal["model", "code"] = "code"

    @property
    def label(self) -> str:
        return LABELS[self.kind]

    @property
    def from_the_notes(self) -> str:
        return (
            f"{f'Semaine {self.week}' if self.week is not None else 'Vos notes'} : « {self.source} »"
            if self.source
            else ""
        )


@dataclass(frozen=True)
class TutorsReading:
    """What the last reading said, masked."""

    name: str = ""  # of the file
    draft: str = ""  # a digest of its text, with the sources and who read
    paragraphs: list[str] = field(default_factory=list)  # digests, which tell a new version from another text
    remarks: list[Advice] = field(default_factory=list)  # the most valuable first
    mended: list[Advice] = field(default_factory=list)  # of the earlier ones
    still_open: list[Advice] = field(default_factory=list)
    unknown_names: list[str] = field(default_factory=list)
    was_read_by_a_model: bool = False

    def open_on(self, part: Part, report: Outline) -> list[Advice]:
        """Return the open remarks that bear on a part, less those whose passage has been rewritten."""
        text = f"{part.title}\n{report.body(part)}"
        on_it = (advice for advice in self.remarks + self.still_open if advice.part in (part.title, part.label))
        return [advice for advice in on_it if not advice.passage or padded(advice.passage) in padded(text)]


def last_reading(workspace: Workspace) -> TutorsReading:
    return read_json(workspace.data / "avis.json", TutorsReading)


def keep_reading(workspace: Workspace, reading: TutorsReading) -> None:
    write_json(workspace.data / "avis.json", reading)
