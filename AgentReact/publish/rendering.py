"""The report laid out on its pages, ready to be counted, or written as a PDF and a DOCX."""

from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import pairwise

from AgentReact.check.verdicts import Finding
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.publish.assembly import Assembly
from AgentReact.publish.back.versions import ExportedText, Version
from AgentReact.publish.document import Captioned, Heading
from AgentReact.publish.docx.cover import use_school_cover
from AgentReact.publish.docx.template import Template
from AgentReact.publish.docx.writer import WordWriter
from AgentReact.publish.floating import blanks, fill_pages
from AgentReact.publish.pdf.typesetting import has_font, render_pdf
from AgentReact.report.gates import for_handing_in
from AgentReact.report.layout import Layout
from AgentReact.report.outline import Outline
from AgentReact.report.pages import Pages
from AgentReact.report.store import ReportStore
from RAG.language.text import clip
from RAG.workspace.errors import RapportError
from RAG.workspace.files import digest
from RAG.workspace.paths import Workspace
from RAG.workspace.stage import ExportChoices

REPORTED_BLANK = 0.25  # of a page


class Rendering:
    def __init__(
        self,
        workspace: Workspace,
        snapshot: Snapshot,
        remarks: list[Finding] | None = None,
        text: str = "",
        choices: ExportChoices | None = None,
    ) -> None:
        """Lay out the report, or `text` in its place. With `remarks`, even none, this is the review copy.

        `choices` stand in for those of `stage.toml`, to see what they would give.
        """
        choices = choices or snapshot.notes.stage.export
        report = ReportStore(workspace, snapshot.specs).read()
        self._snapshot, self._source = snapshot, text or report.text
        outline = Outline(for_handing_in(self._source, snapshot.notes.mask), report.kinds)
        if not outline.text.strip():
            raise RapportError("Il n'y a pas encore de rapport à exporter : lancez « rapport » pour le rédiger.")
        self._template = template = Template(workspace, choices.modele) if choices.modele else None
        layout = (template.layout if template else Layout()).under(choices)
        self._assembly = Assembly(workspace, snapshot, outline, layout, choices, remarks)
        self.document = self._assembly.document()
        self._faults = self._assembly.warnings
        if template and self.document.cover:
            self._faults += use_school_cover(
                template, self.document, self._assembly.computed.facts, snapshot.cover_lines
            )
        if template:
            self.document.header = template.header
        if layout.font and not has_font(layout.font):
            self._faults.append(
                f"La police {layout.font} n'est pas sur cet ordinateur : le PDF en prend une autre ; le DOCX la garde."
            )
        measured = fill_pages(self.document)
        self._ends, self._page_of = measured.ends, measured.page_of

    def _blank_pages(self) -> list[str]:
        faults = []
        for blank in blanks(self.document.blocks, self._ends, REPORTED_BLANK):
            figure = self.document.blocks[blank.figure]
            name = clip(figure.caption.text, 50) if isinstance(figure, Captioned) and figure.caption else ""
            faults.append(
                f"La page {int(self._ends[blank.first - 1])} est blanche à {blank.room:.0%} : « {name} » n'y tient "
                "pas. Il lui faut du texte à sa suite, ou une taille plus petite."
            )
        return faults

    def _chapters(self) -> dict[Heading, tuple[float, float]]:
        """Return where each chapter starts and ends, in pages."""
        blocks, ends = self.document.blocks, self._ends
        tops = {index: block for index, block in enumerate(blocks) if isinstance(block, Heading) and block.level == 1}
        spans = {}
        for first, following in pairwise([*tops, len(blocks)]):
            start = max(int(ends[first]), ends[first - 1]) if first else int(ends[first])
            spans[tops[first]] = start, ends[following - 1]
        return spans

    def pages(self) -> Pages:
        chapters, notes = self._chapters(), self._snapshot.notes
        headings = self._assembly.headings.items()
        body = {part.title: chapters[heading] for part, heading in headings if not part.parent and part.spec.in_body}
        bounds = [int(position) for span in body.values() for position in span]
        return Pages(
            body=max(bounds) - min(bounds) + 1 if bounds else 0,
            whole=int(max(self._ends, default=1)),
            asked=notes.stage.rapport.pages,
            by_part={notes.mask(title): end - start for title, (start, end) in body.items()},
            faults=self._faults + self._blank_pages(),
            works=[work.key for work in self._assembly.references.works],
            unfinished_works=self._assembly.references.unfinished,
        )

    def files(self) -> tuple[bytes, Version]:
        """Return the PDF, and the DOCX, which is written with the PDF's page numbers."""
        with ThreadPoolExecutor(1) as pool:
            pdf = pool.submit(render_pdf, self.document)
            template = self._template.emptied(bool(self.document.school_cover)) if self._template else None
            writer = WordWriter(self.document, self._page_of, template)
            docx = writer.write(digest(self._source))
        return pdf.result(), Version(ExportedText(self._source, writer.lines), docx)


@lru_cache(maxsize=1)
def _counts(workspace: Workspace, snapshot: Snapshot) -> dict[str, Pages]:
    """Return the pages that were counted for this state of the work, by export choices."""
    return {}


def _key_of(choices: ExportChoices) -> str:
    return choices.model_dump_json(exclude_unset=True)


def remember_pages(workspace: Workspace, snapshot: Snapshot, pages: Pages) -> None:
    """Keep the count of an export, so that the report is not laid out again for it."""
    _counts(workspace, snapshot)[_key_of(snapshot.notes.stage.export)] = pages


def pages_of(workspace: Workspace, snapshot: Snapshot, choices: ExportChoices | None = None) -> Pages:
    """Count the report's pages, under these `choices` or else its own. A report that cannot be laid out has a fault."""
    counts, key = _counts(workspace, snapshot), _key_of(choices or snapshot.notes.stage.export)
    if key not in counts:
        try:
            counts[key] = Rendering(workspace, snapshot, choices=choices).pages()
        except RapportError as error:
            return Pages(0, 0, 0, {}, [str(error)], [])
    return counts[key]
