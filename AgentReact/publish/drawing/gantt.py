"""Gantt charts as SVG. Mermaid's own is too wide for a page, and its dates are in English."""

import textwrap
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import groupby

from AgentReact.publish.document import RULE, SHADE, Picture
from AgentReact.publish.drawing.charts import CHARACTER, COLOURS, LINE, TEXT, svg_box, svg_picture, svg_text
from AgentReact.report.figures.diagrams import Task

LABEL_SHARE = 0.36  # of the width
ROW_PADDING, BAR_HEIGHT, AXIS_HEIGHT = 5, 8, 16  # points
TICK_WIDTH = 34  # points, that a date needs


def _mondays(first: date, last: date, most: int) -> list[date]:
    """Return evenly spaced Mondays, `most` at most."""
    monday = first + timedelta(-first.weekday() % 7)
    weeks = (last - monday).days // 7 + 1
    return [monday + timedelta(weeks=week) for week in range(0, weeks, -(-weeks // most) or 1)]


def gantt_picture(tasks: tuple[Task, ...], room: float, fonts: str) -> Picture:
    """Draw a row for each task, under the name of its group."""
    first, last = min(task.start for task in tasks), max(task.end for task in tasks) + timedelta(1)
    left, length = LABEL_SHARE * room, (1 - LABEL_SHARE) * room - TICK_WIDTH / 2

    def x(day: date) -> float:
        return left + length * (day - first).days / (last - first).days

    def bar(task: Task, top: float, labels: list[str], colour: str) -> Iterator[str]:
        for rank, label in enumerate(labels, 1):
            yield svg_text(left - 6, top + LINE * rank, label, "end")
        middle = top + (LINE * len(labels) + ROW_PADDING - BAR_HEIGHT) / 2
        yield svg_box(x(task.start), middle, max(2, x(task.end + timedelta(1)) - x(task.start)), BAR_HEIGHT, colour)

    rows: list[str] = []
    top: float = AXIS_HEIGHT
    for index, (name, group) in enumerate(groupby(tasks, lambda task: task.group)):
        if name:
            rows += [svg_box(0, top + 2, room, LINE + 3, SHADE), svg_text(4, top + LINE + 1, name, "start", TEXT + 0.5)]
            top += LINE + ROW_PADDING + 2
        for task in group:
            labels = textwrap.wrap(task.name, int((left - 8) / CHARACTER)) or [""]
            rows += bar(task, top, labels, COLOURS[index % len(COLOURS)])
            top += LINE * len(labels) + ROW_PADDING
    axis = []
    for monday in _mondays(first, last, int(length / TICK_WIDTH)):
        axis += [
            svg_text(x(monday), LINE, f"{monday:%d/%m}"),
            svg_box(x(monday), AXIS_HEIGHT, 0.4, top - AXIS_HEIGHT, RULE),
        ]
    return svg_picture([*axis, *rows], room, top + 2, fonts)
