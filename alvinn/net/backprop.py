"""Backpropagation: each unit's error, from the outputs backward, and from those the gradient."""

from collections.abc import Sequence

import numpy as np

from alvinn.arrays import Array


def deltas(Thetas: Sequence[Array], activations: Sequence[Array], Y: Array) -> list[Array]:
    """The errors [delta(2), ..., delta(L)], each with a row for each example.

    delta(L) = a(L) - y
    delta(l) = (Theta(l)^T delta(l+1), without the bias entry) * a(l) * (1 - a(l))
    """
    Theta, a, L = by_layer(Thetas), by_layer(activations), len(activations)
    delta = {L: a[L] - Y}
    for l in range(L - 1, 1, -1):
        delta[l] = (delta[l + 1] @ Theta[l][:, 1:]) * a[l] * (1 - a[l])
    return [delta[l] for l in range(2, L + 1)]


def gradients(
    Thetas: Sequence[Array], activations: Sequence[Array], Y: Array, lam: float
) -> list[Array]:
    """[D(1), ..., D(L-1)]: the derivative of J by each Theta.

    Delta(l) = sum over the examples of delta(l+1) a(l)^T, where the bias unit a0 is 1
    D(l)     = 1/m Delta(l), plus lambda/m Theta(l) in every column but the bias's
    """
    Theta, a, L, m = by_layer(Thetas), by_layer(activations), len(activations), len(Y)
    delta = by_layer(deltas(Thetas, activations, Y), first=2)
    D = {}
    for l in range(1, L):
        Delta = np.column_stack([delta[l + 1].sum(axis=0), delta[l + 1].T @ a[l]])
        D[l] = Delta / m
        D[l][:, 1:] += lam / m * Theta[l][:, 1:]
    return [D[l] for l in range(1, L)]


def by_layer(arrays: Sequence[Array], first: int = 1) -> dict[int, Array]:
    """Number them as the slides do: Python counts from 0, but the input layer is layer 1."""
    return dict(enumerate(arrays, first))
