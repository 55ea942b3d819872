"""Reading scans and pictures, once each, and copying out those that notes hold."""

import io
from contextlib import suppress

from AgentReact.cli.invocation import Invocation
from RAG.sources.ocr import OCR_PART, Recogniser
from RAG.sources.scans import Scans
from RAG.workspace import extras
from RAG.workspace.files import write_bytes

MOST_SCANS = 300  # in one run
LONGEST_COPY = 4_000  # pixels


def _has_the_engine(count: int, invocation: Invocation) -> bool:
    terminal, declined = invocation.terminal, invocation.workspace.data / "ocr_refuse"
    if OCR_PART.is_installed:
        return True
    is_wanted = extras.needs_no_asking()
    if not is_wanted and invocation.is_attended and not declined.exists():
        is_wanted = terminal.confirms(f"Installer l'OCR ({OCR_PART.megabytes} Mo), pour lire vos scans et vos images ?")
        if not is_wanted:
            write_bytes(declined, b"")
    if is_wanted:
        terminal.notice(f"Installation de l'OCR ({OCR_PART.megabytes} Mo, une seule fois)…", "dim")
    error = extras.install(OCR_PART) if is_wanted else "il n'est pas installé"
    if error:
        terminal.notice(
            f"Le texte de vos scans et images ({count}) attend l'OCR : {error}. Lancez : {OCR_PART.command}"
        )
    return not error


def _copy_out(invocation: Invocation) -> None:
    from RAG.sources.images import open_image

    for picture in invocation.notes().journal.pictures:
        path = invocation.workspace.root / picture.path
        if path.parent == invocation.workspace.pictures and not path.exists():
            with suppress(OSError):  # a drawing, such as EMF or SVG
                open_image(picture.scan.load(), LONGEST_COPY, formats=None).save(copy := io.BytesIO(), "png")
                write_bytes(path, copy.getvalue())


def read_scans(invocation: Invocation) -> None:
    terminal, journal = invocation.terminal, invocation.notes().journal
    if journal.pictures:
        _copy_out(invocation)
    if not journal.scans or not _has_the_engine(len(journal.scans), invocation):
        return
    scans, recogniser, waiting = Scans(invocation.workspace), Recogniser(), journal.scans[:MOST_SCANS]
    if len(waiting) < len(journal.scans):
        terminal.notice(f"Plus de {MOST_SCANS} pages et images : la suite sera lue au prochain lancement.")
    for scan in terminal.track(waiting, len(waiting), "Lecture des scans et des images"):
        try:
            scans.keep(scan, recogniser.rows(scan.load()))
        except OSError:
            terminal.notice(f"{scan.name} : une image ne s'ouvre pas ; enregistrez-la en PNG ou en JPEG.")
            scans.keep(scan, [])
