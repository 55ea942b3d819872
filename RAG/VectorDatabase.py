"""The only module that knows Chroma. It stores, under each passage's key, the vectors of its windows."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

Vectors = NDArray[Any]
BATCH = 2_000  # Chroma takes 5,461 at most.


def _batches(items: list[Any]) -> Iterator[list[Any]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))


class VectorDatabase:
    """A Chroma collection of windows: the pieces of a passage that are short enough for the embedder."""

    def __init__(self, folder: Path) -> None:
        import chromadb

        try:
            self._client = chromadb.PersistentClient(folder, chromadb.Settings(anonymized_telemetry=False))
        except Exception:
            # Chroma would hand the half-opened store to the next client of this folder.
            chromadb.api.client.SharedSystemClient.clear_system_cache()
            raise
        try:
            self._windows = self._client.get_or_create_collection(
                "windows", configuration={"hnsw": {"space": "cosine"}}, embedding_function=None
            )
        except Exception:
            self.close()
            raise

    def close(self) -> None:
        self._client.close()

    def count(self) -> int:
        return int(self._windows.count())

    def add(self, vectors: dict[str, Vectors]) -> None:
        rows = [(f"{key}:{number}", key, row) for key, matrix in vectors.items() for number, row in enumerate(matrix)]
        for batch in _batches(rows):
            ids, keys, embeddings = map(list, zip(*batch, strict=True))
            self._windows.upsert(ids, embeddings, [{"passage": key} for key in keys])

    def remove(self, keys: Collection[str]) -> None:
        for batch in _batches(list(keys)):
            self._windows.delete(where={"passage": {"$in": batch}})

    def nearest(self, vector: Vectors, count: int, among: Collection[str] | None = None) -> dict[str, float]:
        """Return the cosine of each passage's best window, among the `count` nearest windows."""
        filters = [None] if among is None else [{"passage": {"$in": batch}} for batch in _batches(list(among))]
        best: dict[str, float] = {}
        for where in filters:
            result = self._windows.query([vector], n_results=count, where=where, include=["distances"])
            for window, distance in zip(result["ids"][0], result["distances"][0], strict=True):
                best.setdefault(window.partition(":")[0], 1 - distance)
        return best

    def similarity(self, vector: Vectors, windows: dict[str, int]) -> dict[str, float]:
        """Return the cosine of each given passage's best window. `windows` has each passage's number of windows."""
        ids = [f"{key}:{number}" for key, count in windows.items() for number in range(count)]
        result = self._windows.get(ids, include=["embeddings"]) if ids else {"ids": [], "embeddings": []}
        best: dict[str, float] = {}
        for window, row in zip(result["ids"], result["embeddings"], strict=True):
            key = window.partition(":")[0]
            best[key] = max(best.get(key, -1.0), float(row @ vector))
        return best
