"""The hand-in files: `rapport.md` is parsed once, and rendered as a PDF and as a DOCX."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from AgentReact.check import Checked, Finding
from AgentReact.evidence.snapshot import Desk
from AgentReact.publish.assembly import Assembly
from AgentReact.publish.docx import WordWriter
from AgentReact.publish.pdf import render_pdf
from AgentReact.report.citations import GAP
from RAG.language.text import clip
from RAG.workspace.errors import RapportError
from RAG.workspace.files import digest, read_json, set_aside, write_bytes, write_json
from RAG.workspace.paths import Workspace


@dataclass(frozen=True)
class Exported:
    written: list[Path]
    findings: list[Finding]
    warnings: list[str]


def _template(desk: Desk) -> Path | None:
    if not (name := desk.notes.stage.get("export", "modele")):
        return None
    path = desk.workspace.root / name
    if not path.is_file() or not desk.workspace.holds(path):
        raise RapportError(
            f"Le modèle {name} n'est pas dans le dossier de travail : copiez-le-y, ou corrigez « modele » "
            "dans stage.toml."
        )
    return path


def _checked(desk: Desk, text: str, review: bool) -> tuple[Checked, list[str]]:
    """And what is left to do. Nothing here stops the export."""
    lines = enumerate(text.split("\n"), 1)
    warnings = [f"Ligne {number} : {clip(gap, 100)}" for number, line in lines for gap in GAP.findall(line)]
    try:
        return desk.checker.check(text, quick=not review), warnings + desk.gaps(text).lines()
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
    ours = read_json(record, [])
    warnings = []
    # Recorded first, so that a crash in between never makes our own file look edited.
    write_json(record, list(dict.fromkeys([*ours, digest(data)])))
    if path.exists() and digest(path.read_bytes()) not in [*ours, digest(data)]:
        warnings.append(
            f"Vous aviez modifié {path.name} : votre version est gardée sous {set_aside(path, 'modifie').name}."
        )
    write_bytes(path, data)
    return warnings


def export(desk: Desk, review: bool = False) -> Exported:
    text = desk.report.read().text
    if not text.strip():
        raise RapportError("Il n'y a pas encore de rapport à exporter : lancez « rapport » pour le rédiger.")
    template = _template(desk)
    if review:
        checked, warnings = _checked(desk, text, review)
    assembly = Assembly(desk, review, checked.findings + checked.doubts if review else [])
    document = assembly.document()

    def rendered() -> tuple[bytes, bytes]:
        pdf, pages = render_pdf(document)
        return pdf, WordWriter(document, pages, template).write()

    with ThreadPoolExecutor(1) as pool:  # Typst runs outside the interpreter's lock, so the check is free meanwhile.
        rendering = pool.submit(rendered)
        if not review:
            checked, warnings = _checked(desk, text, review)
    pdf, docx = rendering.result()
    base = desk.report.path.with_name("relecture" if review else "rapport")
    write_bytes(base.with_suffix(".pdf"), pdf)
    warnings += assembly.warnings + _write_docx(desk.workspace, base.with_suffix(".docx"), docx)
    return Exported([base.with_suffix(".docx"), base.with_suffix(".pdf")], checked.findings, warnings)
