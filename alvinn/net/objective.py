"""The exercise's nnCostFunction: from an unrolled vector to J and its unrolled gradient."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from alvinn.arrays import Array
from alvinn.net.backprop import gradients
from alvinn.net.cost import cost
from alvinn.net.forward import forward
from alvinn.net.unrolling import Layers, roll, unroll

CostFunction = Callable[[Array, Layers, Array, Array, float], tuple[float, Array]]
"""The signature of `cost_and_gradient`, which a student's own version shares."""


def cost_and_gradient(
    theta: ArrayLike, layers: Layers, X: ArrayLike, Y: ArrayLike, lam: float
) -> tuple[float, Array]:
    """J and dJ/dtheta. X is m x inputs; Y is m x K, or just m long when there is one output."""
    theta, X, Y = _floats(theta), _floats(X), _floats(Y)
    if Y.ndim == 1 and layers[-1] == 1:
        Y = Y[:, np.newaxis]
    if X.shape[1:] != (layers[0],) or Y.shape != (len(X), layers[-1]) or not len(X):
        raise ValueError(
            f"layers {tuple(layers)} need X of shape (m, {layers[0]}) and Y of shape "
            f"(m, {layers[-1]}), with m above 0; got {X.shape} and {Y.shape}"
        )
    Thetas = roll(theta, layers)
    a = forward(Thetas, X)
    return cost(Thetas, a, Y, lam), unroll(gradients(Thetas, a, Y, lam))


def _floats(values: ArrayLike) -> Array:
    array = np.asarray(values)
    return array if array.dtype.kind == "f" else array.astype(float)
