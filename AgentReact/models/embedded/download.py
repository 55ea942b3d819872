"""Fetching a model from its publisher. Unlike the hub's own client, this resumes after a cut."""

import hashlib
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

import httpx2
from huggingface_hub import get_hf_file_metadata, hf_hub_url

from RAG.workspace.errors import RapportError
from RAG.workspace.files import move, remove
from RAG.workspace.paths import cache_folder
from RAG.workspace.progress import Progress

MEGABYTE = 1_000_000
PATIENCE_SECONDS = 60


@dataclass(frozen=True)
class Published:
    url: str
    size: int
    checksum: str
    path: Path  # where it is kept, for all workspaces

    @property
    def partial(self) -> Path:
        return self.path.with_name(f"{self.checksum[:16]}.partiel")

    @property
    def held(self) -> int:
        return next((path.stat().st_size for path in (self.path, self.partial) if path.exists()), 0)


def look_up(repository: str, file: str) -> Published | None:
    """Return None when the hub cannot be reached, or no longer has it."""
    url = hf_hub_url(repository, file)
    try:
        found = get_hf_file_metadata(url, token=False, timeout=PATIENCE_SECONDS)
    except (httpx2.HTTPError, OSError):
        return None
    path = cache_folder() / "modeles" / repository.replace("/", "--") / file
    return Published(url, found.size, re.sub(r"\W", "", found.etag), path) if found.size and found.etag else None


def _append_the_rest(file: Published, progress: Progress) -> None:
    wanted = {"Range": f"bytes={file.held}-", "Accept-Encoding": "identity"}
    with httpx2.stream("GET", file.url, headers=wanted, follow_redirects=True, timeout=PATIENCE_SECONDS) as response:
        response.raise_for_status()
        with file.partial.open("ab" if response.status_code == httpx2.codes.PARTIAL_CONTENT else "wb") as partial:
            megabytes = -(-(file.size - partial.tell()) // MEGABYTE)
            partial.writelines(progress.track(response.iter_bytes(MEGABYTE), megabytes, f"{file.path.name} (Mo)"))


def _is_whole(file: Published) -> bool:
    with file.partial.open("rb") as partial:
        return hashlib.file_digest(partial, "sha256").hexdigest() == file.checksum


def download(file: Published, progress: Progress) -> Path:
    if file.path.exists():
        return file.path
    file.path.parent.mkdir(parents=True, exist_ok=True)
    if shutil.disk_usage(file.path.parent).free < (missing := file.size - file.held):
        raise RapportError(f"Il faut {missing // MEGABYTE} Mo libres dans {file.path.parent} : libérez de la place.")
    try:
        if missing > 0:
            _append_the_rest(file, progress)
    except httpx2.HTTPError:
        raise RapportError(
            f"Le téléchargement s'est arrêté à {file.held // MEGABYTE} Mo sur {file.size // MEGABYTE} : vérifiez la "
            "connexion, puis relancez « rapport setup », qui le reprendra là."
        ) from None
    if not _is_whole(file):
        remove(file.partial)
        raise RapportError("Le fichier reçu est abîmé : relancez « rapport setup » pour le télécharger de nouveau.")
    return move(file.partial, file.path)
