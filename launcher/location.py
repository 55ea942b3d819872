"""Where the environment goes: beside the project, unless it would be synchronised or its paths too long there."""

from __future__ import annotations

import hashlib
import os
import re
import sys
from pathlib import Path, PurePath

WINDOWS_LIMIT = 259  # characters in a path
LONGEST_INSTALLED = 175  # characters of a path within the environment
SYNCHRONISED = re.compile(
    r"(?i)(OneDrive|Dropbox|Google ?Drive|M(y|on) Drive|iCloud ?Drive|Mobile Documents|CloudStorage"
    r"|(Next|own)cloud|kDrive|pCloud ?Drive|Seafile|SynologyDrive)\b"
)
ICLOUD = "Library/Mobile Documents/com~apple~CloudDocs"


def home_folder() -> Path:
    """Return the launcher's folder in the user's home. AppData is avoided: the Store's Python sees it redirected."""
    return Path.home() / ".cache" / "rapport"


def _synchronised_roots() -> list[Path]:
    """Return the synchronised folders that their names do not give away."""
    named = [Path(value) for name, value in os.environ.items() if name.upper().startswith("ONEDRIVE") and value]
    return named + [Path.home() / name for name in ("Desktop", "Documents") if (Path.home() / ICLOUD / name).exists()]


def is_unfit(folder: PurePath, system: str = sys.platform) -> bool:
    """Tell whether a folder is synchronised to a cloud, or too deep for the paths of Windows."""
    is_too_deep = system == "win32" and len(str(folder)) + LONGEST_INSTALLED > WINDOWS_LIMIT
    has_a_cloud_name = any(SYNCHRONISED.match(part) for part in folder.parts)
    return is_too_deep or has_a_cloud_name or any(root in folder.parents for root in _synchronised_roots())


def environment_folder(project: Path) -> Path:
    if not is_unfit(project / ".venv"):
        return project / ".venv"
    return home_folder() / f"venv-{hashlib.sha256(os.fsencode(project)).hexdigest()[:8]}"
