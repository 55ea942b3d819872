"""The conversation's store: SQLite, with the last checkpoint only."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite import SqliteSaver

from AgentReact.InterruptPayload import ApprovalPause, QuestionPause
from AgentReact.report.mending import ReturnedDraft
from AgentReact.report.slides import DefenceOrder
from AgentReact.state import Pending, Request
from RAG.workspace.files import set_aside
from RAG.workspace.progress import Progress

THREAD: RunnableConfig = {"configurable": {"thread_id": "rapport"}}
SERIALIZER = JsonPlusSerializer(
    allowed_msgpack_modules=[Request, Pending, ApprovalPause, QuestionPause, ReturnedDraft, DefenceOrder]
)
# The trigger runs in the new checkpoint's transaction, so that a kill leaves exactly one checkpoint.
FORGET_EARLIER = """
CREATE TEMP TRIGGER forget_earlier AFTER INSERT ON checkpoints BEGIN
    DELETE FROM checkpoints WHERE checkpoint_id < NEW.checkpoint_id;
    DELETE FROM writes WHERE checkpoint_id < NEW.checkpoint_id;
END"""


class LatestOnlySaver(SqliteSaver):
    """A saver that keeps only the last checkpoint. Each holds the whole state, so all would grow quadratically."""

    def __init__(self, connection: sqlite3.Connection, on_saved: Callable[[], None]) -> None:
        super().__init__(connection, serde=SERIALIZER)
        self._on_saved = on_saved
        self.setup()
        connection.execute(FORGET_EARLIER)
        # This spares six waits for the disk a step. A power cut may lose the last steps, but never the report's files.
        connection.execute("PRAGMA synchronous = NORMAL")

    def put(self, config: RunnableConfig, checkpoint: Any, metadata: Any, new_versions: Any) -> RunnableConfig:
        saved = super().put(config, checkpoint, metadata, new_versions)
        self._on_saved()
        return saved


def _is_sound(path: Path) -> bool:
    """Tell whether the database is intact and its checkpoint can be decoded."""
    with closing(sqlite3.connect(path)) as connection:
        try:
            SqliteSaver(connection, serde=SERIALIZER).get_tuple(THREAD)
            return bool(connection.execute("PRAGMA quick_check").fetchone() == ("ok",))
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_ERROR:
                return False
            raise  # The disk is at fault, not the file.
        except Exception:  # SQLite's errors, or the decoder's.
            return False


@contextmanager
def open_checkpoints(path: Path, progress: Progress, on_saved: Callable[[], None]) -> Iterator[SqliteSaver]:
    """Open the store. A damaged one is set aside, and the conversation starts again."""
    if path.exists() and not _is_sound(path):
        for journal in path.parent.glob(f"{path.name}-*"):
            set_aside(journal, "abime")
        aside = set_aside(path, "abime")
        progress.notice(
            f"La conversation était abîmée : elle est mise de côté ({aside.name}). Le rapport et le plan sont intacts."
        )
    with closing(sqlite3.connect(path, check_same_thread=False)) as connection:
        yield LatestOnlySaver(connection, on_saved)
