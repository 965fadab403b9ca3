"""The network: from a live frame to steering, with one output or K, one-hot or a hill."""

from dataclasses import replace

import numpy as np
import pygame

from alvinn.driving.drive import Drive, Rules
from alvinn.driving.drivers import ScriptedDriver
from alvinn.net import Array
from alvinn.ui.box import Box, Point
from alvinn.ui.canvas import Canvas
from alvinn.ui.lecture.duel import shove
from alvinn.ui.lecture.material import material, unseen_course
from alvinn.ui.lecture.pupil import DEGREES, Pupil, PupilDriver, random_start
from alvinn.ui.lecture.scene import Scene, signed
from alvinn.ui.theme import DARK, mix
from alvinn.ui.widgets.inputs import Button, Choice, counts
from alvinn.ui.widgets.pictures import retina_image, signed_image
from alvinn.ui.widgets.road import badge, road_view
from alvinn.ui.widgets.strips import gauge
from alvinn_sim.drivers import teacher_steering

CODES = ((1, True), (7, False), (7, True), (30, False), (30, True))  # K, and whether a hill
STEPS, STEPS_PER_TICK, LAMBDA = 1200, 4, 0.1
FAINTEST_PULL = 0.4  # with many outputs, fainter lines would only be clutter


class Network(Scene):
    title = "The network"
    takeaway = "A hill over K outputs steers more finely than one-hot."
    seconds = 17.0

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._material = material(seed)
        self.pupils = {code: self._pupil(*code) for code in CODES}
        self.errors_deg = {
            code: pupil.error_deg(self._material.held_out) for code, pupil in self.pupils.items()
        }
        self.drive = Drive(unseen_course(seed))
        self._teacher = ScriptedDriver("teacher", self.drive.world)
        self.outputs = Choice("Outputs K", [pygame.K_k], counts(1, 7, 30), 30)
        self.hill = Choice("Targets", [pygame.K_g], {"one-hot": False, "Gaussian hill": True}, True)
        push = Button("Shove the car", pygame.K_x, lambda: shove(self.drive))
        self.inputs = [self.outputs, self.hill, push]
        k, g = pygame.K_k, pygame.K_g
        self.tour = {7: k, 9: k, 11: g, 13: k, 15: g, 16.5: pygame.K_x}

    def _pupil(self, units: int, hill: bool) -> Pupil:
        recipe = self._material.recipe
        code = replace(recipe, settings=replace(recipe.settings, outputs=units)).code
        layers, code = (*recipe.layers[:-1], units), code if hill else replace(code, hill=0)
        start = random_start(layers, self.seed)
        return Pupil(start, layers, code, self._material.training, STEPS, LAMBDA)

    @property
    def chosen(self) -> tuple[int, bool]:
        """One output has no choice of targets: its target is the steering itself."""
        return self.outputs.value, self.hill.value or self.outputs.value == 1

    @property
    def driver(self) -> PupilDriver:
        return PupilDriver(self.pupils[self.chosen], self._material.recipe.retina)

    def work(self) -> None:
        if self.ticks <= STEPS // STEPS_PER_TICK + len(CODES):
            for pupil in self.pupils.values():
                pupil.learn(STEPS_PER_TICK)
            code = CODES[self.ticks % len(CODES)]
            self.errors_deg[code] = self.pupils[code].error_deg(self._material.held_out)
        if self.car_steps:
            self.drive.step(self.driver if self.driver.pupil.done else self._teacher, Rules.SCORED)

    def draw(self, canvas: Canvas, box: Box) -> None:
        left, right = box.columns(0.37, 0.63)
        errors, road = left.cut_bottom(206)
        road_view(canvas, road, self.drive.world, self.lag)
        line = road.inset(10)._replace(height=34)
        if self.driver.pupil.done:
            badge(canvas, line, "This net is steering", 20, DARK.net)
        else:
            badge(canvas, line, "Learning from the teacher", 20, DARK.driver)
        self._draw_errors(canvas, canvas.panel(errors, "Steering error on another road", 18))
        self._draw_net(canvas, canvas.panel(right))

    def _draw_errors(self, canvas: Canvas, box: Box) -> None:
        theme, worst = canvas.theme, max(self.errors_deg.values())
        for (code, error), row in zip(self.errors_deg.items(), box.rows(*[1] * 5), strict=True):
            (units, hill), chosen = code, code == self.chosen
            name = "1 output" if units == 1 else f"{units}, {'hill' if hill else 'one-hot'}"
            label, rest = row.cut_left(124, gap=4)
            figure, bar = rest.cut_right(62, gap=4)
            colour = theme.net if chosen else theme.muted
            canvas.text(name, label, 18, colour, bold=chosen)
            gauge(canvas, bar.inset(0, 4), error / worst, colour)
            canvas.text(f"{error:.1f}°", figure, 18, colour, "right", chosen)

    def _draw_net(self, canvas: Canvas, box: Box) -> None:
        theme, driver, shape = canvas.theme, self.driver, self._material.recipe.retina.shape
        x, hidden, h = driver.activations(self.drive.frame)
        Theta1, Theta2 = driver.pupil.Thetas
        names, flow = box.cut_left(104)
        top, _, middle, _, bottom = flow.rows(132, 26, 100, 62, 190, gap=0)
        outputs = f"{len(h)} output{'s' * (len(h) > 1)}"
        for name, size, row in (
            ("Retina", f"{len(x)} inputs", top),
            ("Hidden", f"{len(hidden)} units", middle),
            ("Steering", outputs, bottom),
        ):
            first, second = Box(names.x, row.centre[1] - 30, names.width, 52).rows(1, 1, gap=0)
            canvas.text(name, first, 20, bold=True)
            canvas.text(size, second, 18, theme.muted)

        retina = top.fit(32 / 30)
        camera = Box(top.x, top.y, retina.x - top.x - 30, top.height).fit(4 / 3)
        canvas.picture(self.drive.frame, camera, smooth=True)
        canvas.text("→", Box(retina.x - 30, top.y, 30, top.height), 24, theme.muted, "centre")
        canvas.picture(retina_image(x, shape), retina)

        plot = bottom._replace(height=bottom.height - 68)
        cells = plot.columns(*[1] * len(h), gap=2)
        for unit, cell in enumerate(middle.columns(*[1] * len(hidden))):
            bar, picture = cell.fit(32 / 35).cut_bottom(11, gap=3)
            canvas.lines([retina.at(0.5, 1), picture.at(0.5, 0)], theme.muted, 2)
            self._draw_weights(canvas, bar.at(0.5, 1), cells, Theta2[:, 1 + unit] * hidden[unit])
            canvas.picture(signed_image(Theta1[unit, 1:], shape), picture)
            gauge(canvas, bar, float(hidden[unit]), theme.text)
        self._draw_outputs(canvas, plot, cells, h)

    def _draw_weights(self, canvas: Canvas, start: Point, cells: list[Box], pull: Array) -> None:
        """A line to each output that this unit pulls on now: orange for up, blue for down."""
        theme = canvas.theme
        for cell, value in zip(cells, np.tanh(pull / 5).tolist(), strict=True):
            if abs(value) > FAINTEST_PULL or len(cells) < 10:
                colour = mix(theme.line, theme.driver if value > 0 else theme.net, abs(value))
                canvas.lines([start, cell.at(0.5, 0)], colour, 1)

    def _draw_outputs(self, canvas: Canvas, plot: Box, cells: list[Box], h: Array) -> None:
        theme, code = canvas.theme, self.driver.pupil.code
        wanted, steering = teacher_steering(self.drive.world), code.decode(h)
        targets = code.encode(np.array([wanted]))[0]
        canvas.fill(plot, theme.background)
        for cell, output, target in zip(cells, h.tolist(), targets.tolist(), strict=True):
            cell = cell.inset(max(0, cell.width - 90) / 2, 0)
            canvas.fill(
                Box(cell.x, cell.at(0, 1 - output)[1], cell.width, cell.height * output), theme.net
            )
            canvas.fill(Box(cell.x, cell.at(0, 1 - target)[1] - 2, cell.width, 4), theme.driver)

        scale = Box(plot.x, plot.bottom + 8, plot.width, 2)
        canvas.fill(scale, theme.line)
        span = scale.inset(cells[0].width / 2 if len(h) > 1 else 0, 0)
        x, y = span.at((steering - code.low) / (code.high - code.low), 0)
        canvas.polygon([(x, y - 4), (x - 10, y + 14), (x + 10, y + 14)], theme.net)
        ends, words = Box(plot.x, y + 14, plot.width, 46).rows(1, 1, gap=0)
        canvas.text("left", ends, 17, theme.muted)
        canvas.text("right", ends, 17, theme.muted, "right")
        ours, theirs = words.columns(1, 1.2)
        canvas.text(f"▮ outputs: {signed(DEGREES * steering, 1)}°", ours, 19, theme.net, bold=True)
        target = f"▬ targets: {signed(DEGREES * wanted, 1)}°"
        canvas.text(target, theirs, 19, theme.driver, "right", bold=True)
