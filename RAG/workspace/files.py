"""Reading text however it was saved, and writing it whole or not at all."""

import hashlib
import json
import os
import time
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar

import charset_normalizer
from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from RAG.workspace.errors import RapportError, Undecodable, explain_os_error

Stored = TypeVar("Stored")
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
# charset_normalizer settles for valid UTF-8 only if it has tried ASCII too.
ENCODINGS = ["ascii", "utf_8", "utf_16", "cp1252", "mac_roman"]
NO_LANGUAGE_GUESS = 1.1  # Guessing the language takes short Windows files for Mac ones.

# On Windows, an antivirus or OneDrive holds a file for a moment after each change.
LOCK_WAITS = (0.01, 0.03, 0.1, 0.3, 0.6, 1.0)  # seconds


def patiently(action: Callable[[], Stored]) -> Stored:
    """Run a file operation, and retry it for two seconds while permission is denied."""
    for wait in LOCK_WAITS:
        try:
            return action()
        except PermissionError:
            time.sleep(wait)
    return action()


def move(draft: Path, target: Path) -> Path:
    return patiently(lambda: draft.replace(target))


def remove(path: Path) -> None:
    patiently(lambda: path.unlink(missing_ok=True))


def decode(data: bytes, name: str = "Ce texte") -> str:
    """Return the text in NFC, with `\\n` line ends."""
    text = charset_normalizer.from_bytes(
        data, cp_isolation=ENCODINGS, preemptive_behaviour=False, language_threshold=NO_LANGUAGE_GUESS
    ).best()
    if text is None:
        raise Undecodable(name)
    return unicodedata.normalize("NFC", str(text).replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n"))


_decoded = lru_cache(maxsize=8)(decode)  # Each step reads the same few files again.


def read_text(path: Path) -> str:
    """Read a text file in any usual encoding. A missing file reads as empty."""
    try:
        return _decoded(patiently(path.read_bytes), path.name)
    except FileNotFoundError:
        return ""


def read_json(path: Path, shape: type[Stored]) -> Stored:
    """Read a JSON file as `shape`. Return an empty `shape` if the file is missing, or invalid and so set aside."""
    try:
        return _adapter(shape).validate_json(patiently(path.read_bytes))
    except ValidationError:
        set_aside(path, "abime")
    except FileNotFoundError:
        pass
    return shape()


def write_bytes(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Write a file whole or not at all, by renaming a temporary file over it."""
    draft = path.with_name(f".{path.name}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        remove(draft)
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        move(draft, path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        error.filename = str(path)
        raise RapportError(explain_os_error(error)) from error


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode(errors="replace"))


def write_json(path: Path, value: Any) -> None:
    write_text(path, json.dumps(value, ensure_ascii=False, indent=1, default=to_jsonable_python))


def set_aside(path: Path, label: str) -> Path:
    """Rename `path` to a free name beside it."""
    number = 1
    while (target := path.with_name(f"{path.stem}.{label}-{number}{path.suffix}")).exists():
        number += 1
    return move(path, target)


def digest(content: str | bytes) -> str:
    """Return a short SHA-256 of the content."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()[:20]
