"""What a Mermaid diagram says, so that it can be checked, and a chart's values, so that it can be drawn."""

import atexit
import html
import json
import re
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import cache, lru_cache
from itertools import groupby
from typing import Any

from RAG.workspace import extras

LONGEST_SOURCE = 6_000  # characters
LONGEST_ERROR = 300  # characters
MOST_BARS = 40
HALF_A_DAY = 43_200  # seconds
LONGEST_TASK = 1_500  # days
SVG_TEXT = re.compile(r"(?s)<text\b[^>]*>(.*?)</text>")
# A diagram's front matter, and directives such as `%%{init: …}%%`.
OWN_STYLE = re.compile(r"(?s)\A\s*---\n.*?\n---\n|%%\{.*?\}%%")
Json = dict[str, Any]


class BadDiagram(Exception):
    """A diagram cannot be drawn. The message says why, in French."""


@dataclass(frozen=True)
class Series:
    """The bars or the line of a chart, with a value for each category."""

    name: str
    values: tuple[float, ...]
    is_line: bool = False


@dataclass(frozen=True)
class Chart:
    """The data of a bar, line or pie chart."""

    categories: tuple[str, ...]
    series: tuple[Series, ...]
    unit: str = ""  # what the values measure
    axis: str = ""  # what the categories are


@dataclass(frozen=True)
class Task:
    """A bar of a Gantt chart."""

    name: str
    group: str
    start: date
    end: date


@dataclass(frozen=True)
class Diagram:
    """A parsed diagram, with what it states as short texts such as `Client → Serveur : requête`."""

    source: str  # without a style of its own
    statements: tuple[str, ...]
    chart: Chart | None = None
    tasks: tuple[Task, ...] = ()  # of a Gantt chart


def formatted_number(value: float, language: str = "fr") -> str:
    """Format a number as the language writes it: `1 234,5` in French."""
    text = f"{value:,.6f}".rstrip("0").rstrip(".")
    return text.replace(",", "\u00a0").replace(".", ",") if language == "fr" else text


def can_draw() -> bool:
    """Tell whether the diagram engine is installed. It has no wheel for some computers."""
    return extras.is_installed("merman")


@cache
def _engine() -> Any:
    import merman

    atexit.register(_engine.cache_clear)  # Once Python is shutting down, it can no longer free itself.
    return merman.Merman()


def mermaid(job: str, source: str, options: Json | None = None) -> str:
    """Run the engine's method `job`, such as `render_svg`, on a diagram. Raise `BadDiagram` if it fails."""
    if not can_draw():
        raise BadDiagram("cet ordinateur n'a pas de moteur de schémas : exportez sur un autre, ou mettez une image")
    import merman

    try:
        return str(getattr(_engine(), job)(source, json.dumps(options) if options else None))
    except merman.MermanError as error:
        raise BadDiagram(" ".join(str(getattr(error, "message", error)).split())[:LONGEST_ERROR]) from None


def _plain(label: object) -> str:
    """Return a label's text without HTML or Markdown."""
    return " ".join(html.unescape(re.sub(r"<[^<>]*>|\\n|[`*]", " ", str(label or ""))).split())


def _link(start: str, end: str, label: object) -> str:
    return f"{start} → {end}" + (f" : {_plain(label)}" if _plain(label) else "")


def _flowchart_statements(parsed: Json) -> list[str]:
    """List a flowchart's links, then the boxes and groups that have no link."""
    groups = {group["id"]: _plain(group["title"]) for group in parsed.get("subgraphs", [])}
    labels = {node["id"]: _plain(node["label"]) for node in parsed["nodes"]} | groups
    linked = {edge[end] for edge in parsed["edges"] for end in ("from", "to")}
    links = [_link(labels[edge["from"]], labels[edge["to"]], edge.get("label")) for edge in parsed["edges"]]
    return links + [label for name, label in labels.items() if name not in linked]


def _sequence_statements(parsed: Json) -> list[str]:
    names = {name: _plain(actor["description"]) for name, actor in parsed["actors"].items()}
    statements = []
    for step in parsed["messages"]:
        if not isinstance(step["message"], str):
            continue
        if step.get("to") in names:
            statements.append(_link(names[step["from"]], names[step["to"]], step["message"]))
        else:
            statements.append(_plain(step["message"]))
    return statements


def _chart(parsed: Json) -> Chart | None:
    """Return a diagram's data, if it is a chart. A pie becomes bars, which are easier to compare and to print."""
    if parsed.get("type") == "pie":
        shares = {_plain(section["label"]): section["value"] for section in parsed["sections"]}
        return Chart(tuple(shares), (Series("", tuple(shares.values())),), _plain(parsed["title"]))
    if parsed.get("type") != "xychart":
        return None
    plots = parsed["plots"]
    categories = parsed["xAxis"].get("categories") or [name for plot in plots[:1] for name, _ in plot["data"]]
    series = tuple(Series(_plain(plot.get("title")), tuple(plot["values"]), plot["type"] == "line") for plot in plots)
    unit = _plain(parsed["yAxis"]["title"] or parsed["title"])
    return Chart(tuple(map(_plain, categories)), series, unit, _plain(parsed["xAxis"]["title"]))


def _chart_statements(chart: Chart, source: str) -> list[str]:
    """State each value of a chart, as in `Mars : 12 ms`. Raise `BadDiagram` if values are missing or too many."""
    # The parser drops the values that have no category, so they are counted where they are typed.
    counts = {len(values.split(",")) for values in re.findall(r"(?m)^\s*(?:bar|line)\b.*\[([^\[\]]*)\]", source)}
    counts |= {len(series.values) for series in chart.series}
    if not chart.series or counts != {len(chart.categories)}:
        raise BadDiagram("il faut une valeur par catégorie dans chaque série, avec un point pour les décimales")
    if len(chart.categories) * len(chart.series) > MOST_BARS:
        raise BadDiagram(f"plus de {MOST_BARS} valeurs ne se lisent pas : un tableau convient mieux")
    # Only a unit that closes the axis's title goes with the value: `Durée (ms)`.
    closing_unit = re.search(r"(?:\(|^| en )([^\s()]{1,8})\)?$", chart.unit)
    unit = closing_unit[1] if closing_unit else ""
    statements = []
    for series in chart.series:
        for category, value in zip(chart.categories, series.values, strict=True):
            label = ", ".join(filter(None, [category, series.name]))
            statements.append(f"{label} : {formatted_number(value)} {unit}".strip().replace("\u00a0", " "))
    return statements


def _day(milliseconds: float) -> date:
    """Return the day that starts nearest to this instant, since the engine counts from a local midnight."""
    return datetime.fromtimestamp(milliseconds / 1000 + HALF_A_DAY, UTC).date()


def _tasks(parsed: Json) -> tuple[Task, ...]:
    """Read a Gantt chart's bars. Raise `BadDiagram` if one has no dates, or if there are too many."""
    if len(parsed["tasks"]) > MOST_BARS:
        raise BadDiagram(f"plus de {MOST_BARS} tâches ne se lisent pas : regroupez-les")
    try:
        tasks = tuple(
            Task(_plain(task["task"]), _plain(task["section"]), _day(task["startTime"]), _day(task["endTime"]))
            for task in parsed["tasks"]
        )
    except (TypeError, ValueError, OverflowError, OSError):
        tasks = ()
    if not tasks or any(not 0 <= (task.end - task.start).days < LONGEST_TASK for task in tasks):
        raise BadDiagram("chaque tâche a un début puis une fin, comme « Essais : 2025-03-03, 2025-03-21 »")
    return tasks


def _task_statement(task: Task) -> str:
    return f"{', '.join(filter(None, [task.name, task.group]))} : du {task.start:%d/%m/%Y} au {task.end:%d/%m/%Y}"


def _drawn_labels(source: str) -> list[str]:
    """Draw a diagram of any other type, and list the texts of the drawing."""
    drawn = mermaid("render_svg", source, {"svg": {"pipeline": "resvg-safe"}})
    return [label for label, _ in groupby(map(_plain, SVG_TEXT.findall(drawn)))]


@lru_cache(maxsize=64)
def read_diagram(source: str) -> Diagram:
    """Parse a Mermaid diagram. Raise `BadDiagram` if it is too long, invalid or empty."""
    if len(source) > LONGEST_SOURCE:
        raise BadDiagram(f"il dépasse {LONGEST_SOURCE} caractères")
    source = OWN_STYLE.sub("", source).strip()
    if source.startswith("gantt") and "dateFormat" not in source:  # Without it, every task would last one day.
        source = source.replace("\n", "\ndateFormat YYYY-MM-DD\n", 1)
    parsed = json.loads(mermaid("parse_json", source))
    tasks = _tasks(parsed) if parsed.get("type") == "gantt" else ()
    if chart := _chart(parsed):
        statements = _chart_statements(chart, source)
    elif tasks:
        statements = list(map(_task_statement, tasks))
    elif "edges" in parsed and "vertexCalls" in parsed:
        statements = _flowchart_statements(parsed)
    elif parsed.get("type") == "sequence":
        statements = _sequence_statements(parsed)
    else:
        statements = _drawn_labels(source)
    if not any(statements):
        raise BadDiagram("il est vide")
    return Diagram(source, tuple(dict.fromkeys(filter(None, statements))), chart, tasks)
