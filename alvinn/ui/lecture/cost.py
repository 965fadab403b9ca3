"""The cost: J's two terms, and what lambda does to the weights and to the errors."""

from typing import NamedTuple

import numpy as np
import pygame

from alvinn import net
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.lecture.material import Examples, material
from alvinn.ui.lecture.pupil import Pupil, random_start
from alvinn.ui.lecture.scene import DOWN_UP, Scene
from alvinn.ui.theme import mix
from alvinn.ui.widgets.chart import Chart, Pen, legend, mark, ticks
from alvinn.ui.widgets.inputs import Choice, Slider, counts, numbers
from alvinn.ui.widgets.pictures import hidden_units

LAMBDAS = (0, 0.01, 0.1, 0.3, 1, 3, 10)
WOBBLE = 0.1  # added to every label, as a person's steering would: something to overfit
STEPS, STEPS_PER_TICK = 900, 4
HEAD_START_STEPS, HEAD_START_LAMBDA = 200, 0.1

FIRST_TERM = (
    r"-\dfrac{1}{m}\,\sum_{i=1}^{m}\;\;\sum_{k=1}^{K}"
    r"\left[y_k^{(i)}\log\,h_k^{(i)}+(1-y_k^{(i)})\,\log(1-h_k^{(i)})\right]"
)
SECOND_TERM = r"\dfrac{\lambda}{2m}\,\sum_l\,\sum_i\;\sum_{j\geq 1}\,(\Theta_{ij}^{(l)})^2"


class Terms(NamedTuple):
    fit: float  # J's first term
    penalty: float  # and its second
    training: float  # the first term above its floor
    held_out: float  # the same, on examples from another road


class Cost(Scene):
    title = "The cost function"
    takeaway = "Too little λ learns the noise; too much forgets the road."
    seconds = 12.0

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.lam = Slider("λ =", DOWN_UP, numbers(*LAMBDAS), 0.3)
        self.m = Choice("Noisy examples m", [pygame.K_m], counts(50, 100, 400), 100, self._start)
        self.inputs = [self.lam, self.m]
        up, down = pygame.K_UP, pygame.K_DOWN
        self.tour = {5: up, 6: up, 7: up, 9: down, 9.5: down, 10: down}
        self._start()

    def _start(self) -> None:
        """A net for every lambda, all at once, so that the slider answers at once."""
        shared, rng = material(self.seed), np.random.default_rng(self.seed)
        self._training, self._held_out = (
            Examples(X, steering + WOBBLE * rng.standard_normal(len(X)))
            for X, steering in (shared.training.first(self.m.value), shared.held_out)
        )
        layers, code = shared.recipe.layers, shared.recipe.code
        # From a cold start with no penalty, units saturate and learning stalls, which would look
        # like an effect of lambda on the minimum. So all the nets share their first few steps.
        cold = random_start(layers, self.seed)
        shared_steps = Pupil(
            cold, layers, code, self._training, HEAD_START_STEPS, HEAD_START_LAMBDA
        )
        shared_steps.learn(HEAD_START_STEPS)
        start = shared_steps.theta
        self.pupils = [Pupil(start, layers, code, self._training, STEPS, lam) for lam in LAMBDAS]
        self.terms = [self._measure(pupil) for pupil in self.pupils]

    def _measure(self, pupil: Pupil) -> Terms:
        misfit = pupil.misfit(self._training)
        penalty = net.penalty(pupil.Thetas, pupil.lam, len(pupil.Y))
        return Terms(
            misfit + net.cost_floor(pupil.Y), penalty, misfit, pupil.misfit(self._held_out)
        )

    def work(self) -> None:
        turn = self.ticks % len(LAMBDAS)
        if not self.pupils[turn].done:
            self.pupils[turn].learn(STEPS_PER_TICK * len(LAMBDAS))
            self.terms[turn] = self._measure(self.pupils[turn])

    def draw(self, canvas: Canvas, box: Box) -> None:
        formula, rest = box.cut_top(166)
        self._draw_formula(canvas, canvas.panel(formula))
        weights, errors = rest.columns(1, 1)
        self._draw_weights(canvas, canvas.panel(weights))
        self._draw_errors(canvas, canvas.panel(errors))

    def _draw_formula(self, canvas: Canvas, box: Box) -> None:
        theme, terms = canvas.theme, self.terms[self.lam.index]
        floor = terms.fit - terms.training
        misfit = f"misfit {terms.training:.2f} + the soft targets' floor {floor:.2f}"
        parts = (
            (r"J(\Theta)", f"{terms.fit + terms.penalty:.2f}", "cost", theme.text),
            ("=", "=", "", theme.text),
            (FIRST_TERM, f"{terms.fit:.2f}", misfit, theme.net),
            ("+", "+", "", theme.text),
            (SECOND_TERM, f"{terms.penalty:.2f}", "penalty on large weights", theme.extra),
        )
        cells = box.inset(max(0, box.width - 1100) / 2, 0).columns(80, 36, 530, 36, 240, gap=0)
        for (tex, value, meaning, colour), cell in zip(parts, cells, strict=True):
            symbols, figure, words = cell.rows(90, 36, 24, gap=0)
            canvas.formula(tex, symbols, 29, colour)
            canvas.text(value, figure, 28, colour, "centre", bold=True)
            canvas.text(meaning, words, 18, theme.muted, "centre")

    def _draw_weights(self, canvas: Canvas, box: Box) -> None:
        shape = material(self.seed).recipe.retina.shape
        for index, row in zip((0, self.lam.index), box.rows(1, 1), strict=True):
            heading, pictures = row.cut_top(28, gap=2)
            Theta = self.pupils[index].Thetas[0]
            size = float(np.sqrt(np.mean(Theta[:, 1:] ** 2)))
            canvas.text(f"Weights with λ = {self.lam.names[index]}", heading, 20, bold=True)
            canvas.text(f"RMS size {size:.2f}", heading, 18, canvas.theme.muted, "right")
            hidden_units(canvas, pictures, Theta, shape)

    def _draw_errors(self, canvas: Canvas, box: Box) -> None:
        theme, now = canvas.theme, self.terms[self.lam.index]
        pens = {
            f"training {now.training:.2f}": Pen(theme.net),
            f"held-out {now.held_out:.2f}": Pen(theme.driver, "square"),
        }
        heading, box = box.cut_top(28, gap=2)
        canvas.text("Misfit", heading, 20, bold=True)
        legend(canvas, heading, pens)
        stops = range(len(LAMBDAS))
        names = {float(stop): name for stop, name in enumerate(self.lam.names)}
        title = "← overfits          λ          underfits →"
        axes = Chart(canvas, box, names, ticks(0, 2, 4, 6, 8), title, (-0.3, len(LAMBDAS) - 0.7))
        x, _ = axes.at(self.lam.index, 0)
        band = Box(x - 16, axes.box.y, 32, axes.box.height)
        canvas.fill(band, mix(theme.panel, theme.line, 0.6), radius=4)
        curves = zip(*((terms.training, terms.held_out) for terms in self.terms), strict=True)
        for errors, pen in zip(curves, pens.values(), strict=True):
            axes.line(stops, errors, pen.colour)
            for stop in stops:
                mark(canvas, axes.at(stop, errors[stop]), pen, 9 if stop == self.lam.index else 5)
