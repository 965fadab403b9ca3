"""J as a landscape over two weights of the driving net, and the ways that optimisers go down it.

One weight leads from a pixel into a hidden unit, and the other from that unit to an output. The
unit can come to mean "this pixel is road" or "this pixel is verge", so there are two valleys.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from alvinn import net
from alvinn.arrays import Array
from alvinn.lessons.dials import Button, Dial, numbers
from alvinn.lessons.material import CODE, LAYERS, material
from alvinn.lessons.optimisers import DESCENT, LBFGS, iterations
from alvinn.lessons.scene import Cue, Job, Scene
from alvinn.lessons.sums import symbol

EXAMPLES, LAMBDA = 64, 0.2
REACH, POINTS = 7.0, 29  # each weight runs from -REACH to REACH
GRID = np.linspace(-REACH, REACH, POINTS)
STARTS = {"A": (5.0, 6.3), "B": (-6.5, 1.0)}
MOST_STEPS, FLAT, TICKS_PER_MOVE = 200, 5e-4, 5


class Trail:
    """Where an optimiser has been: rows of the two weights and J."""

    def __init__(self, method: str, start: str, places: Iterator[Array]) -> None:
        self.method, self.start, self.places = method, start, islice(places, MOST_STEPS + 1)
        self.rows: list[tuple[float, float, float]] = []
        self.arrived = False


class Descent(Scene):
    title = "Going downhill"

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._choose_weights()
        self.surface = np.empty((0, POINTS))  # J, with a row for each value of the second weight
        self.job, self.starts = self._survey(), dict(STARTS)
        self.alpha = Dial(
            "Gradient descent's α =",
            "↓ ↑",
            numbers(1, 3, 10, 20, 30, 100),
            10,
            about="The learning rate: each weight moves by α times its slope.",
        )
        self.inputs = [self.alpha, Button("Another start", "S", self._anywhere)]
        self._rng, self._alpha = np.random.default_rng(seed), self.alpha.value
        self._trails: dict[tuple[str, str], Trail] = {}
        self.script(
            Cue("The cost over two of the net's 3,994 weights. Which way is down from A?"),
            Cue("Gradient descent takes the steepest way, step by step.", {}, DESCENT, seconds=4),
            Cue("A longer step overshoots, from wall to wall.", {self.alpha: 30}, seconds=3),
            Cue(
                "L-BFGS also learns the curvature. Will a start at B end here too?",
                {self.alpha: 10},
                LBFGS,
                seconds=4,
            ),
            Cue("Another start, another valley.", reveals="B", seconds=5),
            Cue("J is not convex: the start decides which minimum you reach."),
        )

    def _choose_weights(self) -> None:
        """In a net that has only just begun: the pixel and the output that have most to do with
        each other. The outputs' biases have learned their means, and nothing else has moved.
        """
        X, steering = material(self.seed).training.first(EXAMPLES)
        self.X, self.Y = X.astype(float), CODE.encode(steering).astype(float)
        mean = self.Y.mean(axis=0)
        together = (self.X - self.X.mean(axis=0)).T @ (self.Y - mean)
        pixel, output = map(int, np.unravel_index(together.argmax(), together.shape))
        self.X[:, pixel] /= 2 * self.X[:, pixel].std()  # feature scaling, for a rounder valley
        self.theta = net.random_weights(LAYERS, np.random.default_rng(self.seed), 0.05)
        net.roll(self.theta, LAYERS)[1][:, 0] = np.log(mean / (1 - mean))
        first, second = net.roll(np.arange(len(self.theta), dtype=float), LAYERS)
        self.which = [int(first[0, pixel + 1]), int(second[output, 1])]
        self.names = (
            f"{symbol('Θ', 1)}: pixel {pixel + 1} to hidden unit 1",
            f"{symbol('Θ', 2)}: hidden unit 1 to output {output + 1}",
        )

    def objective(self, weights: Array) -> tuple[float, Array]:
        self.theta[self.which] = weights
        J, gradient = net.cost_and_gradient(self.theta, LAYERS, self.X, self.Y, LAMBDA)
        return J, gradient[self.which]

    def _survey(self) -> Job:
        Thetas = net.roll(self.theta, LAYERS)
        for second in GRID:
            row = []
            for first in GRID:
                self.theta[self.which] = first, second
                row.append(net.cost(Thetas, net.forward(Thetas, self.X), self.Y, LAMBDA))
            self.surface = np.vstack([self.surface, row])
            yield None

    def start_at(self, first: float, second: float) -> None:
        """In place of B."""
        self.tinkered, self.starts["B"] = True, (first, second)
        self._trails = {key: trail for key, trail in self._trails.items() if trail.start != "B"}

    def _arrive(self) -> None:
        if self.starts != STARTS:
            self.start_at(*STARTS["B"])
        super()._arrive()

    @property
    def caption(self) -> str:
        return super().caption if self.starts == STARTS or self.concluded else ""

    def _anywhere(self) -> None:
        self.start_at(*self._rng.uniform(-REACH, REACH, 2))

    @property
    def trails(self) -> list[Trail]:
        return list(self._trails.values())

    def tick(self) -> None:
        super().tick()
        kept = {
            key: trail
            for key, trail in self._trails.items()
            if trail.method != DESCENT or self._alpha == self.alpha.value
        }
        self._alpha = self.alpha.value
        self._trails = {
            (start, method): kept.get((start, method))
            or Trail(
                method, start, iterations(method, self.objective, np.array(at, float), self._alpha)
            )
            for start, at in self.starts.items()
            for method in (DESCENT, LBFGS)
            if self.shows(method) and (start == "A" or self.shows(start))
        }
        for number, trail in enumerate(self.trails):
            # The first steps are the ones to watch, and a long crawl is hurried.
            due = (self.ticks + number) % TICKS_PER_MOVE == 0 or len(trail.rows) > 20
            if due and not trail.arrived and (place := next(trail.places, None)) is not None:
                J, slope = self.objective(place)
                trail.rows.append((place[0], place[1], J))
                trail.arrived = float(np.linalg.norm(slope)) < FLAT
