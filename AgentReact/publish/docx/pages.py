"""The pages of the DOCX: their header, their numbers, and those that lie on their side."""

from copy import deepcopy
from typing import Any

from docx.enum.section import WD_ORIENT
from docx.oxml.ns import qn
from docx.text.paragraph import Paragraph

from AgentReact.publish.document import Document
from AgentReact.publish.docx import xml


def _free_paragraph(edge: Any, style_id: str) -> Paragraph:
    """Return an empty paragraph at the end of a header or a footer, which is no longer the cover's."""
    edge.is_linked_to_previous = False
    last = edge.paragraphs[-1] if edge.paragraphs else None
    paragraph: Paragraph = last if last is not None and not last.runs else edge.add_paragraph()
    paragraph._p.style = style_id
    return paragraph


def add_header_and_numbers(file: Any, document: Document, style_ids: dict[str, str], is_a_template: bool) -> None:
    """Give the body its page numbers and, unless a school's template decides, its running header."""
    section = file.sections[-1]
    if document.cover and not document.school_cover:
        section.different_first_page_header_footer = True
    if document.header and not is_a_template:
        _free_paragraph(section.header, style_ids["Header"]).add_run(document.header)
    if document.page_numbers and (section.footer.is_linked_to_previous or "PAGE" not in section.footer._element.xml):
        xml.add_field(_free_paragraph(section.footer, style_ids["Footer"]), "PAGE", 1)


def end_upright_section(file: Any) -> None:
    """End a section after all that is written, unless one ends there already."""
    body = file.element.body
    last = body.sectPr.getprevious()
    if last is None or last.xpath("w:pPr/w:sectPr"):
        return
    if last.tag != qn("w:p"):
        last = file.add_paragraph()._p
    xml.set_property(last.get_or_add_pPr(), deepcopy(body.sectPr))
    body.sectPr.remove_all("w:titlePg")  # Only the first section has the cover.


def end_turned_section(file: Any) -> None:
    """Put what was written since the last section's end on a page that lies on its side."""
    body = file.element.body
    section = deepcopy(body.sectPr)
    section.orientation = WD_ORIENT.LANDSCAPE
    section.page_width, section.page_height = section.page_height, section.page_width
    xml.set_property(body.sectPr.getprevious().get_or_add_pPr(), section)
