"""Classic mistakes, each planted in the real gradient. J itself stays right."""

import numpy as np

from alvinn import net
from alvinn.net import Array, CostFunction, Layers


def no_sigmoid_slope(
    theta: Array, layers: Layers, X: Array, Y: Array, lam: float
) -> tuple[float, Array]:
    """In a net with one hidden layer, delta(2) is not multiplied by a(1 - a)."""
    J, gradient = net.cost_and_gradient(theta, layers, X, Y, lam)
    Thetas = net.roll(theta, layers)
    wrong_delta = net.deltas(Thetas, net.forward(Thetas, X), Y)[-1] @ Thetas[1][:, 1:]
    # The first layer alone, with targets of 0, takes its "outputs" as its deltas.
    first = net.gradients(Thetas[:1], [X, wrong_delta], np.zeros_like(wrong_delta), lam)
    return J, net.unroll([*first, *net.roll(gradient, layers)[1:]])


def penalised_bias(
    theta: Array, layers: Layers, X: Array, Y: Array, lam: float
) -> tuple[float, Array]:
    J, gradient = net.cost_and_gradient(theta, layers, X, Y, lam)
    for D, Theta in zip(net.roll(gradient, layers), net.roll(theta, layers), strict=True):
        D[:, 0] += lam / len(X) * Theta[:, 0]
    return J, gradient


def lambda_not_over_m(
    theta: Array, layers: Layers, X: Array, Y: Array, lam: float
) -> tuple[float, Array]:
    J, _ = net.cost_and_gradient(theta, layers, X, Y, lam)
    return J, net.cost_and_gradient(theta, layers, X, Y, lam * len(X))[1]


BUGS: dict[str, CostFunction] = {
    "none": net.cost_and_gradient,
    "no g′": no_sigmoid_slope,
    "λ on bias": penalised_bias,
    "λ, not λ/m": lambda_not_over_m,
}
