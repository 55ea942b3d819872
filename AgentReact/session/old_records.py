"""Upgrading the JSON records of formats 1 and 2. Nothing else knows their shapes."""

import re
from contextlib import closing
from pathlib import Path
from typing import Any

from AgentReact.report.kinds import SPECS, Kind
from AgentReact.report.titles import bare_title
from RAG.language.text import fold
from RAG.workspace.editable import fingerprint, record_as_own
from RAG.workspace.files import read_json, remove, write_json
from RAG.workspace.paths import Workspace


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
    """Make one record of our own files. Format 2 had two, and none for PDFs."""
    exports, summaries = workspace.data / "export.json", workspace.data / "resumes.json"
    pdfs = [fingerprint(pdf) for pdf in workspace.report.parent.glob("*.pdf") if _is_as_exported(pdf)]
    record_as_own(workspace, [*read_json(exports, list[str]), *read_json(summaries, dict[str, str]).values(), *pdfs])
    remove(exports)
    remove(summaries)


def _kind_by_opening_words(title: str) -> Kind:
    """Tell a section's kind as format 1 did, since its plans must keep their meaning."""
    folded = fold(bare_title(title))
    for spec in SPECS.values():
        if re.match(rf"(?:{''.join(spec.recognised.splitlines())})\b", folded):
            return spec.kind
    return Kind.COMPANY if folded.startswith("presentation d") else Kind.MISSION


def _give_sections_their_kind(path: Path) -> None:
    if sections := read_json(path, list[dict[str, Any]]):
        write_json(path, [{"kind": _kind_by_opening_words(section.get("title", ""))} | section for section in sections])


def _merge_asked_questions(old: Path, interview: Path) -> None:
    """Put into the interview's record the headings of the questions that format 1 had asked."""
    if headings := read_json(old, list[str]):
        record = read_json(interview, dict[str, Any])
        asked = [{"section": "", "text": text, "value": 0, "topic": text, "state": "asked"} for text in headings]
        write_json(interview, record | {"questions": record.get("questions", []) + asked})
    remove(old)


def _drop_entailment_rulings(path: Path) -> None:
    """Keep the rulings of the student and of a language model, but not those of format 2's entailment model."""
    if stored := read_json(path, dict[str, dict[str, dict[str, Any] | str]]):
        rulings = {key: entry.get("ruling") for key, entry in stored.items()}
        dropped = {key for key, ruling in rulings.items() if isinstance(ruling, dict) and ruling["by"] == "entailment"}
        write_json(path, {key: entry for key, entry in stored.items() if key not in dropped})


def upgrade(workspace: Workspace) -> None:
    data = workspace.data
    _gather_own_files(workspace)
    _give_sections_their_kind(data / "plan.json")
    _merge_asked_questions(data / "questions.json", data / "entretien.json")
    _drop_entailment_rulings(data / "verdicts.json")
    for unused in ("repos", "modele_propose"):
        remove(data / unused)
