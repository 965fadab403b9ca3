"""One example taken forward and backward through a tiny net, with the arithmetic spelled out."""

import operator
from functools import lru_cache

import numpy as np

from alvinn import net
from alvinn.arrays import Array
from alvinn.lessons.material import material, toy_examples
from alvinn.lessons.sums import LOWER, digits, plain, symbol, worked

TINY = (2, 2, 2, 1)  # the net on the lecture's slides about what backprop does


@lru_cache(maxsize=2)
def _clear_turns(seed: int) -> tuple[Array, Array, Array]:
    examples = material(seed).held_out
    X, Y = toy_examples(examples)
    clear = (np.abs(examples.steering) > 0.3) & (np.abs(X).min(axis=1) > 0.1)
    return examples.X[clear], X[clear], Y[clear]


class WorkedExample:
    """`a`, `z`, `delta`, `Thetas` and `D` are keyed by the lecture's layer numbers, from 1.

    `number` picks one of the drive's clear turns, to the left or to the right.
    """

    def __init__(self, seed: int, number: int, theta: Array, layers: net.Layers = TINY) -> None:
        retinas, all_X, all_Y = _clear_turns(seed)
        row = number % len(retinas)
        X, Y = all_X[row : row + 1], all_Y[row : row + 1]
        Thetas = net.roll(theta, layers)
        a = net.forward(Thetas, X)
        self.retina, self.theta, self.L = retinas[row], theta, len(layers)
        self.y, self.J = float(Y[0, 0]), net.cost(Thetas, a, Y, 0)
        self.Thetas = dict(enumerate(Thetas, 1))
        self.D = dict(enumerate(net.gradients(Thetas, a, Y, 0), 1))
        self.a = {layer: rows[0] for layer, rows in enumerate(a, 1)}
        self.z = {l + 1: net.weighted_input(Theta, self.a[l]) for l, Theta in self.Thetas.items()}
        self.delta = {layer: rows[0] for layer, rows in enumerate(net.deltas(Thetas, a, Y), 2)}

    def input_line(self, unit: int) -> str:
        where = ("far away", "near by")[unit]
        value = plain(self.a[1][unit])
        return f"x{LOWER[unit + 1]} = {value}: how far to the right the road lies, {where}"

    def forward_line(self, layer: int, unit: int) -> str:
        (bias, w1, w2), (a1, a2) = self.Thetas[layer - 1][unit], self.a[layer - 1]
        z, a = self.z[layer][unit], self.a[layer][unit]
        places = digits(lambda z: 1 / (1 + np.exp(-z)), [z], a, 2)
        form, values = "{} + ({} × {}) + ({} × {})", [bias, w1, a1, w2, a2]
        total = worked(form, lambda b, w1, a1, w2, a2: b + w1 * a1 + w2 * a2, values, z, places)
        name = symbol("a", layer, unit + 1)
        return f"z = {total},  so {name} = g({plain(z, places)}) = {plain(a)}"

    def backward_line(self, layer: int, unit: int) -> str:
        a, delta = self.a[layer][unit], self.delta[layer][unit]
        name = symbol("δ", layer, unit + 1)
        if layer == self.L:
            return f"{name} = a − y = {worked('{} − {}', operator.sub, [a, self.y], delta, 3)}"
        pairs = np.column_stack([self.Thetas[layer][:, unit + 1], self.delta[layer + 1]])
        form = f"[{' + '.join(['({} × {})'] * len(pairs))}] × {{}} × {{}}"

        def formula(*values: float) -> float:
            return float(np.dot(values[:-2:2], values[1:-2:2]) * values[-2] * values[-1])

        return f"{name} = {worked(form, formula, [*pairs.ravel(), a, 1 - a], delta, 3)}"

    def gradient_line(self, layer: int, column: int) -> str:
        """For a weight into the top unit of the next layer. Column 0 is the bias's."""
        a, delta = self.a[layer][column - 1] if column else 1, self.delta[layer + 1][0]
        product = worked("{} × {}", operator.mul, [a, delta], self.D[layer][0, column], 3)
        return f"{symbol('a', layer, column)} × {symbol('δ', layer + 1, 1)} = {product}"


def legible_weights(seed: int, layers: net.Layers = TINY) -> Array:
    """Of some random starts, the one whose smallest gradient is largest, and so is not 0.000."""

    def smallest(theta: Array) -> float:
        return min(float(abs(D).min()) for D in WorkedExample(seed, 0, theta, layers).D.values())

    rng = np.random.default_rng(seed)
    return max((net.random_weights(layers, rng, 2).round(1) for _ in range(30)), key=smallest)
