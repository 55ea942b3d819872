"""Which files of `documents_projet/` are notes, and why the others are not."""

import os
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from RAG.language.text import words
from RAG.sources.readers import Line, Unreadable, read_lines
from RAG.sources.readers.lines import MAX_FILES
from RAG.workspace.errors import RapportError
from RAG.workspace.paths import Workspace

SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx", "__pycache__", "node_modules", "icon\r"}
# Of two copies, the one that keeps more structure is read.
PREFERENCE = [".md", ".docx", ".odt", ".xlsx", ".html", ".csv", ".txt"]


@dataclass(frozen=True)
class NoteFile:
    name: str
    lines: list[Line]


def _is_noise(name: str) -> bool:
    lower = name.lower()
    return lower.startswith((".", "~$")) or lower.endswith(("~", ".tmp", ".swp", ".bak")) or lower in SYSTEM_FILES


def list_notes(workspace: Workspace, ignored: list[str]) -> dict[str, Path]:
    """Each file by its name under `documents_projet/`. A link to a folder is listed, and not followed."""
    found = {}
    for folder, subfolders, files in os.walk(workspace.notes):
        subfolders[:] = [name for name in subfolders if not _is_noise(name)]
        for entry in files + [name for name in subfolders if Path(folder, name).is_symlink()]:
            path = Path(folder, entry)
            relative = path.relative_to(workspace.notes).as_posix().encode(errors="replace").decode()
            name = unicodedata.normalize("NFC", relative)
            unwanted = any(
                name == rule or fnmatch(name, rule) or fnmatch(name, f"{rule.rstrip('/')}/*") for rule in ignored
            )
            if not (_is_noise(entry) or unwanted):
                found[name] = path
        if len(found) > MAX_FILES:
            raise RapportError(f"documents_projet contient plus de {MAX_FILES} fichiers : n'y laissez que vos notes.")
    return dict(sorted(found.items()))


def read_note_files(workspace: Workspace, ignored: list[str]) -> tuple[list[NoteFile], dict[str, str]]:
    """The readable files, and a reason for each of the others."""
    files, skipped = [], {}
    for name, path in list_notes(workspace, ignored).items():
        try:
            if not path.is_file() or not workspace.holds(path):
                raise Unreadable("lien non suivi : copiez le fichier ou le dossier lui-même dans documents_projet")
            lines = read_lines(path)
            if not any(line.text.strip() for line in lines):
                raise Unreadable("aucun texte : complétez-le, ou retirez-le du dossier")
            files.append(NoteFile(name, lines))
        except Unreadable as reason:
            skipped[name] = str(reason)
    return files, skipped


def _rank(file: NoteFile) -> tuple[int, int]:
    suffix = Path(file.name).suffix.lower()
    return PREFERENCE.index(suffix) if suffix in PREFERENCE else len(PREFERENCE), len(file.name)


def find_copies(files: list[NoteFile]) -> dict[str, str]:
    """For each file that adds nothing to another one, that other file."""
    kept_words: dict[str, list[str]] = {}
    holders: defaultdict[int, list[str]] = defaultdict(list)
    copies = {}
    for file in sorted(files, key=_rank):
        text = words(" ".join(line.text for line in file.lines))
        # A sample of its three-word runs, the same in any copy, finds candidates without comparing all pairs.
        keys = sorted({hash(run) for run in zip(text, text[1:], text[2:], strict=False)})[:8] or [hash(tuple(text))]
        candidates = dict.fromkeys(name for key in keys for name in holders[key][:20])
        original = next((name for name in candidates if _is_copy(file.name, text, kept_words[name])), None)
        if original:
            copies[file.name] = original
        else:
            kept_words[file.name] = text
            for key in keys:
                holders[key].append(file.name)
    return copies


def _is_copy(name: str, text: list[str], original: list[str]) -> bool:
    if not name.lower().endswith(".pdf"):
        return text == original
    # A PDF adds headers and cuts words; a sentence more makes it notes of its own.
    known = set(original)
    new = {word for word in text if word not in known and not word.isdecimal()}
    return len(new) <= min(6, len(known) / 15) and abs(len(text) - len(original)) <= len(original) / 10
