"""Reading text however it was saved, and writing it whole or not at all."""

import codecs
import hashlib
import json
import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import Any

from RAG.workspace.errors import RapportError, explain_os_error

BOMS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
# Mac Roman's é, è, à and ê: in Windows-1252 they are unassigned or foreign to French.
MAC_ACCENTS = b"\x8e\x8f\x88\x90"
WINDOWS_ACCENTS = b"\xe9\xe8\xe0\xea"


def _as_windows_1252(error: Any) -> tuple[str, int]:
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("windows-1252", _as_windows_1252)


def _encoding(data: bytes) -> str:
    for bom, name in BOMS:
        if data.startswith(bom):
            return name
    sample = data[:4000]
    if sample.count(0) > len(sample) / 4:
        return "utf-16-le" if sample[1::2].count(0) > sample[::2].count(0) else "utf-16-be"
    stray = re.sub("[^\udc80-\udcff]+", "", data.decode(errors="surrogateescape")).encode(errors="surrogateescape")
    if sum(map(stray.count, MAC_ACCENTS)) > sum(map(stray.count, WINDOWS_ACCENTS)):
        return "mac-roman"
    return "utf-8"


def decode(data: bytes) -> str:
    """Text in NFC with `\\n` line ends. Bytes that are not UTF-8 are Windows-1252, so a mixed file reads right too."""
    encoding = _encoding(data)
    text = data.decode(encoding, "windows-1252" if encoding == "utf-8" else "replace")
    return unicodedata.normalize("NFC", text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n"))


def read_text(path: Path) -> str:
    """A missing file reads as empty."""
    try:
        return decode(path.read_bytes())
    except FileNotFoundError:
        return ""


def read_json(path: Path, default: Any) -> Any:
    """A damaged file is set aside, and reads as `default`."""
    try:
        value = json.loads(path.read_bytes())
        if isinstance(value, type(default)):
            return value
    except FileNotFoundError:
        return default
    except ValueError:
        pass
    set_aside(path, "abime")
    return default


def write_bytes(path: Path, data: bytes, mode: int = 0o666) -> None:
    draft = path.with_name(f".{path.name}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        error.filename = str(path)
        raise RapportError(explain_os_error(error)) from error


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode(errors="replace"))


def write_json(path: Path, value: Any) -> None:
    write_text(path, json.dumps(value, ensure_ascii=False, indent=1))


def set_aside(path: Path, label: str) -> Path:
    """Rename `path` to a free name beside it."""
    number = 1
    while (target := path.with_name(f"{path.stem}.{label}-{number}{path.suffix}")).exists():
        number += 1
    return path.rename(target)


def digest(content: str | bytes) -> str:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()[:20]
