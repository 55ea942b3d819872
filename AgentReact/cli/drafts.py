"""Showing a draft: its diagrams and tables drawn, and a revision word by word."""

import re
from contextlib import suppress

from AgentReact.cli.terminal import Terminal
from AgentReact.report.citations import with_sources_named
from AgentReact.report.figures.diagrams import BadDiagram, Chart, formatted_number, mermaid, read_diagram
from AgentReact.report.figures.finding import Figure, figures_in
from AgentReact.report.markdown import REFERENCE, blocks, cells
from AgentReact.report.revisions import ShownLine, revised_lines

LONGEST_BAR, MOST_ROWS = 30, 70
PICTURE = re.compile(r"!\[([^\]\n]*)\]\([^\n]*?\)(?:\{(?:\w+ ?= ?)?([^}\n]*)\})?(?=\s|$)")
WHOLE_LINES = {"kept": (" ", "dim"), "removed": ("-", "red"), "added": ("+", "green")}
WORDS = {"kept": ("%s", ""), "removed": ("[-%s-]", "red"), "added": ("{+%s+}", "bold green")}


def _readable(text: str) -> str:
    """Spell a text without the markup that a student need not know."""
    text = with_sources_named(re.sub(r"(?m)^([-+ ]?)\[@[^\]]+\] ?:", r"\1Référence :", text))
    text = PICTURE.sub(lambda shown: f"[Image : {' ; taille '.join(filter(None, shown.groups()))}]", text)
    text = REFERENCE.sub(r"« \1 »", text)
    return re.sub(r"\*\*(\S[^*]*)\*\*", r"\1", re.sub(r"(?m)^#{1,6} (.*)", r"▸ \1", text))


def _draw_bars(chart: Chart) -> str:
    rows = [
        (", ".join(filter(None, [category, series.name])), series.values[index])
        for index, category in enumerate(chart.categories)
        for series in chart.series
    ]
    width = max(len(name) for name, _ in rows)
    largest = max(abs(value) for _, value in rows) or 1
    bars = []
    for name, value in rows:
        bar = "█" * round(LONGEST_BAR * abs(value) / largest)
        bars.append(f"{name:>{width}} │{bar} {formatted_number(value)}")
    return "\n".join([chart.unit, *bars])


def _draw_diagram(source: str, width: int) -> str:
    """Draw a diagram in characters. Give its statements if it is too large, and its source if it is unreadable."""
    try:
        diagram = read_diagram(source)
    except BadDiagram:
        return source
    if diagram.chart:
        return _draw_bars(diagram.chart)
    listed = "\n".join(f"  {statement}" for statement in diagram.statements)
    if diagram.tasks:  # The library has no drawing in characters for a Gantt chart.
        return listed
    top_down = re.sub(r"\A(flowchart|graph) +(?:LR|RL)", r"\1 TB", diagram.source)
    for text in (diagram.source, top_down):
        with suppress(BadDiagram):
            rows = [row.rstrip() for row in mermaid("render_ascii", text).rstrip().split("\n")]
            if max(map(len, rows)) <= width and len(rows) <= MOST_ROWS:
                return "\n".join(rows)
    return listed


def _drawable_figures(text: str) -> list[tuple[Figure, slice]]:
    """Return the text's diagrams and tables, each with the span of its lines."""
    figures = (figure for figure in figures_in(blocks(text)) if figure.kind in ("diagram", "table"))
    return [(figure, slice(*figure.node.map or (0, 0))) for figure in figures]


def _show_figure(terminal: Terminal, figure: Figure, lines: list[str]) -> None:
    if figure.kind == "diagram":
        terminal.say(_draw_diagram(figure.source, terminal.width))
    else:
        header, _, *rows = map(cells, map(_readable, lines))
        terminal.table([header, *rows])


def show_draft(terminal: Terminal, text: str) -> None:
    lines, shown = text.split("\n"), 0
    for figure, span in _drawable_figures(text):
        terminal.say(_readable("\n".join(lines[shown : span.start])))
        _show_figure(terminal, figure, lines[span])
        shown = span.stop
    terminal.say(_readable("\n".join(lines[shown:])))


def _show_line(terminal: Terminal, line: ShownLine) -> None:
    """Show a line after its sign. Changed words are marked `[-old-]` and `{+new+}`, to show without colour too."""
    if len(line) == 1:
        fate, text = line[0]
        sign, style = WHOLE_LINES[fate]
        terminal.say_in_pieces([(sign + text, style)])
    else:
        marked = [(WORDS[fate][0] % text, WORDS[fate][1]) for fate, text in line]
        terminal.say_in_pieces([("~", "dim"), *marked])


def show_revision(terminal: Terminal, diff: str, text: str) -> None:
    """Show a diff, then draw each figure of the new `text` that the diff touches."""
    lines = text.split("\n")
    added = {row[1:] for row in diff.split("\n") if row.startswith("+")}
    figures = [(figure, lines[span]) for figure, span in _drawable_figures(text)]
    touched = [(figure, rows) for figure, rows in figures if any(row in added and "```" not in row for row in rows)]
    drawn = {f"+{row}" for _, rows in touched if added.issuperset(rows) for row in rows}  # wholly new
    for shown in revised_lines(_readable("\n".join(row for row in diff.split("\n") if row not in drawn))):
        _show_line(terminal, shown)
    for figure, rows in touched:
        terminal.say(f"\n{figure.name}")
        _show_figure(terminal, figure, rows)
