"""The PPTX: placeholders, native tables and charts, so that the student can go on editing it."""

import io
from dataclasses import replace
from datetime import datetime
from typing import Any

from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE, XL_LEGEND_POSITION
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.opc.constants import RELATIONSHIP_TYPE as LINK
from pptx.oxml.ns import qn
from pptx.oxml.xmlchemy import OxmlElement
from pptx.shapes.placeholder import ChartPlaceholder, TablePlaceholder
from pptx.util import Pt

from AgentReact.publish.document import ACCENT, HIGHLIGHT, RULE, Picture, Run, Runs
from AgentReact.publish.docx.styles import MONO, PROOFING
from AgentReact.publish.inline import plain
from AgentReact.publish.office import LONGEST_PROPERTY, saved
from AgentReact.publish.pdf.typesetting import as_png
from AgentReact.publish.slides.fitting import fitted
from AgentReact.publish.slides.items import (
    CENTRED,
    INDENT,
    LOGOS_BOX,
    PADDING,
    SMALL_LOGOS_BOX,
    SPACE,
    Box,
    Grid,
    Item,
    PrintedSlide,
    SlideLine,
    Text,
    margin_of,
)
from AgentReact.publish.slides.layout import in_a_row, laid_out
from AgentReact.publish.slides.theme import TITLES, SlideTheme, holders, move, places
from AgentReact.publish.typography import WORDS
from AgentReact.report.figures.diagrams import Chart

CHART_TEXT = 15  # points
NO_TABLE_STYLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"  # PowerPoint's "No Style, No Grid"
NO_FORMULAS = {"strings_to_formulas": False, "strings_to_urls": False}


NO_TIME = datetime(2000, 1, 1)  # so that the same slides give the same bytes


class _ChartData(CategoryChartData):
    """A chart's data, in a workbook that takes no label for a formula, even if it opens with `=`."""

    @property
    def xlsx_blob(self) -> bytes:
        from xlsxwriter import Workbook

        file = io.BytesIO()
        with Workbook(file, {"in_memory": True} | NO_FORMULAS) as workbook:
            workbook.set_properties({"created": NO_TIME})
            self._workbook_writer._populate_worksheet(workbook, workbook.add_worksheet())
        return file.getvalue()


def _bounding_box(*shapes: Any) -> Box:
    left, top = min(shape.left for shape in shapes), min(shape.top for shape in shapes)
    right = max(shape.left + shape.width for shape in shapes)
    bottom = max(shape.top + shape.height for shape in shapes)
    return Box(*(length / Pt(1) for length in (left, top, right - left, bottom - top)))


def _add_child(parent: Any, tag: str, **attributes: str) -> Any:
    child = OxmlElement(tag)
    parent.append(child)
    child.attrib.update(attributes)
    return child


def _underline(cell: Any, is_in_the_header: bool) -> None:
    """Give a cell our look, which is a rule under it and no ground."""
    rule = _add_child(cell._tc.get_or_add_tcPr(), "a:lnB", w=str(Pt(2 if is_in_the_header else 0.75)))
    _add_child(_add_child(rule, "a:solidFill"), "a:srgbClr", val=ACCENT if is_in_the_header else RULE)
    for run in cell.text_frame.paragraphs[0].runs if is_in_the_header else ():
        run.font.color.theme_color = MSO_THEME_COLOR.TEXT_2


def _declare_notes_master(file: Any) -> None:
    """List the notes master in the presentation. python-pptx leaves that out, and Keynote then refuses the file."""
    links = [key for key, link in file.part.rels.items() if link.reltype == LINK.NOTES_MASTER]
    if links and file.element.find(qn("p:notesMasterIdLst")) is None:
        masters = OxmlElement("p:notesMasterIdLst")
        _add_child(masters, "p:notesMasterId").set(qn("r:id"), links[0])
        file.element.find(qn("p:sldMasterIdLst")).addnext(masters)


def _needs_a_placeholder(item: Item) -> bool:
    """Tell whether an item belongs in a placeholder. Captions, cards and pictures stand free."""
    if isinstance(item, Text):
        return item.role != "caption" and not item.fill
    return isinstance(item, Grid) or bool(item.chart)


class PowerPoint:
    """Writes printed slides into a theme's presentation."""

    def __init__(self, theme: SlideTheme, logos: list[Picture], language: str) -> None:
        self._theme, self._logos, self._language = theme, logos, language

    def _runs(self, paragraph: Any, runs: Runs, size: float, is_bold: bool = False) -> None:
        for run in runs:
            added = paragraph.add_run()
            added.text, added.font.size = run.text, Pt(size)
            added.font.bold, added.font.italic = run.bold or is_bold or None, run.italic or None  # None inherits.
            added.font._element.set("lang", PROOFING[self._language])
            if run.gap:
                _add_child(_add_child(added.font._element, "a:highlight"), "a:srgbClr", val=HIGHLIGHT)
            if run.code:
                added.font.name = MONO
            if run.link:
                added.hyperlink.address = run.link

    def _text(self, shape: Any, text: Text) -> None:
        frame = shape.text_frame
        frame.word_wrap = True
        frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = Pt(
            margin_of(text.role, text.fill)
        )
        if text.fill:
            frame.auto_size = MSO_AUTO_SIZE.NONE  # Or each card would shrink to its own text.
            shape.fill.solid()
            shape.fill.fore_color.theme_color = (
                MSO_THEME_COLOR.TEXT_2 if text.role == "badge" else MSO_THEME_COLOR.BACKGROUND_2
            )
        for index, line in enumerate(text.lines):
            paragraph = frame.add_paragraph() if index else frame.paragraphs[0]
            self._runs(paragraph, line.runs, round(text.size * line.scale))
            if text.role in ("title", "cover"):
                continue
            paragraph.level, paragraph.line_spacing = line.depth, 1.0
            paragraph.space_before, paragraph.space_after = Pt(SPACE * text.size if index else 0), Pt(0)
            paragraph.alignment = PP_ALIGN.CENTER if text.role in CENTRED else None
            properties = paragraph._p.get_or_add_pPr()
            if line.marker[:1].isdecimal():
                first = next(item for item in text.lines if item.marker[:1].isdecimal() and item.depth == line.depth)
                _add_child(properties, "a:buAutoNum", type="arabicPeriod", startAt=first.marker[:-1])
            elif not line.marker:
                properties.attrib.update({"marL": str(Pt(INDENT * line.depth)), "indent": "0"})
                _add_child(properties, "a:buNone")
            elif not shape.is_placeholder:
                properties.attrib.update({"marL": str(Pt(INDENT * (line.depth + 1))), "indent": str(-Pt(INDENT))})
                _add_child(properties, "a:buChar", char=line.marker)
            for run in paragraph.runs if line.scale > 1 or text.role in ("badge", "statement") else ():
                run.font.color.theme_color = (
                    MSO_THEME_COLOR.BACKGROUND_1 if text.role == "badge" else MSO_THEME_COLOR.TEXT_2
                )

    def _table(self, slide: Any, holder: Any, grid: Grid) -> None:
        size = len(grid.rows), len(grid.widths)
        if holder:
            frame = TablePlaceholder(holder.element, slide.shapes).insert_table(*size)
        else:
            frame = slide.shapes.add_table(*size, 0, 0, 1, 1)
        for column, width in zip(frame.table.columns, grid.widths, strict=True):
            column.width = Pt(width)
        for index, (row, cells) in enumerate(zip(frame.table.rows, grid.rows, strict=True)):
            row.height = Pt(grid.heights[index])
            for cell, runs in zip(row.cells, cells, strict=True):
                cell.margin_left = cell.margin_right = Pt(PADDING)
                cell.vertical_anchor = MSO_ANCHOR.MIDDLE
                paragraph = cell.text_frame.paragraphs[0]
                paragraph.font.size = Pt(grid.size)
                self._runs(paragraph, runs, grid.size, is_bold=index == 0)
                _add_child(paragraph._p, "a:endParaRPr", sz=str(round(100 * grid.size)))
                if self._theme.is_ours:
                    _underline(cell, is_in_the_header=index == 0)
        if self._theme.is_ours:
            frame.table._tbl.tblPr.find(qn("a:tableStyleId")).text = NO_TABLE_STYLE
        move(frame, grid.box)

    def _chart(self, slide: Any, holder: Any, values: Chart, box: Box) -> None:
        data = _ChartData()
        data.categories = values.categories
        for series in values.series:
            data.add_series(series.name or values.unit or " ", series.values)
        has_only_lines = all(series.is_line for series in values.series)
        kind = XL_CHART_TYPE.LINE_MARKERS if has_only_lines else XL_CHART_TYPE.COLUMN_CLUSTERED
        if holder:
            frame = ChartPlaceholder(holder.element, slide.shapes).insert_chart(kind, data)
        else:
            frame = slide.shapes.add_chart(kind, 0, 0, 1, 1, data)
        move(frame, box)
        chart, plot = frame.chart, frame.chart.plots[0]
        for axis_id in chart._chartSpace.xpath(
            ".//c:axId | .//c:crossAx"
        ):  # They are unsigned, but not in python-pptx.
            axis_id.set("val", axis_id.get("val").lstrip("-"))
        chart.font.size = Pt(CHART_TEXT)
        chart.has_title, chart.has_legend = False, len(values.series) > 1
        if chart.has_legend:
            chart.legend.position, chart.legend.include_in_layout = XL_LEGEND_POSITION.BOTTOM, False
        plot.vary_by_categories, plot.has_data_labels = False, True
        plot.data_labels.show_value = True
        if kind == XL_CHART_TYPE.COLUMN_CLUSTERED:
            plot.gap_width = 60
        lowest = min(value for series in values.series for value in series.values)
        chart.value_axis.minimum_scale = 0 if lowest >= 0 else None
        chart.value_axis.major_gridlines.format.line.color.rgb = RGBColor.from_string(RULE)
        for axis, name in ((chart.value_axis, values.unit), (chart.category_axis, values.axis)):
            if name:
                self._runs(axis.axis_title.text_frame.paragraphs[0], [Run(name)], CHART_TEXT)

    def _item(self, slide: Any, holder: Any, item: Item, alt_text: str) -> None:
        """Add an item to a slide, in the placeholder `holder` if there is one."""
        if isinstance(item, Text):
            shape = holder or slide.shapes.add_textbox(0, 0, 1, 1)
            if not holder or _bounding_box(holder) != item.box:
                move(shape, item.box)
            self._text(shape, item)
            shape.text_frame.vertical_anchor = MSO_ANCHOR.TOP if item.role in ("caption", "card") else MSO_ANCHOR.MIDDLE
        elif isinstance(item, Grid):
            self._table(slide, holder, item)
        elif item.chart:
            self._chart(slide, holder, item.chart, item.box)
        else:
            sized = replace(item.picture, width=item.box.width, height=item.box.height)
            data = as_png([sized])[0] if sized.format == "svg" else sized.data
            shape = slide.shapes.add_picture(io.BytesIO(data), 0, 0)
            shape.element.nvPicPr.cNvPr.set("descr", alt_text)
            move(shape, item.box)

    def _content(self, slide: Any, page: PrintedSlide) -> None:
        """Fill a slide below its title."""
        free = places(slide)
        if page.is_a_cover and free:
            self._text(free[0], fitted(page.lines, _bounding_box(free[0]), "body"))
            return
        items = laid_out(page, _bounding_box(*(free or places(self._theme.layout(1)))), self._language)
        held = list(filter(_needs_a_placeholder, items))
        for item in items:
            holder = free.pop(0) if free and item in held and len(held) <= 2 else None
            self._item(slide, holder, item, page.caption or plain(page.title))

    def _add_logos(self, slide: Any, is_a_cover: bool) -> None:
        """Add the logos, unless the theme is a school's: it has its own, and no place for ours."""
        box = LOGOS_BOX if is_a_cover else SMALL_LOGOS_BOX
        for logo in in_a_row(self._logos if self._theme.is_ours else [], box, from_the_right=not is_a_cover):
            self._item(slide, None, logo, "Logo")

    def _slide(self, page: PrintedSlide, footer: str) -> None:
        count = bool(page.lines) + bool(page.key or page.has_visual)
        slide = self._theme.file.slides.add_slide(self._theme.layout(count, page.is_a_cover))
        title = holders(slide, TITLES)[0]
        self._text(
            title, fitted([SlideLine(page.title)], _bounding_box(title), "cover" if page.is_a_cover else "title")
        )
        self._content(slide, page)
        self._add_logos(slide, page.is_a_cover)
        for holder in list(slide.placeholders):
            if holder.has_text_frame and not holder.text_frame.text:
                holder.element.getparent().remove(holder.element)
        if not page.is_a_cover:
            self._theme.add_footers(slide, WORDS[self._language]["spare"] if page.is_spare else footer)
        runs = slide.element.xpath(".//a:r")
        if page.notes:
            if slide.notes_slide.notes_placeholder is None:  # A template's notes page may have none.
                slide.notes_slide.shapes._spTree.add_placeholder(99, "Notes", PP_PLACEHOLDER.BODY, "horz", "full", 1)
            slide.notes_slide.notes_text_frame.text = page.notes
            runs += slide.notes_slide.element.xpath(".//a:r")
        for run in runs:
            run.get_or_add_rPr().set("lang", PROOFING[self._language])

    def write(self, pages: list[PrintedSlide], author: str, footer: str) -> bytes:
        for page in pages:
            self._slide(page, footer)
        _declare_notes_master(self._theme.file)
        properties = self._theme.file.core_properties
        properties.title, properties.author = plain(pages[0].title)[:LONGEST_PROPERTY], author[:LONGEST_PROPERTY]
        properties.language = PROOFING[self._language]
        properties.last_modified_by = properties.comments = ""
        return saved(self._theme.file)
