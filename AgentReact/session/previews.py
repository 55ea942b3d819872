"""Pages, slides, pictures and diagrams as images, for a front end that can show them. Nothing is written."""

import io
import threading
from dataclasses import dataclass
from functools import lru_cache

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.publish.drawing.diagrams import draw
from AgentReact.publish.pdf.typesetting import render_pdf
from AgentReact.publish.pictures import picture_file
from AgentReact.publish.rendering import Rendering, remember_pages
from AgentReact.publish.slides.export import Talk
from AgentReact.report.figures.diagrams import BadDiagram
from AgentReact.report.layout import Layout
from AgentReact.session.session import Session
from RAG.sources.images import BadImage, encoded, open_image
from RAG.sources.readers.pdf import opened
from RAG.workspace.errors import BadInput
from RAG.workspace.files import digest

PAGE_WIDTH, PICTURE_SIDE = 1_100, 900  # pixels
ONE_LAYOUT = threading.Lock()  # A page's images are asked for together, and must not each lay the report out.


@dataclass(frozen=True)
class Preview:
    pdf: bytes
    count: int
    key: str

    def page(self, number: int) -> bytes:
        """Return a page as a JPEG."""
        with opened(self.pdf) as document:
            page = document[min(max(number, 1), self.count) - 1]
            page.render(scale=PAGE_WIDTH / page.get_width()).to_pil().convert("RGB").save(
                file := io.BytesIO(), "jpeg", quality=88
            )
            page.close()
        return file.getvalue()


@lru_cache(maxsize=2)
def _preview(session: Session, snapshot: Snapshot, of_slides: bool) -> Preview:
    if of_slides:
        pdf = Talk(session.workspace, snapshot).pdf()
    else:
        rendering = Rendering(session.workspace, snapshot)
        remember_pages(session.workspace, snapshot, rendering.pages())
        pdf = render_pdf(rendering.document)
    with opened(pdf) as document:
        return Preview(pdf, len(document), digest(pdf))


def preview(session: Session, of_slides: bool = False) -> Preview:
    """Lay the report, or the talk, out as export would."""
    with ONE_LAYOUT:
        return _preview(session, session.snapshot(), of_slides)


@lru_cache(maxsize=256)
def _reduced(file: bytes) -> tuple[bytes, str]:
    return encoded(open_image(file, PICTURE_SIDE))


def picture(session: Session, path: str) -> tuple[bytes, str]:
    """Return a picture of the workspace, drawn anew so that only its pixels are left, and its format."""
    try:
        held = next((one.scan for one in session.notes().journal.pictures if one.path == path), None)
        return _reduced(held.load() if held else picture_file(session.workspace, path))
    except BadImage as reason:
        raise BadInput(f"{path} : {reason}.") from None


def diagram(session: Session, source: str) -> bytes:
    """Return a diagram as SVG."""
    try:
        return draw(source, Layout(), session.settings.language)[0].data
    except BadDiagram as reason:
        raise BadInput(f"Ce schéma ne peut pas être dessiné ({reason}).") from None
