"""The index's record of what it holds, with keyword search (BM25) from SQLite's FTS5."""

import json
import sqlite3
from collections.abc import Collection
from pathlib import Path

from RAG.language.text import stems
from RAG.weeks.paragraphs import Passage
from RAG.workspace.files import digest

SCHEMA = """
CREATE TABLE IF NOT EXISTS contents (id INTEGER PRIMARY KEY, key TEXT UNIQUE, windows INTEGER);
CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value TEXT);
CREATE VIRTUAL TABLE IF NOT EXISTS terms USING fts5 (body);
CREATE VIRTUAL TABLE IF NOT EXISTS vocabulary USING fts5vocab (terms, 'row');
"""


def content_key(passage: Passage) -> str:
    """Return the digest of a passage's heading and text. A passage that only moves is not encoded again."""
    return digest(f"{passage.heading}\n{passage.text}")


class Catalogue:
    """The indexed contents, each under its `content_key`, with their keywords."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._db = sqlite3.connect(path, check_same_thread=False)
        try:
            self._db.executescript(SCHEMA)
        except sqlite3.Error:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    def fact(self, name: str) -> str:
        """Return a stored fact about the index itself, such as the encoder that made it, or an empty string."""
        return next((row[0] for row in self._db.execute("SELECT value FROM facts WHERE name = ?", [name])), "")

    def set_fact(self, name: str, value: str) -> None:
        with self._db:
            self._db.execute("REPLACE INTO facts VALUES (?, ?)", [name, value])

    def windows(self, keys: Collection[str] | None = None) -> dict[str, int]:
        """Return how many vectors each content has, for these keys or for all."""
        if keys is None:
            return dict(self._db.execute("SELECT key, windows FROM contents"))
        query = "SELECT key, windows FROM contents WHERE key IN (SELECT value FROM json_each(?))"
        return dict(self._db.execute(query, [json.dumps(list(keys))]))

    def add(self, encoded: list[tuple[Passage, int]]) -> None:
        """Record new contents, each given as a passage with its number of vectors."""
        with self._db:
            for passage, windows in encoded:
                row = self._db.execute("INSERT INTO contents VALUES (NULL, ?, ?)", [content_key(passage), windows])
                body = " ".join(stems(f"{passage.heading}\n{passage.text}"))
                self._db.execute("INSERT INTO terms (rowid, body) VALUES (?, ?)", [row.lastrowid, body])

    def remove(self, keys: Collection[str]) -> None:
        with self._db:
            for key in keys:
                self._db.execute("DELETE FROM terms WHERE rowid = (SELECT id FROM contents WHERE key = ?)", [key])
                self._db.execute("DELETE FROM contents WHERE key = ?", [key])

    def size(self) -> int:
        return self._db.execute("SELECT count(*) FROM contents").fetchone()[0]

    def holders(self, term: str) -> int:
        """Count the contents that hold `term`."""
        return next((row[0] for row in self._db.execute("SELECT doc FROM vocabulary WHERE term = ?", [term])), 0)

    def matches(self, terms: list[str]) -> dict[str, float]:
        """Return the BM25 score of each content that holds one of `terms`, best first."""
        if not terms:
            return {}
        query = """SELECT key, -bm25(terms) AS score FROM terms JOIN contents ON id = terms.rowid
                   WHERE terms MATCH ? ORDER BY score DESC, key"""
        return dict(self._db.execute(query, [" OR ".join(f'"{term}"' for term in terms)]))
