"""Where the weights start."""

from itertools import pairwise

import numpy as np

from alvinn.arrays import Array
from alvinn.net.unrolling import Layers, unroll, weight_count


def random_weights(layers: Layers, rng: np.random.Generator, epsilon: float | None = None) -> Array:
    """An unrolled theta, uniform in +-epsilon: by default sqrt(6 / (fan_in + fan_out))."""
    Thetas = []
    for fan_in, fan_out in pairwise(layers):
        limit = np.sqrt(6 / (fan_in + fan_out)) if epsilon is None else epsilon
        Thetas.append(rng.uniform(-limit, limit, (fan_out, fan_in + 1)))
    return unroll(Thetas)


def zero_weights(layers: Layers) -> Array:
    """The start that fails: a layer's hidden units all get the same gradient, for ever."""
    return np.zeros(weight_count(layers))
