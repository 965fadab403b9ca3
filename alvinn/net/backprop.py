"""Backpropagation: each unit's error, from the outputs backward, and from those the gradient."""

from collections.abc import Sequence

import numpy as np

from alvinn.arrays import Array
from alvinn.net.product import product


def deltas(Thetas: Sequence[Array], a: Sequence[Array], Y: Array) -> list[Array]:
    """The errors [delta(2), ..., delta(L)], each with a row for each example.

    delta(L) = a(L) - y
    delta(l) = (Theta(l)^T delta(l+1), without the bias entry) * a(l) * (1 - a(l))
    """
    delta: list[Array] = [a[-1] - Y]
    for Theta, a_l in zip(Thetas[:0:-1], a[-2:0:-1], strict=True):
        delta.insert(0, (delta[0] @ Theta[:, 1:]) * a_l * (1 - a_l))
    return delta


def gradients(
    Thetas: Sequence[Array],
    a: Sequence[Array],
    Y: Array,
    lam: float,
    out: list[Array] | None = None,
) -> list[Array]:
    """[D(1), ..., D(L-1)]: the derivative of J by each Theta, written into `out` if given.

    D(l) = 1/m sum_i delta(l+1) a(l)^T  +  lambda/m Theta(l), the last for non-bias columns only
    """
    m = len(Y)
    Ds = out or [np.empty_like(Theta) for Theta in Thetas]
    bias_unit = np.ones(m, Ds[0].dtype)
    for D, Theta, a_l, delta in zip(Ds, Thetas, a[:-1], deltas(Thetas, a, Y), strict=True):
        share = delta / m  # each product below sums over the examples
        D[:, 0] = bias_unit.dot(share)
        product(a_l.T, share, out=D[:, 1:].T)
        if lam:
            D[:, 1:] += lam / m * Theta[:, 1:]
    return Ds
