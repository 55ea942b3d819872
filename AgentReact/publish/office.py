"""Writing an Office file without ever overwriting one that the student edited."""

import io
import zipfile
from pathlib import Path
from typing import Any

from RAG.workspace.errors import RapportError
from RAG.workspace.files import digest, read_json, set_aside, write_bytes, write_json
from RAG.workspace.paths import Workspace


def saved(file: Any) -> bytes:
    """Its parts carry no time, so that the same content gives the same bytes."""
    dated, timeless = io.BytesIO(), io.BytesIO()
    file.save(dated)
    with zipfile.ZipFile(dated) as source, zipfile.ZipFile(timeless, "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return timeless.getvalue()


def write_office_file(workspace: Workspace, path: Path, data: bytes) -> Path | None:
    """Return where the edited one was moved to, if there was one."""
    for lock in (f"~${path.name[2:]}", f"~${path.name[1:]}", f"~${path.name}", f".~lock.{path.name}#"):
        if path.with_name(lock).exists():
            program = "PowerPoint" if path.suffix == ".pptx" else "Word"
            raise RapportError(
                f"{path.name} est ouvert dans {program} ou LibreOffice : fermez-le puis relancez (s'il est fermé, "
                f"supprimez {lock})."
            )
    record = workspace.data / "export.json"
    # Recorded first, so that a crash in between never makes our own file look edited.
    write_json(record, ours := list(dict.fromkeys([*read_json(record, list[str]), digest(data)])))
    aside = set_aside(path, "modifie") if path.exists() and digest(path.read_bytes()) not in ours else None
    write_bytes(path, data)
    return aside
