"""Bar and line charts as SVG. Mermaid's own need not start at zero, hide a series behind another, and show no value."""

import math
import textwrap
from collections.abc import Iterable, Iterator
from html import escape

from AgentReact.publish.document import ACCENT, RULE, Picture
from AgentReact.report.figures.diagrams import Chart, Series, formatted_number

COLOURS = (ACCENT, "7FA6CF", "C98A3D", "8A8F98", "5B8C6A")  # They differ in grey too.
TEXT, CHARACTER, LINE = 9, 4.9, 11  # points
PLOT_HEIGHT, TOP, WIDEST_SLOT = 140, 34, 105
BARS = 0.72  # of a category's width


def _ticks(values: list[float]) -> list[float]:
    """Return about five round values for the vertical axis, zero among them."""
    low, high = min(0, *values), max(0, *values)
    rough = (high - low or 1) / 5
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 2.5, 5, 10) if power * factor >= rough)
    return [step * rank for rank in range(math.floor(low / step), max(1, math.ceil(high / step)) + 1)]


def svg_text(x: float, y: float, words: str, anchor: str = "middle", size: float = TEXT) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" font-size="{size:.1f}">{escape(words)}</text>'


def svg_box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" fill="#{colour}"/>'


class Plot:
    """The geometry of a chart that is `room` points wide, and its SVG shapes."""

    def __init__(self, chart: Chart, room: float, language: str) -> None:
        self._chart, self._language = chart, language
        self._ticks = _ticks([value for series in chart.series for value in series.values])
        self._left = 8 + CHARACTER * max(len(formatted_number(tick, language)) for tick in self._ticks)
        self._slot = min(WIDEST_SLOT * len(chart.series) ** 0.5, (room - self._left) / len(chart.categories))
        self._names = [textwrap.wrap(name, max(3, int(self._slot / CHARACTER))) for name in chart.categories]
        label_rows = max(map(len, self._names)) + (1 if chart.axis else 0)
        self._bottom = TOP + PLOT_HEIGHT + LINE * label_rows + 8
        legend_height = 2 * LINE if len(chart.series) > 1 else 0
        self.width, self.height = room, self._bottom + legend_height
        self._left += (room - self._left - self._slot * len(chart.categories)) / 2  # Centre the plot.

    def _y(self, value: float) -> float:
        return TOP + PLOT_HEIGHT * (self._ticks[-1] - value) / (self._ticks[-1] - self._ticks[0])

    def _x(self, category: float) -> float:
        return self._left + self._slot * (category + 0.5)

    def _axes(self) -> Iterator[str]:
        chart, length = self._chart, self._slot * len(self._names)
        yield svg_text(
            self._left, LINE, chart.unit or (chart.series[0].name if len(chart.series) == 1 else ""), "start"
        )
        for tick in self._ticks:
            yield svg_box(self._left, self._y(tick), length, 0.4 if tick else 0.8, RULE if tick else ACCENT)
            yield svg_text(self._left - 5, self._y(tick) + 3, formatted_number(tick, self._language), "end")
        for category, rows in enumerate(self._names):
            for rank, row in enumerate(rows, 1):
                yield svg_text(self._x(category), TOP + PLOT_HEIGHT + 3 + LINE * rank, row)
        yield svg_text(self._left + length / 2, self._bottom - 3, chart.axis)

    def _series(self, series: Series, colour: str) -> Iterator[str]:
        """Draw a series with its values. Bars stand side by side in their category, and a line runs down the middle."""
        bars = [candidate for candidate in self._chart.series if not candidate.is_line]
        width = BARS * self._slot / (1 if series.is_line else len(bars))
        middle = (len(bars) - 1) / 2
        rank = next((index for index, bar in enumerate(bars) if bar is series), middle)
        offset = (rank - middle) * width
        points = [(self._x(category) + offset, self._y(value)) for category, value in enumerate(series.values)]
        if series.is_line:
            path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
            yield f'<polyline points="{path}" fill="none" stroke="#{colour}" stroke-width="1.6"/>'
        labels = [formatted_number(value, self._language) for value in series.values]
        size = min(TEXT, 1.15 * TEXT * width / CHARACTER / max(map(len, labels)))
        for (x, y), value, label in zip(points, series.values, labels, strict=True):
            if series.is_line:
                yield svg_box(x - 2, y - 2, 4, 4, colour)
            else:
                yield svg_box(x - width / 2, min(y, self._y(0)), width - 1, abs(y - self._y(0)), colour)
            yield svg_text(x, y - 5 if value >= 0 else y + LINE, label, size=size)

    def _legend(self) -> Iterator[str]:
        widths = [26 + CHARACTER * len(series.name) for series in self._chart.series]
        x = max(0, (self.width - sum(widths)) / 2)
        for index, series in enumerate(self._chart.series):
            yield svg_box(x, self._bottom + 5, 8, 8, COLOURS[index % len(COLOURS)])
            yield svg_text(x + 12, self._bottom + 12, series.name, "start")
            x += widths[index]

    def shapes(self) -> Iterator[str]:
        yield from self._axes()
        for index, series in enumerate(self._chart.series):
            yield from self._series(series, COLOURS[index % len(COLOURS)])
        if len(self._chart.series) > 1:
            yield from self._legend()


def svg_picture(shapes: Iterable[str], width: float, height: float, fonts: str) -> Picture:
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="{fonts}">'
    return Picture("".join([opening, *shapes, "</svg>"]).encode(), "svg", width, height)


def chart_picture(chart: Chart, room: float, fonts: str, language: str) -> Picture:
    plot = Plot(chart, room, language)
    return svg_picture(plot.shapes(), plot.width, plot.height, fonts)
