"""Our styles. A school's template keeps its own for titles, headings, captions and the contents."""

from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH as Align
from docx.enum.text import WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor

from AgentReact.publish.document import ACCENT, GREY, INDENT, SHADE, TextStyle, looks
from AgentReact.publish.docx.xml import element, set_property, shading
from AgentReact.report.layout import PAGE_HEIGHT, PAGE_WIDTH, SERIF, Layout

SANS, MONO = "Arial", "Courier New"
PROOFING = {"fr": "fr-FR", "en": "en-GB"}
OUR_OWN = ("Figure", "Code", "Table Text", "Table Small", "Cover Text")  # styles that Word does not know
SCHOOLS_OWN = ("Normal", "Heading", "TOC Heading", "Caption", "toc ", "Title", "Subtitle", "Header", "Footer")
TITLE = {"sans": True, "bold": True, "colour": ACCENT}
HEADING = TITLE | {"keep": True}


def styles(layout: Layout) -> dict[str, tuple[TextStyle, dict[str, Any]]]:
    """Return the text style and the options of each Word style, by name."""
    look = looks(layout)
    prose = {"spacing": layout.spacing}  # A multiple, as schools state it, lets a formula make its line taller.
    return {
        "Normal": (TextStyle(layout.size, 0), {}),
        "Body Text": (look["body"], prose | {"align": Align.JUSTIFY}),
        "Quote": (look["body"], prose | {"align": Align.JUSTIFY, "italic": True, "left": INDENT, "right": INDENT}),
        **{f"Heading {level}": (look[f"h{min(level, 3)}"], HEADING | {"outline": level - 1}) for level in (1, 2, 3, 4)},
        "TOC Heading": (look["h1"], HEADING),
        **dict.fromkeys(("List Bullet", "List Number", "List Continue"), (look["item"], prose)),
        "Caption": (look["caption"], {"align": Align.CENTER, "italic": True}),
        "Figure": (TextStyle(layout.size, 0, before=8), {"align": Align.CENTER, "keep": True}),
        "Code": (look["code"], {"font": MONO, "shade": True}),
        "Table Text": (look["cell"], {}),
        "Table Small": (look["small"], {}),
        "toc 1": (look["toc1"], {"bold": True, "leader": True}),
        "toc 2": (look["toc2"], {"left": 0.7 * INDENT, "leader": True}),
        "toc 3": (look["toc2"], {"left": 1.4 * INDENT, "leader": True}),
        "table of figures": (look["toc2"], {"leader": True}),
        "Title": (TextStyle(26, 0, after=28), TITLE | {"align": Align.CENTER, "rules": True}),
        "Subtitle": (TextStyle(15, 0, after=22), {"sans": True, "colour": ACCENT, "align": Align.CENTER}),
        "Cover Text": (TextStyle(11, 0, after=8), {"sans": True, "align": Align.CENTER}),
        "Header": (look["header"], {"sans": True, "colour": GREY, "align": Align.RIGHT}),
        "Footer": (TextStyle(10, 0), {"align": Align.CENTER}),
        "footnote text": (TextStyle(9, 11, after=1), {}),
    }


def _format_style(style: Any, look: TextStyle, options: dict[str, Any], page: Layout) -> None:
    """Replace a Word style's formatting with ours."""
    style.element.remove_all("w:pPr", "w:rPr", "w:basedOn")
    font, layout = style.font, style.paragraph_format
    default_font = SANS if options.get("sans") else SERIF
    font.name, font.size = options.get("font") or page.font or default_font, Pt(look.size)
    font.bold, font.italic = options.get("bold"), options.get("italic")
    if "colour" in options:
        font.color.rgb = RGBColor.from_string(options["colour"])
    style.element.rPr.insert_element_before(element("kern", val=2), "w:sz")
    layout.space_before, layout.space_after = Pt(look.before), Pt(look.after)
    layout.line_spacing = options.get("spacing") or (Pt(look.pitch) if look.pitch else 1.0)
    layout.alignment, layout.keep_with_next = options.get("align"), options.get("keep")
    layout.widow_control = True
    if "left" in options:
        layout.left_indent, layout.right_indent = Pt(options["left"]), Pt(options.get("right", 0))
    if options.get("leader"):
        layout.tab_stops.add_tab_stop(Pt(page.width), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS)
    if options.get("shade"):
        set_property(style.element.pPr, shading(SHADE))
    if "outline" in options:
        set_property(style.element.pPr, element("outlineLvl", val=options["outline"]))
    if options.get("rules"):
        sides = (element(side, val="single", sz=8, space=18, color=ACCENT) for side in ("top", "bottom"))
        set_property(style.element.pPr, element("pBdr", *sides))
    style.quick_style = True


def blank_document() -> Any:
    document = docx.Document()
    # Without this, Word opens the file in compatibility mode.
    for setting in document.settings.element.xpath("w:compat/w:compatSetting[@w:name='compatibilityMode']"):
        setting.set(qn("w:val"), "15")
    return document


def _add_style(document: Any, name: str, kind: Any = WD_STYLE_TYPE.PARAGRAPH) -> Any:
    """Add a style under an id that is free, since a template may use the usual id for another style."""
    taken = {style_id.lower() for style_id in document.styles.element.xpath("w:style/@w:styleId")}
    style = document.styles.add_style(name, kind, builtin=name not in OUR_OWN)
    while style.style_id.lower() in taken:
        style.style_id += "0"
    return style


def set_styles(document: Any, layout: Layout, language: str, is_a_template: bool) -> dict[str, str]:
    """Set up the page, the styles and the proofing language. Return each style's id, by name."""
    page = document.sections[-1]
    page.page_width, page.page_height = Pt(PAGE_WIDTH), Pt(PAGE_HEIGHT)
    page.top_margin, page.right_margin, page.bottom_margin, page.left_margin = map(Pt, layout.margins)
    known = {(style.name or "").lower(): style for style in document.styles}
    ids = {}
    for name, (look, options) in styles(layout).items():
        style = known.get(name.lower()) or _add_style(document, name)
        keeps_schools_look = is_a_template and name.lower() in known and name.startswith(SCHOOLS_OWN)
        if not keeps_schools_look:
            _format_style(style, look, options, layout)
        elif options.get("leader"):
            style.paragraph_format.tab_stops.clear_all()
            style.paragraph_format.tab_stops.add_tab_stop(Pt(layout.width), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS)
        ids[name] = style.style_id
    call = known.get("footnote reference") or _add_style(document, "footnote reference", WD_STYLE_TYPE.CHARACTER)
    call.font.superscript = True
    for properties in document.styles.element.xpath("w:docDefaults/w:rPrDefault/w:rPr[not(w:lang)]"):
        properties.append(element("lang"))
    for setting in document.styles.element.iter(qn("w:lang")):
        setting.set(qn("w:val"), PROOFING[language])
    return ids | {"footnote reference": call.style_id}
