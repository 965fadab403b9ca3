"""The end of the lecture's video: a net for each kind of road, and the most confident steers."""

from collections import deque

import numpy as np
import pygame

from alvinn.driving.bundled import bundled_for
from alvinn.driving.session import Session
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.lecture.at_the_wheel import AtTheWheel
from alvinn.ui.theme import DARK, WHITE, mix
from alvinn.ui.widgets.chart import Chart, Pen, keyed
from alvinn.ui.widgets.inputs import Button
from alvinn.ui.widgets.road import badge, road_view
from alvinn.ui.widgets.strips import gauge, strip
from alvinn_sim.car import STEPS_PER_SECOND
from alvinn_sim.world import Course

APPROACH_M, TRACE_S = 70, 12


class Junction(AtTheWheel):
    title = "The junction"
    takeaway = "One net for each road, and the most confident one steers."
    seconds = 9.0

    def __init__(self, seed: int) -> None:
        # Leg 0 of a seed may be a road that the bundled nets learned from.
        course = Course("junction", seed=seed, leg=2)
        super().__init__(seed, Session(course, "keys", bundled_for("junction")))
        self.confidences: deque[list[float]] = deque(maxlen=TRACE_S * STEPS_PER_SECOND)
        self.inputs = [
            Button("Skip to a junction", pygame.K_j, self._skip),
            self.cockpit_button("Cover camera", pygame.K_c),
            self.cockpit_button("Weather", pygame.K_w),
            self.cockpit_button("Swap driver", pygame.K_SPACE),
        ]
        self._skip()

    def _skip(self) -> None:
        world = self.session.world
        world.along_m = world.road.section_at(world.along_m + APPROACH_M + 1).end_m - APPROACH_M
        world.put_back()
        self.session.drive.frame = world.frame()
        self.confidences.clear()

    def work(self) -> None:
        steps = self.session.world.steps
        super().work()
        if self.session.world.steps > steps and self.session.arbiter.confidences:
            self.confidences.append(self.session.arbiter.confidences)

    def draw(self, canvas: Canvas, box: Box) -> None:
        theme = canvas.theme
        pens = Pen(theme.net), Pen(theme.driver, "square"), Pen(theme.extra, "triangle")
        nets, left = box.cut_right(max(380, 0.36 * box.width))
        trace, self._body = left.cut_bottom(168)
        self._draw_road(canvas, self._body)
        for number, cell in enumerate(nets.rows(1, 1, 1)):
            self._draw_net(canvas, cell, number, pens[number])
        room = canvas.panel(trace, f"Confidence in the last {TRACE_S} seconds", 18)
        axes = Chart(canvas, room, {}, {0: "0%", 0.5: "50%", 1: "100%"}, x_range=(0, TRACE_S))
        for pen, curve in zip(pens, np.array(self.confidences).T, strict=False):
            axes.curve(np.arange(len(curve)) / STEPS_PER_SECOND, curve, pen)

    def _draw_road(self, canvas: Canvas, box: Box) -> None:
        session, world = self.session, self.session.world
        road_view(canvas, box, world, session.lag)
        self.cockpit.controls.middle_x = box.centre[0]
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

    def _draw_net(self, canvas: Canvas, box: Box, number: int, pen: Pen) -> None:
        theme, session, arbiter = canvas.theme, self.session, self.session.arbiter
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
