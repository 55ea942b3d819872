"""Writing the two files, without ever overwriting one that the student edited."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from AgentReact.check import Checked, Checker, Finding
from AgentReact.check.form import remarks_on_form
from AgentReact.evidence.coverage import find_gaps
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.publish.assembly import Assembly
from AgentReact.publish.document import Document, Heading
from AgentReact.publish.docx import WordWriter
from AgentReact.publish.docx.cover import CoverFiller, cover_lines
from AgentReact.publish.docx.template import Template
from AgentReact.publish.pdf import Typeset, has_font, render_pdf
from AgentReact.report.citations import GAP
from AgentReact.report.layout import Layout
from AgentReact.report.length import Length, lengths
from AgentReact.report.outline import Outline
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
    lengths: list[Length]  # as the PDF has them


def _checked(workspace: Workspace, checker: Checker) -> tuple[Checked, list[str]]:
    """Check the report, and list what is left to do. Nothing here stops the export."""
    now = checker.now
    lines = enumerate(now.report.shown_lines, 1)
    warnings = [f"Ligne {number} : {clip(gap, 100)}" for number, line in lines for gap in GAP.findall(line)]
    warnings += [f"Ligne {one.line} : {one.fault.message}" for one in remarks_on_form(now.report)]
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


def _take_the_cover(template: Template, document: Document, facts: dict[str, str]) -> list[str]:
    """Return what to tell the student."""
    filler = CoverFiller(facts, document.language)
    filler.fill(template.cover)
    document.school_cover = list(cover_lines(template, document.layout.width))
    if left := [name for name in ("titre", "etudiant", "entreprise", "dates") if name not in filler.filled]:
        return [
            f"Relisez la couverture du modèle : je n'y ai pas trouvé où mettre {', '.join(left)}. "
            f"Écrivez-y par exemple {{{left[0]}}}, et ce sera rempli."
        ]
    return []


def _measured(
    now: Snapshot, outline: Outline, assembly: Assembly, document: Document, typeset: Typeset
) -> list[Length]:
    """A chapter runs up to the next one, or to the end."""
    chapters = [at for at, block in enumerate(document.blocks) if isinstance(block, Heading) and block.level == 1]
    starts = [
        int(typeset.positions[at]) if getattr(document.blocks[at], "new_page", False) else typeset.positions[at]
        for at in chapters
    ]
    spans = {at: end - start for at, start, end in zip(chapters, starts, [*starts[1:], typeset.end], strict=False)}
    pages = {part.title: spans[one.anchor.block] for part, one in assembly.headings.items() if not part.parent}
    estimates = lengths(outline, now.plan, now.notes.stage)
    return [replace(one, pages=pages[one.title]) for one in estimates if one.title in pages]


def export(workspace: Workspace, checker: Checker, review: bool = False) -> Exported:
    now, choices = checker.now, checker.now.notes.stage.export
    outline = ReportStore(workspace, now.specs).read()
    if not outline.text.strip():
        raise RapportError("Il n'y a pas encore de rapport à exporter : lancez « rapport » pour le rédiger.")
    template = Template(workspace, choices.modele) if choices.modele else None
    layout = (template.layout if template else Layout()).under(choices)
    check = cache(lambda: _checked(workspace, checker))
    assembly = Assembly(workspace, now, outline, layout, check()[0].findings + check()[0].doubts if review else None)
    document, told = assembly.document(), []
    if template:
        document.header = template.header
    if template and template.cover and document.cover:
        told += _take_the_cover(template, document, assembly.computed.facts)
    if layout.font and not has_font(layout.font):
        told.append(f"La police {layout.font} n'est pas sur cet ordinateur : le PDF en a une autre, mais pas le DOCX.")

    def rendered() -> tuple[Typeset, bytes]:
        typeset = render_pdf(document)
        return typeset, WordWriter(document, typeset.pages, template and template.emptied(bool(document.cover))).write()

    with ThreadPoolExecutor(1) as pool:  # Typst runs outside the interpreter's lock, so the check is free meanwhile.
        rendering = pool.submit(rendered)
        checked, warnings = check()
    typeset, docx = rendering.result()
    base = workspace.report.with_name("relecture" if review else "rapport")
    write_bytes(base.with_suffix(".pdf"), typeset.data)
    warnings += assembly.warnings + told + _write_docx(workspace, base.with_suffix(".docx"), docx)
    written = [base.with_suffix(".docx"), base.with_suffix(".pdf")]
    return Exported(written, checked.findings, warnings, _measured(now, outline, assembly, document, typeset))
