"""What Word's and PowerPoint's files share: opening a template, and saving."""

import io
import zipfile
from pathlib import Path
from typing import Any

from RAG.sources.readers.lines import open_archive
from RAG.workspace.errors import RapportError
from RAG.workspace.paths import Workspace

EMU = 12_700  # in a point
LONGEST_PROPERTY = 255  # characters of a file's title or author


def saved(file: Any) -> bytes:
    """Return the bytes of a document or a presentation, with no time on its parts. It cannot be saved again."""
    pictures = {}
    for part in file.part.package.iter_parts():
        if "/media/" in part.partname:  # The library would spend most of its time compressing what is compressed.
            pictures[part.partname.membername], part._blob = part.blob, b""
    dated, timeless = io.BytesIO(), io.BytesIO()
    file.save(dated)
    with zipfile.ZipFile(dated) as source, zipfile.ZipFile(timeless, "w") as target:
        for name in source.namelist():
            if name in pictures:
                target.writestr(zipfile.ZipInfo(name), pictures[name], zipfile.ZIP_STORED)
            else:
                target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return timeless.getvalue()


def template_path(workspace: Workspace, name: str) -> Path:
    """Find a school's template, in the workspace or among the notes."""
    for path in (workspace.root / name, workspace.notes / name):
        if path.is_file() and workspace.holds(path):
            return path
    raise RapportError(
        f"Le modèle {name} n'est pas dans le dossier de travail : copiez-le-y, ou corrigez « modele » dans stage.toml."
    )


def as_a_document(path: Path, kind: bytes) -> io.BytesIO:
    """Copy a DOTX or a POTX as a `document` or a `presentation`. They differ by one word of `[Content_Types].xml`."""
    copy = io.BytesIO()
    with open_archive(path.read_bytes()) as source, zipfile.ZipFile(copy, "w") as target:
        for name in source.namelist():
            part = source.read(name)
            target.writestr(name, part.replace(b"template.main", kind + b".main") if name[0] == "[" else part)
    return copy
