"""Writing the files that a student or a tutor may have edited, without ever writing over their work."""

from collections.abc import Mapping
from pathlib import Path

from RAG.workspace.errors import RapportError
from RAG.workspace.files import (
    digest,
    patiently,
    read_json,
    read_text,
    remove,
    set_aside,
    write_bytes,
    write_json,
    write_text,
)
from RAG.workspace.paths import Workspace

OFFICE_PROGRAMS = {".docx": "Word", ".pptx": "PowerPoint"}
TEXT_SUFFIXES = (".md", ".txt", ".toml")


def fingerprint(path: Path) -> str:
    """Return a digest of the file. A text that is only saved again, with other line ends, keeps the same one."""
    return digest(read_text(path) if path.suffix in TEXT_SUFFIXES else patiently(path.read_bytes))


def own_fingerprints(workspace: Workspace) -> list[str]:
    """Return the fingerprints of the files that the program made whole, such as exports and summaries."""
    return read_json(workspace.data / "ecrits.json", list[str])


def record_as_own(workspace: Workspace, fingerprints: list[str]) -> None:
    """Remember that the program made the files that have these fingerprints."""
    write_json(workspace.data / "ecrits.json", list(dict.fromkeys([*own_fingerprints(workspace), *fingerprints])))


def _refuse_if_open(path: Path) -> None:
    """Raise if another program has the file open."""
    if program := OFFICE_PROGRAMS.get(path.suffix):
        for lock in (f"~${path.name[2:]}", f"~${path.name[1:]}", f"~${path.name}", f".~lock.{path.name}#"):
            if path.with_name(lock).exists():
                raise RapportError(
                    f"{path.name} est ouvert dans {program} ou LibreOffice : fermez-le puis relancez (s'il est fermé, "
                    f"supprimez {lock})."
                )
    if path.suffix == ".pdf" and path.exists():
        patiently(lambda: path.open("r+b").close())  # On Windows, a PDF reader holds its file and leaves no lock.


def write_editable(
    workspace: Workspace,
    contents: Mapping[Path, str | bytes | None],
    replacing: list[str] | None = None,
    label: str = "modifie",
) -> dict[Path, Path]:
    """Write these files, or none of them if one is open. A content of None removes its file.

    A file is written over only if the program made it or, when `replacing` is given, if it has one of those
    fingerprints: the caller read it, and the new content is an edit of it. Any other is first renamed with `label`.
    Return the new path of each file that was set aside.
    """
    for path in contents:
        _refuse_if_open(path)
    new = [digest(content) for content in contents.values() if content is not None]
    if replacing is None:
        # Recorded first, so that a crash in between never makes our own file look edited.
        record_as_own(workspace, new)
        replacing = own_fingerprints(workspace)
    replaceable = {*replacing, *new, digest("")}
    new_paths = {}
    for path, content in contents.items():
        if path.exists() and fingerprint(path) not in replaceable:
            new_paths[path] = set_aside(path, label)
        if content is None:
            remove(path)
        elif isinstance(content, str):
            write_text(path, content)
        else:
            write_bytes(path, content)
    return new_paths
