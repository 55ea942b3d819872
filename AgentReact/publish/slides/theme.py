"""The presentation to write in: ours, or the school's template with its slides taken out."""

import re
from copy import deepcopy
from dataclasses import astuple
from functools import cache
from pathlib import Path
from typing import Any

import pptx
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import PP_PLACEHOLDER as Holder
from pptx.enum.text import PP_ALIGN
from pptx.opc.constants import RELATIONSHIP_TYPE as LINK
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.shapes.autoshape import Shape
from pptx.util import Pt

from AgentReact.publish.document import ACCENT, SHADE
from AgentReact.publish.drawing.charts import COLOURS
from AgentReact.publish.office import as_a_document, template_path
from AgentReact.publish.slides.items import (
    BAND_BOX,
    BODY_BOX,
    COVER_BOX,
    GUTTER,
    HEIGHT,
    INDENT,
    SIZES,
    SUBTITLE_BOX,
    TITLE_BOX,
    WIDTH,
    Box,
)
from RAG.sources.readers.lines import Unreadable
from RAG.workspace.errors import RapportError
from RAG.workspace.paths import Workspace

FONT = "Arial"
# The layouts that we keep, by their index in python-pptx's default file.
LAYOUT_NAMES = {0: "Titre", 1: "Titre et contenu", 3: "Deux contenus", 5: "Titre seul"}
TITLES, CONTENTS = (Holder.TITLE, Holder.CENTER_TITLE), (Holder.OBJECT, Holder.BODY, Holder.SUBTITLE)
RULE_BOX, FOOTER_BOX, NUMBER_BOX = Box(48, 104, 72, 3), Box(48, 504, 590, 22), Box(862, 504, 50, 22)
WHITE = '<a:solidFill><a:schemeClr val="bg1"/></a:solidFill>'
WHITE_TITLE = f"<a:lvl1pPr {nsdecls('a')}><a:defRPr>{WHITE}</a:defRPr></a:lvl1pPr>"
LEAST_SHARE = 0.5  # of the tallest placeholder's height
COVER_RULE_BOX, DATE_BOX = Box(0, 290, WIDTH, 5), Box(640, 504, 15, 22)


def move(shape: Any, box: Box) -> None:
    shape.left, shape.top, shape.width, shape.height = map(Pt, astuple(box))


def holders(layout: Any, kinds: tuple[Holder, ...]) -> list[Any]:
    """List the placeholders of these kinds on a layout, a master or a slide."""
    return [holder for holder in layout.placeholders if holder.placeholder_format.type in kinds]


def places(layout: Any) -> list[Any]:
    """List the placeholders that can take content, which leaves out a mere line for a subtitle or a date."""
    candidates = holders(layout, (Holder.OBJECT,)) or holders(layout, CONTENTS)
    heights = [holder.height for holder in candidates]
    return [holder for holder in candidates if holder.height >= LEAST_SHARE * max(heights)]


def _add_band(layout: Any, box: Box, colour: MSO_THEME_COLOR = MSO_THEME_COLOR.ACCENT_3) -> None:
    """Draw a coloured line or band on a layout or a master, behind its placeholders."""
    tree = layout.shapes._spTree
    shape: Any = Shape(tree.add_autoshape(90 + len(tree), "Bandeau", "rect", *map(Pt, astuple(box))), layout.shapes)
    shape.element.remove(shape.element.find("{*}style"))
    shape.fill.solid()
    shape.fill.fore_color.theme_color = colour
    tree.grpSpPr.addnext(shape.element)


def _style_master(master: Any) -> None:
    """Give the slide master our font, colours, text sizes and positions."""
    theme = master.part.part_related_by(LINK.THEME)
    text = re.sub(r'(<a:m..orFont>\s*<a:latin typeface=")[^"]*', rf"\g<1>{FONT}", theme.blob.decode())
    accents = {f"accent{number}": colour for number, colour in enumerate(COLOURS, 1)}
    for name, colour in {"dk2": ACCENT, "lt2": SHADE, **accents}.items():
        text = re.sub(rf'(<a:{name}>\s*<a:srgbClr val=")\w+', rf"\g<1>{colour}", text)
    theme._blob = text.encode()
    title = master.element.xpath("p:txStyles/p:titleStyle/a:lvl1pPr")[0]
    title.set("algn", "l")
    title.find("{*}defRPr").attrib.update({"sz": str(100 * SIZES["title"][0]), "b": "1"})
    title.find(".//{*}schemeClr").set("val", "tx2")
    for depth, level in enumerate(master.element.xpath("p:txStyles/p:bodyStyle/*")):
        level.attrib.update({"marL": str(Pt(INDENT * (depth + 1))), "indent": str(-Pt(INDENT))})
        level.find("{*}defRPr").set("sz", str(100 * SIZES["body"][0]))
    boxes = {Holder.TITLE: TITLE_BOX, Holder.BODY: BODY_BOX, Holder.FOOTER: FOOTER_BOX, Holder.SLIDE_NUMBER: NUMBER_BOX}
    for holder in master.placeholders:
        move(holder, boxes.get(holder.placeholder_format.type, DATE_BOX))
        holder.text_frame._txBody.bodyPr.attrib.update(dict.fromkeys(("lIns", "rIns", "tIns", "bIns"), "0"))
    holders(master, (Holder.FOOTER,))[0].element.xpath(".//a:lvl1pPr")[0].set("algn", "l")
    holders(master, TITLES)[0].text_frame._txBody.bodyPr.set("anchor", "b")
    _add_band(master, RULE_BOX)


def _default_presentation() -> Any:
    """Build an empty presentation in our own theme."""
    file: Any = pptx.Presentation()
    file.slide_width, file.slide_height = Pt(WIDTH), Pt(HEIGHT)
    file.element.sldSz.attrib.pop("type", None)
    _style_master(file.slide_master)
    for index, layout in enumerate(list(file.slide_layouts)):
        if index in LAYOUT_NAMES:
            layout.name = LAYOUT_NAMES[index]
        else:
            file.slide_layouts.remove(layout)
    cover, _, two_columns, _ = file.slide_layouts
    cover.element.set("showMasterSp", "0")
    _add_band(cover, COVER_RULE_BOX)
    _add_band(cover, BAND_BOX, MSO_THEME_COLOR.TEXT_2)
    holders(cover, TITLES)[0].element.txBody.find("{*}lstStyle").append(parse_xml(WHITE_TITLE))
    half = (BODY_BOX.width - GUTTER) / 2
    halves = [Box(BODY_BOX.x + index * (half + GUTTER), BODY_BOX.y, half, BODY_BOX.height) for index in (0, 1)]
    placeholders = holders(cover, TITLES + CONTENTS) + holders(two_columns, CONTENTS)
    for holder, box in zip(placeholders, [COVER_BOX, SUBTITLE_BOX, *halves], strict=True):
        move(holder, box)
    subtitle = holders(cover, CONTENTS)[0].element.xpath(".//a:lvl1pPr")[0]
    subtitle.set("algn", "l")
    subtitle.find(".//{*}schemeClr").clear()
    subtitle.find(".//{*}schemeClr").set("val", "tx1")
    return file


def _open_template(path: Path) -> Any:
    """Open a school's PPTX or POTX, without its slides."""
    file: Any = pptx.Presentation(as_a_document(path, b"presentation"))
    for listed in list(file.slides._sldIdLst):
        file.part.drop_rel(listed.rId)
        listed.getparent().remove(listed)
    for stale in file.element.xpath("p:extLst | p:custShowLst"):  # Sections and shows name the slides that are gone.
        file.element.remove(stale)
    return file


class SlideTheme:
    """An empty presentation with its layouts: the template called `name`, or ours if `name` is empty."""

    def __init__(self, workspace: Workspace, name: str) -> None:
        path = template_path(workspace, name) if name else None
        try:
            self.file = _open_template(path) if path else _default_presentation()
        except Exception as error:  # zipfile's, lxml's or python-pptx's
            reason = error if isinstance(error, Unreadable) else "enregistrez-le en .pptx"
            raise RapportError(f"Le modèle {name} est illisible : {reason}.") from error
        self.is_ours = not path
        self._layouts = [
            layout for master in self.file.slide_masters for layout in master.slide_layouts if holders(layout, TITLES)
        ]
        if not any(holders(layout, CONTENTS) for layout in self._layouts):
            raise RapportError(f"Le modèle {name} n'a aucune disposition avec un titre et un contenu : ajoutez-en une.")
        self.layout = cache(self._choose_layout)

    def _choose_layout(self, count: int, is_the_cover: bool = False) -> Any:
        """Choose the layout that best suits a slide with `count` pieces of content."""

        def distance(layout: Any) -> tuple[bool, bool, int, bool]:
            is_a_cover = (
                bool(holders(layout, (Holder.CENTER_TITLE, Holder.SUBTITLE))) or layout.element.get("type") == "title"
            )
            is_for_content = layout.element.get("type") != "secHead" and bool(places(layout))
            has_no_object = not holders(layout, (Holder.OBJECT,))
            return (
                is_a_cover != is_the_cover,
                bool(count) and has_no_object,
                abs(len(places(layout)) - count),
                not is_for_content,
            )

        return min(self._layouts, key=distance)

    @staticmethod
    def add_footers(slide: Any, text: str) -> None:
        """Copy the layout's footer and slide number to a slide, which python-pptx does not do."""
        for holder in holders(slide.slide_layout, (Holder.SLIDE_NUMBER, Holder.FOOTER)):
            copy = deepcopy(holder.element)
            slide.shapes._spTree.append(copy)
            copy.nvSpPr.cNvPr.set("id", str(1_000 + holder.shape_id))
        for footer in holders(slide, (Holder.FOOTER,)):
            if text and not footer.text_frame.text:  # LibreOffice would not inherit its look.
                paragraph = footer.text_frame.paragraphs[0]
                run = paragraph.add_run()
                run.text, run.font.name, run.font.size = text, "+mn-lt", Pt(11)  # the theme's body font
                paragraph.alignment = PP_ALIGN.LEFT
