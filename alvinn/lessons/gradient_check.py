"""Gradient checking: a secant on J, backprop beside the numerical gradient, and what it costs."""

from itertools import product

import numpy as np

from alvinn import net
from alvinn.arrays import Array
from alvinn.lessons.check_timing import CheckTiming
from alvinn.lessons.dials import Button, Dial, numbers
from alvinn.lessons.material import CODE, LAYERS, material, toy_examples
from alvinn.lessons.planted_bugs import BUGS
from alvinn.lessons.pupil import random_start
from alvinn.lessons.scene import Cue, Scene
from alvinn.lessons.sums import symbol
from alvinn.net.gradient_check import EPSILON, TOLERANCE

TINY, EXAMPLES, LAMBDA = (2, 1, 1), 16, 0.2
EPSILONS = (1e-15, 1e-8, 1e-4, 0.01, 0.3, 1, 2, 3)
NUDGES = np.linspace(-3.5, 3.5, 29)
NAMES = [
    symbol("Θ", layer, i + 1, j)
    for layer, Theta in enumerate(net.roll(net.zero_weights(TINY), TINY), 1)
    for j in range(Theta.shape[1])
    for i in range(len(Theta))
]


class GradientChecking(Scene):
    title = "Gradient checking"

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        examples = material(seed).training.first(EXAMPLES)
        self._X, self._Y = toy_examples(examples)
        Y = CODE.encode(examples.steering)
        self.timing = CheckTiming(random_start(LAYERS, seed), LAYERS, examples.X, Y)
        self.epsilon = Dial(
            "ε =",
            "↓ ↑",
            numbers(*EPSILONS),
            2,
            about="Epsilon: how far to each side of the weight J is measured.",
        )
        self.bug = Dial(
            "Plant a bug",
            "G",
            BUGS,
            BUGS["none"],
            self._check,
            about="A classic mistake, made in the gradient but not in J.",
        )
        following = Button("Next weight", "W", lambda: self.choose(self.weight + 1))
        self.inputs = [self.epsilon, following, self.bug]
        epsilon, bug, (right, no_slope, on_bias, _) = self.epsilon, self.bug, BUGS.values()
        self.script(
            Cue("Is backprop's slope right? Measure it: step ε to each side."),
            Cue("A smaller ε brings the secant closer.", {epsilon: 1}),
            Cue("Now they agree. Is a smaller ε always better?", {epsilon: 1e-4}),
            Cue("No: at last the computer's rounding takes over.", {epsilon: 1e-15}),
            Cue(
                "Check every weight. If we forget g′, which will go wrong?",
                {epsilon: 1e-4},
                "table",
            ),
            Cue("Those of the first layer. And if λ pulls on the biases?", {bug: no_slope}),
            Cue("Only the biases. Why not leave the check on?", {bug: on_bias}),
            Cue(
                "It takes two passes through the net for every weight.",
                {bug: right},
                "timing",
                seconds=6,
            ),
            Cue("The check catches bugs, but it is slow: run it, then turn it off."),
        )
        rng = np.random.default_rng(seed)
        starts = [net.random_weights(TINY, rng, epsilon=2) for _ in range(12)]
        self.theta, weight = max(product(starts, range(3)), key=lambda pair: self._clarity(*pair))
        self._check()
        self.choose(weight)  # in Theta(1), which the first bug harms

    def _clarity(self, theta: Array, weight: int) -> float:
        """At first the room should see two slopes that differ, but lean the same way."""
        self.theta, self.weight = theta, weight
        tangent, near, wide = (self.J(step) - self.J(-step) for step in (EPSILON, 1, 2))
        tangent, near, wide = tangent / EPSILON, near, wide / 2
        alike = 0.4 < wide / tangent < 2 and abs(near - tangent) < abs(wide - tangent)
        return abs(wide - tangent) if alike else -1

    def _check(self) -> None:
        self.check = net.check_gradient(self.theta, TINY, self._X, self._Y, LAMBDA, self.bug.value)

    def choose(self, weight: int) -> None:
        self.weight = weight % len(self.theta)
        self.curve = np.array([self.J(nudge) for nudge in NUDGES])

    def J(self, nudge: float) -> float:
        theta = self.theta.copy()
        theta[self.weight] += nudge
        Thetas = net.roll(theta, TINY)
        return net.cost(Thetas, net.forward(Thetas, self._X), self._Y, LAMBDA)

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
        if self.shows("timing"):
            self.timing.advance()
