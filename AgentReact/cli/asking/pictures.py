"""A picture that the student names outside the workspace is copied in, if they agree."""

import re
from pathlib import Path
from urllib.parse import unquote

from AgentReact.cli.invocation import Invocation
from RAG.language.text import words
from RAG.workspace.files import digest, write_bytes
from RAG.workspace.paths import typed_path

# From each place where a path may start, since one may hold spaces.
PATH = re.compile(
    r"(?i)(?<![^\s(<«\"'])(?=((?:file://)?(?:[a-z]:[\\/]|~?/|\.\./)[^\n<>\"«»|]{1,250}?\.(?:png|jpe?g|gif|webp|bmp|tiff?))\b)"
)


def _outside(typed: str, invocation: Invocation) -> Path | None:
    """A terminal writes a file that is dragged into it with its spaces escaped."""
    for spelling in (typed, unquote(typed.removeprefix("file://")), typed.replace("\\ ", " ")):
        path = invocation.workspace.report.parent.resolve() / typed_path(spelling)
        if (path := path.resolve()).is_file():
            return None if invocation.workspace.holds(path) else path
    return None


def with_pictures_brought_in(text: str, invocation: Invocation) -> str:
    """Return `text`, which the student wrote, with the paths of the copies."""
    terminal, folder = invocation.terminal, invocation.workspace.report.parent / "images"
    for typed in dict.fromkeys(PATH.findall(text)):
        if typed not in text or not (path := _outside(typed, invocation)):
            continue
        if invocation.arguments.yes or terminal.confirms(f"Copier {path} dans rapport/images ?"):
            data, copy = path.read_bytes(), folder / f"{'-'.join(words(path.stem)) or 'image'}{path.suffix.lower()}"
            if copy.exists() and copy.read_bytes() != data:
                copy = copy.with_stem(f"{copy.stem}-{digest(data)[:6]}")
            write_bytes(copy, data)
            text = text.replace(typed, f"images/{copy.name}")
    return text
