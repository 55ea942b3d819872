"""What `documents_projet/` holds: files to read, and projects, of which only the notes and the history are wanted."""

import os
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from RAG.language.private_markers import is_a_private_name
from RAG.sources.readers.lines import MAX_FILES
from RAG.sources.roles import MAY_BE_NOTES, PROJECT_FILES, FileRole, StatedRoles, is_code, matches, name_words
from RAG.workspace.errors import RapportError
from RAG.workspace.paths import Workspace, typed_path
from RAG.workspace.stage import NotesChoices

SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx", "__pycache__", "node_modules", "site-packages", "icon\r"}


@dataclass
class Listing:
    """Everything is under its name in `documents_projet/`."""

    files: dict[str, Path] = field(default_factory=dict)
    in_projects: set[str] = field(default_factory=set)  # those of the files that a project holds
    code: list[str] = field(default_factory=list)  # projects and loose files
    repositories: dict[str, Path] = field(default_factory=dict)
    private: dict[str, Path] = field(default_factory=dict)  # the files whose name, or whose folder's, says so
    idle_rules: list[str] = field(default_factory=list)  # of `ignorer`, that match nothing


def _is_noise(name: str) -> bool:
    lower = name.lower()
    return lower.startswith((".", "~$")) or lower.endswith(("~", ".tmp", ".swp", ".bak")) or lower in SYSTEM_FILES


class Walk:
    def __init__(self, reading: NotesChoices) -> None:
        self._ignored, self._stated = reading.ignorer, StatedRoles(reading.roles)
        self.found = Listing(idle_rules=list(reading.ignorer))

    def _is_ignored(self, name: str) -> bool:
        rules = [rule for rule in self._ignored if matches(rule, name)]
        self.found.idle_rules = [rule for rule in self.found.idle_rules if rule not in rules]
        return bool(rules)

    def _file(self, name: str, path: Path, project: str) -> None:
        stated = self._stated.of(name)
        if not stated and not project and any(map(is_a_private_name, name.split("/"))):
            self.found.private[name] = path
            return
        may_be_notes = not project or MAY_BE_NOTES.search(name_words(name.removeprefix(project)))
        if stated is not FileRole.CODE and (stated or (may_be_notes and not is_code(name))):
            self.found.files[name] = path
            self.found.in_projects.update([name] if project else [])
        elif not project:
            self.found.code.append(name)
        if len(self.found.files) > MAX_FILES:
            raise RapportError(f"documents_projet contient plus de {MAX_FILES} fichiers : n'y laissez que vos notes.")

    def folder(self, path: Path, prefix: str = "", project: str = "") -> None:
        """A link to a folder is listed, and not followed. In a project, only what may hold notes is entered."""
        try:
            entries = sorted(os.scandir(path), key=lambda entry: entry.name)
        except OSError:
            self.found.files.update({prefix.rstrip("/"): path} if prefix else {})  # Reading it will say what is wrong.
            return
        names = {entry.name.lower() for entry in entries}
        is_private = not self._stated.reach_into(prefix.rstrip("/")) and any(map(is_a_private_name, prefix.split("/")))
        if is_private and names & PROJECT_FILES:
            return
        if ".git" in names and ((path / ".git").is_file() or (path / ".git/HEAD").exists()):
            self.found.repositories[prefix.rstrip("/") or "git"] = path
        is_all_notes = MAY_BE_NOTES.search(name_words(path.name)) and names & PROJECT_FILES == {".git"}
        if prefix and not project and not is_all_notes and names & PROJECT_FILES:
            self.found.code.append(project := prefix)
        for entry in entries:
            name = unicodedata.normalize("NFC", prefix + entry.name.encode(errors="replace").decode())
            if _is_noise(entry.name) or self._is_ignored(name):
                continue
            if not entry.is_dir(follow_symlinks=False):
                self._file(name, Path(entry), project)
            elif not project or self._may_hold_notes(name, project):
                self.folder(Path(entry), f"{name}/", project)

    def _may_hold_notes(self, name: str, project: str) -> bool:
        inside = name_words(name.removeprefix(project))
        return (
            inside in ("doc", "docs", "documentation")
            or bool(MAY_BE_NOTES.search(inside))
            or self._stated.reach_into(name)
        )


def list_notes(workspace: Workspace, reading: NotesChoices) -> Listing:
    walk = Walk(reading)
    walk.folder(workspace.notes)
    for place in reading.depots:
        path = (workspace.root / typed_path(place)).resolve()
        if path not in (known.resolve() for known in walk.found.repositories.values()):
            walk.found.repositories[place if path.name in walk.found.repositories else path.name] = path
    walk.found.files = dict(sorted(walk.found.files.items()))
    return walk.found
