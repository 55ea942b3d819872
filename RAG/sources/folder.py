"""Reading the files that were listed, and saying why some were not."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from RAG.language.private_markers import is_a_private_name
from RAG.sources.bibliography import Reference, read_bibtex
from RAG.sources.listing import Listing
from RAG.sources.readers.formats import read_lines
from RAG.sources.readers.lines import Line, Unreadable
from RAG.sources.scans import PICTURE_SUFFIXES, Scan, Scans, is_a_page
from RAG.workspace.paths import Workspace

NOT_RECOGNISED = "scan pas encore lu : il le sera au début de la rédaction, ou par « rapport index »"
NAMED_PRIVATE = "son nom le dit privé ; pour qu'il serve, renommez-le, ou donnez-lui un rôle dans [notes.roles]"


@dataclass(frozen=True)
class NoteFile:
    """A file of notes that was read, under its name in `documents_projet/`."""

    name: str
    lines: list[Line]


@dataclass
class Folder:
    """What was read in `documents_projet/`, and what was skipped."""

    files: list[NoteFile] = field(default_factory=list)
    pictures: dict[str, Scan] = field(default_factory=dict)  # the picture files, by name
    bibliographies: dict[str, dict[str, Reference]] = field(default_factory=dict)  # by file, then by key
    skipped: dict[str, str] = field(default_factory=dict)  # with the reason
    warnings: list[str] = field(default_factory=list)

    def picture_named(self, target: str, source: str) -> str:
        """Find the file that a note links to: beside the note or, as Obsidian has it, anywhere."""
        path = posixpath.normpath(posixpath.join(posixpath.dirname(source), target.replace("\\", "/")))
        if path in self.pictures:
            return path
        wanted = posixpath.basename(path)
        for name in self.pictures:
            filename = posixpath.basename(name)
            if wanted in (filename, filename.rpartition(".")[0]):
                return name
        return ""


def _read_note(name: str, path: Path, scans: Scans) -> list[Line]:
    """Return a file's lines, scanned pages included. Raise Unreadable if it has neither text nor pictures."""
    lines = scans.with_pages(name, path, read_lines(path))
    if any(line.text.strip() or line.pictures for line in lines):
        return lines
    if any(line.is_scan for line in lines):
        raise Unreadable(NOT_RECOGNISED)
    remarks = (line.remark for line in lines if line.remark)
    raise Unreadable(next(remarks, "aucun texte : complétez-le, ou retirez-le du dossier"))


def private_place(name: str) -> str:
    """Return the private folder that holds this file, or else the file's own name."""
    parts = name.split("/")
    first_private = next(index for index, part in enumerate(parts) if is_a_private_name(part))
    return "/".join(parts[: first_private + 1])


def private_texts(workspace: Workspace, listing: Listing) -> Iterator[str]:
    """Yield the text of the private files, so that what was copied from them earlier can be found."""
    for path in listing.private.values():
        if path.suffix.lower() not in PICTURE_SUFFIXES and path.is_file() and workspace.holds(path):
            with suppress(Unreadable):
                yield "\n".join(line.text for line in read_lines(path) if not line.level)


def _linked_pictures(folder: Folder) -> set[str]:
    """Return the names of the picture files that the notes link to."""
    linked: set[str] = set()
    for file in folder.files:
        targets = (picture.target for line in file.lines for picture in line.pictures if picture.target)
        linked.update(folder.picture_named(target, file.name) for target in targets)
    return linked


def read_folder(workspace: Workspace, listing: Listing, scans: Scans) -> Folder:
    """Read every listed file. A picture of a page of text counts as notes too, unless a note links to it."""
    folder = Folder(skipped={private_place(name): NAMED_PRIVATE for name in listing.private})
    for name, path in listing.files.items():
        try:
            if not path.is_file() or not workspace.holds(path):
                raise Unreadable("lien non suivi : copiez le fichier ou le dossier lui-même dans documents_projet")
            if path.suffix.lower() in PICTURE_SUFFIXES:
                folder.pictures[name] = Scan.of_file(name, path)
            elif path.suffix.lower() == ".bib":
                folder.bibliographies[name], broken = read_bibtex(path)
                folder.warnings += [
                    f"{name} : l'entrée de la ligne {line} est illisible ou en double." for line in broken
                ]
            else:
                folder.files.append(NoteFile(name, _read_note(name, path, scans)))
        except Unreadable as reason:
            folder.skipped[name] = str(reason)
    linked = _linked_pictures(folder)
    for name, scan in folder.pictures.items():
        if name in linked:
            continue
        lines = scans.lines(scan)
        if is_a_page(lines):
            folder.files.append(NoteFile(name, lines))
    folder.files.sort(key=lambda file: file.name)
    folder.warnings += [f"{file.name} : {line.remark}." for file in folder.files for line in file.lines if line.remark]
    return folder
