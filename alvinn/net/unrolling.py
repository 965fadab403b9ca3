"""Unrolling: all the Theta matrices as one vector, which is what optimisers want, and back."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from alvinn.arrays import Array

Layers = Sequence[int]
"""The number of units in each layer, inputs first, without bias units: (960, 4, 30)."""


def weight_count(layers: Layers) -> int:
    return sum(fan_out * (fan_in + 1) for fan_in, fan_out in pairwise(layers))


def unroll(Thetas: Sequence[Array]) -> Array:
    """Octave's [Theta1(:); Theta2(:); ...]: column by column, Theta(1) first."""
    return np.concatenate([Theta.ravel(order="F") for Theta in Thetas])


def roll(theta: Array, layers: Layers) -> list[Array]:
    """The matrices again. They are views: changing `theta` changes them too."""
    if theta.shape != (weight_count(layers),):
        raise ValueError(
            f"layers {tuple(layers)} need a vector of {weight_count(layers)} weights, "
            f"not shape {theta.shape}"
        )
    Thetas, start = [], 0
    for fan_in, fan_out in pairwise(layers):
        end = start + fan_out * (fan_in + 1)
        Thetas.append(theta[start:end].reshape((fan_out, fan_in + 1), order="F"))
        start = end
    return Thetas
