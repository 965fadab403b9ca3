"""Draws the `intuition` scene."""

from itertools import product

import numpy as np

from alvinn.lessons.intuition import REACH, UNITS, Intuition
from alvinn.lessons.sums import plain
from alvinn.lessons.worked_example import TINY
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.lecture.tiny_net import Diagram, working
from alvinn.ui.widgets.chart import Chart, Pen, legend, mark
from alvinn.ui.widgets.inputs import Spot, spot


def draw(canvas: Canvas, scene: Intuition, box: Box) -> list[Spot]:
    sums, box = box.cut_bottom(116, gap=8)
    layer, unit = scene.unit.value
    moved = scene.lines() if scene.nudge.value else ("δ × nudge = ?", "J's move = ?")
    why = scene.example.backward_line(layer, unit) if scene.shows("sum") or layer > 2 else ""
    working(canvas, sums, [*moved, why])
    diagram, plot = box.columns(2, 1)
    _cost(canvas, scene, canvas.panel(plot))
    return _net(canvas, scene, canvas.panel(diagram), bool(why))


def _net(canvas: Canvas, scene: Intuition, box: Box, told: bool) -> list[Spot]:
    theme, (chosen, index) = canvas.theme, scene.unit.value
    key, box = box.cut_bottom(24, gap=4)
    canvas.text("L = 4.  Each a is after the nudge, and each δ before it.", key, 17, theme.muted)
    diagram = Diagram(canvas, box)
    for layer in range(1, len(TINY)):
        for start, end in product(range(3), range(TINY[layer])):
            diagram.line(layer, start, end + 1, theme.line)
    # Only the chosen unit's own lines are labelled, and no two of those cross.
    for end in range(TINY[chosen] if chosen < len(TINY) else 0):
        diagram.line(chosen, index + 1, end + 1, theme.driver, -1)
        x, y = np.add(diagram.places[chosen, index + 1], diagram.places[chosen + 1, end + 1]) / 2
        plate = Box(x - 25, y - 12, 56, 24)
        canvas.fill(plate, theme.driver, radius=12)
        weight = plain(scene.example.Thetas[chosen][end, index + 1], 1)
        canvas.text(weight, plate, 18, theme.panel, "centre", bold=True)
        canvas.explain(plate, "The weight on this line.")
    spots = []
    for layer, unit in diagram.places:
        here = (layer, unit - 1) == scene.unit.value
        known = unit and (layer > chosen or (here and told))
        delta = scene.example.delta[layer][unit - 1] if known else None
        disc = diagram.unit(
            layer, unit, scene.moved.a[layer][unit - 1], delta, theme.driver if here else None
        )
        if (layer, unit - 1) in UNITS.values():
            spots.append(spot(disc, scene.unit.select, scene.unit.values.index((layer, unit - 1))))
    return spots


def _cost(canvas: Canvas, scene: Intuition, box: Box) -> None:
    theme, J, by = canvas.theme, scene.example.J, scene.nudge.value
    real, foretold = Pen(theme.text), Pen(theme.driver, "square")
    heading, box = box.cut_top(28, gap=2)
    legend(canvas, heading, {"cost J": real, "slope δ": foretold})
    tangent = J + scene.delta * REACH
    low, high = min(tangent.min(), scene.costs.min()), max(tangent.max(), scene.costs.max())
    across = {-2.0: "−2", -1.0: "−1", 0.0: "0", 1.0: "+1", 2.0: "+2"}
    up = {value: plain(value) for value in (low, (low + high) / 2, high)}
    chart = Chart(canvas, box, across, up, f"nudge to {scene.unit.name}", (REACH[0], REACH[-1]))
    canvas.explain(chart.box, "The cost as this unit's z is nudged, and a line whose slope is δ.")
    chart.line(REACH, scene.costs, real.colour, 4)
    canvas.circle(chart.at(0, J), 9, theme.muted, 2)
    if scene.shows("slope"):
        chart.line(REACH, tangent, foretold.colour)
        mark(canvas, chart.at(by, J + scene.delta * by), foretold, 9)
    mark(canvas, chart.at(by, scene.moved.J), real)
