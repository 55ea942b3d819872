"""Diagrams and charts as SVG, at the size that they have on the page."""

import re
from dataclasses import replace
from functools import lru_cache

from AgentReact.publish.document import ACCENT, RULE, SHADE, Picture
from AgentReact.publish.drawing.charts import chart_picture
from AgentReact.publish.drawing.gantt import gantt_picture
from AgentReact.publish.picture_sizes import LEAST_GAIN, MOST_HEIGHT
from AgentReact.report.figures.diagrams import mermaid, read_diagram
from AgentReact.report.layout import Layout

FONTS = "Arial, Liberation Sans, Helvetica, sans-serif"
TEXT_PIXELS = 16
USUAL_TEXT, GOOD_TEXT, FAIR_TEXT, LEAST_TEXT = 10, 8, 7, 6  # points, on the page
TALLEST = 0.72  # of the page
DIRECTION = re.compile(r"\A((?:flowchart|graph))(?: +(LR|RL|TB|TD|BT))?")  # `flowchart LR`
# The filled rectangle behind an arrow's label, with its width.
LABEL_GROUND = re.compile(r'<rect x="0" y="0" width="([\d.]+)"(?= height="[\d.]+" fill="(?!none))')
COLOURS = {
    f"#{SHADE}": "primaryColor mainBkg actorBkg labelBoxBkgColor secondaryColor rowEven",
    f"#{ACCENT}": "primaryBorderColor nodeBorder actorBorder lineColor signalColor labelBoxBorderColor",
    f"#{RULE}": "clusterBorder noteBorderColor actorLineColor",
    "#FFFFFF": "clusterBkg tertiaryColor edgeLabelBackground noteBkgColor background rowOdd",
    "#1A1A1A": "primaryTextColor textColor signalTextColor actorTextColor noteTextColor",
}
SPACING = {"nodeSpacing": 28, "rankSpacing": 38, "padding": 10, "wrappingWidth": 170, "minNodeWidth": 60}
OPTIONS = {
    "svg": {"pipeline": "resvg-safe"},
    "site_config": {
        "theme": "base",
        "look": "classic",
        "fontFamily": FONTS,
        "themeVariables": {name: colour for colour, names in COLOURS.items() for name in names.split()}
        | {"fontFamily": FONTS, "fontSize": f"{TEXT_PIXELS}px"},
        "flowchart": SPACING,
        "er": {"nodeSpacing": 50, "rankSpacing": 60},
        "sequence": {"mirrorActors": False, "wrap": True, "actorMargin": 30, "height": 45, "diagramMarginX": 8},
    },
}


def _widen_label_ground(ground: re.Match[str]) -> str:
    """Widen the white behind an arrow's label, so that the arrow does not cross the words."""
    margin = 0.08 * float(ground[1]) + 4
    return f'<rect x="{-margin}" y="0" width="{float(ground[1]) + 2 * margin}"'


def _render_mermaid(source: str, widest: float, tallest: float) -> tuple[Picture, float]:
    """Render Mermaid source to fit the given size. Return the picture and the size of its text."""
    svg = LABEL_GROUND.sub(_widen_label_ground, mermaid("render_svg", source, OPTIONS))
    width, height = map(float, re.findall(r'viewBox="\S+ \S+ (\S+) ([^"]+)"', svg)[0])
    scale = min(USUAL_TEXT / TEXT_PIXELS, widest / width, tallest / height)
    return Picture(svg.encode(), "svg", width * scale, height * scale), scale * TEXT_PIXELS


@lru_cache(maxsize=128)
def draw_within(source: str, widest: float, tallest: float, language: str) -> tuple[Picture, float]:
    """Draw a diagram or a chart to fit the given size. Return the picture and the size of its text."""
    diagram = read_diagram(source)
    if diagram.chart:
        return chart_picture(diagram.chart, widest, FONTS, language), USUAL_TEXT
    if diagram.tasks:
        return gantt_picture(diagram.tasks, widest, FONTS), USUAL_TEXT
    picture, text_size = _render_mermaid(diagram.source, widest, tallest)
    if text_size < GOOD_TEXT and (opening := DIRECTION.match(diagram.source)):
        # A flowchart that is too long one way may read better turned the other way.
        direction = "TB" if opening[2] in ("LR", "RL") else "LR"
        turned_source = f"{opening[1]} {direction}{diagram.source[opening.end() :]}"
        turned, turned_size = _render_mermaid(turned_source, widest, tallest)
        if turned_size > text_size:
            return turned, turned_size
    return picture, text_size


def draw(source: str, layout: Layout, language: str) -> tuple[Picture, bool]:
    """Draw a diagram or a chart for the report, on a turned page if need be. Also tell whether its text is legible."""
    picture, text_size = draw_within(source, layout.width, TALLEST * layout.height, language)
    if text_size < LEAST_TEXT:
        wide, wide_size = draw_within(source, layout.turned.width, MOST_HEIGHT * layout.turned.height, language)
        if wide_size >= LEAST_GAIN * text_size:
            return replace(wide, least_width=wide.width, is_turned=True), wide_size >= LEAST_TEXT
    return replace(picture, least_width=picture.width * min(1, FAIR_TEXT / text_size)), text_size >= LEAST_TEXT
