"""The exports that may come back, and which of them a returned file was made from."""

from dataclasses import dataclass, field
from functools import cached_property

from AgentReact.publish.back.reading.document import DocxContent, read, shingles
from AgentReact.publish.back.reading.package import Package
from AgentReact.report.citations import without_citations
from RAG.workspace.files import digest, read_json, remove, write_bytes, write_json
from RAG.workspace.paths import Workspace

MOST_BYTES = 200 * 2**20  # of DOCX files: past it, the oldest go
LEAST_SHARED = 0.3  # of the runs of words of the shorter text
MOST_COMPARED = 3


@dataclass(frozen=True)
class ExportedText:
    text: str = ""  # of `rapport.md`
    lines: list[int] = field(default_factory=list)  # in it, of each paragraph and table of the DOCX


@dataclass(frozen=True)
class Version:
    source: ExportedText
    docx: bytes

    @property
    def name(self) -> str:
        return f"{digest(self.source.text)}-{digest(self.docx)}"

    @cached_property
    def reading(self) -> DocxContent:
        return read(Package(self.docx), is_ours=True)


def shared(text: str, seen: set[tuple[str, ...]]) -> tuple[float, float]:
    """Return the share of runs of words in common: of the text that has fewer, then of both."""
    own = shingles(without_citations(text))
    return len(own & seen) / (min(len(own), len(seen)) or 1), len(own & seen) / (len(own | seen) or 1)


class Versions:
    def __init__(self, workspace: Workspace) -> None:
        self._folder = workspace.data / "exports"

    def _names(self) -> list[str]:
        """The latest comes first."""
        paths = sorted(self._folder.glob("*.json"), key=lambda path: -path.stat().st_mtime_ns)
        return [path.stem for path in paths if path.with_suffix(".docx").exists()]

    def keep(self, version: Version) -> None:
        write_bytes(self._folder / f"{version.name}.docx", version.docx)
        write_json(self._folder / f"{version.name}.json", version.source)
        room = MOST_BYTES
        for path in (self._folder / f"{name}.docx" for name in self._names() if name != version.name):
            if (room := room - path.stat().st_size) < 0:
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

    def resembling(self, seen: set[tuple[str, ...]], mark: str = "") -> list[Version]:
        """The mark only narrows the choice, since editors drop it."""
        names = self._names()
        marked = [name for name in names if mark and name.startswith(mark)]
        scores = {name: shared(self._source(name).text, seen) for name in marked or names}
        alike = sorted(
            (one for one in scores if marked or scores[one][0] >= LEAST_SHARED), key=lambda one: -scores[one][1]
        )
        return list(filter(None, map(self.get, alike[:MOST_COMPARED])))

    def of(self, returned: DocxContent) -> Version | None:
        def differences(version: Version) -> int:
            return len(set(version.reading.elements) ^ set(returned.elements))

        return min(self.resembling(returned.shingles, returned.package.mark), key=differences, default=None)
