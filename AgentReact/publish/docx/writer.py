"""The DOCX: real styles, numbering and fields, so that the student can go on editing it."""

import io
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_COLOR_INDEX
from docx.oxml import OxmlElement
from docx.shared import Pt, RGBColor

from AgentReact.publish.document import (
    ACCENT,
    CELL_PADDING,
    COMPUTED,
    INDENT,
    LONG_TITLE,
    PLACE_HEIGHT,
    RULE,
    SHADE,
    TIGHT_SPACE,
    Caption,
    Code,
    Contents,
    Cover,
    Document,
    Formula,
    Heading,
    Item,
    Picture,
    Place,
    Prose,
    Run,
    Runs,
    Table,
)
from AgentReact.publish.docx import pages, xml
from AgentReact.publish.docx.equations import as_word
from AgentReact.publish.docx.styles import MONO, PROOFING, blank_document, set_styles, styles
from AgentReact.publish.office import LONGEST_PROPERTY, saved
from AgentReact.publish.pdf.typesetting import as_png

# The settings that the schema puts after `updateFields`.
LATER_SETTINGS = "hdrShapeDefaults footnotePr endnotePr compat rsids themeFontLang clrSchemeMapping".split()
FIXED_TIME = datetime(2000, 1, 1, tzinfo=UTC)  # The same report gives the same file.
CAPTION_ROOM = 50  # points
BULLETS = -1  # the key of the bullets' numbering, beside the depths of numbered lists


class WordWriter:
    """Writes a document as a DOCX, block by block."""

    def __init__(self, document: Document, page_of: dict[int, int], template: Any = None) -> None:
        """Prepare a blank file, or a school's emptied `template`. `page_of` gives the PDF's page by a block's index."""
        self._source, self._page_of = document, page_of
        self._file = template or blank_document()
        self._style_ids = set_styles(self._file, document.layout, document.language, bool(template))
        self._looks = {name: look for name, (look, _) in styles(document.layout).items()}
        drawings = [block for block in document.blocks if isinstance(block, Picture) and block.format == "svg"]
        self._png_of_svg = dict(zip((drawing.data for drawing in drawings), as_png(drawings), strict=True))
        self._numbering = xml.ListNumbering(self._file)
        self._lists = {BULLETS: self._numbering.for_list(None)}  # and the open numbered list of each depth
        self._footnotes: xml.FootnotesPart | None = None
        self._space_is_due = False  # Word has no space after a table or a code block.
        self._starts_page = False
        self.lines: list[int] = []  # for each of the body's `xml.blocks_in`, the line that it comes from
        self._recorded = 0  # children of the body that have their lines
        pages.add_header_and_numbers(self._file, document, self._style_ids, bool(template))
        if any(isinstance(block, Heading) and block.number for block in document.blocks):
            self._number_headings()
        if template:  # Its pages are not ours: Word will offer to update the table of contents.
            settings = self._file.settings.element
            settings.remove_all("w:updateFields")
            later = [f"w:{name}" for name in LATER_SETTINGS]
            settings.insert_element_before(xml.element("updateFields", val="true"), *later)

    def _number_headings(self) -> None:
        style_ids = [self._style_ids[f"Heading {level}"] for level in (1, 2, 3)]
        number = self._numbering.for_headings(style_ids)
        for depth, style_id in enumerate(style_ids):
            xml.set_numbering(self._file.styles.element.get_by_id(style_id).get_or_add_pPr(), number, depth)

    def _paragraph(self, style: str, runs: Runs | None = None, into: Any = None) -> Any:
        """Write runs in a new paragraph, or `into` an existing paragraph, and return it."""
        paragraph = into or self._file.add_paragraph()
        paragraph._p.style = self._style_ids[style]  # python-docx would look the name up again each time.
        if self._space_is_due and not into:
            paragraph.paragraph_format.space_before = Pt(max(12, self._looks[style].before))
        if self._starts_page and not into:
            paragraph.paragraph_format.page_break_before = True
        self._space_is_due = self._starts_page = False
        for run in runs or []:
            self._run(paragraph, run)
        return paragraph

    def _run(self, paragraph: Any, run: Run) -> None:
        if run.note:
            self._footnotes = self._footnotes or xml.FootnotesPart(self._file, self._style_ids)
            note = self._footnotes.add(paragraph)
            for note_run in run.note:
                self._run(note, note_run)
        elif run.formula:
            paragraph._p.append(as_word(run.formula))
        elif run.text:
            self._text(paragraph, run)
        if run.anchor:
            self._reference(paragraph, run.anchor.number, run.anchor.block)

    def _reference(self, paragraph: Any, number: str, index: int) -> None:
        """Add a cross-reference as a field, or as plain text for an annex's letter or a title, which no field gives."""
        if index >= 0 and number[0].isdecimal():
            xml.add_reference(paragraph, number, index, isinstance(self._source.blocks[index], Heading))
        else:
            paragraph.add_run(number)

    def _text(self, paragraph: Any, run: Run) -> None:
        added = paragraph.add_run(run.text)
        if run.bold or run.italic:
            added.bold, added.italic = run.bold or None, run.italic or None
        if run.code:
            added.font.name, added.font.size, added.font.no_proof = MONO, Pt(10), True
        if run.gap:
            added.font.highlight_color = WD_COLOR_INDEX.YELLOW
        if run.colour:
            added.font.color.rgb = RGBColor.from_string(run.colour)
        if run.link:
            added.font.color.rgb = RGBColor.from_string(ACCENT)
            xml.wrap_in_link(paragraph, [added], address=run.link)

    def _cover(self, cover: Cover) -> None:
        logos = self._paragraph("Figure")
        for position, logo in enumerate(cover.logos):
            run = logos.add_run("        " if position else "")
            run.add_picture(io.BytesIO(logo.data), Pt(logo.width), Pt(logo.height))
        logos.paragraph_format.space_after = Pt(76 - max((logo.height for logo in cover.logos), default=14))
        for rank, line in enumerate(cover.school):
            school = self._paragraph("Cover Text", [replace(run, bold=rank == 0) for run in line])
            school.runs[0].font.size = Pt(13)
        self._paragraph("Subtitle", [Run(cover.kind.upper())]).paragraph_format.space_before = Pt(80)
        is_long = len(cover.title[0].text) > LONG_TITLE
        self._paragraph("Title", cover.title).runs[0].font.size = Pt(20) if is_long else None
        student = self._paragraph("Cover Text", cover.student)
        student.runs[0].font.size, student.paragraph_format.space_after = Pt(18), Pt(90)
        for label, value in cover.facts:
            self._paragraph("Cover Text", [Run(f"{label}\u2003", bold=True, colour=ACCENT), *value])
        self._paragraph("Cover Text", [Run(cover.year, bold=True, colour=ACCENT)]).paragraph_format.space_before = Pt(
            30
        )
        self._paragraph("Cover Text", [Run(cover.confidentiality, italic=True)])
        self._starts_page = True

    def _heading(self, index: int, heading: Heading) -> None:
        self._starts_page |= heading.new_page
        style = f"Heading {heading.level}" if heading.listed else "TOC Heading"
        paragraph = self._paragraph(style, [Run(heading.text)])
        if heading.level == 1 and not paragraph.paragraph_format.page_break_before:  # A template's style may say so.
            paragraph.paragraph_format.page_break_before = False
        if not heading.number:
            xml.set_numbering(paragraph._p.pPr, 0)
        xml.add_bookmark(paragraph, index, is_a_heading=True)

    def _contents(self, contents: Contents) -> None:
        """Write a table of contents as a field, already filled with the PDF's page numbers."""
        entries = self._source.entries(contents)
        for position, (index, level, number, text) in enumerate(entries):
            paragraph = self._paragraph(f"toc {level}" if level else "table of figures")
            if position == 0:
                instruction = rf'TOC \h \z \c "{contents.label}"' if contents.label else r'TOC \o "1-3" \h \z \u'
                xml.open_field(paragraph, instruction)
            before = len(paragraph.runs)
            paragraph.add_run(f"{number}\u2002{text}\t" if number else f"{text}\t")
            xml.add_field(paragraph, rf"PAGEREF {xml.bookmark_name(index)} \h", self._page_of[index])
            xml.wrap_in_link(paragraph, paragraph.runs[before:], anchor=xml.bookmark_name(index))
            if position == len(entries) - 1:
                xml.close_field(paragraph)

    def _item(self, item: Item) -> None:
        if not item.marker:
            self._paragraph("List Continue", item.runs).paragraph_format.left_indent = Pt((item.depth + 1) * INDENT)
            return
        is_numbered = item.marker[0].isdecimal()
        paragraph = self._paragraph("List Number" if is_numbered else "List Bullet", item.runs)
        if is_numbered and (item.first or item.depth not in self._lists):
            self._lists[item.depth] = self._numbering.for_list(int(item.marker[:-1]))
        xml.set_numbering(paragraph._p.pPr, self._lists[item.depth if is_numbered else BULLETS], item.depth)

    def _caption(self, index: int, caption: Caption, into: Any = None) -> Any:
        paragraph = self._paragraph("Caption", [Run(f"{caption.label} ")], into)
        xml.add_numbered_field(paragraph, rf"SEQ {caption.label} \* ARABIC", caption.anchor.number, index)
        paragraph.add_run(f" – {caption.text}")
        xml.add_bookmark(paragraph, index)
        return paragraph

    def _table(self, index: int, table: Table) -> None:
        self._caption(index, table.caption).paragraph_format.keep_with_next = True
        grid = self._file.add_table(0, len(table.widths))
        grid.autofit = False
        padding = 0 if table.filled else CELL_PADDING * xml.TWIPS
        sides = ("top", "left", "bottom", "right", "insideH", "insideV")
        borders = xml.element("tblBorders", *(xml.element(side, val="single", sz=4, color=RULE) for side in sides))
        margins = xml.element("tblCellMar", *(xml.element(side, w=padding, type="dxa") for side in ("left", "right")))
        grid._tbl.tblPr.insert_element_before(borders, "w:tblLayout")
        grid._tbl.tblPr.insert_element_before(margins, "w:tblLook")
        for column, width in zip(grid.columns, table.widths, strict=True):
            column.width = Pt(width)
        for y, cells in enumerate(table.rows):
            row = grid.add_row()
            properties = row._tr.get_or_add_trPr()
            if y not in table.long_rows:
                properties.extend(map(xml.element, ["cantSplit", "tblHeader"] if y == 0 else ["cantSplit"]))
            for x, (cell, runs) in enumerate(zip(row.cells, cells, strict=True)):
                self._cell(cell, runs, table, x, y)
        self._space_is_due = True

    def _cell(self, cell: Any, runs: Runs, table: Table, x: int, y: int) -> None:
        is_header, is_last_row = y == 0, y == len(table.rows) - 1
        if is_header:
            runs = [replace(run, bold=True) for run in runs]
        style = "Table Small" if table.small else "Table Text"
        layout = self._paragraph(style, runs, into=cell.paragraphs[0]).paragraph_format
        if not table.long_rows and (is_header or (table.stays_whole and not is_last_row)):
            layout.keep_with_next = True
        if table.filled and x == 0:  # a mission's name, in a Gantt chart
            layout.left_indent = Pt(CELL_PADDING)
        elif table.filled:
            layout.alignment = WD_ALIGN_PARAGRAPH.CENTER
        if is_header or (table.filled and table.filled[y][x]):
            cell._tc.get_or_add_tcPr().append(xml.shading(SHADE if is_header else ACCENT))

    def _code(self, index: int, code: Code) -> None:
        if code.caption:
            layout = self._caption(index, code.caption).paragraph_format
            layout.keep_with_next, layout.space_after = True, Pt(4)
        self._paragraph("Code", code.runs).paragraph_format.space_after = Pt(8)

    def _figure(self, index: int, picture: Picture, into: tuple[Any, Any] = (None, None)) -> Any:
        """Write a picture and its caption, in new paragraphs or `into` those of two cells. Return the picture's."""
        data, paragraph = self._png_of_svg.get(picture.data, picture.data), self._paragraph("Figure", into=into[0])
        shape = paragraph.add_run().add_picture(io.BytesIO(data), Pt(picture.width), Pt(picture.height))
        if picture.caption:
            shape._inline.docPr.set("descr", picture.caption.text)
            self._caption(index, picture.caption, into[1])
        return paragraph

    def _turned_figure(self, index: int, picture: Picture) -> None:
        pages.end_upright_section(self._file)
        room = self._source.layout.turned.height - picture.height - CAPTION_ROOM
        self._figure(index, picture).paragraph_format.space_before = Pt(max(0, room / 2))
        pages.end_turned_section(self._file)

    def _side_by_side(self, index: int) -> None:
        """Write two figures in a table with no borders: the pictures in one row, and their captions in the next."""
        grid = self._file.add_table(2, 2)
        grid.autofit = False
        margins = (xml.element(side, w=CELL_PADDING * xml.TWIPS, type="dxa") for side in ("left", "right"))
        grid._tbl.tblPr.insert_element_before(xml.element("tblCellMar", *margins), "w:tblLook")
        for row in grid.rows:
            row._tr.get_or_add_trPr().append(xml.element("cantSplit"))
        for position, column in enumerate(grid.columns, index):
            picture, (above, below) = self._source.blocks[position], column.cells
            assert isinstance(picture, Picture)
            above.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.BOTTOM
            self._figure(position, picture, (above.paragraphs[0], below.paragraphs[0]))
            self.lines += [picture.line] * 2
        self._recorded += 1

    def _picture(self, index: int, picture: Picture) -> None:
        before = self._source.blocks[index - 1]
        if picture.is_turned:
            self._turned_figure(index, picture)
        elif picture.has_neighbour:
            self._side_by_side(index)
        elif not (isinstance(before, Picture) and before.has_neighbour):
            self._figure(index, picture)

    def _place(self, index: int, place: Place) -> None:
        """Write the frame of a missing picture as a paragraph, so that a picture can be pasted over its text."""
        paragraph = self._paragraph("Figure", place.runs)
        room = 31  # the most that Word leaves inside a border
        sides = (xml.element(side, val="dashed", sz=6, space=room, color=RULE) for side in ("top", "bottom"))
        xml.set_property(paragraph._p.pPr, xml.element("pBdr", *sides))
        space = Pt(PLACE_HEIGHT / 2 - room - 4)
        paragraph.paragraph_format.space_before = paragraph.paragraph_format.space_after = space
        self._caption(index, place.caption)

    def _formula(self, formula: Formula) -> None:
        paragraph, line = self._paragraph("Body Text"), OxmlElement("m:oMathPara")
        paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
        line.append(as_word(formula.formula))
        paragraph._p.append(line)

    def _record_line(self, line: int) -> None:
        """Record `line` as the source of the elements just added. The body's last element is its section."""
        added = self._file.element.body[self._recorded : -1]
        self.lines += [line for child in added for _ in xml.blocks_in(child)]
        self._recorded += len(added)

    def write(self, mark: str) -> bytes:
        """Return the DOCX's bytes. `mark` is hidden in the file, to tell which version it is if it comes back."""
        if self._source.cover and not self._source.school_cover:
            self._cover(self._source.cover)
        self._record_line(COMPUTED)
        for index, block in enumerate(self._source.blocks):
            match block:
                case Heading():
                    self._heading(index, block)
                case Prose():
                    paragraph = self._paragraph("Quote" if block.quote else "Body Text", block.runs)
                    paragraph.alignment = WD_ALIGN_PARAGRAPH.LEFT if block.ragged else None
                    paragraph.paragraph_format.keep_with_next = block.leads_in or None
                    paragraph.paragraph_format.space_after = Pt(TIGHT_SPACE) if block.is_tight else None
                case Formula():
                    self._formula(block)
                case Place():
                    self._place(index, block)
                case Item():
                    self._item(block)
                case Code():
                    self._code(index, block)
                case Table():
                    self._table(index, block)
                case Picture():
                    self._picture(index, block)
                case Contents():
                    self._contents(block)
            self._record_line(block.line)
        xml.add_mark(self._file, mark)
        properties = self._file.core_properties
        properties.title = self._source.title[:LONGEST_PROPERTY]
        properties.author = self._source.author[:LONGEST_PROPERTY]
        properties.language = PROOFING[self._source.language]
        properties.comments = properties.last_modified_by = ""
        properties.created = properties.modified = FIXED_TIME
        return saved(self._file)
