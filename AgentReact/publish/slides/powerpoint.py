"""The PPTX: placeholders, native tables and charts, so that the student can go on editing it."""

import io
from dataclasses import replace
from typing import Any

from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE, XL_LEGEND_POSITION
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.oxml.xmlchemy import OxmlElement
from pptx.shapes.placeholder import ChartPlaceholder, TablePlaceholder
from pptx.util import Pt

from AgentReact.publish.document import HIGHLIGHT, RULE, Run, Runs
from AgentReact.publish.docx.styles import MONO, PROOFING
from AgentReact.publish.inline import plain
from AgentReact.publish.office import saved
from AgentReact.publish.pdf.typesetting import as_png
from AgentReact.publish.slides.layout import (
    INDENT,
    PADDING,
    SPACE,
    Box,
    Grid,
    Image,
    Item,
    PrintedSlide,
    SlideLine,
    Text,
    fitted,
    laid_out,
)
from AgentReact.publish.slides.theme import TITLES, SlideTheme, holders, move, places
from AgentReact.publish.typography import WORDS
from AgentReact.report.figures.diagrams import Chart

CHART_TEXT = 15  # points
NO_FORMULAS = {"strings_to_formulas": False, "strings_to_urls": False}


class _Values(CategoryChartData):
    """A label that opens with `=` would be a formula in the chart's workbook."""

    @property
    def xlsx_blob(self) -> bytes:
        from xlsxwriter import Workbook

        with Workbook(file := io.BytesIO(), {"in_memory": True} | NO_FORMULAS) as workbook:
            self._workbook_writer._populate_worksheet(workbook, workbook.add_worksheet())
        return file.getvalue()


def _box_of(*shapes: Any) -> Box:
    left, top = min(one.left for one in shapes), min(one.top for one in shapes)
    right, bottom = max(one.left + one.width for one in shapes), max(one.top + one.height for one in shapes)
    return Box(*(one / Pt(1) for one in (left, top, right - left, bottom - top)))


def _child(parent: Any, tag: str, **attributes: str) -> Any:
    parent.append(child := OxmlElement(tag))
    child.attrib.update(attributes)
    return child


class PowerPoint:
    def __init__(self, theme: SlideTheme, language: str) -> None:
        self._theme, self._language = theme, language

    def _runs(self, paragraph: Any, runs: Runs, size: float, is_bold: bool = False) -> None:
        for one in runs:
            run = paragraph.add_run()
            run.text, run.font.size = one.text, Pt(size)
            run.font.bold, run.font.italic = one.bold or is_bold or None, one.italic or None
            run.font._element.set("lang", PROOFING[self._language])
            if one.gap:
                _child(_child(run.font._element, "a:highlight"), "a:srgbClr", val=HIGHLIGHT)
            if one.code:
                run.font.name = MONO
            if one.link:
                run.hyperlink.address = one.link

    def _text(self, shape: Any, text: Text) -> None:
        frame = shape.text_frame
        frame.word_wrap, frame.margin_left, frame.margin_right, frame.margin_top, frame.margin_bottom = True, 0, 0, 0, 0
        for at, line in enumerate(text.lines):
            paragraph = frame.add_paragraph() if at else frame.paragraphs[0]
            self._runs(paragraph, line.runs, round(text.size * line.scale))
            if text.role in ("title", "cover"):
                continue
            paragraph.level, paragraph.line_spacing = line.depth, 1.0
            paragraph.space_before, paragraph.space_after = Pt(SPACE * text.size * bool(at)), Pt(0)
            paragraph.alignment = PP_ALIGN.CENTER if text.role in ("key", "caption") else None
            properties = paragraph._p.get_or_add_pPr()
            if line.marker[:1].isdecimal():
                same = [one for one in text.lines[: at + 1] if one.marker[:1].isdecimal() and one.depth == line.depth]
                _child(properties, "a:buAutoNum", type="arabicPeriod", startAt=same[0].marker[:-1])
            elif not line.marker:
                properties.attrib.update({"marL": str(Pt(INDENT * line.depth)), "indent": "0"})
                _child(properties, "a:buNone")
            elif not shape.is_placeholder:
                properties.attrib.update({"marL": str(Pt(INDENT * (line.depth + 1))), "indent": str(-Pt(INDENT))})
                _child(properties, "a:buChar", char=line.marker)
            if line.scale > 1:
                paragraph.runs[0].font.color.theme_color = MSO_THEME_COLOR.TEXT_2

    def _table(self, slide: Any, holder: Any, grid: Grid) -> None:
        size = len(grid.rows), len(grid.widths)
        frame = (
            TablePlaceholder(holder.element, slide.shapes).insert_table(*size)
            if holder
            else slide.shapes.add_table(*size, 0, 0, 1, 1)
        )
        for column, width in zip(frame.table.columns, grid.widths, strict=True):
            column.width = Pt(width)
        for at, (row, cells) in enumerate(zip(frame.table.rows, grid.rows, strict=True)):
            row.height = Pt(grid.heights[at])
            for cell, runs in zip(row.cells, cells, strict=True):
                cell.margin_left = cell.margin_right = Pt(PADDING)
                cell.vertical_anchor, cell.text_frame.paragraphs[0].font.size = MSO_ANCHOR.MIDDLE, Pt(grid.size)
                self._runs(cell.text_frame.paragraphs[0], runs, grid.size, is_bold=not at)
                _child(cell.text_frame.paragraphs[0]._p, "a:endParaRPr", sz=str(round(100 * grid.size)))
        move(frame, grid.box)

    def _chart(self, slide: Any, holder: Any, values: Chart, box: Box) -> None:
        data = _Values()
        data.categories = values.categories
        for series in values.series:
            data.add_series(series.name or values.unit or " ", series.values)
        kind = (
            XL_CHART_TYPE.LINE_MARKERS if all(one.is_line for one in values.series) else XL_CHART_TYPE.COLUMN_CLUSTERED
        )
        frame = (
            ChartPlaceholder(holder.element, slide.shapes).insert_chart(kind, data)
            if holder
            else slide.shapes.add_chart(kind, 0, 0, 1, 1, data)
        )
        move(frame, box)
        chart, plot = frame.chart, frame.chart.plots[0]
        chart.font.size, chart.has_title, chart.has_legend = Pt(CHART_TEXT), False, len(values.series) > 1
        if chart.has_legend:
            chart.legend.position, chart.legend.include_in_layout = XL_LEGEND_POSITION.BOTTOM, False
        plot.vary_by_categories, plot.has_data_labels = False, True
        plot.data_labels.show_value = True
        if kind == XL_CHART_TYPE.COLUMN_CLUSTERED:
            plot.gap_width = 60
        chart.value_axis.minimum_scale = 0 if min(value for one in values.series for value in one.values) >= 0 else None
        chart.value_axis.major_gridlines.format.line.color.rgb = RGBColor.from_string(RULE)
        for axis, name in ((chart.value_axis, values.unit), (chart.category_axis, values.axis)):
            if name:
                self._runs(axis.axis_title.text_frame.paragraphs[0], [Run(name)], CHART_TEXT)

    def _item(self, slide: Any, holder: Any, item: Item, described: str) -> None:
        if isinstance(item, Text):
            shape = holder or slide.shapes.add_textbox(0, 0, 1, 1)
            if not holder or _box_of(holder) != item.box:
                move(shape, item.box)
            self._text(shape, item)
            shape.text_frame.vertical_anchor = MSO_ANCHOR.TOP if item.role == "caption" else MSO_ANCHOR.MIDDLE
        elif isinstance(item, Grid):
            self._table(slide, holder, item)
        elif item.chart:
            self._chart(slide, holder, item.chart, item.box)
        else:
            sized = replace(item.picture, width=item.box.width, height=item.box.height)
            shape = slide.shapes.add_picture(
                io.BytesIO(as_png([sized])[0] if sized.format == "svg" else sized.data), 0, 0
            )
            shape.element.nvPicPr.cNvPr.set("descr", described)
            move(shape, item.box)

    def _slide(self, page: PrintedSlide, is_the_cover: bool, footer: str) -> None:
        count = bool(page.lines) + bool(page.key or page.rows or page.picture or page.diagram)
        slide = self._theme.file.slides.add_slide(self._theme.layout(count, is_the_cover))
        title, free = holders(slide, TITLES)[0], places(slide)
        self._text(title, fitted([SlideLine(page.title)], _box_of(title), "cover" if is_the_cover else "title"))
        room = _box_of(*(free or places(self._theme.layout(1))))
        if is_the_cover and free:
            self._text(free[0], fitted(page.lines, _box_of(free[0]), "body"))
        for item in laid_out(page, room, self._language) if not (is_the_cover and free) else ():
            floats = getattr(item, "role", "") == "caption" or (isinstance(item, Image) and not item.chart)
            self._item(slide, free.pop(0) if free and not floats else None, item, page.caption or plain(page.title))
        for unused in [one for one in slide.placeholders if one.has_text_frame and not one.text_frame.text]:
            unused.element.getparent().remove(unused.element)
        if not is_the_cover:
            self._theme.add_footers(slide, WORDS[self._language]["spare"] if page.is_spare else footer)
        if page.notes:
            if slide.notes_slide.notes_placeholder is None:  # A template's notes page may have none.
                slide.notes_slide.shapes._spTree.add_placeholder(99, "Notes", PP_PLACEHOLDER.BODY, "horz", "full", 1)
            slide.notes_slide.notes_text_frame.text = page.notes
        for run in (
            run
            for root in (slide.element, *([slide.notes_slide.element] if page.notes else []))
            for run in root.xpath(".//a:r")
        ):
            run.get_or_add_rPr().set("lang", PROOFING[self._language])

    def write(self, pages: list[PrintedSlide], author: str, footer: str) -> bytes:
        for at, page in enumerate(pages):
            self._slide(page, not at, footer)
        properties = self._theme.file.core_properties
        properties.title, properties.author = plain(pages[0].title)[:255], author[:255]
        properties.language, properties.last_modified_by, properties.comments = PROOFING[self._language], "", ""
        return saved(self._theme.file)
