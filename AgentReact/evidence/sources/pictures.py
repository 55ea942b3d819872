"""What each picture shows, in the words of a model that saw it or of the student."""

from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal

from AgentReact.evidence.sources.source import Role, Source
from AgentReact.report.gates import message_for_a_model
from RAG.language.text import words
from RAG.notes import Notes
from RAG.weeks.pictures import NotePicture
from RAG.workspace.files import read_json, write_json
from RAG.workspace.paths import Workspace

KEY = "images"
RECORD = "images.json"
LEAST_CAPTION_WORDS = 3  # Editors write `image` or `alt text` by themselves.


@dataclass(frozen=True)
class Description:
    """What is settled about a picture. With no text, it was withheld, or nothing came of showing it."""

    text: str = ""
    by: Literal["model", "student", ""] = ""


def stored_descriptions(workspace: Workspace) -> dict[str, Description]:
    """Return the descriptions by the digest of their picture, so that renaming a file loses nothing."""
    return read_json(workspace.data / RECORD, dict[str, Description])


def store_descriptions(workspace: Workspace, descriptions: dict[str, Description]) -> None:
    write_json(workspace.data / RECORD, stored_descriptions(workspace) | descriptions)


def own_caption(picture: NotePicture) -> str:
    """Return the caption that the student wrote in their notes, unless it only repeats the file's name."""
    caption, name = words(picture.caption), words(PurePosixPath(picture.path).name)
    return picture.caption if len(caption) >= LEAST_CAPTION_WORDS and not set(caption) <= set(name) else ""


def descriptions(workspace: Workspace, notes: Notes) -> dict[str, str]:
    """Return what each described picture shows, masked, by its path."""
    stored = stored_descriptions(workspace) if notes.journal.pictures else {}
    texts = {picture.path: stored.get(picture.scan.key, Description()).text for picture in notes.journal.pictures}
    return {path: message_for_a_model(text, notes.mask) for path, text in texts.items() if text}


def sources(workspace: Workspace, notes: Notes) -> list[Source]:
    return [Source(KEY, Role.COVER, "\n\n".join(descriptions(workspace, notes).values()), label="vos images")]
