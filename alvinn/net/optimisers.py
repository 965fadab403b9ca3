"""Three ways to minimise J over the unrolled vector."""

from collections.abc import Callable, Iterator
from typing import Literal

import numpy as np

from alvinn.arrays import Array
from alvinn.net.backprop import gradients
from alvinn.net.forward import forward
from alvinn.net.objective import CostFunction
from alvinn.net.unrolling import Layers, roll

Objective = Callable[[Array], tuple[float, Array]]
"""theta -> (J, gradient), with the examples and lambda already filled in."""


def gradient_descent(
    objective: Objective, theta: Array, alpha: float
) -> Iterator[tuple[float, Array]]:
    """Repeat theta := theta - alpha * gradient, yielding (J, theta) before each step."""
    while True:
        J, gradient = objective(theta)
        yield J, theta
        theta = theta - alpha * gradient


def advanced_optimiser(
    objective: Objective, theta: Array, method: Literal["L-BFGS-B", "CG"], iterations: int
) -> list[Array]:
    """Hand the problem to SciPy, as the lecture hands it to fminunc.

    Returns theta after each iteration, so the last is the best.
    """
    from scipy.optimize import minimize  # slow to import, and most runs never need it

    def in_float64(t: Array) -> tuple[float, Array]:
        J, gradient = objective(t.astype(theta.dtype))
        return J, gradient.astype(float)

    path: list[Array] = []
    minimize(
        in_float64,
        theta.astype(np.float64),
        jac=True,
        method=method,
        callback=lambda t: path.append(t.astype(theta.dtype)),
        options={"maxiter": iterations},
    )
    return path or [theta]


class Adam:
    """Gradient descent on small batches, with momentum and a step size for each weight.

    This is what makes learning take seconds. It works in float32, on its own copy of theta.
    Given a `cost_function`, it takes its gradients from that instead of from our backprop.
    """

    BETA_1, BETA_2 = 0.9, 0.999

    def __init__(
        self, theta: Array, layers: Layers, cost_function: CostFunction | None = None
    ) -> None:
        self.layers, self.cost_function = layers, cost_function
        self.theta = theta.astype(np.float32)
        self.Thetas = roll(self.theta, layers)
        self.steps = 0
        self._gradient = np.zeros_like(self.theta)
        self._Ds = roll(self._gradient, layers)
        self._momentum = np.zeros_like(self.theta)  # a fading sum of gradients
        self._energy = np.zeros_like(self.theta)  # a fading sum of their squares

    def step(self, X: Array, Y: Array, alpha: float, lam: float = 0.0) -> None:
        """Learn from one float32 batch. For a batch of b from m examples, pass lambda * b / m."""
        g = self._gradient
        if self.cost_function is None:
            gradients(self.Thetas, forward(self.Thetas, X), Y, lam, out=self._Ds)
        else:
            g[:] = self.cost_function(self.theta.copy(), self.layers, X, Y, lam)[1]
        self.steps += 1
        self._momentum *= self.BETA_1
        self._momentum += g
        self._energy *= self.BETA_2
        self._energy += np.square(g, out=g)

        # theta -= alpha * mean gradient / root mean square gradient, reusing g's memory.
        # The two shares turn the fading sums into means.
        momentum_share = (1 - self.BETA_1) / (1 - self.BETA_1**self.steps)
        energy_share = (1 - self.BETA_2) / (1 - self.BETA_2**self.steps)
        np.sqrt(self._energy, out=g)
        g += 1e-8 / energy_share**0.5
        np.divide(self._momentum, g, out=g)
        g *= alpha * momentum_share / energy_share**0.5
        self.theta -= g
