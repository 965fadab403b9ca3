"""Three ways to minimise J over the unrolled vector."""

from collections.abc import Callable, Iterator
from typing import Literal

import numpy as np

from alvinn.arrays import Array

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
    """Gradient descent with momentum, and a step size for each weight (Kingma and Ba, 2015).

    With the gradient of a small batch at each step, it makes learning take seconds.
    """

    BETA_1, BETA_2, EPSILON = 0.9, 0.999, 1e-8

    def __init__(self) -> None:
        self.t = 0  # steps taken
        self.m: Array | float = 0.0  # a running mean of the gradient
        self.v: Array | float = 0.0  # and of its square

    def step(self, theta: Array, gradient: Array, alpha: float) -> Array:
        """The next theta."""
        self.t += 1
        self.m = self.BETA_1 * self.m + (1 - self.BETA_1) * gradient
        self.v = self.BETA_2 * self.v + (1 - self.BETA_2) * gradient**2
        m_hat = self.m / (1 - self.BETA_1**self.t)  # both means began at 0, so they run low
        v_hat = self.v / (1 - self.BETA_2**self.t)
        change: Array = alpha * m_hat / (np.sqrt(v_hat) + self.EPSILON)
        return theta - change
