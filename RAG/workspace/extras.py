"""Installing a heavy optional part, when it is first needed."""

import importlib
import importlib.util
import subprocess
import sys

from RAG.language.text import clip


def is_installed(*modules: str) -> bool:
    return all(map(importlib.util.find_spec, modules))


def install(*arguments: str) -> str:
    """Return pip's error, or nothing."""
    command = [sys.executable, "-m", "pip", "install", *arguments]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    importlib.invalidate_caches()
    return clip(done.stderr.strip().rpartition("ERROR:")[2] or "pip", 200) if done.returncode else ""
