"""What the model has cost, and replies that are paid for but not yet safe in the conversation's store."""

import shutil
import threading
from dataclasses import dataclass
from typing import Any

from RAG.workspace.files import read_json, write_json
from RAG.workspace.paths import Workspace


@dataclass(frozen=True)
class Usage:
    """A count of calls to the model and of their tokens."""

    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def plus(self, read: int, written: int) -> "Usage":
        """Return the usage with one more call, which read and wrote these tokens."""
        return Usage(self.calls + 1, self.input_tokens + read, self.output_tokens + written)

    def __str__(self) -> str:
        counts = f"{self.input_tokens:_} jetons lus, {self.output_tokens:_} écrits".replace("_", " ")
        return f"{self.calls} {'appels' if self.calls > 1 else 'appel'} au modèle, {counts}"


class Spending:
    """The usage of this run, and the workspace's total."""

    def __init__(self, workspace: Workspace) -> None:
        self._path = workspace.data / "usage.json"
        self._lock = threading.Lock()
        self.this_run = Usage()

    @property
    def total(self) -> Usage:
        return read_json(self._path, Usage)

    def record(self, read: int, written: int) -> None:
        with self._lock:
            self.this_run = self.this_run.plus(read, written)
            write_json(self._path, self.total.plus(read, written))


class PaidReplies:
    """Replies kept on disk by their request's digest, so that an interrupted run does not pay for them again."""

    def __init__(self, workspace: Workspace) -> None:
        self._folder = workspace.data / "reponses"

    def keep(self, key: str, reply: dict[str, Any]) -> None:
        write_json(self._folder / f"{key}.json", reply)

    def kept(self, key: str) -> dict[str, Any]:
        return read_json(self._folder / f"{key}.json", dict[str, Any])

    def forget(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
