"""Draws the `training` scene."""

import numpy as np

from alvinn.lessons.training import (
    EVALUATIONS,
    SIX_STEPS,
    Training,
)
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.lecture.units import STEERING_ERROR
from alvinn.ui.widgets.chart import Chart, Pen, keyed, log_ticks, ticks


def draw(canvas: Canvas, scene: Training, box: Box) -> None:
    steps, race = box.cut_left(max(350, 0.32 * box.width))
    _steps(canvas, scene, canvas.panel(steps))
    canvas.explain(steps, "The slide's six steps, each with what it has just given on this net.")
    _race(canvas, scene, canvas.panel(race, "Cost J, above its floor", 20))


def _steps(canvas: Canvas, scene: Training, box: Box) -> None:
    theme = canvas.theme
    for number, (name, row) in enumerate(zip(SIX_STEPS, box.rows(*[1] * 6), strict=True)):
        taken = number < scene.reached
        disc, words = row.cut_left(40, gap=8)
        canvas.circle(disc.centre, 19, theme.good if taken else theme.line)
        ink = theme.panel if taken else theme.text
        canvas.text(str(number + 1), disc, 22, ink, "centre", bold=True)
        title, result = words.inset(0, 10).rows(1, 1, gap=0)
        canvas.text(name, title, 22, theme.text if taken else theme.muted, bold=taken)
        if taken:
            canvas.text(scene.results[number], result, 18, theme.muted)


def _race(canvas: Canvas, scene: Training, box: Box) -> None:
    theme = canvas.theme
    pens = Pen(theme.driver, "square"), Pen(theme.extra, "triangle"), Pen(theme.net)
    table, box = box.cut_bottom(116, gap=6)
    across = ticks(*range(0, EVALUATIONS + 1, 50))
    title = "evaluations of J and its gradient"
    axes = Chart(canvas, box, across, log_ticks(0.1, 0.3, 1, 3, 10, 30), title)
    canvas.explain(
        box,
        "J at every point tried, less the floor that soft targets give it, on a log scale.",
    )
    canvas.explain(table, STEERING_ERROR)
    heading, *rows = (row.columns(1.75, 0.75, 1.1) for row in table.rows(1, 1, 1, 1, gap=0))
    for words, cell in zip(("lowest", "steering error"), heading[1:], strict=True):
        canvas.text(words, cell, 18, theme.muted, "right")
    for (name, racer), pen, cells in zip(scene.racers.items(), pens, rows, strict=True):
        keyed(canvas, cells[0], name, pen, 20)
        if racer.costs and scene.reached == len(SIX_STEPS):
            above = np.array(racer.costs) - scene.floor
            axes.curve(range(1, len(above) + 1), np.log10(above), pen)
            canvas.text(f"{above.min():.2f}", cells[1], 21, align="right")
            canvas.text(f"{scene.errors_deg[name]:.1f}°", cells[2], 21, align="right")
