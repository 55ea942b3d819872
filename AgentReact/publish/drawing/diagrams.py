"""Diagrams and charts as SVG, at the size that they have on the page."""

import re

from AgentReact.publish.document import ACCENT, RULE, SHADE, Picture
from AgentReact.publish.drawing.charts import chart_picture
from AgentReact.report.figures.diagrams import mermaid, read_diagram
from AgentReact.report.layout import Layout

FONTS = "Arial, Liberation Sans, Helvetica, sans-serif"
TEXT_PIXELS = 16
USUAL_TEXT, GOOD_TEXT, LEAST_TEXT = 10, 8, 6  # points, on the page
TALLEST = 0.72  # of the page
DIRECTION = re.compile(r"\A((?:flowchart|graph))(?: +(LR|RL|TB|TD|BT))?")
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


def _widened(ground: re.Match[str]) -> str:
    """The white behind an arrow's label is narrower than its words, and the arrow would cross them."""
    margin = 0.08 * float(ground[1]) + 4
    return f'<rect x="{-margin}" y="0" width="{float(ground[1]) + 2 * margin}"'


def _drawn(source: str, widest: float, tallest: float) -> tuple[Picture, float]:
    """Return it with the size of its text."""
    svg = LABEL_GROUND.sub(_widened, mermaid("render_svg", source, OPTIONS))
    width, height = map(float, re.findall(r'viewBox="\S+ \S+ (\S+) ([^"]+)"', svg)[0])
    scale = min(USUAL_TEXT / TEXT_PIXELS, widest / width, tallest / height)
    return Picture(svg.encode(), "svg", width * scale, height * scale), scale * TEXT_PIXELS


def draw_within(source: str, widest: float, tallest: float, language: str) -> tuple[Picture, float]:
    """Return it with the size of its text. A flowchart that is too long one way is turned the other."""
    diagram = read_diagram(source)
    if diagram.chart:
        return chart_picture(diagram.chart, widest, FONTS, language), USUAL_TEXT
    tries = [_drawn(diagram.source, widest, tallest)]
    if tries[0][1] < GOOD_TEXT and (opening := DIRECTION.match(diagram.source)):
        other = "TB" if opening[2] in ("LR", "RL") else "LR"
        tries.append(_drawn(f"{opening[1]} {other}{diagram.source[opening.end() :]}", widest, tallest))
    return max(tries, key=lambda one: one[1])


def draw(source: str, layout: Layout, language: str) -> tuple[Picture, bool]:
    """Return it, and whether it is legible on the page."""
    picture, text = draw_within(source, layout.width, TALLEST * layout.height, language)
    return picture, text >= LEAST_TEXT
