"""The line chart. Curves differ in marker as well as colour."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from alvinn.net import Array
from alvinn.ui.box import Box, Point
from alvinn.ui.canvas import Canvas
from alvinn.ui.theme import Colour, mix

MOST_POINTS = 200


class Pen(NamedTuple):
    colour: Colour
    marker: Literal["circle", "square", "triangle"] = "circle"


def mark(canvas: Canvas, place: Point, pen: Pen, radius: float = 7) -> None:
    (x, y), r = place, radius
    if pen.marker == "circle":
        canvas.circle(place, r, pen.colour)
    elif pen.marker == "square":
        canvas.fill(Box(x - r, y - r, 2 * r, 2 * r), pen.colour)
    else:
        corners = [(x, y - 1.2 * r), (x - 1.2 * r, y + r), (x + 1.2 * r, y + r)]
        canvas.polygon(corners, pen.colour)


def keyed(canvas: Canvas, box: Box, name: str, pen: Pen, size: float = 18) -> None:
    """A curve's marker, then its name."""
    spot, words = box.cut_left(18, gap=7)
    mark(canvas, spot.centre, pen)
    canvas.text(name, words, size, pen.colour, bold=True)


def legend(canvas: Canvas, line: Box, pens: Mapping[str, Pen]) -> None:
    """At the right-hand end of the line."""
    for name, pen in reversed(list(pens.items())):
        entry, line = line.cut_right(canvas.text_width(name, 18, bold=True) + 27, gap=14)
        keyed(canvas, entry, name, pen)


class Chart:
    """Each axis runs from its first tick to its last, unless given a range."""

    def __init__(
        self,
        canvas: Canvas,
        box: Box,
        x_ticks: Mapping[float, str],
        y_ticks: Mapping[float, str],
        x_title: str = "",
        x_range: tuple[float, float] | None = None,
        size: float = 17,
    ) -> None:
        self._canvas, theme = canvas, canvas.theme
        left, right = x_range or (min(x_ticks), max(x_ticks))
        self._corner = np.array([left, max(y_ticks)])
        self._span = np.array([right - left or 1, min(y_ticks) - max(y_ticks) or 1])
        if x_title:
            title, box = box.cut_bottom(22, gap=0)
            canvas.text(x_title, title, size, theme.muted, "centre")
        margin = max(canvas.text_width(label, size) for label in y_ticks.values()) + 2
        below, right_room = (32, 18) if x_ticks else (10, 8)
        self.box = plot = Box(
            box.x + margin + 10,
            box.y + 10,
            box.width - margin - 10 - right_room,
            box.height - 10 - below,
        )
        for value, label in y_ticks.items():
            y = self.at(left, value)[1]
            canvas.fill(Box(plot.x, y, plot.width, 1), mix(theme.panel, theme.line, 0.7))
            canvas.text(label, Box(box.x, y - 10, margin, 20), size, theme.muted, "right")
        for value, label in x_ticks.items():
            cell = Box(self.at(value, 0)[0] - 40, plot.bottom + 11, 80, 20)
            canvas.text(label, cell, size, theme.muted, "centre")

    def _places(self, x: ArrayLike, y: ArrayLike) -> Array:
        shares = np.clip((np.column_stack([x, y]) - self._corner) / self._span, 0, 1)
        return np.asarray(shares * self.box[2:] + self.box[:2])

    def at(self, x: float, y: float) -> Point:
        across, down = self._places(x, y)[0].tolist()
        return across, down

    def line(self, x: ArrayLike, y: ArrayLike, colour: Colour, width: float = 3) -> None:
        """Values off the chart lie along its edge, and those that are not numbers are left out."""
        places = self._places(x, y)
        places = places[np.linspace(0, len(places) - 1, min(len(places), MOST_POINTS)).astype(int)]
        self._canvas.lines(places[np.isfinite(places).all(axis=1)], colour, width)

    def curve(self, x: Array | Sequence[float], y: Array | Sequence[float], pen: Pen) -> None:
        """A line with a marker at its end."""
        if len(x):
            self.line(x, y, pen.colour)
            mark(self._canvas, self.at(x[-1], y[-1]), pen)


def ticks(*values: float) -> dict[float, str]:
    return {value: f"{round(value, 6):.4g}" for value in values}


def log_ticks(*values: float) -> dict[float, str]:
    """For an axis on which log10 of the values is plotted."""
    return {float(np.log10(value)): f"{value:g}" for value in values}
