"""Naming a line of the notes, in a way that holds when lines are added around it."""

from collections import Counter
from dataclasses import dataclass

from RAG.language.text import clip
from RAG.sources.folder import NoteFile
from RAG.workspace.files import digest

QUOTED = 40  # characters of a line that name it


@dataclass(frozen=True)
class Place:
    """A line of a file. With no text it is the whole file, and with no source the whole journal."""

    source: str = ""
    position: int = -1
    text: str = ""
    occurrence: int = 1  # among the file's lines that start alike

    @property
    def rule(self) -> str:
        """Its key in `[notes.semaines]`."""
        pieces = [self.source, self.text[:QUOTED], str(self.occurrence) if self.occurrence > 1 else ""]
        return "#".join(filter(None, pieces))

    @property
    def key(self) -> str:
        """What stands for it in stored data, where no word of the notes may be."""
        return digest(self.rule)

    def __str__(self) -> str:
        return f"{self.source} : « {clip(self.text, 60)} »" if self.text else self.source


def places_in(file: NoteFile) -> list[Place]:
    """Name each line of a file."""
    seen: Counter[str] = Counter()
    places = []
    for position, line in enumerate(file.lines):
        text = line.text.strip() or line.number
        seen[text[:QUOTED]] += 1
        places.append(Place(file.name, position, text, seen[text[:QUOTED]]))
    return places
