"""The regularised cost of a network with K sigmoid outputs, on m examples.

J = 1/m sum_i sum_k [ -y ln h - (1 - y) ln(1 - h) ]  +  lambda/(2m) sum (non-bias weights)^2
"""

from collections.abc import Sequence

import numpy as np

from alvinn.arrays import Array
from alvinn.net.forward import weighted_input


def data_cost(z: Array, Y: Array) -> float:
    """The first term, from the output layer's weighted input z, where h = g(z).

    -y ln g(z) - (1 - y) ln(1 - g(z)) equals ln(1 + e^z) - y z. The second form stays finite when
    a saturated unit makes h round to exactly 0 or 1.
    """
    softplus = np.maximum(z, 0) + np.log1p(np.exp(-np.abs(z)))  # ln(1 + e^z), with no overflow
    return float(np.sum(softplus - Y * z)) / len(Y)


def penalty(Thetas: Sequence[Array], lam: float, m: int) -> float:
    """The second term. Biases, the first columns, go unpunished."""
    return lam / (2 * m) * sum(float(np.sum(Theta[:, 1:] ** 2)) for Theta in Thetas)


def cost(Thetas: Sequence[Array], a: Sequence[Array], Y: Array, lam: float) -> float:
    """J, given the activations `a` from `forward`."""
    return data_cost(weighted_input(Thetas[-1], a[-2]), Y) + penalty(Thetas, lam, len(Y))


def cost_floor(Y: Array) -> float:
    """The first term when h = y exactly: zero for 0/1 targets, but above zero for soft ones."""
    y = Y[(Y > 0) & (Y < 1)]
    return float(np.sum(-y * np.log(y) - (1 - y) * np.log1p(-y))) / len(Y)
