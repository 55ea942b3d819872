"""One workspace's notes, as the rest of the program uses them: masked, and each part built when first needed."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from RAG.index.passages import passages
from RAG.privacy.masking import Masker
from RAG.sources.folder import list_notes
from RAG.weeks.journal import Journal, read_journal
from RAG.weeks.paragraphs import Paragraph, paragraphs
from RAG.workspace.files import read_text
from RAG.workspace.paths import Workspace
from RAG.workspace.progress import Progress
from RAG.workspace.stage import Stage, read_stage

if TYPE_CHECKING:
    from RAG.index.encoders import Encoders
    from RAG.index.indexing import Changes, Index
    from RAG.index.search import Hit
    from RAG.language.topics import Topics


class Notes:
    def __init__(self, workspace: Workspace, progress: Progress, own_keys: Iterable[str] = ()) -> None:
        self.workspace, self.progress = workspace, progress
        self._own_keys = list(own_keys)
        self._seen: object = None
        self._indexed = False

    def refresh(self) -> None:
        """Forget what was read, if the student has changed the notes or `stage.toml` since."""
        stage = read_stage(self.workspace.stage)
        files = list_notes(self.workspace, stage.get("notes", "ignorer"))
        stats = [(name, stat.st_size, stat.st_mtime_ns) for name, path in files.items() for stat in [path.lstat()]]
        if (stage, stats) != self._seen:
            self._seen, self._indexed = (stage, stats), False
            for name in ("stage", "mask", "unmasked", "journal", "paragraphs", "topics"):
                self.__dict__.pop(name, None)

    @cached_property
    def stage(self) -> Stage:
        return read_stage(self.workspace.stage)

    @cached_property
    def mask(self) -> Masker:
        return Masker(self.stage, self._own_keys)

    @cached_property
    def unmasked(self) -> Journal:
        return read_journal(self.workspace, self.stage)

    @cached_property
    def journal(self) -> Journal:
        self.unmasked.require_notes(self.workspace)
        return self.unmasked.masked(self.mask)

    @cached_property
    def paragraphs(self) -> list[Paragraph]:
        """In the order of the weeks; undated ones first."""
        found = [paragraph for entry in self.journal.entries for paragraph in paragraphs(entry)]
        return sorted(found, key=lambda paragraph: paragraph.weeks)

    @cached_property
    def topics(self) -> "Topics":
        from RAG.language.topics import Topics

        return Topics(self.paragraphs, self.stage.facts)

    @property
    def complements(self) -> str:
        path = self.workspace.complements
        return self.mask(read_text(path)) if self.workspace.holds(path) else ""

    @cached_property
    def encoders(self) -> "Encoders":
        from RAG.index.encoders import Encoders

        return Encoders(self.progress)

    @cached_property
    def index(self) -> "Index":
        from RAG.index.indexing import Index

        return Index(self.workspace.data / "index", self.encoders, self.progress)

    def update_index(self) -> "Changes":
        changes = self.index.update(passages(self.journal))
        self._indexed = True
        return changes

    def search(self, query: str, limit: int = 5, weeks: Collection[int] = ()) -> "list[Hit]":
        from RAG.index.search import search

        self.encoders.start_loading()
        if not self._indexed:
            self.update_index()
        return search(self.index, self.mask(query), limit, weeks)

    def close(self) -> None:
        if "index" in self.__dict__:
            self.index.close()
