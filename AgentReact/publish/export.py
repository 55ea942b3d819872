"""From `rapport.md` to the files that are handed in."""

from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Literal

from AgentReact.check.checker import Checker
from AgentReact.check.form import remarks_on_form
from AgentReact.check.privacy import withheld_passages
from AgentReact.check.verdicts import Checked, Finding
from AgentReact.evidence.coverage import find_gaps
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.publish.assembly import Assembly
from AgentReact.publish.back.reply import reply
from AgentReact.publish.back.versions import ExportedText, Version, Versions
from AgentReact.publish.document import Document, Heading
from AgentReact.publish.docx.cover import CoverFiller, cover_lines
from AgentReact.publish.docx.template import Template
from AgentReact.publish.docx.writer import WordWriter
from AgentReact.publish.pdf.typesetting import Typeset, has_font, render_pdf
from AgentReact.report.citations import GAP
from AgentReact.report.gates import for_handing_in
from AgentReact.report.layout import Layout
from AgentReact.report.outline import Outline
from AgentReact.report.plan.length import Length, lengths
from AgentReact.report.store import ReportStore
from RAG.language.text import clip
from RAG.workspace.editable import write_editable
from RAG.workspace.errors import RapportError
from RAG.workspace.files import digest
from RAG.workspace.paths import Workspace

Copy = Literal["rapport", "relecture", "reponse"]  # the one to hand in, the one with its sources, the tutor's


@dataclass(frozen=True)
class Exported:
    """The files of an export, and what the student should know of them."""

    written: list[Path]
    findings: list[Finding]
    warnings: list[str]
    lengths: list[Length]  # as the PDF has them


def _check_report(workspace: Workspace, checker: Checker) -> tuple[Checked, list[str]]:
    """Check the report, and list what is left to do. Nothing here stops the export."""
    snapshot = checker.snapshot
    lines = enumerate(snapshot.report.shown_lines, 1)
    warnings = [f"Ligne {number} : {clip(gap, 100)}" for number, line in lines for gap in GAP.findall(line)]
    warnings += [f"Ligne {remark.line} : {remark.fault.message}" for remark in remarks_on_form(snapshot.report)]
    try:
        snapshot.notes.journal.require_notes(workspace)
        checked = checker.check(snapshot.report)
        warnings += find_gaps(snapshot.report, snapshot.corpus).lines()
    except RapportError as error:
        checked = Checked()
        warnings.append(f"Le rapport n'a pas été vérifié. {error}")
    return checked, warnings


def _use_school_cover(template: Template, document: Document, facts: dict[str, str]) -> list[str]:
    """Fill in the template's cover and give it to the document. Return a warning if a fact found no place."""
    filler = CoverFiller(facts, document.language)
    filler.fill(template.cover)
    document.school_cover = list(cover_lines(template, document.layout.width))
    if unfilled := [name for name in ("titre", "etudiant", "entreprise", "dates") if name not in filler.filled]:
        return [
            f"Relisez la couverture du modèle : je n'y ai pas trouvé où mettre {', '.join(unfilled)}. "
            f"Écrivez-y par exemple {{{unfilled[0]}}}, et ce sera rempli."
        ]
    return []


def _measured_lengths(snapshot: Snapshot, rendering: "Rendering", typeset: Typeset) -> list[Length]:
    """Return each chapter's length in the PDF. A chapter runs up to the next chapter, or to the end."""
    starts: dict[int, float] = {}  # in pages, by the index of the chapter's heading
    for index, block in enumerate(rendering.document.blocks):
        if isinstance(block, Heading) and block.level == 1:
            position = typeset.positions[index]
            starts[index] = int(position) if block.new_page else position
    bounds = pairwise([*starts.values(), typeset.end])
    spans = {index: end - start for index, (start, end) in zip(starts, bounds, strict=True)}
    headings = rendering.assembly.headings
    pages = {part.title: spans[heading.anchor.block] for part, heading in headings.items() if not part.parent}
    estimates = lengths(rendering.outline, snapshot.plan, snapshot.notes.stage)
    return [replace(length, pages=pages[length.title]) for length in estimates if length.title in pages]


class Rendering:
    """The report as one document, ready to be written as a PDF and a DOCX."""

    def __init__(
        self, workspace: Workspace, snapshot: Snapshot, remarks: list[Finding] | None = None, text: str = ""
    ) -> None:
        """Lay out the report, or `text` in its place. With `remarks`, even none, this is the review copy."""
        choices = snapshot.notes.stage.export
        report = ReportStore(workspace, snapshot.specs).read()
        self._source = text or report.text
        self.outline = Outline(for_handing_in(self._source, snapshot.notes.mask), report.kinds)
        if not self.outline.text.strip():
            raise RapportError("Il n'y a pas encore de rapport à exporter : lancez « rapport » pour le rédiger.")
        self._template = template = Template(workspace, choices.modele) if choices.modele else None
        layout = (template.layout if template else Layout()).under(choices)
        self.assembly = Assembly(workspace, snapshot, self.outline, layout, remarks)
        self.document = self.assembly.document()
        self.warnings: list[str] = []
        if template:
            self.document.header = template.header
        if template and template.cover and self.document.cover:
            self.warnings += _use_school_cover(template, self.document, self.assembly.computed.facts)
        if layout.font and not has_font(layout.font):
            self.warnings.append(
                f"La police {layout.font} n'est pas sur cet ordinateur : le PDF en a une autre, mais pas le DOCX."
            )

    def files(self) -> tuple[Typeset, Version]:
        """Typeset the PDF, then write the DOCX with the PDF's page numbers."""
        typeset = render_pdf(self.document)
        template = self._template.emptied(bool(self.document.cover)) if self._template else None
        writer = WordWriter(self.document, typeset.pages, template)
        docx = writer.write(digest(self._source))
        return typeset, Version(ExportedText(self._source, writer.lines), docx)


def export(workspace: Workspace, checker: Checker, copy: Copy = "rapport") -> Exported:
    """Write one copy of the report, and return what the student should know of it."""
    snapshot = checker.snapshot
    checked, warnings = _check_report(workspace, checker)
    rendering = Rendering(workspace, snapshot, checked.findings + checked.doubts if copy == "relecture" else None)
    typeset, version = rendering.files()
    warnings += rendering.assembly.warnings + rendering.warnings
    docx = workspace.report.with_name(f"{copy}.docx")
    if copy == "reponse":
        data, reply_warnings = reply(
            workspace, version, snapshot.notes, lambda text: Rendering(workspace, snapshot, text=text).files()[1]
        )
        contents = {docx: data}
        warnings += reply_warnings
    else:
        contents = {docx: version.docx, docx.with_suffix(".pdf"): typeset.data}
    Versions(workspace).keep(version)
    write_editable(workspace, contents)
    withheld = withheld_passages(version.source.text, snapshot.notes.mask)
    return Exported(
        list(contents), checked.findings + withheld, warnings, _measured_lengths(snapshot, rendering, typeset)
    )
