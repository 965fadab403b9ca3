"""Draws the `descent` scene: the surface from the side and from above, with the trails on both."""

from functools import lru_cache
from itertools import product

import cv2
import numpy as np
from numpy.typing import ArrayLike

from alvinn.arrays import Array, Frame
from alvinn.lessons.descent import GRID, POINTS, REACH, Descent
from alvinn.lessons.optimisers import DESCENT
from alvinn.ui.box import Box, Point
from alvinn.ui.canvas import Canvas
from alvinn.ui.theme import DARK, WHITE, Colour, Theme
from alvinn.ui.widgets.chart import Chart, Pen, keyed, mark
from alvinn.ui.widgets.inputs import Spot

SHADES = np.array([(12, 22, 66), (30, 84, 140), (70, 140, 160), (160, 196, 190)])
BANDS, EASING = 14, 0.03
TURN = np.radians(-22)  # so that the line through both valleys runs across the picture


def _height(J: ArrayLike, surface: Array) -> Array:
    """From 0 to 1, on a log scale: the walls are far taller than the valleys are deep."""
    above = np.maximum(np.asarray(J) - surface.min(), 0)
    return np.asarray(np.minimum(1, np.log1p(above / EASING) / np.log1p(np.ptp(surface) / EASING)))


def _shade(height: Array) -> Frame:
    stops = np.linspace(0, 1, len(SHADES))
    return np.stack([np.interp(height, stops, band) for band in SHADES.T], axis=-1).astype(np.uint8)


def _project(first: ArrayLike, second: ArrayLike, height: Array) -> Array:
    """Across and down the picture, from 0 to 1."""
    place = (np.asarray(first) + 1j * np.asarray(second)) / REACH * np.exp(1j * TURN)
    return np.stack([0.5 + 0.37 * place.real, 0.68 - 0.32 * place.imag - 0.24 * height], axis=-1)


@lru_cache(maxsize=2)
def _pictures(values: bytes, size: tuple[int, int], background: Colour) -> tuple[Frame, Frame]:
    """The surface from the side, and from above."""
    surface = np.frombuffer(values).reshape(POINTS, POINTS)
    height = _height(surface, surface)
    first, second = np.meshgrid(GRID, GRID)
    corners = (16 * _project(first, second, height) * size).astype(np.int32)
    ground, inks = _project(first, second, 0 * height)[..., 1], _shade(height).tolist()
    side = np.full((size[1], size[0], 3), background, np.uint8)
    for i, j in sorted(product(range(POINTS - 1), repeat=2), key=lambda cell: ground[cell]):
        tile = corners[[i, i, i + 1, i + 1], [j, j + 1, j + 1, j]]
        cv2.fillConvexPoly(side, tile, inks[i][j], shift=4)
        cv2.polylines(side, [tile], True, [0.7 * c + 25 for c in inks[i][j]], 1, cv2.LINE_AA, 4)
    fine = np.linspace(0, POINTS - 1, 320, dtype=np.float32)
    smooth = cv2.remap(height.astype(np.float32), *np.meshgrid(fine, fine[::-1]), cv2.INTER_LINEAR)
    return side, _shade(np.arange(BANDS + 1) / BANDS)[(smooth * BANDS).astype(int)]


def _pen(theme: Theme, method: str) -> Pen:
    return Pen(theme.driver, "square") if method == DESCENT else Pen(theme.extra, "triangle")


def draw(canvas: Canvas, scene: Descent, box: Box) -> list[Spot]:
    theme, (side, right) = canvas.theme, box.columns(1.15, 1)
    table, above = right.cut_bottom(146, gap=8)
    side = canvas.panel(side, "Cost J (height, on a log scale)", 20)
    ends = {-REACH: f"−{REACH:g}", 0.0: "0", REACH: f"+{REACH:g}"}
    room = canvas.panel(above, f"↑ {scene.names[1]}", 17)
    chart = Chart(canvas, room, ends, ends, f"{scene.names[0]} →")
    _table(canvas, scene, canvas.panel(table))
    if len(scene.surface) < POINTS:
        words = f"Working out J in {POINTS * len(scene.surface)} of {POINTS**2} places"
        canvas.text(words, side, 22, theme.muted, "centre")
        return []
    pictures = _pictures(scene.surface.tobytes(), canvas.rect(side).size, theme.panel)
    canvas.picture(pictures[0], side)
    canvas.picture(pictures[1], chart.box, smooth=True)
    canvas.explain(side, "J for every value of two weights, with all the others held still.")
    canvas.explain(chart.box, "The same surface from above: darker is lower. Click to start there.")

    def views(rows: Array) -> list[list[Point]]:
        first, second = np.clip(rows[:, :2], -REACH, REACH).T
        seen = _project(first, second, _height(rows[:, 2], scene.surface))
        return [
            [side.at(*xy) for xy in seen],
            [chart.at(*xy) for xy in zip(first, second, strict=True)],
        ]

    for trail in (trail for trail in scene.trails if trail.rows):
        pen = _pen(DARK, trail.method)
        for places in views(np.array(trail.rows)):
            canvas.lines(places, pen.colour, 3)
            mark(canvas, places[-1], pen)
    for name, start in scene.starts.items():
        if name == "A" or scene.shows("L-BFGS"):
            for ((x, y),) in views(np.array([[*start, scene.objective(np.array(start))[0]]])):
                canvas.circle((x, y), 14, WHITE)
                canvas.text(name, Box(x - 14, y - 14, 28, 28), 20, DARK.panel, "centre", bold=True)

    def start_at(place: Point) -> None:
        across, down = (np.subtract(place, chart.box[:2]) / chart.box[2:]).tolist()
        scene.start_at(REACH * (2 * across - 1), REACH * (1 - 2 * down))

    return [Spot(chart.box, start_at)]


def _table(canvas: Canvas, scene: Descent, box: Box) -> None:
    heading, *rows = (row.columns(2.7, 0.8, 1.1, gap=4) for row in box.rows(*[1] * 5, gap=0))
    for words, cell in zip(("steps", "J"), heading[1:], strict=True):
        canvas.text(words, cell, 18, canvas.theme.muted, "right")
    canvas.explain(box, "✓ marks a path that has reached level ground.")
    for trail, (name, steps, cost) in zip(scene.trails, rows, strict=False):
        keyed(canvas, name, f"{trail.start}: {trail.method}", _pen(canvas.theme, trail.method), 19)
        if trail.rows:
            canvas.text(f"{'✓ ' * trail.arrived}{len(trail.rows) - 1}", steps, 20, align="right")
            canvas.text(f"{trail.rows[-1][2]:.3f}", cost, 20, align="right")
