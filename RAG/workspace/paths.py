"""Where everything lives in a student's folder."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from RAG.workspace.errors import RapportError
from RAG.workspace.files import read_text, write_text

FORMAT_VERSION = 3
NOTES = "documents_projet"
LOCK_WAIT_SECONDS = 3


def typed_path(typed: str) -> Path:
    """Expand `~` in a path, except in a bare name: Windows would take Word's `~$pport.docx` for a user's home."""
    is_a_bare_name = typed != "~" and len(Path(typed).parts) == 1
    return Path(typed if is_a_bare_name else os.path.expanduser(typed))  # noqa: PTH111 (Path's own may raise)


def dragged_path(typed: str) -> Path | None:
    """Read a path. One that is dragged into a terminal comes in quotation marks, or with its spaces escaped."""
    name = re.sub(r"\\(?=[ ()'])", "", typed.strip().strip("\"'"))
    return typed_path(name) if name else None


def cache_folder() -> Path:
    """Return the folder where models are kept, for all workspaces."""
    import platformdirs

    return Path(os.environ.get("RAPPORT_CACHE") or platformdirs.user_cache_dir("rapport"))


@dataclass(frozen=True)
class Workspace:
    """A student's folder, and the paths of what it holds."""

    root: Path

    @cached_property
    def notes(self) -> Path:
        return self.root / NOTES

    @cached_property
    def stage(self) -> Path:
        return self.root / "stage.toml"

    @cached_property
    def complements(self) -> Path:
        return self.root / "complements.md"

    @cached_property
    def summaries(self) -> Path:
        return self.root / "rapports_resumes"

    @cached_property
    def report(self) -> Path:
        return self.root / "rapport" / "rapport.md"

    @cached_property
    def exchange(self) -> Path:
        """The folder of the request that waits for the student's own chat, and of its reply."""
        return self.root / "echange"

    @cached_property
    def data(self) -> Path:
        return self.root / ".rapport"

    @cached_property
    def conversation(self) -> Path:
        return self.data / "conversation.sqlite"

    @cached_property
    def offloaded(self) -> Path:
        return self.data / "resultats"

    @cached_property
    def review(self) -> Path:
        """What a second reader and the student said of the weeks."""
        return self.data / "lecture.json"

    @cached_property
    def history(self) -> Path:
        return self.data / "historique"

    @cached_property
    def verdicts(self) -> Path:
        """What a judge and the student ruled of the report's sentences."""
        return self.data / "verdicts.json"

    @cached_property
    def scans(self) -> Path:
        return self.data / "ocr"

    @cached_property
    def pictures(self) -> Path:
        """The folder where the pictures in the notes are copied, for the report to show."""
        return self.summaries / "images"

    @cached_property
    def real_root(self) -> Path:
        return self.root.resolve()

    def holds(self, path: Path) -> bool:
        """Tell whether `path`, links followed, is in the workspace and neither hidden nor in a hidden folder."""
        real = path.resolve()
        root = self.real_root
        return real.is_relative_to(root) and not any(part.startswith(".") for part in real.relative_to(root).parts)

    def stored_format(self) -> int:
        """Return the format of `.rapport/`, and refuse one that is newer than this program's."""
        version = read_text(self.data / "version").strip()
        if not version.isdecimal():
            was_used = (self.data / "version").exists() or self.conversation.exists()
            return 1 if was_used else FORMAT_VERSION
        if int(version) > FORMAT_VERSION:
            raise RapportError(
                f"Ce dossier vient d'une version plus récente de rapport (format {version}) : "
                "mettez rapport à jour. Rien n'a été modifié."
            )
        return int(version)

    def mark_format(self) -> None:
        """Record that `.rapport/` is in this program's format."""
        write_text(self.data / "version", f"{FORMAT_VERSION}\n")

    @contextmanager
    def locked(self, name: str = "workspace") -> Iterator[None]:
        """Lock the workspace, since two processes corrupt Chroma silently. The system frees a dead holder's lock."""
        from filelock import FileLock, Timeout

        is_new = self.stored_format() == FORMAT_VERSION and not (self.data / "version").exists()
        self.data.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.data / f"{name}.lock", thread_local=False)
        try:
            lock.acquire(timeout=LOCK_WAIT_SECONDS)
        except Timeout:
            raise RapportError(
                "Ce dossier est déjà ouvert par un autre rapport : quittez-le (exit) ou attendez sa fin, puis relancez."
            ) from None
        try:
            if is_new:
                self.mark_format()
            yield
        finally:
            lock.release()
