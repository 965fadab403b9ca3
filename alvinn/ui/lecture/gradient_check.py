"""Gradient checking: a secant on J, backprop beside the numerical gradient, and what it costs."""

import numpy as np
import pygame

from alvinn import net
from alvinn.net.gradient_check import EPSILON, TOLERANCE
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.lecture.check_timing import CheckTiming
from alvinn.ui.lecture.material import material, toy_examples
from alvinn.ui.lecture.planted_bugs import BUGS
from alvinn.ui.lecture.pupil import random_start
from alvinn.ui.lecture.scene import DOWN_UP, Scene, signed
from alvinn.ui.lecture.worked_example import symbol
from alvinn.ui.theme import mix
from alvinn.ui.widgets.chart import Chart, Pen, keyed, mark
from alvinn.ui.widgets.inputs import Button, Choice, Slider, is_click, numbers
from alvinn.ui.widgets.strips import gauge

LAYERS, EXAMPLES, LAMBDA = (2, 2, 1), 16, 0.2
EPSILONS = (1e-15, 1e-8, 1e-4, 0.01, 0.3, 1, 2, 3, 4)
NUDGES = np.linspace(-4.5, 4.5, 37)
SECANT = (
    r"\dfrac{\partial J}{\partial\theta}\approx"
    r"\dfrac{J(\theta+\epsilon)-J(\theta-\epsilon)}{2\epsilon}"
)
NAMES = [
    symbol("Θ", layer, i + 1, j)
    for layer, Theta in enumerate(net.roll(net.zero_weights(LAYERS), LAYERS), 1)
    for j in range(Theta.shape[1])
    for i in range(len(Theta))
]


class GradientChecking(Scene):
    title = "Gradient checking"
    takeaway = "The check catches bugs, but it is slow: run it, then turn it off."
    seconds = 13.0

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        shared = material(seed)
        examples, layers = shared.training.first(EXAMPLES), shared.recipe.layers
        self._X, self._Y = toy_examples(examples)
        self.theta = net.random_weights(LAYERS, np.random.default_rng(seed), epsilon=2)
        Y = shared.recipe.code.encode(examples.steering)
        self.timing = CheckTiming(random_start(layers, seed), layers, examples.X, Y)
        self.epsilon = Slider("ε =", DOWN_UP, numbers(*EPSILONS), 3)
        self.bug = Choice("Plant a bug", [pygame.K_g], BUGS, BUGS["none"], self._check)
        following = Button("Next weight", pygame.K_w, lambda: self._choose(self.weight + 1))
        self.inputs = [self.epsilon, following, self.bug]
        down, up = pygame.K_DOWN, pygame.K_UP
        self.tour = {**dict.fromkeys((2, 3, 4, 5, 6), down), 10: pygame.K_g}
        self.tour |= dict.fromkeys((8, 8.25, 8.5, 8.75, 9), up)
        self._rows: list[Box] = []
        self._check()
        self._choose(max(range(6), key=self._bendiness))  # in Theta(1), which the first bug harms

    def _bendiness(self, weight: int) -> float:
        """How far a wide secant is from the tangent: the room should see them differ at first."""
        self._choose(weight)
        return float(abs(self.secant_slope - self.check.backprop[weight]) / np.ptp(self._curve))

    def _check(self) -> None:
        self.check = net.check_gradient(
            self.theta, LAYERS, self._X, self._Y, LAMBDA, self.bug.value
        )

    def _choose(self, weight: int) -> None:
        self.weight = weight % len(self.theta)
        self._curve = np.array([self._J(nudge) for nudge in NUDGES])

    def _J(self, nudge: float) -> float:
        theta = self.theta.copy()
        theta[self.weight] += nudge
        return net.cost_and_gradient(theta, LAYERS, self._X, self._Y, LAMBDA)[0]

    @property
    def secant_slope(self) -> float:
        slopes = net.numerical_gradient(lambda t: self._J(t[0]), np.zeros(1), self.epsilon.value)
        return float(slopes[0])

    @property
    def wrong(self) -> list[bool]:
        return [
            abs(gap) > TOLERANCE for gap in (self.check.backprop - self.check.numerical).tolist()
        ]

    def handle(self, event: pygame.Event) -> bool:
        for weight, row in enumerate(self._rows):
            if is_click(event) and row.holds(event.pos):
                self._choose(weight)
        return super().handle(event)

    def work(self) -> None:
        self.timing.advance()

    def draw(self, canvas: Canvas, box: Box) -> None:
        timing, box = box.cut_bottom(100, gap=8)
        secant, table = box.columns(1.1, 1)
        self._draw_secant(canvas, canvas.panel(secant))
        self._draw_table(canvas, canvas.panel(table))
        self._draw_timing(canvas, canvas.panel(timing))

    def _draw_secant(self, canvas: Canvas, box: Box) -> None:
        theme, epsilon, curve = canvas.theme, self.epsilon.value, self._curve
        formula, box = box.cut_top(62, gap=0)
        canvas.formula(SECANT, formula, 27)
        figures, box = box.cut_bottom(78, gap=0)
        margin = 0.15 * float(np.ptp(curve))
        low, high = float(curve.min()) - margin, float(curve.max()) + margin
        across = {0.0: NAMES[self.weight]}
        if epsilon >= 2:
            across |= {-epsilon: "−ε", epsilon: "+ε"}
        ends = {low: f"{low:.2f}", (low + high) / 2: "J", high: f"{high:.2f}"}
        axes = Chart(canvas, box, across, ends, x_range=(NUDGES[0], NUDGES[-1]))
        axes.line(NUDGES, curve, theme.text, 4)

        slope, secant = float(self.check.backprop[self.weight]), self.secant_slope
        here, left, right = self._J(0), self._J(-epsilon), self._J(epsilon)
        by_backprop, by_secant = Pen(theme.net), Pen(theme.driver, "square")
        x = np.linspace(NUDGES[0], NUDGES[-1], 200)
        for y, pen in (
            (here + slope * x, by_backprop),
            ((left + right) / 2 + secant * x, by_secant),
        ):
            inside = (low <= y) & (y <= high)
            axes.line(x[inside], y[inside], pen.colour, 2.5)
        for nudge, J in ((-epsilon, left), (epsilon, right)):
            canvas.lines([axes.at(nudge, J), axes.at(nudge, low)], theme.muted, 1)
            mark(canvas, axes.at(nudge, J), by_secant, 8)
        mark(canvas, axes.at(0, here), by_backprop)

        rows = [row.inset(max(0, row.width - 400) / 2, 0) for row in figures.rows(1, 1, 1, gap=0)]
        keyed(canvas, rows[0], "secant's slope", by_secant, 19)
        keyed(canvas, rows[1], "backprop's slope", by_backprop, 19)
        canvas.text("difference", rows[2].inset(25, 0), 19, theme.muted)
        values = signed(secant, 8), signed(slope, 8), f"{abs(secant - slope):.2g}"
        for row, value in zip(rows, values, strict=True):
            canvas.text(value, row, 20, align="right", mono=True)

    def _draw_table(self, canvas: Canvas, box: Box) -> None:
        theme, check = canvas.theme, self.check
        verdict, box = box.cut_bottom(66, gap=6)
        heading, *self._rows = box.rows(*[1] * (1 + len(NAMES)), gap=0)
        shares = 0.75, 1.3, 1.3, 0.35
        titles = ("weight", "backprop", "numerical")
        for title, cell in zip(titles, heading.columns(*shares), strict=False):
            canvas.text(title, cell, 19, theme.muted, "centre")
        for weight, (row, wrong) in enumerate(zip(self._rows, self.wrong, strict=True)):
            if weight == self.weight:
                canvas.fill(row, mix(theme.panel, theme.line, 0.55), radius=5)
            name, ours, numerical, sign = row.columns(*shares)
            canvas.text(NAMES[weight], name, 20, align="centre")
            colour = theme.bad if wrong else theme.text
            canvas.text(signed(check.backprop[weight], 6), ours, 21, colour, "centre", wrong, True)
            canvas.text(
                signed(check.numerical[weight], 6), numerical, 21, None, "centre", mono=True
            )
            canvas.text("✗" if wrong else "✓", sign, 22, theme.bad if wrong else theme.good)
        colour = theme.good if check.passed else theme.bad
        canvas.outline(verdict, colour, 3, radius=8)
        first, second = verdict.inset(8, 5).rows(1.2, 1, gap=0)
        words = "✓ The gradient is right" if check.passed else "✗ Bug caught"
        canvas.text(words, first, 24, colour, "centre", bold=True)
        words = f"relative difference {check.relative_difference:.1g} at ε = {EPSILON:g}"
        canvas.text(words, second, 18, align="centre")

    def _draw_timing(self, canvas: Canvas, box: Box) -> None:
        theme, timing = canvas.theme, self.timing
        heading, *rows = box.rows(1, 1, 1, gap=2)
        title = f"One gradient of the driving net's {timing.weights:,} weights, timed here and now"
        canvas.text(title, heading, 18, theme.muted)
        if timing.checked:
            slower = f"{timing.check_s / timing.backprop_s:,.0f}× slower"
            canvas.text(slower, heading, 22, theme.driver, "right", bold=True)
        methods = (
            ("backprop: 1 pass", 1, timing.backprop_s, theme.net),
            (
                f"check: {2 * timing.checked:,} passes",
                2 * timing.checked,
                timing.check_s,
                theme.driver,
            ),
        )
        for (name, passes, seconds, colour), row in zip(methods, rows, strict=True):
            label, row = row.cut_left(230)
            figure, bar = row.cut_right(130)
            canvas.text(name, label, 19, colour, bold=True)
            gauge(canvas, bar.inset(0, 6), max(0.004, passes / (2 * timing.weights)), colour)
            canvas.text(
                f"{1000 * seconds:,.{0 if passes > 1 else 2}f} ms", figure, 19, align="right"
            )
