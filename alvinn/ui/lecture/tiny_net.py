"""The parts of the scenes that work a tiny net by hand: its diagram, matrices and sums."""

from collections.abc import Sequence

import numpy as np

from alvinn.arrays import Array
from alvinn.lessons.material import RETINA
from alvinn.lessons.sums import LOWER, plain, symbol
from alvinn.lessons.worked_example import TINY, WorkedExample
from alvinn.ui.box import Box, Point
from alvinn.ui.canvas import Canvas
from alvinn.ui.theme import Colour, mix
from alvinn.ui.widgets.pictures import retina_image

BIAS_RADIUS = 19
BIAS = "A bias unit: always +1. Its weights let the next layer's units shift their thresholds."
DELTA = "δ is the slope of the cost by this unit's z, the weighted sum that g turns into a."


class Diagram:
    """The units of the 2-2-2-1 net, each layer under its bias unit. Unit 0 is the bias."""

    def __init__(self, canvas: Canvas, box: Box) -> None:
        self._canvas, (heading, box) = canvas, box.cut_top(26, gap=2)
        self.radius = radius = min(58, (box.height - 2 * BIAS_RADIUS - 14) / 4, box.width / 13)
        room, top = box.inset(radius + 12, 0), box.y + 2 * BIAS_RADIUS + 7 + radius
        rows = (
            box.y + BIAS_RADIUS,
            top + (box.bottom - top - 3 * radius - 7) / 3,
            box.bottom - radius,
        )
        self.places: dict[tuple[int, int], Point] = {}
        for layer, size in enumerate(TINY, 1):
            x, last = room.at((layer - 1) / 3, 0)[0], layer == len(TINY)
            heights = {1: (rows[1] + rows[2]) / 2} if last else dict(enumerate(rows))
            self.places |= {(layer, unit): (x, y) for unit, y in heights.items()}
            title = Box(x - 90, heading.y, 180, heading.height)
            words = f"s{LOWER[layer]} = {'K = ' * last}{size}"
            canvas.text(words, title, 19, canvas.theme.muted, "centre")
            canvas.explain(title, f"Layer {layer} of L = 4 has {size} of its own, bias unit apart.")

    def line(self, layer: int, start: int, end: int, ink: Colour, way: int = 0) -> None:
        """From a unit of this layer to one of the next. `way` is 1 or -1 for an arrow."""
        ends = np.array([self.places[layer, start], self.places[layer + 1, end]])
        self._canvas.lines(ends, ink, 3)
        if way:
            along = way * (ends[1] - ends[0]) / np.linalg.norm(ends[1] - ends[0])
            tip, across = ends[max(0, way)] - self.radius * along, 8 * along[::-1] * (1, -1)
            corners = [tip, tip - 16 * along + across, tip - 16 * along - across]
            self._canvas.polygon(np.array(corners), ink)

    def unit(
        self, layer: int, unit: int, a: float | None, delta: float | None, ring: Colour | None
    ) -> Box:
        canvas, theme, (x, y) = self._canvas, self._canvas.theme, self.places[layer, unit]
        radius = self.radius if unit else BIAS_RADIUS
        box = Box(x - radius, y - radius, 2 * radius, 2 * radius)
        canvas.circle((x, y), radius, mix(theme.background, ring or theme.background, 0.12))
        canvas.circle((x, y), radius, ring or theme.line, 4 if unit else 2)
        line = Box(box.x, y - (13 if delta is None else 26), box.width, 26)
        if not unit:
            canvas.text("+1", line, 18, align="centre", bold=True)
        elif a is not None:
            words = f"{'x' if layer == 1 else 'a'} {plain(a)}"
            canvas.text(words, line, 21, theme.net, "centre", bold=True)
        if delta is not None:
            line = line._replace(y=y - 1).inset(3, 0)
            canvas.text(f"δ {plain(delta, 3)}", line, 18, theme.driver, "centre", bold=True)
        about = "An input." if layer == 1 else f"{symbol('a', layer, unit)} = g(z). {DELTA}"
        canvas.explain(box, about if unit else BIAS)
        return box


def matrix(
    canvas: Canvas, box: Box, values: Array, places: int, inks: Sequence[Colour], size: float
) -> list[list[Box]]:
    """Each row in its own ink. Returns the cells."""
    cells = [
        row.columns(*[1] * values.shape[1], gap=0) for row in box.rows(*[1] * len(values), gap=0)
    ]
    canvas.fill(box, canvas.theme.background, radius=6)
    for (row, column), value in np.ndenumerate(values):
        canvas.text(
            plain(float(value), places), cells[row][column].inset(3, 0), size, inks[row], "right"
        )
    return cells


def example_picture(canvas: Canvas, box: Box, example: WorkedExample, size: float = 20) -> None:
    label, picture = box.cut_bottom(size * 1.3, gap=3)
    canvas.picture(retina_image(example.retina, RETINA.shape), picture.fit(32 / 30))
    words = f"y = {example.y:g}: {'right' if example.y else 'left'}"
    canvas.text(words, label, size, align="centre")
    canvas.explain(box, "A real retina, boiled down to two inputs. y is 1 for steering right.")


def working(canvas: Canvas, box: Box, lines: Sequence[str]) -> None:
    canvas.explain(box, "Try it on a calculator. g(z) is 1 / (1 + e^−z).")
    for line, row in zip(lines, canvas.panel(box).rows(*[1] * len(lines), gap=0), strict=True):
        canvas.text(line, row, 24, align="centre")
