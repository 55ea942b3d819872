"""The presentation to write in: ours, or the school's template with its slides taken out."""

import io
import re
import zipfile
from copy import deepcopy
from functools import cache
from typing import Any

import pptx
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import PP_PLACEHOLDER as Holder
from pptx.enum.text import PP_ALIGN
from pptx.opc.constants import RELATIONSHIP_TYPE as LINK
from pptx.shapes.autoshape import Shape
from pptx.util import Pt

from AgentReact.publish.document import ACCENT, SHADE
from AgentReact.publish.drawing.charts import COLOURS
from AgentReact.publish.slides.layout import (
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
from RAG.sources.readers.lines import Unreadable, open_archive
from RAG.workspace.errors import RapportError
from RAG.workspace.paths import Workspace

FONT = "Arial"
NAMES = {0: "Titre", 1: "Titre et contenu", 3: "Deux contenus", 5: "Titre seul"}  # by their place in python-pptx's
TITLES, CONTENTS = (Holder.TITLE, Holder.CENTER_TITLE), (Holder.OBJECT, Holder.BODY, Holder.SUBTITLE)
RULE_BOX, FOOTER_BOX, NUMBER_BOX = Box(48, 104, 72, 3), Box(48, 504, 760, 22), Box(842, 504, 70, 22)
LEAST_SHARE = 0.5  # of the tallest placeholder's height
COVER_RULE_BOX = Box(80, 292, 110, 4)


def move(shape: Any, box: Box) -> None:
    shape.left, shape.top, shape.width, shape.height = (Pt(one) for one in (box.x, box.y, box.width, box.height))


def holders(layout: Any, kinds: tuple[Holder, ...]) -> list[Any]:
    return [one for one in layout.placeholders if one.placeholder_format.type in kinds]


def places(layout: Any) -> list[Any]:
    """A template may also have a line for a subtitle or a date, which is no place for content."""
    found = holders(layout, (Holder.OBJECT,)) or holders(layout, CONTENTS)
    return [one for one in found if one.height >= LEAST_SHARE * max(each.height for each in found)]


def _rule(holder: Any, box: Box) -> None:
    size = (Pt(one) for one in (box.x, box.y, box.width, box.height))
    shape: Any = Shape(holder.shapes._spTree.add_autoshape(99, "Filet", "rect", *size), holder.shapes)
    shape.element.remove(shape.element.find("{*}style"))
    shape.fill.solid()
    shape.fill.fore_color.theme_color = MSO_THEME_COLOR.ACCENT_3


def _dress_the_master(master: Any) -> None:
    theme = master.part.part_related_by(LINK.THEME)
    text = re.sub(r'(<a:m..orFont>\s*<a:latin typeface=")[^"]*', rf"\g<1>{FONT}", theme.blob.decode())
    for name, colour in {
        "dk2": ACCENT,
        "lt2": SHADE,
        **{f"accent{at}": one for at, one in enumerate(COLOURS, 1)},
    }.items():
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
    for one in master.placeholders:
        move(one, boxes.get(one.placeholder_format.type, Box(810, 504, 30, 22)))
        one.text_frame._txBody.bodyPr.attrib.update(dict.fromkeys(("lIns", "rIns", "tIns", "bIns"), "0"))
    holders(master, (Holder.FOOTER,))[0].element.xpath(".//a:lvl1pPr")[0].set("algn", "l")
    holders(master, TITLES)[0].text_frame._txBody.bodyPr.set("anchor", "b")
    _rule(master, RULE_BOX)


def _ours() -> Any:
    file: Any = pptx.Presentation()
    file.slide_width, file.slide_height = Pt(WIDTH), Pt(HEIGHT)
    file.element.sldSz.attrib.pop("type", None)
    _dress_the_master(file.slide_master)
    for at, layout in enumerate(list(file.slide_layouts)):
        if at in NAMES:
            layout.name = NAMES[at]
        else:
            file.slide_layouts.remove(layout)
    cover, _, two, _ = file.slide_layouts
    cover.element.set("showMasterSp", "0")
    _rule(cover, COVER_RULE_BOX)
    half = (BODY_BOX.width - GUTTER) / 2
    halves = [Box(BODY_BOX.x + at * (half + GUTTER), BODY_BOX.y, half, BODY_BOX.height) for at in (0, 1)]
    for holder, box in zip(
        [*holders(cover, TITLES + CONTENTS), *holders(two, CONTENTS)], [COVER_BOX, SUBTITLE_BOX, *halves], strict=True
    ):
        move(holder, box)
    subtitle = holders(cover, CONTENTS)[0].element.xpath(".//a:lvl1pPr")[0]
    subtitle.set("algn", "l")
    subtitle.find(".//{*}schemeClr").clear()
    subtitle.find(".//{*}schemeClr").set("val", "tx1")
    return file


def _schools(data: bytes) -> Any:
    """A POTX differs by one word of its list of parts."""
    with open_archive(data) as source, zipfile.ZipFile(copy := io.BytesIO(), "w") as target:
        for name in source.namelist():
            part = source.read(name)
            target.writestr(name, part.replace(b"template.main", b"presentation.main") if name[0] == "[" else part)
    file: Any = pptx.Presentation(copy)
    for listed in list(file.slides._sldIdLst):
        file.part.drop_rel(listed.rId)
        listed.getparent().remove(listed)
    for stale in file.element.xpath("p:extLst | p:custShowLst"):  # Sections and shows name the slides that are gone.
        file.element.remove(stale)
    return file


class SlideTheme:
    def __init__(self, workspace: Workspace, name: str) -> None:
        paths = (
            one for one in (workspace.root / name, workspace.notes / name) if one.is_file() and workspace.holds(one)
        )
        if name and not (path := next(paths, None)):
            raise RapportError(
                f"Le modèle {name} n'est pas dans le dossier de travail : corrigez « modele », sous [soutenance]."
            )
        try:
            self.file = _schools(path.read_bytes()) if name and path else _ours()
        except Exception as error:  # zipfile's, lxml's or python-pptx's
            reason = error if isinstance(error, Unreadable) else "enregistrez-le en .pptx"
            raise RapportError(f"Le modèle {name} est illisible : {reason}.") from error
        self._layouts = [
            one for master in self.file.slide_masters for one in master.slide_layouts if holders(one, TITLES)
        ]
        if not any(holders(one, CONTENTS) for one in self._layouts):
            raise RapportError(f"Le modèle {name} n'a aucune disposition avec un titre et un contenu : ajoutez-en une.")
        self.layout = cache(self._layout)

    def _layout(self, count: int, is_the_cover: bool = False) -> Any:
        """Choose the one with this many places for content, and as few others as there can be."""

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
        """python-pptx leaves these two off a new slide."""
        for holder in holders(slide.slide_layout, (Holder.SLIDE_NUMBER, Holder.FOOTER)):
            slide.shapes._spTree.append(copy := deepcopy(holder.element))
            copy.nvSpPr.cNvPr.set("id", str(1_000 + holder.shape_id))
        for footer in holders(slide, (Holder.FOOTER,)):
            if text and not footer.text_frame.text:  # LibreOffice would not inherit its look.
                run = (paragraph := footer.text_frame.paragraphs[0]).add_run()
                run.text, run.font.name, run.font.size, paragraph.alignment = text, "+mn-lt", Pt(11), PP_ALIGN.LEFT
