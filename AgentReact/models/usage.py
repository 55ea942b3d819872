"""What the model has cost, and replies that are paid for but not yet safe in the conversation's store."""

import shutil
import threading
from dataclasses import asdict, dataclass
from typing import Any

from RAG.workspace.files import read_json, write_json
from RAG.workspace.paths import Workspace


@dataclass
class Usage:
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    def add(self, read: int, written: int) -> None:
        self.calls += 1
        self.input_tokens += read
        self.output_tokens += written

    def __str__(self) -> str:
        counts = f"{self.input_tokens:_} jetons lus, {self.output_tokens:_} écrits".replace("_", " ")
        return f"{self.calls} appel{'s' * (self.calls > 1)} au modèle, {counts}"


class Ledger:
    def __init__(self, workspace: Workspace) -> None:
        self._path = workspace.data / "usage.json"
        self._replies = workspace.data / "reponses"
        self._lock = threading.Lock()
        self.this_run = Usage()

    @property
    def total(self) -> Usage:
        return Usage(**read_json(self._path, {}))

    def record(self, read: int, written: int) -> None:
        with self._lock:
            total = self.total
            for usage in (total, self.this_run):
                usage.add(read, written)
            write_json(self._path, asdict(total))

    def keep_reply(self, key: str, reply: dict[str, Any]) -> None:
        write_json(self._replies / f"{key}.json", reply)

    def kept_reply(self, key: str) -> dict[str, Any]:
        return read_json(self._replies / f"{key}.json", {})

    def forget_replies(self) -> None:
        shutil.rmtree(self._replies, ignore_errors=True)
