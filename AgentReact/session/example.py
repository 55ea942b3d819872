"""Copying the fictional example into a workspace, for the demo."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from AgentReact.session.session import Session
from AgentReact.settings import PACKAGE
from RAG.sources.listing import list_notes
from RAG.sources.scans import PICTURE_SUFFIXES, Scan, Scans
from RAG.workspace.errors import RapportError
from RAG.workspace.files import write_bytes
from RAG.workspace.paths import Workspace
from RAG.workspace.stage import NotesChoices

EXAMPLE = Workspace(PACKAGE / "example")


def copy_the_example(session: Session) -> None:
    """Copy what the workspace lacks of it, and refuse a workspace that holds any other work."""
    workspace = session.workspace
    example, present = (list_notes(folder, NotesChoices()).files for folder in (EXAMPLE, workspace))
    are_the_examples = all(
        name in example and path.read_bytes() == example[name].read_bytes() for name, path in present.items()
    )
    if not are_the_examples or (not present and workspace.report.exists()):
        raise RapportError(
            f"{workspace.root} contient déjà votre travail : donnez à la démo un dossier vide avec --workspace."
        )
    with session.locked():
        for path in [EXAMPLE.stage, EXAMPLE.complements, *example.values()]:
            if not (target := workspace.root / path.relative_to(EXAMPLE.root)).exists():
                write_bytes(target, path.read_bytes())
            if path.suffix in PICTURE_SUFFIXES:  # Its words are not worth the download of OCR.
                Scans(workspace).keep(Scan.of_file(path.name, target), [])


@contextmanager
def reading_ahead(session: Session) -> Iterator[None]:
    """Meanwhile, score the notes' sentences for the plain draft. Embedding them leaves Python free to import."""
    from AgentReact.writers.extractive.sentences import usable_sentences

    with ThreadPoolExecutor(1) as pool:
        if not session.settings.has_model and session.encoders.is_ready:
            pool.submit(usable_sentences, session.notes(), session.encoders)
        yield
