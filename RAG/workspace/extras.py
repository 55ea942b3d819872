"""Installing a heavy optional part, when it is first needed."""

import importlib
import importlib.util
import os
import subprocess
import sys
from dataclasses import dataclass

from RAG.language.text import clip
from RAG.workspace.errors import RapportError
from RAG.workspace.progress import Progress


@dataclass(frozen=True)
class Extra:
    """An optional part: the modules that it provides, what pip installs for it, and its size."""

    modules: list[str]
    requirements: list[str]
    megabytes: int

    @property
    def is_installed(self) -> bool:
        return is_installed(*self.modules)

    @property
    def command(self) -> str:
        return "pip install " + " ".join(f'"{requirement}"' for requirement in self.requirements)


def is_installed(*modules: str) -> bool:
    return all(map(importlib.util.find_spec, modules))


def needs_no_asking() -> bool:
    """Whether extras may be installed without asking, as in the environment that `run.py` owns."""
    return bool(os.environ.get("RAPPORT_INSTALL"))


def install(extra: Extra) -> str:
    """Install an extra with pip. Return pip's error, or an empty string on success."""
    command = [sys.executable, "-m", "pip", "install", "--only-binary=:all:", *extra.requirements]
    result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    importlib.invalidate_caches()
    return clip(result.stderr.strip().rpartition("ERROR:")[2] or "pip", 200) if result.returncode else ""


def require(extra: Extra, name: str, progress: Progress) -> None:
    """Make sure that the extra is installed, or raise with the command that installs it."""
    if extra.is_installed:
        return
    error = "il n'est pas installé"
    if needs_no_asking():
        progress.notice(f"Installation de {name} ({extra.megabytes} Mo, une seule fois)…", "dim")
        error = install(extra)
    if error:
        raise RapportError(f"Il faut ici {name} : {error}. Lancez : {extra.command}")
