"""Files that the student hands over through a front end: notes, and what a tutor sent back."""

import re
import unicodedata
from pathlib import Path

from AgentReact.session.session import Session
from RAG.sources.readers.lines import MAX_FILE_BYTES
from RAG.workspace.errors import BadInput, NeedsAgreement
from RAG.workspace.files import digest, move, write_bytes

LONGEST_NAME, DEEPEST = 200, 12
# What Windows refuses in a name, and the names that it keeps for its devices.
UNSAFE = re.compile(r'(?i)[\x00-\x1f<>:"|?*\\]|^\.|[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)')


def require_a_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise BadInput(f"Ce fichier dépasse {MAX_FILE_BYTES >> 20} Mo : découpez-le, ou laissez-le de côté.")


def _parts(name: str) -> list[str]:
    parts = unicodedata.normalize("NFC", name).split("/")
    if len(parts) > DEEPEST or any(
        not part or len(part.encode()) > LONGEST_NAME or UNSAFE.search(part) for part in parts
    ):
        raise BadInput(f"« {name[:LONGEST_NAME]} » n'est pas un nom de fichier ordinaire : renommez-le.")
    return parts


def _inside_the_notes(session: Session, name: str) -> Path:
    notes = session.workspace.notes
    path = notes.joinpath(*_parts(name))
    if not path.resolve().is_relative_to(notes.resolve()) or path.is_symlink() or path.is_dir():
        raise BadInput(f"« {name} » ne peut pas être rangé parmi vos notes : renommez-le.")
    return path


def _keep_aside(session: Session, path: Path) -> None:
    folder = session.workspace.data / "retires" / digest(path.read_bytes())
    folder.mkdir(parents=True, exist_ok=True)
    move(path, folder / path.name)


def add_note(session: Session, name: str, data: bytes, replaces: bool = False) -> None:
    """Save a file among the notes. One that it replaces is kept in `.rapport/retires/`."""
    path = _inside_the_notes(session, name)
    if path.exists() and path.read_bytes() != data:
        if not replaces:
            raise NeedsAgreement(f"Vous avez déjà un fichier « {name} », qui est différent. Le remplacer ?")
        _keep_aside(session, path)
    write_bytes(path, data)


def remove_note(session: Session, name: str) -> None:
    """Take a file out of the notes, and keep it in `.rapport/retires/`."""
    if (path := _inside_the_notes(session, name)).is_file():
        _keep_aside(session, path)


def keep_received(session: Session, name: str, data: bytes) -> Path:
    """Save a file that is to be imported or read, where it replaces nothing. Return its path."""
    path = session.workspace.data / "recus" / digest(data) / _parts(name)[-1]
    write_bytes(path, data)
    return path
