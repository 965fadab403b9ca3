"""Line charts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from alvinn.net import Array
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.theme import Colour

MOST_POINTS = 160


class Series(NamedTuple):
    y: Array | Sequence[float]
    colour: Colour
    x: Array | Sequence[float] | None = None  # by default 0, 1, 2, ...


def chart(
    canvas: Canvas,
    box: Box,
    series: Sequence[Series],
    x_range: tuple[float, float] | None = None,
    y_range: tuple[float, float] | None = None,
    size: float = 14,
) -> Box:
    """Curves, with the ends of the y axis labelled. By default it runs from 0 to the highest value.

    Returns the box of the plot itself.
    """
    curves = []
    for y, colour, x in series:
        kept = np.linspace(0, len(y) - 1, min(len(y), MOST_POINTS)).astype(int)
        points = np.column_stack([kept if x is None else np.asarray(x)[kept], np.asarray(y)[kept]])
        curves.append((points[np.isfinite(points).all(axis=1)], colour))
    most = np.concatenate([[(1e-9, 1e-9)], *(points for points, _ in curves)]).max(axis=0)
    (left, right), (low, high) = x_range or (0, most[0]), y_range or (0, most[1])

    labels, plot = box.cut_left(size * 2.7, gap=6)
    for value, (cell, _) in (
        (high, labels.cut_top(size * 1.2)),
        (low, labels.cut_bottom(size * 1.2)),
    ):
        canvas.text(f"{round(value, 6):.3g}", cell, size, canvas.theme.muted, "right")
    canvas.lines([plot.at(0, 0), plot.at(0, 1), plot.at(1, 1)], canvas.theme.line, 1)
    for points, colour in curves:
        shares = np.clip((points - (left, high)) / (right - left, low - high), 0, 1)
        canvas.lines(shares * (plot.width, plot.height) + (plot.x, plot.y), colour, size / 7)
    return plot
