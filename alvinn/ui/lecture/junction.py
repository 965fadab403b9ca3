"""Draws the `junction` scene."""

import numpy as np

from alvinn.lessons.junction import TRACE_S, Junction
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.cockpit import Cockpit
from alvinn.ui.theme import DARK, WHITE, mix
from alvinn.ui.widgets.chart import Chart, Pen, keyed
from alvinn.ui.widgets.road import badge, road_view
from alvinn.ui.widgets.strips import gauge, strip
from alvinn_sim.car import STEPS_PER_SECOND


def draw(canvas: Canvas, scene: Junction, box: Box, cockpit: Cockpit) -> None:
    theme = canvas.theme
    pens = Pen(theme.net), Pen(theme.driver, "square"), Pen(theme.extra, "triangle")
    nets, left = box.cut_right(max(380, 0.36 * box.width))
    trace, road = left.cut_bottom(168)
    _road(canvas, scene, road)
    cockpit.controls.middle_x = road.centre[0]
    for number, cell in enumerate(nets.rows(1, 1, 1)):
        _net(canvas, scene, cell, number, pens[number])
    room = canvas.panel(trace, f"Confidence in the last {TRACE_S} seconds", 18)
    axes = Chart(canvas, room, {}, {0: "0%", 0.5: "50%", 1: "100%"}, x_range=(0, TRACE_S))
    for pen, curve in zip(pens, np.array(scene.confidences).T, strict=False):
        axes.curve(np.arange(len(curve)) / STEPS_PER_SECOND, curve, pen)


def _road(canvas: Canvas, scene: Junction, box: Box) -> None:
    session, world = scene.session, scene.session.world
    road_view(canvas, box, world, session.lag)
    if not session.net_steers:
        who, colour = "You are steering", DARK.driver
    elif session.arbiter.lost:
        who, colour = "No net is confident: stopping", DARK.bad
    else:
        who, colour = f"The {session.names[session.arbiter.leader]} net is steering", WHITE
    top, rest = box.inset(10).cut_top(40)
    badge(canvas, top, who, 24, colour)
    left, right = rest.cut_bottom(32)[0].columns(1, 1)
    section = world.road.section_at(world.along_m)
    badge(canvas, left, f"Junction in {section.end_m - world.along_m:.0f} m", 18)
    badge(canvas, right, f"{world.kind} · {world.forecast.name}", 18, align="right")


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
    code = session.models[number].code
    strip(canvas, band, prediction.outputs, code, prediction.steering, pen.colour)
