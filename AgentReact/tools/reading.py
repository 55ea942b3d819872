"""The tools that only read: the notes, the summaries, the report, offloaded results and skills."""

import math
import posixpath
import stat
import unicodedata
from pathlib import Path

from AgentReact.evidence.dossier import dossier
from AgentReact.evidence.pictures import picture_line, shareable_pictures
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.evidence.summaries import Summaries
from AgentReact.prompts.skills import PLAN_SKILL, find_skill, skill_names
from AgentReact.prompts.templates import as_data
from AgentReact.report.citations import cite
from AgentReact.report.gates import for_a_model
from AgentReact.report.titles import title_key
from AgentReact.tools.base import Call, Effect, Injected, Need, tool
from RAG.workspace.errors import BadInput
from RAG.workspace.files import read_text
from RAG.workspace.paths import NOTES


def _told_in_words(snapshot: Snapshot) -> dict[str, str]:
    """Return what a model is told of each picture and of each BibTeX file, by its path."""
    told = {picture.path: picture_line(picture, snapshot) for picture in shareable_pictures(snapshot)}
    listed = snapshot.corpus.cited(f"ref:{key}" for key in snapshot.notes.journal.references)
    references = "\n".join(f"{cite([source.key])} {source.text}" for source in listed)
    bibliographies = (name for name in snapshot.notes.journal.roles if name.lower().endswith(".bib"))
    return told | {f"{NOTES}/{name}": references for name in bibliographies}


def _readable_files(call: Call) -> dict[str, Path | None]:
    """Map each path that the model may read to its file, or to None for a note, which the snapshot holds.

    A path that the model gives is only ever looked up here, never opened.
    """
    workspace = call.workspace
    files: dict[str, Path | None] = {f"{NOTES}/{name}": None for name in call.snapshot.notes.journal.sources}
    files |= dict.fromkeys(_told_in_words(call.snapshot))
    patterns = {
        workspace.summaries: "[!.]*",
        workspace.report.parent: workspace.report.name,
        workspace.root: workspace.complements.name,
        workspace.offloaded: "*.txt",
    }
    for folder, pattern in patterns.items():
        relative = folder.relative_to(workspace.root)
        if folder.resolve() == workspace.real_root / relative:  # no link on the way
            regular_files = (path for path in sorted(folder.glob(pattern)) if stat.S_ISREG(path.lstat().st_mode))
            files |= {(relative / path.name).as_posix(): path for path in regular_files}
    return files


def _normalised(path: str) -> str:
    """Spell a path from the workspace. The original design names its folders from `AgentReact/`."""
    return posixpath.normpath(unicodedata.normalize("NFC", path.strip()).replace("\\", "/")).removeprefix("AgentReact/")


def _paged(text: str, page: int, room: int) -> str:
    """Return one page of a text, of `room` characters at most, and say how to get the next."""
    pages = max(1, math.ceil(len(text) / room))
    if not 1 <= page <= pages:
        raise BadInput(f"ce texte a {pages} page(s).")
    shown = as_data(text[(page - 1) * room : page * room])
    follows = f" : la suite avec page={page + 1}" if page < pages else ""
    return f"{shown}\nPage {page} sur {pages}{follows}." if pages > 1 else shown


@tool(Effect.READ)
def list_files(call: Injected, folder: str = ".") -> str:
    prefix = "" if _normalised(folder) == "." else f"{_normalised(folder)}/"
    names = [name for name in _readable_files(call) if name.startswith(prefix)]
    if not prefix:
        names = list(dict.fromkeys(name.partition("/")[0] for name in names if not name.startswith(".")))
    if not names or prefix == ".rapport/":
        raise BadInput(
            f"« {folder} » est vide ou inaccessible. Dossiers lisibles : {NOTES}, rapports_resumes, rapport."
        )
    listed = "\n".join(names)
    return as_data(listed if len(listed) <= call.room else listed[: call.room].rpartition("\n")[0] + "\n…")


@tool(Effect.READ)
def read_file(call: Injected, path: str, page: int = 1) -> str:
    notes, files = call.snapshot.notes, _readable_files(call)
    wanted = _normalised(path)
    name = next((name for name in (wanted, f"{NOTES}/{wanted}") if name in files), None)
    if name is None:
        reason = notes.journal.skipped.get(
            wanted.removeprefix(f"{NOTES}/"), "introuvable, ou hors des dossiers lisibles"
        )
        raise BadInput(f"« {path} » : {reason}. list_files donne les fichiers lisibles.")
    file = files[name]
    if name in (told := _told_in_words(call.snapshot)) and name.removeprefix(f"{NOTES}/") not in notes.journal.sources:
        text = told[name]
    elif not file:
        text = notes.journal.text_of(name.removeprefix(f"{NOTES}/"))
    elif file.parent == call.workspace.offloaded:  # It has passed the gate once, and may hold the school's rules.
        text = notes.mask(read_text(file))
    else:
        text = for_a_model(read_text(file), notes.mask)
    return _paged(text, page, call.room)


@tool(Effect.READ, None, Need.A_CHOICE, skills=", ".join(skill_names()))
def get_skill(call: Injected, name: str) -> str:
    if not (skill := find_skill(name)):
        raise BadInput(f"skill inconnu. Il y a : {', '.join(skill_names())}.")
    title, text = skill
    if title != PLAN_SKILL:
        return text
    return f"{text}\n{as_data(Summaries(call.workspace, call.snapshot.notes).overview(call.room))}"


@tool(Effect.READ)
def read_part(call: Injected, title: str, page: int = 1) -> str:
    snapshot = call.snapshot
    for section in snapshot.remaining:
        if title_key(section.title) == title_key(title):
            return f"Reste à écrire : {section.line()}\n{dossier(section, snapshot, call.room)}"
    part = snapshot.report.require(title)
    body = snapshot.report.body(part)
    return _paged(f"{part.label} ({len(body.split())} mots)\n\n{body}", page, call.room)
