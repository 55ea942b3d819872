"""The exports that may come back, and which of them a returned file was made from."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from AgentReact.publish.back.reading.document import DocxContent, read, shingles
from AgentReact.publish.back.reading.package import Package
from AgentReact.report.citations import without_citations
from RAG.workspace.files import digest, read_json, remove, write_bytes, write_json
from RAG.workspace.paths import Workspace

MOST_BYTES = 200 * 2**20  # of DOCX files: past it, the oldest go
LEAST_SHARED = 0.3  # of the runs of words of the shorter text
MOST_COMPARED = 3  # exports that are read to find the closest


@dataclass(frozen=True)
class ExportedText:
    """The text of `rapport.md` at the time of an export."""

    text: str = ""
    lines: list[int] = field(default_factory=list)  # the line of `text` behind each paragraph and table of the DOCX


@dataclass(frozen=True)
class Version:
    """An export: the DOCX, and the text that it was made from."""

    source: ExportedText
    docx: bytes

    @property
    def name(self) -> str:
        return f"{digest(self.source.text)}-{digest(self.docx)}"

    @cached_property
    def reading(self) -> DocxContent:
        return read(Package(self.docx), is_ours=True)


class Overlap(NamedTuple):
    """The share of their runs of words that two texts have in common."""

    of_shorter: float
    of_both: float


def overlap(text: str, file_shingles: set[tuple[str, ...]]) -> Overlap:
    text_shingles = shingles(without_citations(text))
    common = len(text_shingles & file_shingles)
    shorter = min(len(text_shingles), len(file_shingles))
    return Overlap(common / (shorter or 1), common / (len(text_shingles | file_shingles) or 1))


class Versions:
    """The exports that are kept in the workspace."""

    def __init__(self, workspace: Workspace) -> None:
        self._folder = workspace.data / "exports"

    def _names(self) -> list[str]:
        """List the names of the kept exports, latest first."""
        paths = sorted(self._folder.glob("*.json"), key=lambda path: -path.stat().st_mtime_ns)
        return [path.stem for path in paths if path.with_suffix(".docx").exists()]

    def keep(self, version: Version) -> None:
        """Store an export, and delete the oldest ones if they take too much room."""
        write_bytes(self._folder / f"{version.name}.docx", version.docx)
        write_json(self._folder / f"{version.name}.json", version.source)
        room = MOST_BYTES
        for path in (self._folder / f"{name}.docx" for name in self._names() if name != version.name):
            room -= path.stat().st_size
            if room < 0:
                remove(path.with_suffix(".json"))
                remove(path)

    def _source(self, name: str) -> ExportedText:
        return read_json(self._folder / f"{name}.json", ExportedText)

    def get(self, name: str) -> Version | None:
        """Return a kept export. Its name is made of its digests, so one that was damaged counts as not kept."""
        if name not in self._names():
            return None
        version = Version(self._source(name), (self._folder / f"{name}.docx").read_bytes())
        return version if version.name == name else None

    def resembling(self, file_shingles: set[tuple[str, ...]], mark: str = "") -> list[Version]:
        """List the exports closest to a file, best first. Its mark only narrows the choice, since editors drop it."""
        names = self._names()
        marked = [name for name in names if mark and name.startswith(mark)]
        overlaps = {name: overlap(self._source(name).text, file_shingles) for name in marked or names}
        alike = marked or [name for name in names if overlaps[name].of_shorter >= LEAST_SHARED]
        alike.sort(key=lambda name: -overlaps[name].of_both)
        return list(filter(None, map(self.get, alike[:MOST_COMPARED])))

    def source_of(self, returned: DocxContent) -> Version | None:
        """Find the export that a returned file was made from."""

        def differences(version: Version) -> int:
            return len(set(version.reading.elements) ^ set(returned.elements))

        return min(self.resembling(returned.shingles, returned.package.mark), key=differences, default=None)
