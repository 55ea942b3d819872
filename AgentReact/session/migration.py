"""Bringing a workspace of an older format up to date, once, when it is opened. Nothing else knows the old formats."""

from contextlib import closing
from pathlib import Path

from RAG.workspace.editable import fingerprint, record_as_own
from RAG.workspace.files import read_json, remove
from RAG.workspace.paths import FORMAT_VERSION, Workspace


def _is_as_exported(pdf: Path) -> bool:
    """Tell whether Typst made this PDF, and nobody has added an annotation to it."""
    import pypdfium2
    from pypdfium2 import raw

    try:
        with closing(pypdfium2.PdfDocument(pdf)) as document:
            kinds = {
                raw.FPDFAnnot_GetSubtype(raw.FPDFPage_GetAnnot(page, index))
                for page in document
                for index in range(raw.FPDFPage_GetAnnotCount(page))
            }
            is_from_typst = document.get_metadata_value("Creator").startswith("Typst")
    except pypdfium2.PdfiumError:
        return False
    was_saved_again = pdf.read_bytes().count(b"%%EOF") > 1
    return is_from_typst and not was_saved_again and kinds <= {raw.FPDF_ANNOT_LINK}


def _gather_own_files(workspace: Workspace) -> None:
    """Format 2 had one record for Office files, another for summaries, and none for PDFs."""
    exports, summaries = workspace.data / "export.json", workspace.data / "resumes.json"
    pdfs = [fingerprint(pdf) for pdf in workspace.report.parent.glob("*.pdf") if _is_as_exported(pdf)]
    record_as_own(workspace, [*read_json(exports, list[str]), *read_json(summaries, dict[str, str]).values(), *pdfs])
    remove(exports)
    remove(summaries)


def migrate(workspace: Workspace) -> None:
    """Each step can be run again, so a migration that was cut short goes on at the next opening."""
    if workspace.stored_format() == FORMAT_VERSION:
        return
    with workspace.locked():
        _gather_own_files(workspace)
        workspace.mark_format()
