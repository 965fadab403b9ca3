"""One example taken forward and backward through a tiny net, with the arithmetic spelled out."""

import numpy as np

from alvinn import net
from alvinn.lessons.scene import signed
from alvinn.net import Array

LAYERS = (2, 2, 2, 1)  # the net on the lecture's slides about what backprop does
UPPER, LOWER = "⁰¹²³⁴", "₀₁₂"


def symbol(letter: str, layer: int, *indices: int) -> str:
    return f"{letter}{''.join(LOWER[index] for index in indices)}⁽{UPPER[layer]}⁾"


def _plain(value: float, places: int = 2) -> str:
    return signed(value, places).removeprefix("+")


def _products(weights: Array, values: Array, places: int) -> str:
    pairs = zip(weights.tolist(), values.tolist(), strict=True)
    return " + ".join(f"({_plain(w)} × {_plain(v, places)})" for w, v in pairs)


def legible_weights(x: Array, y: float, seed: int) -> Array:
    """Of some random starts, the one whose smallest gradient is largest, and so is not 0.000."""
    rng = np.random.default_rng(seed)
    starts = [net.random_weights(LAYERS, rng, epsilon=2) for _ in range(40)]
    return max(starts, key=lambda t: np.abs(net.cost_and_gradient(t, LAYERS, [x], [y], 0)[1]).min())


class WorkedExample:
    """`a`, `delta`, `Thetas` and `D` are keyed by the lecture's layer numbers, from 1."""

    def __init__(self, theta: Array, x: Array, y: float, alpha: float) -> None:
        Thetas, X, Y = net.roll(theta, LAYERS), x[np.newaxis], np.array([[y]])
        a = net.forward(Thetas, X)
        Ds = net.gradients(Thetas, a, Y, 0)
        self.y, self.alpha, self.J = y, alpha, net.cost(Thetas, a, Y, 0)
        self.Thetas, self.D = dict(enumerate(Thetas, 1)), dict(enumerate(Ds, 1))
        self.a = {layer: rows[0] for layer, rows in enumerate(a, 1)}
        self.delta = {layer: rows[0] for layer, rows in enumerate(net.deltas(Thetas, a, Y), 2)}
        self.next_theta = theta - alpha * net.unroll(Ds)
        self.next_Thetas = dict(enumerate(net.roll(self.next_theta, LAYERS), 1))
        self.next_J, _ = net.cost_and_gradient(self.next_theta, LAYERS, X, Y, 0)

    def input_lines(self) -> list[str]:
        return [
            f"x{LOWER[unit]} = {_plain(value)}: how far to the right the road lies, {where}"
            for unit, where, value in zip((1, 2), ("far away", "near by"), self.a[1], strict=True)
        ]

    def forward_lines(self, layer: int) -> list[str]:
        Theta, before = self.Thetas[layer - 1], self.a[layer - 1]
        z = net.weighted_input(Theta, before)
        return [
            f"{symbol('a', layer, unit + 1)}"
            f" = g({_plain(row[0])} + {_products(row[1:], before, 2)})"
            f" = g({_plain(z[unit])}) = {self.a[layer][unit]:.2f}"
            for unit, row in enumerate(Theta)
        ]

    def backward_lines(self, layer: int) -> list[str]:
        a, delta = self.a[layer], self.delta[layer]
        if layer == len(LAYERS):
            return [f"{symbol('δ', layer, 1)} = {a[0]:.3f} − {self.y:g} = {_plain(delta[0], 3)}"]
        return [
            f"{symbol('δ', layer, unit + 1)} = [{_products(column, self.delta[layer + 1], 3)}]"
            f" × {a[unit]:.2f} × {1 - a[unit]:.2f} = {_plain(delta[unit], 3)}"
            for unit, column in enumerate(self.Thetas[layer][:, 1:].T)
        ]

    def gradient_lines(self) -> list[str]:
        """For the top weight of the last layer, and of the first."""
        return [
            f"∂J/∂{symbol('Θ', layer, 1, 1)}"
            f" = {symbol('a', layer, 1)} × {symbol('δ', layer + 1, 1)}"
            f" = {_plain(self.a[layer][0])} × {_plain(self.delta[layer + 1][0], 3)}"
            f" = {_plain(self.D[layer][0, 1], 3)}"
            for layer in (3, 1)
        ]

    def update_lines(self) -> list[str]:
        before, slope, after = (M[3][0, 1] for M in (self.Thetas, self.D, self.next_Thetas))
        return [
            f"{symbol('Θ', 3, 1, 1)} := {_plain(before)} − ({self.alpha:g} × {_plain(slope, 3)})"
            f" = {_plain(after)}, and so for every weight",
            f"J goes from {self.J:.3f} to {self.next_J:.3f}",
        ]
