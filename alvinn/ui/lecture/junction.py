"""Draws the `junction` scene."""

import numpy as np

from alvinn.lessons.junction import TRACE_S, Junction
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.cockpit import Cockpit
from alvinn.ui.theme import mix
from alvinn.ui.widgets.chart import Chart, Pen, keyed
from alvinn.ui.widgets.inputs import Spot, inert
from alvinn.ui.widgets.strips import gauge, strip
from alvinn_sim.car import STEPS_PER_SECOND


def draw(canvas: Canvas, scene: Junction, box: Box, cockpit: Cockpit) -> list[Spot]:
    theme = canvas.theme
    pens = Pen(theme.net), Pen(theme.driver, "square"), Pen(theme.extra, "triangle")
    nets, left = box.cut_right(max(380, 0.36 * box.width))
    trace, road = left.cut_bottom(168)
    _road(canvas, scene, road, cockpit)
    cockpit.controls.middle_x = road.centre[0]
    for number, cell in enumerate(nets.rows(1, 1, 1)):
        _net(canvas, scene, cell, number, pens[number])
    room = canvas.panel(trace, f"Confidence in the last {TRACE_S} seconds", 18)
    canvas.explain(trace, "Each net's confidence. The most confident one steers.")
    axes = Chart(canvas, room, {}, {0.7: "≤ 70%", 0.85: "85%", 1: "100%"}, x_range=(0, TRACE_S))
    for pen, curve in zip(pens, np.array(scene.confidences).T, strict=False):
        axes.curve(np.arange(len(curve)) / STEPS_PER_SECOND, curve, pen)
    return [inert(nets), inert(trace)]


def _road(canvas: Canvas, scene: Junction, box: Box, cockpit: Cockpit) -> None:
    session = scene.session
    lost = session.net_steers and session.arbiter.lost
    cockpit.windscreen.draw(canvas, box, "Stopping" if lost else "", 16)


def _net(canvas: Canvas, scene: Junction, box: Box, number: int, pen: Pen) -> None:
    theme, session, arbiter = canvas.theme, scene.session, scene.session.arbiter
    steers = session.net_steers and number == arbiter.leader and not arbiter.lost
    name, sure, band = canvas.panel(box).inset(6).rows(1, 0.9, 1.2, gap=8)
    keyed(canvas, name, f"{session.names[number]} net", pen, 24)
    if steers:
        canvas.outline(box, pen.colour, 4, radius=8)
        canvas.text("steering", name, 22, align="right", bold=True)
    figure, bar = sure.cut_right(178)
    confidence, prediction = arbiter.confidences[number], arbiter.predictions[number]
    ink = pen.colour if steers else mix(theme.line, pen.colour, 0.7)
    gauge(canvas, bar.inset(0, bar.height / 2 - 9), confidence, ink)
    canvas.text(f"{confidence:.0%} confident", figure, 21, align="right")
    canvas.explain(
        sure, "Whether it steers back when its picture is nudged, and how familiar the road looks."
    )
    canvas.explain(band, "Its outputs, from hard left to hard right. The pointer is its steering.")
    code = session.models[number].code
    strip(canvas, band, prediction.outputs, code, prediction.steering, pen.colour)
