"""Putting it together: the six steps on a net of your choice, ending in a race of optimisers."""

import numpy as np

from alvinn import net
from alvinn.lessons.check_timing import some_slopes
from alvinn.lessons.dials import Dial, counts, numbers
from alvinn.lessons.material import CODE, LAYERS, material
from alvinn.lessons.optimisers import METHODS, Racer
from alvinn.lessons.pupil import random_start, steering_error_deg
from alvinn.lessons.scene import Cue, Scene
from alvinn.net import Array

SIX_STEPS = (
    "Initialise at random",
    "Propagate forward",
    "Compute the cost",
    "Backpropagate",
    "Check the gradient",
    "Minimise J",
)
EXAMPLES, LAMBDA, EVALUATIONS = 400, 0.02, 150
CHECKED_WEIGHTS, CHECKED_EXAMPLES = 10, 16


class Training(Scene):
    title = "Training"

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.material = material(seed)
        self._X, steering = self.material.training.first(EXAMPLES)
        self._Y = CODE.encode(steering)
        self.floor = net.cost_floor(self._Y)
        self.depth = Dial(
            "Hidden layers",
            "L",
            counts(1, 2, 3),
            1,
            self._start,
            about="How many layers lie between the inputs and the outputs.",
        )
        self.units = Dial(
            "Units in each",
            "U",
            counts(2, 4, 8, 16),
            4,
            self._start,
            about="How many units each hidden layer has.",
        )
        rates = numbers(0.1, 0.3, 1, 2, 3, 10, 30)
        self.alpha = Dial(
            "Gradient descent's α =",
            "↓ ↑",
            rates,
            3,
            self._start,
            about="The learning rate: each weight moves by α times its slope.",
        )
        self.inputs = [self.depth, self.units, self.alpha]
        self.script(
            Cue("Choose the layers, and start the weights at random.", seconds=1),
            Cue("Take every example forward.", seconds=1),
            Cue("Measure how wrong the net is.", seconds=1),
            Cue("Backprop gives the slope by every weight at once.", seconds=1),
            Cue("Check it, and turn the check off. Which optimiser will be first down?", seconds=1),
            Cue("A fair race. Could a larger α win it for gradient descent?", seconds=8),
            Cue("With too large an α, it overshoots.", {self.alpha: 30}, seconds=4),
            Cue(
                "Advanced optimisers get there sooner, with no α to choose.",
                {self.alpha: 3},
                seconds=8,
            ),
        )
        self._start()

    def _start(self) -> None:
        self.layers = (LAYERS[0], *[self.units.value] * self.depth.value, LAYERS[-1])
        self._theta = random_start(self.layers, self.seed).astype(np.float32)
        self.racers = {
            name: Racer(name, self._objective, self._theta, self.alpha.value) for name in METHODS
        }
        self.errors_deg: dict[str, float] = {}
        self.results: list[str] = []  # of the steps that have been worked out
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
                result = f"J = {self._objective(self._theta)[0]:.2f}, floor {self.floor:.2f}"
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

    @property
    def reached(self) -> int:
        """How many of the six steps are shown."""
        return min(len(self.results), len(SIX_STEPS) if self.tinkered else self.place.index + 1)

    def tick(self) -> None:
        super().tick()
        if len(self.results) < len(SIX_STEPS):
            self._take_step()
        elif self.reached == len(SIX_STEPS):
            self._take_turn(METHODS[self.ticks % len(METHODS)])

    def step(self) -> None:
        while len(self.results) < len(SIX_STEPS):
            self._take_step()
        if self.reached < len(SIX_STEPS):
            self.place.select(self.place.index + 1)
        else:
            for name in METHODS:
                self._take_turn(name)

    def _take_turn(self, name: str) -> None:
        racer = self.racers[name]
        if len(racer.costs) < EVALUATIONS:
            racer.take_turn()
            Thetas = net.roll(racer.best_theta, self.layers)
            self.errors_deg[name] = steering_error_deg(Thetas, self.material.held_out)
