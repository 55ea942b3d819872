"""A school's cover: filled in for the DOCX, and read back as lines for the PDF."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from docx.oxml.ns import qn
from docx.text.paragraph import Paragraph

from AgentReact.publish.document import CoverLine, Document, Picture, Run
from AgentReact.publish.docx.cover_filling import CoverFiller, paragraphs_of
from AgentReact.publish.docx.template import Template, is_a_copy, own_text, text_of
from AgentReact.publish.office import EMU
from AgentReact.publish.pictures import picture_within
from AgentReact.publish.typography import WORDS, printable
from AgentReact.report.citations import GAP
from RAG.language.text import clip
from RAG.sources.images import BadImage

SIDES = {1: "center", 2: "right"}  # by Word's number for the alignment
TALLEST_PICTURE = 160  # points
MOST_SHOWN = 6
ORNAMENT = re.compile("[\uf000-\uf8ff]")  # of a symbol font, which the PDF lacks
EXPECTED = ("titre", "etudiant", "entreprise", "tuteur_entreprise", "tuteur_ecole", "dates")
NO_COVER = "Je n'ai pas trouvé de page de garde au début du modèle : la couverture est la nôtre."


def _pictures(paragraph: Any, part: Any, room: float) -> Iterator[Picture]:
    """Yield the pictures of a paragraph, at the width that they have there. Those of its text boxes are theirs."""
    for picture in paragraph.iter(qn("a:blip")):
        frame = next(picture.iterancestors(qn("wp:inline"), qn("wp:anchor")), None)
        if frame is None or next(picture.iterancestors(qn("w:p"))) is not paragraph or not picture.get(qn("r:embed")):
            continue
        width = int(frame.find(qn("wp:extent")).get("cx")) / EMU
        with suppress(BadImage):  # a drawing, such as EMF: the DOCX keeps it, and the PDF cannot
            yield picture_within(part.related_parts[picture.get(qn("r:embed"))].blob, min(width, room), TALLEST_PICTURE)


def _lines(blocks: list[Any], part: Any, template: Template, room: float) -> Iterator[CoverLine]:
    """Read paragraphs as lines for the PDF. A table's row of two paragraphs is one line."""
    for node in paragraphs_of(blocks):
        row = next(node.iterancestors(qn("w:tr")), None)
        in_row = [] if row is None else paragraphs_of([row])
        line_nodes = in_row if len(in_row) == 2 else [node]
        if is_a_copy(node) or node is not line_nodes[0]:
            continue
        paragraph = Paragraph(node, template.file)
        text = ORNAMENT.sub("", text_of(row) if len(line_nodes) == 2 else own_text(node)).strip()
        size, bold = (template.inherited(paragraph, "font", name) for name in ("size", "bold"))
        runs = [Run(printable(text.replace("\t", "\u2003")), bool(bold), gap=bool(GAP.search(text)))] if text else []
        side = SIDES.get(template.inherited(paragraph, "paragraph_format", "alignment"), "left")
        pictures = [picture for holder in line_nodes for picture in _pictures(holder, part, room)]
        yield CoverLine(runs, size.pt if size else template.layout.size, side, pictures)


def _cover_lines(template: Template, room: float) -> list[CoverLine]:
    """Read the cover, between the logos of its header and those of its footer."""
    above, below = (
        [
            CoverLine([], line.size, line.align, line.pictures)
            for part in parts
            for line in _lines([part.element], part, template, room)
            if line.pictures
        ]
        for parts in template.cover_edges
    )
    return [*above, *_lines(template.cover, template.file.part, template, room), *below]


def use_school_cover(
    template: Template, document: Document, facts: dict[str, str], decided: dict[str, str]
) -> list[str]:
    """Give the document the template's cover, unless it may still hold another student's lines. Return the warnings."""
    if not template.cover:
        return [NO_COVER]
    filler = CoverFiller(facts, document.language, decided)
    filler.fill(template.cover)
    filler.follow_in(template.edges)
    if filler.suspects:
        lines = ", ".join(f"« {clip(line, 60)} »" for line in filler.suspects[:MOST_SHOWN])
        return [
            f"La couverture est la nôtre, car celle du modèle a des lignes qui peuvent être d'un autre "
            f"rapport : {lines}. Lancez « rapport export » dans un terminal pour dire ce qu'elles sont."
        ]
    document.school_cover = _cover_lines(template, document.layout.width)
    unfilled = [name for name in EXPECTED if name in facts and name not in filler.filled]
    if unfilled:
        labels = ", ".join(WORDS["fr"]["facts"][name].lower() for name in unfilled)
        return [
            f"La couverture du modèle n'a pas de place pour ceci : {labels}. Pour en faire une, écrivez "
            f"{{{unfilled[0]}}} dans le modèle, avec Word."
        ]
    return []
