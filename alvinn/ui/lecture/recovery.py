"""Draws the `recovery` scene."""

import numpy as np

from alvinn.learning.labels import steering_for
from alvinn.lessons.material import CODE, RETINA
from alvinn.lessons.pupil import DEGREES
from alvinn.lessons.recovery import LESSON_S, NAMES, Recovery
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.lecture.duel import draw_roads, draw_traces, pens
from alvinn.ui.theme import DARK
from alvinn.ui.widgets.chart import keyed
from alvinn.ui.widgets.pictures import hidden_units
from alvinn.ui.widgets.strips import strip


def draw(canvas: Canvas, scene: Recovery, box: Box) -> None:
    bottom, roads = box.cut_bottom(226)
    traces, views = bottom.columns(1, 1)
    if scene.cars:
        draw_roads(canvas, roads, scene.cars, scene.lag)
    else:
        _lesson(canvas, scene, roads)
    draw_traces(canvas, canvas.panel(traces), scene.cars, ("without", "with"))
    _views(canvas, scene, canvas.panel(views, "One frame, its widest views, and their labels", 18))


def _lesson(canvas: Canvas, scene: Recovery, box: Box) -> None:
    for side, (cell, pen) in enumerate(zip(box.columns(1, 1), pens(canvas.theme), strict=True)):
        name, weights, caption = canvas.panel(cell).rows(1, 5, 1)
        keyed(canvas, name, NAMES[side], pen, 24)
        words = f"Watching {LESSON_S} s of the scripted teacher"
        if scene.pupils:
            pupil = scene.pupils[side]
            hidden_units(canvas, weights, pupil.trainer.Thetas[0], RETINA.shape)
            words = f"Learning from {len(pupil.Y):,} examples"
        canvas.text(words, caption, 21, align="centre")


def _views(canvas: Canvas, scene: Recovery, box: Box) -> None:
    """The teacher's drive plays at a third of its speed, with the views drawn from it."""
    frame, aim = scene.moments[scene.ticks // 12 % len(scene.moments)]
    names = "moved left", "real", "moved right"
    for name, view, cell in zip(names, scene.views, box.columns(1, 1, 1, gap=8), strict=True):
        title, picture, band, label = cell.rows(22, 106, 20, 24, gap=2)
        canvas.text(name, title, 18, align="centre", bold=name == "real")
        picture = picture.fit(4 / 3)
        canvas.picture(view.redraw(frame), picture, smooth=True)
        steering = float(steering_for(view.aim(aim)))
        targets = CODE.encode(np.array([steering]))[0]
        band = band._replace(x=picture.x, width=picture.width)
        strip(canvas, band, targets, CODE, steering, DARK.driver)
        angle = round(DEGREES * steering)
        words = f"{abs(angle)}° {'right' if angle > 0 else 'left'}" if angle else "straight"
        canvas.text(f"y: {words}", label, 18, canvas.theme.driver, "centre", bold=True)
