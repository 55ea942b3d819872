"""What a front end may show of the workspace at any moment, without starting a job."""

from functools import lru_cache
from pathlib import Path

from AgentReact.session.session import Session
from RAG.notes import Notes
from RAG.weeks.journal import Journal
from RAG.weeks.reading import read_journal
from RAG.workspace.files import read_json, write_json

EXPORTS = ("rapport.pdf", "rapport.docx", "reponse.docx", "avis.docx", "soutenance.pptx", "soutenance.pdf")


@lru_cache(maxsize=1)
def _unmasked(session: Session, notes: Notes) -> Journal:
    return read_journal(session.workspace, notes.stage)


def own_journal(session: Session) -> Journal:
    """Return the journal unmasked. It is read again only once the notes have changed."""
    return _unmasked(session, session.notes())


def stamp(session: Session) -> list[int]:
    """Return the times of the files that a student edits, which change when one is saved from elsewhere."""
    workspace = session.workspace
    paths = [workspace.notes, workspace.stage, workspace.complements, *workspace.report.parent.glob("*.md")]
    return [path.stat().st_mtime_ns for path in paths if path.exists()]


def exported_files(session: Session) -> dict[str, Path]:
    paths = (session.workspace.report.with_name(name) for name in EXPORTS)
    return {path.name: path for path in paths if path.is_file() and session.workspace.holds(path)}


def current_exports(session: Session) -> dict[str, Path]:
    """Return the exported files that are newer than the text and the settings that they come from."""

    def is_current(path: Path) -> bool:
        sources = [path.with_suffix(".md"), session.workspace.stage]
        if path.stem == "rapport":  # Its note on the writing comes from the history.
            sources.append(session.workspace.history)
        return all(source.stat().st_mtime <= path.stat().st_mtime for source in sources if source.exists())

    return {name: path for name, path in exported_files(session).items() if is_current(path)}


def usual_port(session: Session) -> int:
    """Return the port that the page last had, or 0. A browser keeps what was being typed by port."""
    return next(iter(read_json(session.workspace.data / "port.json", list[int])), 0)


def remember_port(session: Session, port: int) -> None:
    with session.workspace.locked("port"):
        write_json(session.workspace.data / "port.json", [port])
