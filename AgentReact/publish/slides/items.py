"""What a slide is made of. Measures are in points, and serve both files."""

from dataclasses import dataclass, field
from typing import Literal

from AgentReact.publish.document import Picture, Runs
from AgentReact.report.figures.diagrams import Chart

WIDTH, HEIGHT = 960, 540
SPACE = 0.55  # between paragraphs, as a multiple of the text's size
INDENT, PADDING, GUTTER = 26, 7, 32
CARD_PADDING = 18
# The largest and the smallest size of the text in each `Role`, and in a table's cells.
SIZES = {"title": (28, 14), "cover": (38, 18), "body": (24, 12), "key": (24, 12), "caption": (16, 9), "cells": (20, 10)}
SIZES |= {"card": (22, 12), "statement": (30, 14), "badge": (22, 12)}
Role = Literal["title", "cover", "body", "key", "caption", "card", "statement", "badge"]
CENTRED: tuple[Role, ...] = ("key", "caption", "statement", "badge")


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float


TITLE_BOX, BODY_BOX = Box(48, 22, 864, 78), Box(48, 122, 864, 368)
# The first slide and the last: a dark band with the title, then the names, then the logos.
BAND_BOX, COVER_BOX = Box(0, 0, WIDTH, 290), Box(80, 50, 800, 205)
SUBTITLE_BOX, LOGOS_BOX = Box(80, 316, 800, 128), Box(80, 458, 800, 56)
SMALL_LOGOS_BOX = Box(660, 500, 190, 28)  # at the foot of the other slides


@dataclass(frozen=True)
class SlideLine:
    runs: Runs
    marker: str = ""  # `•` or `3.`
    depth: int = 0
    scale: float = 1


@dataclass(frozen=True)
class Text:
    """Lines placed on a slide, at the size that fits their box."""

    box: Box
    lines: list[SlideLine]
    role: Role
    size: float
    fill: str = ""  # the colour of its box, inside which it has a margin


def margin_of(role: Role, fill: str) -> float:
    return CARD_PADDING if fill and role != "badge" else 0


@dataclass(frozen=True)
class Grid:
    """A table placed on a slide."""

    box: Box
    rows: list[list[Runs]]
    widths: list[float]
    heights: list[float]
    size: float


@dataclass(frozen=True)
class Image:
    """A picture or a drawing placed on a slide."""

    box: Box
    picture: Picture
    chart: Chart | None = None  # what it shows, for a file that can draw it itself
    is_legible: bool = True


Item = Text | Grid | Image


@dataclass(frozen=True)
class PrintedSlide:
    """One slide. It shows one of a key number, a table, a diagram and a picture at most."""

    title: Runs
    lines: list[SlideLine] = field(default_factory=list)
    key: list[SlideLine] = field(default_factory=list)  # a key number, and what it measures
    rows: list[list[Runs]] = field(default_factory=list)
    diagram: str = ""
    picture: Picture | None = None
    caption: str = ""
    notes: str = ""
    is_spare: bool = False  # It comes after the talk, for a question.
    is_a_cover: bool = False  # the first slide, or the one that closes the talk
    is_mirrored: bool = False  # Its visual is on the left.

    @property
    def has_visual(self) -> bool:
        """Whether it shows a table, a diagram or a picture. A key number is set as text."""
        return bool(self.rows or self.picture or self.diagram)
