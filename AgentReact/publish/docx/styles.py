"""The DOCX that we start from: our styles, or a school's with ours for those that it lacks."""

from pathlib import Path
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH as Align
from docx.enum.text import WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor

from AgentReact.publish.document import ACCENT, INDENT, LOOKS, MARGIN, PAGE_HEIGHT, PAGE_WIDTH, SHADE, Look
from AgentReact.publish.docx.xml import element, set_property, shading
from RAG.workspace.errors import RapportError

SERIF, SANS, MONO = "Times New Roman", "Arial", "Courier New"
PROOFING = {"fr": "fr-FR", "en": "en-GB"}
OUR_OWN = ("Figure", "Code", "Table Text", "Table Small", "Cover Text")  # styles that Word does not know
TITLE = {"font": SANS, "bold": True, "accent": True}
HEADING = TITLE | {"keep": True}
STYLES: dict[str, tuple[Look, dict[str, Any]]] = {
    "Normal": (Look(12, 0), {}),
    "Body Text": (LOOKS["body"], {"align": Align.JUSTIFY}),
    "Quote": (LOOKS["body"], {"align": Align.JUSTIFY, "italic": True, "left": INDENT, "right": INDENT}),
    **{f"Heading {level}": (LOOKS[f"h{min(level, 3)}"], HEADING | {"outline": level - 1}) for level in (1, 2, 3, 4)},
    "TOC Heading": (LOOKS["h1"], HEADING),
    **dict.fromkeys(("List Bullet", "List Number", "List Continue"), (LOOKS["item"], {})),
    "Caption": (LOOKS["caption"], {"align": Align.CENTER, "italic": True}),
    "Figure": (Look(12, 0, before=8), {"align": Align.CENTER, "keep": True}),
    "Code": (LOOKS["code"], {"font": MONO, "shade": True}),
    "Table Text": (LOOKS["cell"], {}),
    "Table Small": (LOOKS["small"], {}),
    "toc 1": (LOOKS["toc1"], {"bold": True, "leader": True}),
    "toc 2": (LOOKS["toc2"], {"left": 0.7 * INDENT, "leader": True}),
    "toc 3": (LOOKS["toc2"], {"left": 1.4 * INDENT, "leader": True}),
    "table of figures": (LOOKS["toc2"], {"leader": True}),
    "Title": (Look(26, 0, after=28), TITLE | {"align": Align.CENTER, "rules": True}),
    "Subtitle": (Look(15, 0, after=22), {"font": SANS, "accent": True, "align": Align.CENTER}),
    "Cover Text": (Look(11, 0, after=8), {"font": SANS, "align": Align.CENTER}),
    "Footer": (Look(10, 0), {"align": Align.CENTER}),
    "footnote text": (Look(9, 11, after=1), {}),
}


def _dress(style: Any, look: Look, options: dict[str, Any], text_width: int) -> None:
    style.element.remove_all("w:pPr", "w:rPr")
    font, layout = style.font, style.paragraph_format
    font.name, font.size = options.get("font", SERIF), Pt(look.size)
    font.bold, font.italic = options.get("bold"), options.get("italic")
    if options.get("accent"):
        font.color.rgb = RGBColor.from_string(ACCENT)
    layout.space_before, layout.space_after = Pt(look.before), Pt(look.after)
    layout.line_spacing = Pt(look.pitch) if look.pitch else 1.0
    layout.alignment, layout.keep_with_next, layout.widow_control = options.get("align"), options.get("keep"), True
    if "left" in options or "right" in options:
        layout.left_indent, layout.right_indent = Pt(options.get("left", 0)), Pt(options.get("right", 0))
    if options.get("leader"):
        layout.tab_stops.add_tab_stop(text_width, WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS)
    if options.get("shade"):
        set_property(style.element.pPr, shading(SHADE))
    if "outline" in options:
        set_property(style.element.pPr, element("outlineLvl", val=options["outline"]))
    if options.get("rules"):
        sides = (element(side, val="single", sz=8, space=18, color=ACCENT) for side in ("top", "bottom"))
        set_property(style.element.pPr, element("pBdr", *sides))


def _opened(template: Path | None) -> Any:
    if not template:
        document = docx.Document()
        page = document.sections[0]
        page.page_width, page.page_height = Pt(PAGE_WIDTH), Pt(PAGE_HEIGHT)
        page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Pt(MARGIN)
        # Without this, Word opens the file in compatibility mode.
        for setting in document.settings.element.xpath("w:compat/w:compatSetting[@w:name='compatibilityMode']"):
            setting.set(qn("w:val"), "15")
        return document
    try:
        document = docx.Document(str(template))
    except Exception as error:  # zipfile's, lxml's or python-docx's
        raise RapportError(
            f"Le modèle {template.name} est illisible : ouvrez-le dans Word et enregistrez-le en .docx."
        ) from error
    document.element.body.clear_content()
    return document


def text_width(document: Any) -> int:
    page = document.sections[-1]
    return int((page.page_width or Pt(PAGE_WIDTH)) - (page.left_margin or 0) - (page.right_margin or 0))


def styled_document(template: Path | None, language: str) -> Any:
    document = _opened(template)
    styles = document.styles
    for name, (look, options) in STYLES.items():
        is_new = name not in styles
        if is_new:
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin=name not in OUR_OWN)
        if is_new or not template:
            _dress(styles[name], look, options, text_width(document))
            styles[name].base_style = None if name == "Normal" else styles["Normal"]
            styles[name].quick_style = True
            if template and "font" not in options:
                styles[name].element.rPr.remove_all("w:rFonts")
    if "footnote reference" not in styles:
        styles.add_style("footnote reference", WD_STYLE_TYPE.CHARACTER, builtin=True).font.superscript = True
    normal = styles["Normal"].element.get_or_add_rPr()
    if not template:
        normal.insert_element_before(element("kern", val=2), "w:sz")
    if normal.find(qn("w:lang")) is None:
        normal.append(element("lang"))
    for setting in styles.element.iter(qn("w:lang")):
        setting.set(qn("w:val"), PROOFING[language])
    return document
