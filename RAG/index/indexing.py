"""Keeping the index in step with the notes. It holds nothing that cannot be made again."""

import shutil
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from RAG.index.catalogue import Catalogue, content_key
from RAG.index.encoders import Encoders
from RAG.index.passages import split_text
from RAG.index.spelling import Speller
from RAG.VectorDatabase import VectorDatabase
from RAG.weeks.paragraphs import Passage
from RAG.workspace.errors import RapportError
from RAG.workspace.files import patiently, remove
from RAG.workspace.progress import Progress

LAYOUT = 2  # Raise it when windows, stems or the schema change.
WINDOW_WORDS = 60  # The embedder reads 128 tokens.
BATCH = 32

Result = TypeVar("Result")


def titled(passage: Passage, text: str) -> str:
    return f"{passage.heading}. {text}" if passage.heading else text


@dataclass(frozen=True)
class Changes:
    """How many passages the index holds after an update, and how many were added and removed."""

    total: int
    added: int = 0
    removed: int = 0


class DamagedIndex(Exception):
    """Chroma holds fewer vectors than the catalogue lists."""


class Index:
    """The catalogue and the vectors, kept in step. The caller holds the workspace's lock."""

    def __init__(self, folder: Path, encoders: Encoders, progress: Progress) -> None:
        self.encoders = encoders
        self._folder, self._progress = folder, progress
        self._indexed_passages: list[Passage] | None = None
        self.speller = Speller([])
        self.places: dict[str, list[Passage]] = {}  # by `content_key`: where each content stands in the notes

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self._folder / "catalogue.sqlite")

    @cached_property
    def vectors(self) -> VectorDatabase:
        vectors = VectorDatabase(self._folder / "chroma")
        if vectors.count() < sum(self.catalogue.windows().values()):
            vectors.close()
            raise DamagedIndex
        return vectors

    def close(self) -> None:
        for name in ("vectors", "catalogue"):
            if opened := self.__dict__.pop(name, None):
                opened.close()

    def update(self, passages: list[Passage]) -> Changes:
        return self._run_with_repair(lambda: self._update(passages))

    def use(self, passages: list[Passage], action: Callable[[], Result]) -> Result:
        """Run `action` on an index that holds these passages."""

        def updated_action() -> Result:
            if passages is not self._indexed_passages:
                self._update(passages)
            return action()

        return self._run_with_repair(updated_action)

    def _run_with_repair(self, action: Callable[[], Result]) -> Result:
        """Run `action`. If the index turns out to be damaged, erase it and run `action` once more."""
        try:
            return action()
        except (RapportError, OSError, ImportError):
            raise
        except Exception as error:  # Chroma reports damage under many types.
            self._raise_if_disk_is_at_fault(error)
            self._progress.notice("L'index de recherche était abîmé : il est reconstruit.")
        self._erase()
        return action()

    @staticmethod
    def _raise_if_disk_is_at_fault(error: Exception) -> None:
        if any(sign in str(error) for sign in ("disk is full", "No space left", "readonly database", "disk I/O")):
            raise sqlite3.OperationalError(str(error)) from error

    def _erase(self) -> None:
        self._indexed_passages = None
        self.close()
        # The catalogue goes first: without it, whatever is left of Chroma is erased by the next update.
        remove(self._folder / "catalogue.sqlite")
        if self._folder.exists():
            patiently(lambda: shutil.rmtree(self._folder))

    def _update(self, passages: list[Passage]) -> Changes:
        self.speller = Speller(passages)
        made_with = f"{LAYOUT} {self.encoders.embedder_name}"
        if self.catalogue.fact("made_with") != made_with:
            self._erase()
            self.catalogue.set_fact("made_with", made_with)
        places: dict[str, list[Passage]] = {}
        for passage in passages:
            places.setdefault(content_key(passage), []).append(passage)
        indexed = self.catalogue.windows()
        stale = indexed.keys() - places.keys()
        new = [copies[0] for key, copies in places.items() if key not in indexed]
        # Chroma always holds at least what the catalogue lists, wherever this is cut short.
        self.catalogue.remove(stale)
        if stale:
            self.vectors.remove(stale)
        if new:
            self._encode(new)
        self.places = places
        self._indexed_passages = passages
        return Changes(len(passages), len(new), len(stale))

    def _encode(self, passages: list[Passage]) -> None:
        embedder = self.encoders.embedder
        batches = [passages[start : start + BATCH] for start in range(0, len(passages), BATCH)]
        for batch in self._progress.track(batches, len(batches), "Indexation des notes"):
            windows = [[titled(passage, text) for text in split_text(passage.text, WINDOW_WORDS)] for passage in batch]
            matrix = embedder.embed([text for texts in windows for text in texts])
            vectors, start = {}, 0
            for passage, texts in zip(batch, windows, strict=True):
                vectors[content_key(passage)] = matrix[start : start + len(texts)]
                start += len(texts)
            self.vectors.add(vectors)
            self.catalogue.add([(passage, len(texts)) for passage, texts in zip(batch, windows, strict=True)])
