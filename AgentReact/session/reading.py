"""Jobs on the notes: reading their scans, showing their weeks, indexing and searching them."""

import io
from collections.abc import Collection
from contextlib import suppress
from typing import TYPE_CHECKING

from AgentReact.session.session import Session
from RAG.sources.ocr import OCR_PART, Recogniser
from RAG.sources.scans import Scans
from RAG.weeks.journal import Journal
from RAG.weeks.reading import read_journal
from RAG.workspace import extras
from RAG.workspace.files import write_bytes
from RAG.workspace.stage import read_stage

if TYPE_CHECKING:
    from RAG.index.indexing import Changes
    from RAG.index.search import Hit

OFFER_TO_READ = (
    "Vos notes ont des images ou des pages scannées ({}). Lire leur texte demande un téléchargement de {} Mo ; "
    "sans lui, ce qui y est écrit ne servira pas. Le faire ?"
)
MOST_SCANS = 300  # in one run
LONGEST_COPY = 4_000  # pixels


def _has_the_ocr_engine(session: Session, scans: int, asks_again: bool) -> bool:
    """Install the engine if it is missing and the student agrees. A refusal is remembered."""
    if OCR_PART.is_installed:
        return True
    declined = session.workspace.data / "ocr_refuse"
    is_wanted = extras.needs_no_asking()
    if not is_wanted and session.is_attended and (asks_again or not declined.exists()):
        is_wanted = session.confirms(OFFER_TO_READ.format(scans, OCR_PART.megabytes))
        if not is_wanted:
            write_bytes(declined, b"")
    if not is_wanted:
        session.notice_once(
            f"Images et pages scannées dont le texte n'est pas lu : {scans}. "
            "« rapport index », dans un terminal, le propose."
        )
        return False
    session.notice(f"Installation de la lecture des images ({OCR_PART.megabytes} Mo, une seule fois)…", "aside")
    if error := extras.install(OCR_PART):
        session.notice_once(f"Le texte de vos images ne peut pas être lu : {error}. « rapport index » réessaie.")
    return not error


def _copy_out_held_pictures(session: Session) -> None:
    """Save the pictures that notes hold as files of their own, so that the report can show them."""
    from RAG.sources.images import open_image

    for picture in session.notes().journal.pictures:
        path = session.workspace.root / picture.path
        if path.parent == session.workspace.pictures and not path.exists():
            with suppress(OSError):  # a drawing, such as EMF or SVG
                open_image(picture.scan.load(), LONGEST_COPY, formats=None).save(copy := io.BytesIO(), "png")
                write_bytes(path, copy.getvalue())


def read_scans(session: Session, is_needed: bool = True, asks_again: bool = False) -> None:
    """Recognise the text of the scans and pictures that are new. Unless that is needed now, nothing is installed."""
    journal = session.notes().journal
    if journal.pictures:
        _copy_out_held_pictures(session)
    if not (journal.scans and (is_needed or OCR_PART.is_installed)):
        return
    if not _has_the_ocr_engine(session, len(journal.scans), asks_again):
        return
    scans, recogniser, waiting = Scans(session.workspace), Recogniser(), journal.scans[:MOST_SCANS]
    if len(waiting) < len(journal.scans):
        session.notice(f"Plus de {MOST_SCANS} pages et images : la suite sera lue au prochain lancement.")
    for scan in session.progress.track(waiting, len(waiting), "Lecture des scans et des images"):
        try:
            scans.keep(scan, recogniser.rows(scan.load()))
        except OSError:
            session.notice(f"{scan.name} : une image ne s'ouvre pas ; enregistrez-la en PNG ou en JPEG.")
            scans.keep(scan, [])


def read_weeks(session: Session) -> Journal:
    """Return the journal unmasked, for the student's own eyes."""
    return read_journal(session.workspace, read_stage(session.workspace.stage))


def warn_of_reading(session: Session, unmasked: Journal | None = None, with_doubts: bool = True) -> None:
    """Tell which files were not read and what looks wrong. Raise if there are no notes at all."""
    journal = unmasked or session.notes().journal
    journal.require_notes(session.workspace)
    for name, reason in journal.skipped.items():
        session.notice_once(f"{name} n'est pas lu : {reason}.")
    for warning in unmasked.warnings if unmasked else session.notes().warnings:
        session.notice_once(warning)
    for doubt in journal.doubts if with_doubts else []:
        session.notice_once(doubt.message)


def update_index(session: Session) -> "Changes":
    read_scans(session, asks_again=True)
    warn_of_reading(session)
    passages = session.notes().passages
    with session.locked_index() as index:
        changes = index.update(passages)
        if changes.added:
            index.encoders.prepare_reranker()
        else:
            index.use(passages, lambda: index.vectors)  # Opening them shows any damage.
    return changes


def search_notes(session: Session, queries: list[str], limit: int, weeks: Collection[int] = ()) -> "list[list[Hit]]":
    """Return the best passages for each query."""
    session.encoders.load_early()
    from RAG.index.search import search

    read_scans(session)
    warn_of_reading(session)
    notes = session.notes()
    with session.locked_index() as index:
        return [search(index, notes.passages, notes.mask(query), limit, weeks) for query in queries]
