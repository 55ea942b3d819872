"""What a Mermaid diagram says, so that it can be checked, and a chart's values, so that it can be drawn."""

import atexit
import html
import json
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from typing import Any

from RAG.workspace import extras

LONGEST_SOURCE = 6_000  # characters
MOST_BARS = 40
SVG_TEXT = re.compile(r"(?s)<text\b[^>]*>(.*?)</text>")
OWN_STYLE = re.compile(r"(?s)\A\s*---\n.*?\n---\n|%%\{.*?\}%%")
Json = dict[str, Any]


class BadDiagram(Exception):
    """Why it cannot be drawn."""


@dataclass(frozen=True)
class Series:
    name: str
    values: tuple[float, ...]
    is_line: bool = False


@dataclass(frozen=True)
class Chart:
    categories: tuple[str, ...]
    series: tuple[Series, ...]
    unit: str = ""  # what the values measure
    axis: str = ""  # what the categories are


@dataclass(frozen=True)
class Diagram:
    source: str  # without a style of its own
    statements: tuple[str, ...]
    chart: Chart | None = None


def figure(value: float, language: str = "fr") -> str:
    text = f"{value:,.6f}".rstrip("0").rstrip(".")
    return text.replace(",", "\u00a0").replace(".", ",") if language == "fr" else text


def can_draw() -> bool:
    """Its engine has no wheel for some computers."""
    return extras.is_installed("merman")


@cache
def _engine() -> Any:
    import merman

    atexit.register(_engine.cache_clear)  # Once Python is shutting down, it can no longer free itself.
    return merman.Merman()


def mermaid(job: str, source: str, options: Json | None = None) -> str:
    if not can_draw():
        raise BadDiagram("cet ordinateur n'a pas de moteur de schémas : exportez sur un autre, ou mettez une image")
    import merman

    try:
        return str(getattr(_engine(), job)(source, json.dumps(options) if options else None))
    except merman.MermanError as error:
        raise BadDiagram(" ".join(str(getattr(error, "message", error)).split())[:300]) from None


def _plain(label: object) -> str:
    return " ".join(html.unescape(re.sub(r"<[^<>]*>|\\n|[`*]", " ", str(label or ""))).split())


def _link(start: str, end: str, label: object) -> str:
    return f"{start} → {end}" + (f" : {_plain(label)}" if _plain(label) else "")


def _flowchart(parsed: Json) -> list[str]:
    groups = {one["id"]: _plain(one["title"]) for one in parsed.get("subgraphs", [])}
    labels = {one["id"]: _plain(one["label"]) for one in parsed["nodes"]} | groups
    linked = {edge[end] for edge in parsed["edges"] for end in ("from", "to")}
    links = [_link(labels[one["from"]], labels[one["to"]], one.get("label")) for one in parsed["edges"]]
    return links + [label for name, label in labels.items() if name not in linked]


def _sequence(parsed: Json) -> list[str]:
    names = {name: _plain(actor["description"]) for name, actor in parsed["actors"].items()}
    return [
        _link(names[one["from"]], names[one["to"]], one["message"])
        if one.get("to") in names
        else _plain(one["message"])
        for one in parsed["messages"]
        if isinstance(one["message"], str)
    ]


def _chart(parsed: Json) -> Chart | None:
    """A pie becomes bars, which are easier to compare and to print."""
    if parsed.get("type") == "pie":
        shares = {_plain(one["label"]): one["value"] for one in parsed["sections"]}
        return Chart(tuple(shares), (Series("", tuple(shares.values())),), _plain(parsed["title"]))
    if parsed.get("type") != "xychart":
        return None
    plots = parsed["plots"]
    categories = parsed["xAxis"].get("categories") or [name for plot in plots[:1] for name, _ in plot["data"]]
    series = tuple(Series(_plain(one.get("title")), tuple(one["values"]), one["type"] == "line") for one in plots)
    unit = _plain(parsed["yAxis"]["title"] or parsed["title"])
    return Chart(tuple(map(_plain, categories)), series, unit, _plain(parsed["xAxis"]["title"]))


def _values(chart: Chart, source: str) -> list[str]:
    # The parser drops the values that have no category, so they are counted where they are typed.
    typed = [len(values.split(",")) for values in re.findall(r"(?m)^\s*(?:bar|line)\b.*\[([^\[\]]*)\]", source)]
    if not chart.series or {*typed, *(len(one.values) for one in chart.series)} != {len(chart.categories)}:
        raise BadDiagram("il faut une valeur par catégorie dans chaque série, avec un point pour les décimales")
    if len(chart.categories) * len(chart.series) > MOST_BARS:
        raise BadDiagram(f"plus de {MOST_BARS} valeurs ne se lisent pas : un tableau convient mieux")
    # Only a unit that closes the axis's title goes with the value: `Durée (ms)`.
    unit = found[1] if (found := re.search(r"(?:\(|^| en )([^\s()]{1,8})\)?$", chart.unit)) else ""
    return [
        f"{', '.join(filter(None, [category, one.name]))} : {figure(value)} {unit}".strip().replace("\u00a0", " ")
        for one in chart.series
        for category, value in zip(chart.categories, one.values, strict=True)
    ]


def _labels(source: str) -> list[str]:
    drawn = mermaid("render_svg", source, {"svg": {"pipeline": "resvg-safe"}})
    return [label for label, _ in groupby(map(_plain, SVG_TEXT.findall(drawn)))]


@lru_cache(maxsize=64)
def read_diagram(source: str) -> Diagram:
    if len(source) > LONGEST_SOURCE:
        raise BadDiagram(f"il dépasse {LONGEST_SOURCE} caractères")
    source = OWN_STYLE.sub("", source).strip()
    parsed = json.loads(mermaid("parse_json", source))
    if chart := _chart(parsed):
        statements = _values(chart, source)
    elif "edges" in parsed and "vertexCalls" in parsed:
        statements = _flowchart(parsed)
    else:
        statements = _sequence(parsed) if parsed.get("type") == "sequence" else _labels(source)
    if not any(statements):
        raise BadDiagram("il est vide")
    return Diagram(source, tuple(dict.fromkeys(filter(None, statements))), chart)
