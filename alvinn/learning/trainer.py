"""The one training loop. Batch training, learning on the fly and the lecture all step it."""

from collections.abc import Callable
from typing import Self

import numpy as np

from alvinn import net
from alvinn.arrays import Array

BATCH = 128


class Trainer:
    """Adam on small batches, in float32. Stop after any step, and go on whenever you like."""

    def __init__(
        self,
        theta: Array,
        layers: net.Layers,
        batch: Callable[[], tuple[Array, Array]],
        rate: Callable[[int], float],
        decay: float,
        cost_function: net.CostFunction | None = None,
    ) -> None:
        """`batch` gives the next X and Y, and `rate` the learning rate after so many steps.

        `decay` is lambda / m. A student's `cost_function` takes the place of our backprop.
        """
        self.theta, self.layers, self.decay = theta.astype(np.float32), tuple(layers), decay
        self._batch, self._rate, self._cost_function = batch, rate, cost_function
        self._adam = net.Adam()

    @classmethod
    def on(
        cls,
        theta: Array,
        layers: net.Layers,
        X: Array,
        Y: Array,
        *,
        steps: int,
        alpha: float,
        lam: float = 0.0,
        seed: int = 0,
        spoil: Callable[[Array], Array] | None = None,
        cost_function: net.CostFunction | None = None,
    ) -> Self:
        """For fixed examples, already shuffled. The rate slows to nothing by the last step.

        `spoil` may return a noisy copy of each batch's inputs.
        """
        rng, m, size = np.random.default_rng(seed), len(X), min(BATCH, len(X))

        def batch() -> tuple[Array, Array]:
            # A run of neighbouring rows needs no copy. Overshooting gives the ends their share.
            start = min(max(int(rng.random() * (m + size)) - size, 0), m - size)
            inputs = X[start : start + size]
            return spoil(inputs) if spoil else inputs, Y[start : start + size]

        def rate(step: int) -> float:
            return alpha * min(1.0, max(0.0, 2 * (1 - step / steps)))

        return cls(theta, layers, batch, rate, lam / m, cost_function)

    @property
    def steps(self) -> int:
        """How many have been taken."""
        return self._adam.t

    @property
    def Thetas(self) -> list[Array]:
        return net.roll(self.theta, self.layers)

    def learn(self, steps: int = 1) -> None:
        for _ in range(steps):
            X, Y = self._batch()
            alpha = float(self._rate(self.steps))
            self.theta = self._adam.step(self.theta, self._gradient(X, Y), alpha)

    def _gradient(self, X: Array, Y: Array) -> Array:
        lam = self.decay * len(X)
        if self._cost_function:
            _, gradient = self._cost_function(self.theta.copy(), self.layers, X, Y, lam)
            return np.asarray(gradient, np.float32)
        Thetas = self.Thetas
        return net.unroll(net.gradients(Thetas, net.forward(Thetas, X), Y, lam))


def misfit(Thetas: list[Array], X: Array, Y: Array) -> float:
    """J's first term on these examples, less the floor that soft targets give it."""
    return net.cost(Thetas, net.forward(Thetas, X), Y, 0) - net.cost_floor(Y)
