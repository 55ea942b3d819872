"""Where a model's int8 files are kept, and having them made the first time."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from RAG.workspace.errors import RapportError
from RAG.workspace.paths import cache_folder
from RAG.workspace.progress import Progress

Loaded = TypeVar("Loaded")
EXPORT_VERSION = 1
NOT_DOWNLOADED, NO_ROOM = 3, 4  # the converter's exit statuses
THREADS = min(8, os.cpu_count() or 1)


class NotDownloaded(RapportError):
    """The model's files could not be fetched."""


class NotPrepared(RapportError):
    """The ONNX file could not be made, or does not load."""


def export_folder(name: str) -> Path:
    safe = "".join(character if character.isalnum() else "-" for character in name)
    return cache_folder() / f"onnx-{EXPORT_VERSION}" / safe


def prepared(name: str, progress: Progress) -> Path:
    """Return the folder of a model's ONNX files, made if needed by another process, which gives its memory back."""
    if (folder := export_folder(name)).exists():
        return folder
    import onnxruntime  # noqa: F401 (if it cannot load, say why before a large download)

    progress.notice(f"Premier usage : téléchargement et préparation du modèle {name}…")
    status = subprocess.call(
        [sys.executable, "-m", "RAG.index.conversion", name, str(folder.absolute())],
        cwd=Path(__file__).resolve().parents[2],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=None if sys.stderr.isatty() else subprocess.DEVNULL,  # the download's progress
    )
    if status == NOT_DOWNLOADED:
        raise NotDownloaded(
            f"Le modèle {name} n'a pas pu être téléchargé : connectez-vous à Internet (500 Mo au plus, une seule "
            "fois), puis relancez. Le réseau d'une école ou d'une entreprise bloque parfois ce site."
        )
    if status == NO_ROOM:
        raise RapportError(f"Le disque est plein ({cache_folder()}) : libérez 1 Go, puis relancez.")
    if status:
        raise NotPrepared(name)
    return folder


def loaded(name: str, load: Callable[[Path], Loaded], progress: Progress) -> Loaded:
    """Load a model from its ONNX files. Damaged files are made again, once."""
    folder = prepared(name, progress)
    try:
        return load(folder)
    except ImportError:
        raise
    except Exception:  # onnxruntime's errors share no base class.
        shutil.rmtree(folder, ignore_errors=True)
    folder = prepared(name, progress)
    try:
        return load(folder)
    except Exception as error:
        raise NotPrepared(name) from error


def open_session(folder: Path) -> Any:
    """Open the folder's model on one thread. Texts run one to a core, since int8 scales would vary with a batch."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 3
    return onnxruntime.InferenceSession(folder / "model.onnx", options, ["CPUExecutionProvider"])
