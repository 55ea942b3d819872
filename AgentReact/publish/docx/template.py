"""A school's DOCX or DOTX: its cover, its headings and its page are kept, and the rest of its text is dropped."""

import re
from collections import Counter
from copy import deepcopy
from pathlib import Path
from typing import Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE as LINK
from docx.oxml.ns import qn
from docx.shared import Length
from docx.text.paragraph import Paragraph
from docx.text.run import Run

from AgentReact.publish.docx import xml
from AgentReact.publish.office import as_a_document, template_path
from AgentReact.report.kinds import OPENING_KINDS, Kind, guess_kind
from AgentReact.report.layout import Layout
from RAG.language.text import fold
from RAG.sources.readers.lines import Unreadable
from RAG.workspace.errors import RapportError
from RAG.workspace.paths import Workspace

MOST_COVER_WORDS, LEAST_COVER_LINES, LEAST_PROSE_WORDS = 250, 3, 20
SOUNDS_LIKE_A_COVER = re.compile(r"\b(?:rapport|memoire|stage|stagiaire|report|internship|tut(?:eur|rice)|prenom)\b")
OPENS_THE_REST = re.compile(r"sommaire|table des matieres|(?:table of )?contents")
MAY_TITLE_A_COVER = (Kind.MISSION, Kind.COMPANY)  # A heading of these kinds does not end the cover.

LONGEST_COVER_LINE = 50  # words
# These serve the whole document, and no paragraph points at them.
KEPT = (LINK.STYLES, LINK.SETTINGS, LINK.NUMBERING, LINK.THEME, LINK.FONT_TABLE, LINK.WEB_SETTINGS)
NOTE_MARKS = "footnoteReference endnoteReference commentReference commentRangeStart commentRangeEnd".split()
LEAST_MARGIN, MOST_MARGIN = 28, 170  # points


def pieces_of(paragraph: Any) -> list[tuple[Any, str]]:
    """List a paragraph's texts, breaks and tabs with their characters. Leave out the paragraphs of its text boxes."""
    marks = {qn("w:br"): "\n", qn("w:tab"): "\t"}
    nodes = (node for node in paragraph.iter(qn("w:t"), *marks) if next(node.iterancestors(qn("w:p"))) is paragraph)
    return [(node, marks.get(node.tag) or node.text or "") for node in nodes if node.getparent().tag == qn("w:r")]


def own_text(paragraph: Any) -> str:
    return "".join(text for _, text in pieces_of(paragraph))


def is_a_copy(paragraph: Any) -> bool:
    """Tell whether a paragraph is in the second copy of a text box, which Word keeps for its older versions."""
    return any(ancestor.tag.endswith("}Fallback") for ancestor in paragraph.iterancestors())


def text_of(element: Any) -> str:
    """Return all the text under an element, once and on one line."""
    texts = (own_text(paragraph) for paragraph in element.iter(qn("w:p")) if not is_a_copy(paragraph))
    return re.sub(r"[ \t\n]+", " ", " ".join(texts)).strip()


def _page_breaks(block: Any) -> list[Any]:
    return [mark for mark in block.iter(qn("w:br")) if mark.get(qn("w:type")) == "page"]


def _open_template(path: Path) -> Any:
    try:
        return docx.Document(as_a_document(path, b"document"))
    except Exception as error:  # zipfile's, lxml's or python-docx's
        reason = error if isinstance(error, Unreadable) else "ouvrez-le dans Word et enregistrez-le en .docx"
        raise RapportError(f"Le modèle {path.name} est illisible : {reason}.") from error


class Template:
    """A school's Word file, read for its cover, its layout and its chapter titles."""

    def __init__(self, workspace: Workspace, name: str) -> None:
        self.file = _open_template(template_path(workspace, name))
        self._body = self.file.element.body
        self._body.get_or_add_sectPr()
        blocks = [block for block in self._body if block.tag != qn("w:sectPr")]
        self.cover = self._cover(blocks)
        self._rest = blocks[len(self.cover) :]
        self._section = self._body_section()
        self.layout = self._layout()
        titles = (text_of(block) for block in self._rest if self._style_name(block) == "heading 1")
        self.outline = [title for title in titles if title]

    @property
    def cover_has_pictures(self) -> bool:
        return any(True for block in self.cover for _ in block.iter(qn("a:blip")))

    def _style_name(self, block: Any) -> str:
        style = Paragraph(block, self.file).style if block.tag == qn("w:p") else None
        return (style.name or "").lower() if style else ""

    def _opens_a_page(self, block: Any) -> bool:
        title = text_of(block)
        is_a_part = self._style_name(block).startswith("heading") and guess_kind(title) not in MAY_TITLE_A_COVER
        # Students often reach the next page with empty lines, and type its title in bold.
        is_a_part |= len(title.split()) <= 2 and guess_kind(title) in OPENING_KINDS
        is_a_part |= block.tag == qn("w:p") and len(own_text(block).split()) > LONGEST_COVER_LINE
        breaks = block.tag == qn("w:p") and block.xpath("w:pPr/w:pageBreakBefore[not(@w:val='0' or @w:val='false')]")
        was_seen_on_a_new_page = any(True for _ in block.iter(qn("w:lastRenderedPageBreak")))
        return bool(is_a_part or breaks or was_seen_on_a_new_page or OPENS_THE_REST.match(fold(title)))

    def _cover(self, blocks: list[Any]) -> list[Any]:
        """Return the first page, if it is short and either speaks of a report or has no prose."""
        cover: list[Any] = []
        for block in blocks:
            if cover and self._opens_a_page(block):
                break
            cover.append(block)
            if not any(map(text_of, cover)):  # A page with no word on it is not the cover.
                for mark in _page_breaks(block):
                    mark.getparent().remove(mark)
            sections = block.iter(qn("w:sectPr"))
            if _page_breaks(block) or any(not self._next_is_continuous(section) for section in sections):
                break
        text = fold(" ".join(map(text_of, cover)))
        lines = [own_text(line) for block in cover for line in block.iter(qn("w:p")) if own_text(line).strip()]
        has_prose = any(len(line.split()) >= LEAST_PROSE_WORDS for line in lines)
        opens_a_chapter = bool(cover) and self._style_name(cover[0]).startswith("heading")
        looks_like_a_cover = len(lines) >= LEAST_COVER_LINES and not (has_prose or opens_a_chapter)
        is_a_cover = looks_like_a_cover or SOUNDS_LIKE_A_COVER.search(text)
        return cover if is_a_cover and len(text.split()) <= MOST_COVER_WORDS else []

    def _next_is_continuous(self, section: Any) -> bool:
        return section.xpath("following::w:sectPr[1]/w:type/@w:val") == ["continuous"]

    def _body_section(self) -> Any:
        """Copy the settings of the upright section that has the most text, with the headers that it inherits."""
        sizes, size = Counter[Any](), 0
        for block in [*self._rest, self._body.sectPr]:
            size += len(text_of(block))
            for section in block.iter(qn("w:sectPr")):
                is_landscape = section.xpath("w:pgSz/@w:orient") == ["landscape"]
                sizes[section] = -1 if is_landscape else size
                size = 0
        chosen = sizes.most_common(1)[0][0]
        copy = deepcopy(chosen)
        for tag in ("w:footerReference", "w:headerReference"):
            inherited = chosen.xpath(f"preceding::w:sectPr/{tag}[@w:type='default']")
            if inherited and not chosen.xpath(f"{tag}[@w:type='default']"):
                copy.insert(0, deepcopy(inherited[-1]))
        copy.remove_all("w:cols", "w:pgNumType", "w:type", "w:titlePg", "w:vAlign", "w:docGrid", "w:lnNumType")
        if self.cover and not any(map(text_of, self._rest)):  # The frame of a lone cover is not for every page.
            copy.remove_all("w:pgBorders")
        return copy

    def inherited(self, paragraph: Paragraph, group: str, name: str) -> Any:
        """Find a setting on the paragraph or its first words, or else up through its styles."""
        runs = (Run(node, paragraph) for node in paragraph._p.xpath("w:r | w:sdt/w:sdtContent/w:r | w:hyperlink/w:r"))
        worded = [run for run in runs if run.text.strip()]
        holders: list[Any] = [*worded[:1]] if group == "font" else [paragraph]
        style: Any = paragraph.style
        while style is not None and len(holders) < 10:  # Styles may be based on each other in a loop.
            holders.append(style)
            style = style.base_style
        values = (getattr(getattr(holder, group), name) for holder in holders)
        return next((value for value in values if value is not None), None)

    def _layout(self) -> Layout:
        """Read the layout from the template's prose, or else its plain style. An implausible value becomes ours."""
        usual = Layout()
        paragraphs = [block for block in self._rest if block.tag == qn("w:p")]
        prose = [block for block in paragraphs if len(text_of(block).split()) >= LEAST_PROSE_WORDS]
        samples = [Paragraph(block, self.file) for block in prose[:60] or [xml.element("p")]]

        def commonest(group: str, name: str) -> Any:
            return Counter(self.inherited(sample, group, name) for sample in samples).most_common(1)[0][0]

        defaults = "w:docDefaults/w:rPrDefault/w:rPr/w:"
        font = commonest("font", "name") or "".join(self.file.styles.element.xpath(f"{defaults}rFonts/@w:ascii"))
        size, spacing = commonest("font", "size"), commonest("paragraph_format", "line_spacing")
        points = size.pt if size else sum(map(float, self.file.styles.element.xpath(f"{defaults}sz/@w:val"))) / 2
        twips = ("".join(self._section.xpath(f"w:pgMar/@w:{side}")) for side in ("top", "right", "bottom", "left"))
        margins = [float(value) / xml.TWIPS if re.fullmatch(r"[\d.]+", value) else 0 for value in twips]
        return Layout(
            font,
            points if 9 <= points <= 14 else usual.size,
            spacing if spacing and not isinstance(spacing, Length) and 1 <= spacing <= 3 else usual.spacing,
            tuple(margin if LEAST_MARGIN <= margin <= MOST_MARGIN else usual.margins[0] for margin in margins),
        )

    @property
    def header(self) -> str:
        """Return the text of the running header, unless it holds the page number."""
        links = self._section.xpath("w:headerReference[@w:type='default']/@r:id")
        parts = [self.file.part.related_parts[link].element for link in links]
        return " ".join(text_of(part) for part in parts if "PAGE" not in part.xml)

    @property
    def edges(self) -> list[Any]:
        """All its headers and footers."""
        links = self.file.part.rels.values()
        return [link.target_part.element for link in links if link.reltype.endswith(("/header", "/footer"))]

    @property
    def cover_edges(self) -> tuple[list[Any], list[Any]]:
        """The parts that hold the header and the footer of the cover's page."""
        section = next(
            section
            for block in [*self.cover[-1:], *self._rest, self._body.sectPr]
            for section in block.iter(qn("w:sectPr"))
        )
        kind = "first" if section.titlePg_val else "default"
        header, footer = (section.xpath(f"w:{edge}Reference[@w:type='{kind}']/@r:id") for edge in ("header", "footer"))
        parts = self.file.part.related_parts
        return [parts[link] for link in header], [parts[link] for link in footer]

    def _close_the_cover(self) -> None:
        """Make the cover a section of its own, with the page settings that it had."""
        last = self.cover[-1]
        sections = (section for block in [last, *last.itersiblings()] for section in block.iter(qn("w:sectPr")))
        cover_section = deepcopy(next(sections))
        for mark in [*last.iter(qn("w:sectPr")), *_page_breaks(last)]:
            mark.getparent().remove(mark)
        for block in self.cover:
            for paragraph in block.iter(qn("w:p")):
                if self._style_name(paragraph).startswith("heading"):  # It is no chapter.
                    xml.set_numbering(paragraph.get_or_add_pPr(), 0)
                    xml.set_property(paragraph.pPr, xml.element("outlineLvl", val=xml.BODY_TEXT_LEVEL))
        if last.tag != qn("w:p"):
            last.addnext(xml.element("p"))
            last = last.getnext()
        xml.set_property(last.get_or_add_pPr(), cover_section)

    def emptied(self, keeps_cover: bool) -> Any:
        """Drop the template's text, and what only that text used. Return the file, ready to write in."""
        if keeps_cover and self.cover:
            self._close_the_cover()
        dropped = self._rest if keeps_cover else self._rest + self.cover
        for block in [*dropped, self._body.sectPr]:
            self._body.remove(block)
        self._body.append(self._section)
        for mark in list(self._body.iter(*(qn(f"w:{name}") for name in NOTE_MARKS))):
            mark.getparent().remove(mark)
        self.file.settings.element.remove_all("w:footnotePr", "w:endnotePr", "w:trackRevisions", "w:documentProtection")
        used = {value for node in self._body.iter() for value in node.attrib.values()}
        for key, link in list(self.file.part.rels.items()):
            if key not in used and link.reltype not in KEPT:
                del self.file.part.rels[key]
        package = self.file.part.package
        for key in [key for key, link in package.rels.items() if link.reltype == LINK.THUMBNAIL]:
            del package.rels[key]
        return self.file
