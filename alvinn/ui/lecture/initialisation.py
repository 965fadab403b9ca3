"""Initialisation: a net that starts at zero and one that starts at random learn side by side."""

from dataclasses import dataclass, field

import numpy as np
import pygame

from alvinn import net
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.lecture.material import material
from alvinn.ui.lecture.pupil import Pupil
from alvinn.ui.lecture.scene import DOWN_UP, Scene
from alvinn.ui.widgets.chart import Chart, Pen, keyed, legend, ticks
from alvinn.ui.widgets.inputs import Button, Choice, Slider, counts, numbers
from alvinn.ui.widgets.pictures import hidden_units

STEPS, STEPS_PER_TICK, LAMBDA = 1200, 3, 0.3


@dataclass
class Start:
    name: str
    pupil: Pupil
    error_deg: float = 0.0
    curve: list[tuple[int, float]] = field(default_factory=list)  # steps, and J above its floor

    @property
    def spread(self) -> float:
        """The largest difference between two hidden units' weights from the same pixel."""
        return float(np.ptp(self.pupil.Thetas[0], axis=0).max())


class Initialisation(Scene):
    title = "Initialisation"
    takeaway = "Units that start alike stay alike: start at random."
    seconds = 8.0

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._material, self._draws = material(seed), 0
        self.units = Choice("Hidden units", [pygame.K_u], counts(2, 4, 8), 4, self._start)
        sizes = numbers(0, 1e-4, 0.01, 0.1, 1, 10)
        self.epsilon = Slider("Random within ±", DOWN_UP, sizes, 0.1, self._start)
        self.inputs = [self.units, self.epsilon, Button("Draw again", pygame.K_d, self._draw_again)]
        self._start()

    def _draw_again(self) -> None:
        self._draws += 1
        self._start()

    def _start(self) -> None:
        recipe, rng = self._material.recipe, np.random.default_rng([self.seed, self._draws])
        layers = recipe.layers[0], self.units.value, recipe.layers[-1]
        thetas = {
            "zero": net.zero_weights(layers),
            "random": net.random_weights(layers, rng, self.epsilon.value),
        }
        self.starts = [
            Start(name, Pupil(theta, layers, recipe.code, self._material.training, STEPS, LAMBDA))
            for name, theta in thetas.items()
        ]
        for start in self.starts:
            self._measure(start)

    def _measure(self, start: Start) -> None:
        pupil = start.pupil
        start.curve.append((pupil.taken, pupil.misfit(pupil.examples.first(256))))
        start.error_deg = pupil.error_deg(self._material.held_out)

    def work(self) -> None:
        start = self.starts[self.ticks % 2]
        if not start.pupil.done:
            start.pupil.learn(2 * STEPS_PER_TICK)
            self._measure(start)

    def draw(self, canvas: Canvas, box: Box) -> None:
        theme = canvas.theme
        pens = {"zero": Pen(theme.driver, "square"), "random": Pen(theme.net)}
        curves, nets = box.cut_right(0.36 * box.width)
        for start, cell in zip(self.starts, nets.rows(1, 1), strict=True):
            self._draw_start(canvas, canvas.panel(cell), start, pens[start.name])
        key, room = canvas.panel(curves, "Cost J, above its floor", 20).cut_top(26, gap=0)
        legend(canvas, key, pens)
        axes = Chart(canvas, room, ticks(0, STEPS / 2, STEPS), ticks(0, 2, 4, 6, 8, 10), "steps")
        for start in self.starts:
            steps, J = zip(*start.curve, strict=True)
            axes.curve(steps, J, pens[start.name])

    def _draw_start(self, canvas: Canvas, box: Box, start: Start, pen: Pen) -> None:
        heading, box = box.cut_top(32, gap=4)
        verdict, pictures = box.cut_bottom(30, gap=4)
        keyed(canvas, heading, f"{start.name.capitalize()} start", pen, 25)
        canvas.text(f"steering error {start.error_deg:.1f}°", heading, 21, align="right")
        hidden_units(canvas, pictures, start.pupil.Thetas[0], self._material.recipe.retina.shape)
        state = "Identical units" if start.spread == 0 else "Different units"
        canvas.text(state, verdict, 21, bold=True)
        words = f"largest difference in a weight: {start.spread:.2g}"
        canvas.text(words, verdict, 18, canvas.theme.muted, "right")
