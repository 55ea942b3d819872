"""A picture that the student names outside the workspace is copied in, if they agree."""

import re
from pathlib import Path
from urllib.parse import unquote

from AgentReact.session.session import Session
from RAG.language.text import words
from RAG.workspace.files import digest, write_bytes
from RAG.workspace.paths import typed_path

# From each place where a path may start, since one may hold spaces.
PATH = re.compile(
    r"(?i)(?<![^\s(<«\"'])(?=((?:file://)?(?:[a-z]:[\\/]|~?/|\.\./)[^\n<>\"«»|]{1,250}?\.(?:png|jpe?g|gif|webp|bmp|tiff?|svg))\b)"
)


def _file_outside(typed: str, session: Session) -> Path | None:
    """Return the file at this path, if it is outside the workspace. A dragged path has its spaces escaped."""
    for spelling in (typed, unquote(typed.removeprefix("file://")), typed.replace("\\ ", " ")):
        path = session.workspace.report.parent.resolve() / typed_path(spelling)
        if (path := path.resolve()).is_file():
            return None if session.workspace.holds(path) else path
    return None


def with_pictures_brought_in(text: str, session: Session) -> str:
    """Return `text`, which the student wrote, with the paths of the copies."""
    folder = session.workspace.report.parent / "images"
    for typed in dict.fromkeys(PATH.findall(text)):
        if typed not in text or not (path := _file_outside(typed, session)):
            continue
        if session.options.approves_all or session.confirms(f"Copier {path} dans rapport/images ?"):
            data, copy = path.read_bytes(), folder / f"{'-'.join(words(path.stem)) or 'image'}{path.suffix.lower()}"
            if copy.exists() and copy.read_bytes() != data:
                copy = copy.with_stem(f"{copy.stem}-{digest(data)[:6]}")
            write_bytes(copy, data)
            text = text.replace(typed, f"images/{copy.name}")
    return text
