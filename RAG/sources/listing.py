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
    """The files and projects of `documents_projet/`, each under its path from that folder."""

    files: dict[str, Path] = field(default_factory=dict)
    in_projects: set[str] = field(default_factory=set)  # the names in `files` that are inside a project
    code: list[str] = field(default_factory=list)  # projects and loose files
    repositories: dict[str, Path] = field(default_factory=dict)
    private: dict[str, Path] = field(default_factory=dict)  # the files that their name or folder marks private
    idle_rules: list[str] = field(default_factory=list)  # the rules of `ignorer` that match nothing


def _is_noise(name: str) -> bool:
    """Tell whether a file or folder is hidden, temporary, a backup or made by the system."""
    lower = name.lower()
    return lower.startswith((".", "~$")) or lower.endswith(("~", ".tmp", ".swp", ".bak")) or lower in SYSTEM_FILES


class Walk:
    """A walk through the notes' folder, which fills a `Listing`."""

    def __init__(self, reading: NotesChoices) -> None:
        self._ignore_rules = reading.ignorer
        self._stated_roles = StatedRoles(reading.roles)
        self.listing = Listing(idle_rules=list(reading.ignorer))

    def _is_ignored(self, name: str) -> bool:
        """Tell whether a rule of `ignorer` matches the name, and record that the matching rules are of use."""
        rules = [rule for rule in self._ignore_rules if matches(rule, name)]
        self.listing.idle_rules = [rule for rule in self.listing.idle_rules if rule not in rules]
        return bool(rules)

    def _add_file(self, name: str, path: Path, project: str) -> None:
        """List a file as private, as notes or as code. A project's code is not listed file by file."""
        role = self._stated_roles.of(name)
        if not role and not project and any(map(is_a_private_name, name.split("/"))):
            self.listing.private[name] = path
            return
        may_be_notes = not project or MAY_BE_NOTES.search(name_words(name.removeprefix(project)))
        is_wanted = role is not FileRole.CODE if role else may_be_notes and not is_code(name)
        if is_wanted:
            self.listing.files[name] = path
            if project:
                self.listing.in_projects.add(name)
        elif not project:
            self.listing.code.append(name)
        if len(self.listing.files) > MAX_FILES:
            raise RapportError(f"documents_projet contient plus de {MAX_FILES} fichiers : n'y laissez que vos notes.")

    def add_folder(self, path: Path, prefix: str = "", project: str = "") -> None:
        """List a folder's content, whose names start with `prefix`. `project` is the prefix of the project it is in.

        A link to a folder is listed, and not followed. In a project, only what may hold notes is entered.
        """
        try:
            entries = sorted(os.scandir(path), key=lambda entry: entry.name)
        except OSError:
            if prefix:
                self.listing.files[prefix.rstrip("/")] = path  # Reading it will say what is wrong.
            return
        names = {entry.name.lower() for entry in entries}
        if path.name == "logseq" and names & {"config.edn", "bak", "version-files"}:  # its settings and backups
            return
        project_files = names & PROJECT_FILES
        is_named_private = any(map(is_a_private_name, prefix.split("/")))
        if project_files and is_named_private and not self._stated_roles.reach_into(prefix.rstrip("/")):
            return
        if ".git" in names and ((path / ".git").is_file() or (path / ".git/HEAD").exists()):
            self.listing.repositories[prefix.rstrip("/") or "git"] = path
        is_all_notes = MAY_BE_NOTES.search(name_words(path.name)) and project_files == {".git"}
        if prefix and not project and not is_all_notes and project_files:
            project = prefix
            self.listing.code.append(project)
        for entry in entries:
            name = unicodedata.normalize("NFC", prefix + entry.name.encode(errors="replace").decode())
            if _is_noise(entry.name) or self._is_ignored(name):
                continue
            if not entry.is_dir(follow_symlinks=False):
                self._add_file(name, Path(entry), project)
            elif not project or self._may_hold_notes(name, project):
                self.add_folder(Path(entry), f"{name}/", project)

    def _may_hold_notes(self, name: str, project: str) -> bool:
        inside = name_words(name.removeprefix(project))
        return (
            inside in ("doc", "docs", "documentation")
            or bool(MAY_BE_NOTES.search(inside))
            or self._stated_roles.reach_into(name)
        )


def list_notes(workspace: Workspace, reading: NotesChoices) -> Listing:
    """List the notes' folder, and add the repositories that `depots` names in stage.toml."""
    walk = Walk(reading)
    walk.add_folder(workspace.notes)
    repositories = walk.listing.repositories
    for place in reading.depots:
        path = (workspace.root / typed_path(place)).resolve()
        if path not in (known.resolve() for known in repositories.values()):
            name = place if path.name in repositories else path.name
            repositories[name] = path
    walk.listing.files = dict(sorted(walk.listing.files.items()))
    return walk.listing
