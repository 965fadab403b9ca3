"""Gradient checking: does backprop agree with the slope of J, measured one weight at a time?"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from alvinn.arrays import Array
from alvinn.net.objective import CostFunction, cost_and_gradient
from alvinn.net.unrolling import Layers

EPSILON = 1e-4
TOLERANCE = 1e-7  # right code scores under 1e-9 on a small net; the classic bugs, over 1e-3


def numerical_gradient(
    J: Callable[[Array], float], theta: Array, epsilon: float = EPSILON
) -> Array:
    """(J(theta + epsilon) - J(theta - epsilon)) / (2 epsilon), for each weight in turn.

    That is two costs for every weight, which is why the check is turned off for training.
    """
    slopes = np.zeros(len(theta))
    for i in range(len(theta)):
        nudge = np.zeros(len(theta))
        nudge[i] = epsilon
        slopes[i] = (J(theta + nudge) - J(theta - nudge)) / (2 * epsilon)
    return slopes


@dataclass(frozen=True)
class GradientCheck:
    backprop: Array
    numerical: Array

    @property
    def relative_difference(self) -> float:
        """norm(numerical - backprop) / norm(numerical + backprop)"""
        size = max(float(np.linalg.norm(self.numerical + self.backprop)), 1e-30)
        return float(np.linalg.norm(self.numerical - self.backprop)) / size

    @property
    def passed(self) -> bool:
        return self.relative_difference < TOLERANCE


def check_gradient(
    theta: Array,
    layers: Layers,
    X: Array,
    Y: Array,
    lam: float,
    cost_function: CostFunction = cost_and_gradient,
    epsilon: float = EPSILON,
) -> GradientCheck:
    """Compare a cost function's gradient with the slope of its own J, in float64."""
    theta, X, Y = theta.astype(float), X.astype(float), Y.astype(float)
    numerical = numerical_gradient(lambda t: cost_function(t, layers, X, Y, lam)[0], theta, epsilon)
    return GradientCheck(cost_function(theta, layers, X, Y, lam)[1], numerical)
