"""Writing the two files, without ever overwriting one that the student edited."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from AgentReact.check import Checked, Checker, Finding
from AgentReact.evidence.coverage import find_gaps
from AgentReact.publish.assembly import Assembly
from AgentReact.publish.docx import WordWriter
from AgentReact.publish.pdf import render_pdf
from AgentReact.report.citations import GAP
from AgentReact.report.store import ReportStore
from RAG.language.text import clip
from RAG.workspace.errors import RapportError
from RAG.workspace.files import digest, read_json, set_aside, write_bytes, write_json
from RAG.workspace.paths import Workspace


@dataclass(frozen=True)
class Exported:
    written: list[Path]
    findings: list[Finding]
    warnings: list[str]


def _template(workspace: Workspace, name: str) -> Path:
    path = workspace.root / name
    if not path.is_file() or not workspace.holds(path):
        raise RapportError(
            f"Le modèle {name} n'est pas dans le dossier de travail : copiez-le-y, ou corrigez « modele » "
            "dans stage.toml."
        )
    return path


def _checked(workspace: Workspace, checker: Checker) -> tuple[Checked, list[str]]:
    """Check the report, and list what is left to do. Nothing here stops the export."""
    now = checker.now
    lines = enumerate(now.report.lines, 1)
    warnings = [f"Ligne {number} : {clip(gap, 100)}" for number, line in lines for gap in GAP.findall(line)]
    try:
        now.notes.journal.require_notes(workspace)
        return checker.check(now.report), warnings + find_gaps(now.report, now.corpus).lines()
    except RapportError as error:
        return Checked(), [*warnings, f"Le rapport n'a pas été vérifié. {error}"]


def _write_docx(workspace: Workspace, path: Path, data: bytes) -> list[str]:
    for lock in (f"~${path.name[2:]}", f"~${path.name[1:]}", f"~${path.name}", f".~lock.{path.name}#"):
        if path.with_name(lock).exists():
            raise RapportError(
                f"{path.name} est ouvert dans Word ou LibreOffice : fermez-le puis relancez (s'il est fermé, "
                f"supprimez {lock})."
            )
    record = workspace.data / "export.json"
    ours = read_json(record, list[str])
    warnings = []
    # Recorded first, so that a crash in between never makes our own file look edited.
    write_json(record, list(dict.fromkeys([*ours, digest(data)])))
    if path.exists() and digest(path.read_bytes()) not in [*ours, digest(data)]:
        warnings.append(
            f"Vous aviez modifié {path.name} : votre version est gardée sous {set_aside(path, 'modifie').name}."
        )
    write_bytes(path, data)
    return warnings


def export(workspace: Workspace, checker: Checker, review: bool = False) -> Exported:
    now = checker.now
    outline, template_name = ReportStore(workspace, now.specs).read(), now.notes.stage.export.modele
    if not outline.text.strip():
        raise RapportError("Il n'y a pas encore de rapport à exporter : lancez « rapport » pour le rédiger.")
    template = _template(workspace, template_name) if template_name else None
    check = cache(lambda: _checked(workspace, checker))
    assembly = Assembly(workspace, now, outline, check()[0].findings + check()[0].doubts if review else None)
    document = assembly.document()

    def rendered() -> tuple[bytes, bytes]:
        pdf, pages = render_pdf(document)
        return pdf, WordWriter(document, pages, template).write()

    with ThreadPoolExecutor(1) as pool:  # Typst runs outside the interpreter's lock, so the check is free meanwhile.
        rendering = pool.submit(rendered)
        checked, warnings = check()
    pdf, docx = rendering.result()
    base = workspace.report.with_name("relecture" if review else "rapport")
    write_bytes(base.with_suffix(".pdf"), pdf)
    warnings += assembly.warnings + _write_docx(workspace, base.with_suffix(".docx"), docx)
    return Exported([base.with_suffix(".docx"), base.with_suffix(".pdf")], checked.findings, warnings)
