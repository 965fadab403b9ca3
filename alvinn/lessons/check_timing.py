"""What the gradient check costs on the driving net, timed for real, a few weights at a time."""

from time import perf_counter

import numpy as np

from alvinn import net
from alvinn.net import Array

WEIGHTS_PER_SLICE = 12


def some_slopes(
    theta: Array, layers: net.Layers, X: Array, Y: Array, lam: float, which: list[int]
) -> Array:
    """The numerical gradient for these weights only."""
    nudged = theta.copy()
    Thetas = net.roll(nudged, layers)

    def J(weights: Array) -> float:
        nudged[which] = weights
        return net.cost(Thetas, net.forward(Thetas, X), Y, lam)

    return net.numerical_gradient(J, theta[which])


class CheckTiming:
    def __init__(self, theta: Array, layers: net.Layers, X: Array, Y: Array) -> None:
        self._problem = theta, layers, X.astype(float), Y.astype(float), 0.0
        self.weights, self.checked = len(theta), 0
        self._check_s = 0.0
        self._backprop_s: list[float] = []

    @property
    def backprop_ms(self) -> float:
        return round(1000 * float(np.median(self._backprop_s or 0)), 3)

    @property
    def check_ms(self) -> float:
        return round(1000 * self._check_s)

    def advance(self) -> None:
        which = list(range(self.checked, min(self.weights, self.checked + WEIGHTS_PER_SLICE)))
        if which:
            start = perf_counter()
            some_slopes(*self._problem, which)
            middle = perf_counter()
            net.cost_and_gradient(*self._problem)
            self._backprop_s.append(perf_counter() - middle)
            self._check_s += middle - start
            self.checked += len(which)
