"""Putting it together: the six steps on a net of your choice, ending in a race of optimisers."""

import numpy as np

from alvinn import net
from alvinn.lessons.check_timing import some_slopes
from alvinn.lessons.dials import Dial, counts, numbers
from alvinn.lessons.material import CODE, LAYERS, material
from alvinn.lessons.optimisers import METHODS, Racer
from alvinn.lessons.pupil import random_start, steering_error_deg
from alvinn.lessons.scene import Scene
from alvinn.net import Array

SIX_STEPS = (
    "Initialise at random",
    "Propagate forward",
    "Compute the cost",
    "Backpropagate",
    "Check the gradient",
    "Minimise J",
)
EXAMPLES, LAMBDA, STEP_TICKS, EVALUATIONS = 400, 0.02, 9, 150
CHECKED_WEIGHTS, CHECKED_EXAMPLES = 10, 16


class Training(Scene):
    title = "Training"
    takeaway = "Advanced optimisers get there sooner, with no α to choose."
    seconds = 9.0

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.material = material(seed)
        self._X, steering = self.material.training.first(EXAMPLES)
        self._Y = CODE.encode(steering)
        self.floor = net.cost_floor(self._Y)
        self.depth = Dial("Hidden layers", "L", counts(1, 2, 3), 1, self._start)
        self.units = Dial("Units in each", "U", counts(2, 4, 8, 16), 4, self._start)
        rates = numbers(0.1, 0.3, 1, 2, 3, 10, 30)
        self.alpha = Dial("Gradient descent's α =", "↓ ↑", rates, 3, self._start)
        self.inputs = [self.depth, self.units, self.alpha]
        self._start()

    def _start(self) -> None:
        self.layers = (LAYERS[0], *[self.units.value] * self.depth.value, LAYERS[-1])
        self._theta = random_start(self.layers, self.seed).astype(np.float32)
        self.racers = {
            name: Racer(name, self._objective, self._theta, self.alpha.value) for name in METHODS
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

    def tick(self) -> None:
        super().tick()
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
        racer = self.racers[name]
        if len(racer.costs) < EVALUATIONS:
            racer.take_turn()
            Thetas = net.roll(racer.best_theta, self.layers)
            self.errors_deg[name] = steering_error_deg(Thetas, self.material.held_out)
