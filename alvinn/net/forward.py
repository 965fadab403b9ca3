"""Forward propagation: from the inputs, layer by layer, to the hypothesis h.

Theta(l) has a row for each unit of layer l+1 and a column for each unit of layer l, after a first
column of biases. X has a row for each example, or is one example as a plain vector.
"""

from collections.abc import Sequence

import numpy as np

from alvinn.arrays import Array


def sigmoid(z: Array) -> Array:
    """g(z) = 1 / (1 + e^-z), written as (1 + tanh(z/2)) / 2, which cannot overflow."""
    g: Array = (1 + np.tanh(z / 2)) / 2
    return g


def weighted_input(Theta: Array, a: Array) -> Array:
    """z(l+1) = Theta(l) a(l), where the bias unit a0 = 1 picks out the first column."""
    return Theta[:, 0] + a @ Theta[:, 1:].T


def forward(Thetas: Sequence[Array], X: Array) -> list[Array]:
    """The activations [a(1) = X, a(2), ..., a(L) = h], without the bias units."""
    a = [X]
    for Theta in Thetas:
        a.append(sigmoid(weighted_input(Theta, a[-1])))
    return a
