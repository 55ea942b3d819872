"""Showing a draft: its diagrams and tables drawn, and a revision word by word."""

import difflib
import re
from contextlib import suppress
from itertools import groupby

from AgentReact.cli.terminal import Terminal
from AgentReact.report.figures.diagrams import BadDiagram, Chart, figure, mermaid, read_diagram
from AgentReact.report.figures.finding import Figure, figures_in
from AgentReact.report.markdown import blocks, cells
from AgentReact.report.merging.words import word_changes

LONGEST_BAR, MOST_ROWS = 30, 70
SAME_PARAGRAPH = 0.5  # the share of their words that a line and its revision have in common
WORD = re.compile(r"\s+|[^\W_]+|\S")
STYLES = {"+": "green", "-": "red"}


def _bars(chart: Chart) -> str:
    rows = [
        (", ".join(filter(None, [category, series.name])), series.values[at])
        for at, category in enumerate(chart.categories)
        for series in chart.series
    ]
    width, most = max(len(name) for name, _ in rows), max(abs(value) for _, value in rows) or 1
    bars = (f"{name:>{width}} │{'█' * round(LONGEST_BAR * abs(value) / most)} {figure(value)}" for name, value in rows)
    return "\n".join([chart.unit, *bars])


def drawn(source: str, width: int) -> str:
    """One that is too wide for the terminal is given as what it says, and one that cannot be read as it is typed."""
    try:
        diagram = read_diagram(source)
    except BadDiagram:
        return source
    if diagram.chart:
        return _bars(diagram.chart)
    for text in (diagram.source, re.sub(r"\A(flowchart|graph) +(?:LR|RL)", r"\1 TB", diagram.source)):
        with suppress(BadDiagram):
            rows = [row.rstrip() for row in mermaid("render_ascii", text).rstrip().split("\n")]
            if max(map(len, rows)) <= width and len(rows) <= MOST_ROWS:
                return "\n".join(rows)
    return "\n".join(f"  {statement}" for statement in diagram.statements)


def _drawable(text: str) -> list[tuple[Figure, slice]]:
    """Each comes with its lines."""
    found = (one for one in figures_in(blocks(text)) if one.kind in ("diagram", "table"))
    return [(one, slice(*one.node.map or (0, 0))) for one in found]


def _show_figure(terminal: Terminal, one: Figure, lines: list[str]) -> None:
    if one.kind == "diagram":
        terminal.say(drawn(one.source, terminal.width))
    else:
        header, _, *rows = map(cells, lines)
        terminal.table([header, *rows])


def show_draft(terminal: Terminal, text: str) -> None:
    lines, shown = text.split("\n"), 0
    for one, span in _drawable(text):
        terminal.say("\n".join(lines[shown : span.start]))
        _show_figure(terminal, one, lines[span])
        shown = span.stop
    terminal.say("\n".join(lines[shown:]))


def _by_words(old: str, new: str) -> list[tuple[str, str]]:
    """Return nothing for two lines that have little to do with each other. The marks show without colour too."""
    before, after = WORD.findall(old), WORD.findall(new)
    if difflib.SequenceMatcher(None, old.split(), new.split(), autojunk=False).ratio() < SAME_PARAGRAPH:
        return []
    pieces = [("~", "dim")]
    changes = word_changes(before, after)
    for change, start, end, new_start, new_end in changes:
        gone, come = "".join(before[start:end]), "".join(after[new_start:new_end])
        if change == "equal":
            pieces.append((gone, ""))
        else:
            pieces += [(f"[-{gone}-]" if gone else "", "red"), (f"{{+{come}+}}" if come else "", "bold green")]
    return pieces


def _show_changes(terminal: Terminal, lines: list[str]) -> None:
    lines = [line for line in lines if line[1:].strip()]
    added = [line for line in lines if line[0] == "+"]
    for old in (line for line in lines if line[0] == "-"):
        pairs = ((at, pieces) for at, new in enumerate(added) if (pieces := _by_words(old[1:], new[1:])))
        at, pieces = next(pairs, (-1, [(old, "red")]))
        for new in added[: max(0, at)]:
            terminal.say(new, "green")
        terminal.say_in_pieces(pieces)
        added = added[at + 1 :]
    for new in added:
        terminal.say(new, "green")


def show_revision(terminal: Terminal, diff: str, text: str) -> None:
    for is_changed, run in groupby(diff.split("\n"), lambda line: line[:1] in STYLES):
        if is_changed:
            _show_changes(terminal, list(run))
        else:
            terminal.say("\n".join(run), "dim")
    changed = {line[1:].strip() for line in diff.split("\n") if line.startswith("+")} - {""}
    for one, span in _drawable(text):
        lines = text.split("\n")[span]
        if not changed.isdisjoint(line.strip() for line in lines if not line.strip().startswith("```")):
            terminal.say(f"\n{one.name}")
            _show_figure(terminal, one, lines)
