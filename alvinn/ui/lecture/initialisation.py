"""Draws the `initialisation` scene."""

from alvinn.lessons.initialisation import STEPS, Beginning, Initialisation
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.lecture.units import STEERING_ERROR, close_up, unit_pictures
from alvinn.ui.widgets.chart import Chart, Pen, keyed, legend, ticks
from alvinn.ui.widgets.inputs import Spot


def draw(canvas: Canvas, scene: Initialisation, box: Box) -> list[Spot]:
    theme = canvas.theme
    pens = {"zero": Pen(theme.driver, "square"), "random": Pen(theme.net)}
    curves, nets = box.cut_right(0.36 * box.width)
    spots = []
    for start, cell in zip(scene.starts, nets.rows(1, 1), strict=True):
        spots += _start(canvas, scene, canvas.panel(cell), start, pens[start.name])
    key, room = canvas.panel(curves, "Cost J, above its floor", 20).cut_top(26, gap=0)
    legend(canvas, key, pens)
    axes = Chart(canvas, room, ticks(0, STEPS / 2, STEPS), ticks(0, 2, 4, 6, 8, 10), "steps")
    for start in scene.starts:
        steps, J = zip(*start.curve, strict=True)
        axes.curve(steps, J, pens[start.name])
    canvas.explain(curves, "J as each net learns, less the floor that soft targets give it.")
    return [*spots, *close_up(canvas, curves, scene)]


def _start(
    canvas: Canvas, scene: Initialisation, box: Box, start: Beginning, pen: Pen
) -> list[Spot]:
    heading, box = box.cut_top(32, gap=4)
    verdict, pictures = box.cut_bottom(30, gap=4)
    keyed(canvas, heading, f"{start.name.capitalize()} start", pen, 25)
    canvas.text(f"steering error {start.error_deg:.1f}°", heading, 21, align="right")
    canvas.explain(heading, STEERING_ERROR)
    state = "Identical units" if start.spread == 0 else "Different units"
    canvas.text(state, verdict, 21, bold=True)
    words = f"largest difference in a weight: {start.spread:.2g}"
    canvas.text(words, verdict, 18, canvas.theme.muted, "right")
    return unit_pictures(canvas, pictures, scene, start.pupil)
