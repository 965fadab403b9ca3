"""Draws the `recovery` scene."""

import numpy as np

from alvinn.learning.labels import steering_for
from alvinn.lessons.material import CODE
from alvinn.lessons.pupil import DEGREES
from alvinn.lessons.recovery import LESSON_S, Recovery
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.lecture.duel import draw_road, draw_traces, pens
from alvinn.ui.lecture.units import close_up, unit_pictures
from alvinn.ui.theme import DARK
from alvinn.ui.widgets.chart import keyed
from alvinn.ui.widgets.inputs import Spot
from alvinn.ui.widgets.strips import strip


def draw(canvas: Canvas, scene: Recovery, box: Box) -> list[Spot]:
    bottom, roads = box.cut_bottom(226)
    traces, views = bottom.columns(1, 1)
    for side, (car, cell) in enumerate(zip(scene.cars, roads.columns(1, 1), strict=False)):
        draw_road(canvas, cell, car, scene.names[side], side, 0 if scene.held else scene.lag)
    draw_traces(canvas, canvas.panel(traces), scene.cars, ("without", "with"))
    if scene.held:
        canvas.text("?", canvas.panel(views), 60, canvas.theme.muted, "centre")
    else:
        _views(canvas, scene, canvas.panel(views, "One frame, its widest views, their labels", 18))
        canvas.explain(views, "The frame, redrawn from beside the path. Each label steers back.")
    spots = [] if scene.cars else _lesson(canvas, scene, roads)
    return [*spots, *close_up(canvas, traces, scene)]


def _lesson(canvas: Canvas, scene: Recovery, box: Box) -> list[Spot]:
    spots = []
    for side, (cell, pen) in enumerate(zip(box.columns(1, 1), pens(canvas.theme), strict=True)):
        name, weights, caption = canvas.panel(cell).rows(1, 5, 1)
        keyed(canvas, name, scene.names[side], pen, 24)
        words = f"Watching {LESSON_S} s of the scripted teacher"
        if scene.pupils:
            pupil = scene.pupils[side]
            spots += unit_pictures(canvas, weights, scene, pupil)
            words = f"Learning from {len(pupil.Y):,} examples"
        canvas.text(words, caption, 21, align="centre")
    return spots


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
