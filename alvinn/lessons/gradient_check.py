"""Gradient checking: a secant on J, backprop beside the numerical gradient, and what it costs."""

import numpy as np

from alvinn import net
from alvinn.lessons.check_timing import CheckTiming
from alvinn.lessons.dials import Button, Dial, numbers
from alvinn.lessons.material import CODE, LAYERS, material, toy_examples
from alvinn.lessons.planted_bugs import BUGS
from alvinn.lessons.pupil import random_start
from alvinn.lessons.scene import Scene
from alvinn.lessons.worked_example import symbol
from alvinn.net.gradient_check import TOLERANCE

TINY, EXAMPLES, LAMBDA = (2, 2, 1), 16, 0.2
EPSILONS = (1e-15, 1e-8, 1e-4, 0.01, 0.3, 1, 2, 3, 4)
NUDGES = np.linspace(-4.5, 4.5, 37)
NAMES = [
    symbol("Θ", layer, i + 1, j)
    for layer, Theta in enumerate(net.roll(net.zero_weights(TINY), TINY), 1)
    for j in range(Theta.shape[1])
    for i in range(len(Theta))
]


class GradientChecking(Scene):
    title = "Gradient checking"
    takeaway = "The check catches bugs, but it is slow: run it, then turn it off."
    seconds = 13.0

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        examples = material(seed).training.first(EXAMPLES)
        self._X, self._Y = toy_examples(examples)
        self.theta = net.random_weights(TINY, np.random.default_rng(seed), epsilon=2)
        Y = CODE.encode(examples.steering)
        self.timing = CheckTiming(random_start(LAYERS, seed), LAYERS, examples.X, Y)
        self.epsilon = Dial("ε =", "↓ ↑", numbers(*EPSILONS), 3)
        self.bug = Dial("Plant a bug", "G", BUGS, BUGS["none"], self._check)
        following = Button("Next weight", "W", lambda: self.choose(self.weight + 1))
        self.inputs = [self.epsilon, following, self.bug]
        down, up = "↓", "↑"
        self.tour = {**dict.fromkeys((2, 3, 4, 5, 6), down), 10: "G"}
        self.tour |= dict.fromkeys((8, 8.25, 8.5, 8.75, 9), up)
        self._check()
        self.choose(max(range(6), key=self._bendiness))  # in Theta(1), which the first bug harms

    def _bendiness(self, weight: int) -> float:
        """How far a wide secant is from the tangent: the room should see them differ at first."""
        self.choose(weight)
        return float(abs(self.secant_slope - self.check.backprop[weight]) / np.ptp(self.curve))

    def _check(self) -> None:
        self.check = net.check_gradient(self.theta, TINY, self._X, self._Y, LAMBDA, self.bug.value)

    def choose(self, weight: int) -> None:
        self.weight = weight % len(self.theta)
        self.curve = np.array([self.J(nudge) for nudge in NUDGES])

    def J(self, nudge: float) -> float:
        theta = self.theta.copy()
        theta[self.weight] += nudge
        return net.cost_and_gradient(theta, TINY, self._X, self._Y, LAMBDA)[0]

    @property
    def secant_slope(self) -> float:
        slopes = net.numerical_gradient(lambda t: self.J(t[0]), np.zeros(1), self.epsilon.value)
        return float(slopes[0])

    @property
    def wrong(self) -> list[bool]:
        return [
            abs(gap) > TOLERANCE for gap in (self.check.backprop - self.check.numerical).tolist()
        ]

    def tick(self) -> None:
        super().tick()
        self.timing.advance()
