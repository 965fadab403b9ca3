"""Two cars side by side, and how far off centre each has been."""

from collections.abc import Sequence

import numpy as np

from alvinn.driving.score import LANE_LIMIT_M, counted
from alvinn.lessons.duel import TRACE_S, Runner
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.theme import DARK, WHITE, Theme
from alvinn.ui.widgets.chart import Chart, Pen, legend
from alvinn.ui.widgets.road import badge, road_view
from alvinn_sim.car import STEPS_PER_SECOND

ALARM_S = 1.2


def pens(theme: Theme) -> tuple[Pen, Pen]:
    return Pen(theme.driver, "square"), Pen(theme.net)


def draw_road(canvas: Canvas, box: Box, car: Runner, name: str, side: int, lag: float) -> None:
    world, score, colour = car.drive.world, car.drive.score, pens(DARK)[side].colour
    road_view(canvas, box, world, lag if world.steps else 0, colour, side + 1)
    top, rest = box.inset(8).cut_top(36, gap=6)
    badge(canvas, top, name, 22, colour)
    count = rest.cut_bottom(36)[0]
    words = counted(score.interventions, "intervention")
    badge(canvas, count, words, 24, DARK.bad if score.interventions else WHITE)
    fault = "leaves the road" if score.free else "strays 1 m from the centre"
    canvas.explain(box, f"A car that {fault} is put back: that is an intervention.")
    if world.time_s - car.put_back_s < ALARM_S:
        badge(canvas, rest._replace(height=40), "Put back", 24, DARK.bad, "centre")


def draw_traces(canvas: Canvas, box: Box, cars: Sequence[Runner], names: Sequence[str]) -> None:
    """How far off centre each car has been, with a cross wherever it was put back."""
    now_s, both = cars[0].drive.world.time_s if cars else 0, pens(canvas.theme)
    heading, box = box.cut_top(24, gap=2)
    canvas.text("Off centre", heading, 18, canvas.theme.muted)
    legend(canvas, heading, dict(zip(names, both, strict=True)))
    end_s = max(TRACE_S, now_s)
    sides = {-LANE_LIMIT_M: "1 m left", 0.0: "0", LANE_LIMIT_M: "1 m right"}
    axes = Chart(canvas, box, {}, sides, x_range=(end_s - TRACE_S, end_s))
    canvas.explain(box, "How far each car has been from the centre. A cross is an intervention.")
    for car, pen in zip(cars, both, strict=False):
        offsets = np.array(car.offsets_m)
        times = now_s - np.arange(len(offsets))[::-1] / STEPS_PER_SECOND
        axes.curve(times, offsets, pen)
        for i in np.flatnonzero(np.abs(offsets) >= LANE_LIMIT_M).tolist():
            x, y = axes.at(times[i], offsets[i])
            for lean in (-7, 7):
                canvas.lines([(x - lean, y - 7), (x + lean, y + 7)], canvas.theme.bad, 3)
