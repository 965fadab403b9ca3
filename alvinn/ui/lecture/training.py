"""Putting it together: the six steps on a net of your choice, ending in a race of optimisers."""

from importlib import import_module

import numpy as np
import pygame

from alvinn import net
from alvinn.net import Array
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.lecture.check_timing import some_slopes
from alvinn.ui.lecture.material import material
from alvinn.ui.lecture.pupil import random_start, steering_error_deg
from alvinn.ui.lecture.race import EVALUATIONS, Racer, minimisers
from alvinn.ui.lecture.scene import DOWN_UP, Scene
from alvinn.ui.widgets.chart import Chart, Pen, keyed, log_ticks, ticks
from alvinn.ui.widgets.inputs import Choice, Slider, counts, numbers

SIX_STEPS = (
    "Initialise at random",
    "Propagate forward",
    "Compute the cost",
    "Backpropagate",
    "Check the gradient",
    "Minimise J",
)
EXAMPLES, LAMBDA, STEP_TICKS = 400, 0.02, 9
CHECKED_WEIGHTS, CHECKED_EXAMPLES = 10, 16


class Training(Scene):
    title = "Training"
    takeaway = "Advanced optimisers get there sooner, with no α to choose."
    seconds = 9.0

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        import_module("scipy.optimize")  # slow, so now and not in the middle of the race
        self._material = material(seed)
        self._X, steering = self._material.training.first(EXAMPLES)
        self._Y = self._material.recipe.code.encode(steering)
        self._floor = net.cost_floor(self._Y)
        self.depth = Choice("Hidden layers", [pygame.K_l], counts(1, 2, 3), 1, self._start)
        self.units = Choice("Units in each", [pygame.K_u], counts(2, 4, 8, 16), 4, self._start)
        rates = numbers(0.1, 0.3, 1, 2, 3, 10, 30)
        self.alpha = Slider("Gradient descent's α =", DOWN_UP, rates, 3, self._start)
        self.inputs = [self.depth, self.units, self.alpha]
        self.racers: dict[str, Racer] = {}
        self._start()

    def _start(self) -> None:
        self.close()
        inputs, *_, outputs = self._material.recipe.layers
        self.layers = (inputs, *[self.units.value] * self.depth.value, outputs)
        self._theta = random_start(self.layers, self.seed).astype(np.float32)
        self.racers = {
            name: Racer(minimise, self._objective, self._theta)
            for name, minimise in minimisers(self.alpha.value).items()
        }
        self.errors_deg: dict[str, float] = {}
        self.results: list[str] = []  # of the steps taken so far
        self._clock = 0
        self._take_step()

    def _objective(self, theta: Array) -> tuple[float, Array]:
        return net.cost_and_gradient(theta, self.layers, self._X, self._Y, LAMBDA)

    def _take_step(self) -> None:
        match len(self.results) + 1:
            case 1:
                result = f"{'-'.join(map(str, self.layers))}: {len(self._theta):,} weights"
            case 2:
                h = net.forward(net.roll(self._theta, self.layers), self._X)[-1]
                result = f"{len(h)} examples, mean h = {h.mean():.2f}"
            case 3:
                result = f"J = {self._objective(self._theta)[0]:.2f}, floor {self._floor:.2f}"
            case 4:
                result = f"gradient's length {np.linalg.norm(self._objective(self._theta)[1]):.2f}"
            case 5:
                result = f"{CHECKED_WEIGHTS} weights: off by {self._spot_check():.0e}"
            case _:
                result = "three ways, from one start"
        self.results.append(result)

    def _spot_check(self) -> float:
        theta, X, Y = self._theta, self._X[:CHECKED_EXAMPLES], self._Y[:CHECKED_EXAMPLES]
        problem = theta.astype(float), self.layers, X.astype(float), Y.astype(float), LAMBDA
        which = np.linspace(0, len(theta) - 1, CHECKED_WEIGHTS).astype(int).tolist()
        backprop = net.cost_and_gradient(*problem)[1][which]
        return net.GradientCheck(backprop, some_slopes(*problem, which)).relative_difference

    def work(self) -> None:
        self._clock += 1
        if len(self.results) == len(SIX_STEPS):
            self._take_turn(list(self.racers)[self._clock % len(self.racers)])
        elif self._clock % STEP_TICKS == 0:
            self._take_step()

    def step(self) -> None:
        if len(self.results) < len(SIX_STEPS):
            self._take_step()
        else:
            for name in self.racers:
                self._take_turn(name)

    def _take_turn(self, name: str) -> None:
        racer, code = self.racers[name], self._material.recipe.code
        if not racer.done:
            racer.take_turn()
            Thetas = net.roll(racer.best_theta, self.layers)
            self.errors_deg[name] = steering_error_deg(Thetas, code, self._material.held_out)

    def close(self) -> None:
        for racer in self.racers.values():
            racer.stop()

    def draw(self, canvas: Canvas, box: Box) -> None:
        steps, race = box.cut_left(max(350, 0.32 * box.width))
        self._draw_steps(canvas, canvas.panel(steps))
        self._draw_race(canvas, canvas.panel(race, "Cost J, above its floor", 20))

    def _draw_steps(self, canvas: Canvas, box: Box) -> None:
        theme = canvas.theme
        for number, (name, row) in enumerate(zip(SIX_STEPS, box.rows(*[1] * 6), strict=True)):
            taken = number < len(self.results)
            disc, words = row.cut_left(40, gap=8)
            canvas.circle(disc.centre, 19, theme.good if taken else theme.line)
            ink = theme.panel if taken else theme.text
            canvas.text(str(number + 1), disc, 22, ink, "centre", bold=True)
            title, result = words.inset(0, 10).rows(1, 1, gap=0)
            canvas.text(name, title, 22, theme.text if taken else theme.muted, bold=taken)
            if taken:
                canvas.text(self.results[number], result, 18, theme.muted)

    def _draw_race(self, canvas: Canvas, box: Box) -> None:
        theme = canvas.theme
        pens = Pen(theme.driver, "square"), Pen(theme.extra, "triangle"), Pen(theme.net)
        table, box = box.cut_bottom(116, gap=6)
        across = ticks(*range(0, EVALUATIONS + 1, 50))
        title = "evaluations of J and its gradient"
        axes = Chart(canvas, box, across, log_ticks(0.1, 0.3, 1, 3, 10, 30), title)
        heading, *rows = (row.columns(1.75, 0.75, 1.1) for row in table.rows(1, 1, 1, 1, gap=0))
        for words, cell in zip(("lowest", "steering error"), heading[1:], strict=True):
            canvas.text(words, cell, 18, theme.muted, "right")
        for (name, racer), pen, cells in zip(self.racers.items(), pens, rows, strict=True):
            keyed(canvas, cells[0], name, pen, 20)
            if racer.costs:
                above = np.array(racer.costs) - self._floor
                axes.curve(range(1, len(above) + 1), np.log10(above), pen)
                canvas.text(f"{above.min():.2f}", cells[1], 21, align="right")
                canvas.text(f"{self.errors_deg[name]:.1f}°", cells[2], 21, align="right")
