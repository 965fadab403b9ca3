"""What each classic bug would return. A bug is named only if its numbers are the student's."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from alvinn import net
from alvinn.arrays import Array, Indexes

RIGHT = ""  # among the suspects, the key of the right answer
CLOSE = 1e-6  # lets through a tiny constant inside the logarithm, which is a common guard

ROWS_OUT = 'it is unrolled row by row, not column by column: use alvinn.net.unroll, or order="F"'
ROWS_IN = (
    "theta is cut into matrices row by row, but it was unrolled column by column: "
    'use alvinn.net.roll and unroll, or order="F"'
)
UNFILLED = "it is all zeros, so backpropagation has not filled it in"
FIRST_ROW = "it leaves out the first row, but the biases are the first column"
BIAS_LAST = "the bias is taken from the last column of each Theta, but it is the first"
BIAS_PENALISED = "the bias is penalised: leave the first column out"


@dataclass(frozen=True)
class Problem:
    """A net and some examples, small enough to nudge every weight."""

    theta: Array
    layers: tuple[int, ...]
    X: Array
    Y: Array
    lam: float

    @classmethod
    def drawn(
        cls, layers: tuple[int, ...], m: int, soft: bool, lam: float, seed: int = 0
    ) -> "Problem":
        """Weights up to 1 bend every sigmoid, which shows up a wrong slope, but saturate none."""
        rng, K = np.random.default_rng(seed), layers[-1]
        theta, X = net.random_weights(layers, rng, epsilon=1), rng.uniform(-1, 1, (m, layers[0]))
        Y = rng.uniform(0, 1, (m, K)) if soft else np.eye(K)[np.arange(m) % K]
        return cls(theta, layers, X, Y, lam)

    @property
    def Thetas(self) -> list[Array]:
        return net.roll(self.theta, self.layers)


def cause_of(
    theirs: Array | float, suspects: Mapping[str, Array | float], factors: Mapping[str, float]
) -> str | None:
    """The simplest account of their numbers: RIGHT, one or two bugs, or None if nothing fits."""
    pairs = [(bug, slip) for bug in suspects for slip in factors]
    for bug, slip in sorted(pairs, key=lambda pair: sum(map(bool, pair))):
        expected = factors[slip] * suspects[bug]
        if np.all(np.abs(theirs - expected) <= CLOSE * (1 + np.abs(expected))):
            return "; also, ".join(filter(None, (bug, slip)))
    return None


def wrong_factors(problem: Problem) -> dict[str, float]:
    """Slips that scale a whole term. They can come on top of any other bug."""
    m, K = problem.Y.shape
    return {
        RIGHT: 1,
        "the sign is reversed": -1,
        "the 1/m is missing": m,
        "the sign is reversed, and the 1/m is missing": -m,
        "it is divided by m twice": 1 / m,
        "it is twice what it should be": 2,
        "it is half what it should be": 1 / 2,
        "it is multiplied by m, not divided: Python reads a / 2 * m as (a / 2) * m": m * m,
        "the 1/(2m) is missing": 2 * m,
        "it is averaged over the K outputs, which should be summed": 1 / K,
    }


def misreadings(problem: Problem) -> dict[str, Indexes]:
    """Ways to take the wrong weights from theta: each is as if we had been given theta[order]."""
    places = net.roll(np.arange(len(problem.theta), dtype=float), problem.layers)
    readings = {
        ROWS_IN: [Theta.ravel(order="F").reshape(Theta.shape) for Theta in places],
        BIAS_LAST: [np.roll(Theta, 1, axis=1) for Theta in places],
    }
    return {bug: net.unroll(read).astype(np.intp) for bug, read in readings.items()}


def outputs(problem: Problem) -> dict[str, Array]:
    """h, as it should be and as each slip in forward propagation would leave it."""
    theta, Thetas, X = problem.theta, problem.Thetas, problem.X
    readings = {
        RIGHT: Thetas,
        **{bug: net.roll(theta[i], problem.layers) for bug, i in misreadings(problem).items()},
        "the biases are left out of forward propagation": [_without_bias(T) for T in Thetas],
        "the sigmoid has e^z where it needs e^-z": [-Theta for Theta in Thetas],
    }
    for layer in range(len(Thetas)):
        readings[f"layer {layer + 1}'s biases are left out: its bias unit must be 1"] = [
            _without_bias(Theta) if l == layer else Theta for l, Theta in enumerate(Thetas)
        ]
    suspects = {bug: net.forward(read, X)[-1] for bug, read in readings.items()}
    for Theta in Thetas:
        X = net.weighted_input(Theta, X)
    return suspects | {"the hidden layer passes on z, with no sigmoid": net.sigmoid(X)}


def cost_of(h: Array, Y: Array) -> float:
    return net.data_cost(np.log(h / (1 - h)), Y)


def data_costs(problem: Problem) -> dict[str, float]:
    a, Y, m = net.forward(problem.Thetas, problem.X), problem.Y, len(problem.Y)
    J = net.cost(problem.Thetas, a, Y, 0)
    return {
        RIGHT: J,
        "it is the squared error, not the lecture's logistic cost": np.sum((a[-1] - Y) ** 2) / m,
        "the (1 - y) ln(1 - h) term is missing": -np.sum(Y * np.log(a[-1])) / m,
        "y and 1 - y have changed places": cost_of(a[-1], 1 - Y),
        "the (1 - y) ln(1 - h) term has the wrong sign": np.sum(
            -Y * np.log(a[-1]) + (1 - Y) * np.log(1 - a[-1])
        )
        / m,
        "the logarithm is to base 10, not e": J / np.log(10),
        "the logarithm is to base 2, not e": J / np.log(2),
    }


def penalties(problem: Problem) -> dict[str, float]:
    Thetas, m, lam = problem.Thetas, len(problem.Y), problem.lam
    suspects = {
        RIGHT: net.penalty(Thetas, lam, m),
        BIAS_PENALISED: lam / (2 * m) * float(np.sum(problem.theta**2)),
        "the weights are not squared": lam / (2 * m) * sum(T[:, 1:].sum() for T in Thetas),
        FIRST_ROW: lam / (2 * m) * sum(float(np.sum(Theta[1:] ** 2)) for Theta in Thetas),
    }
    for left_out in range(len(Thetas)):
        others = Thetas[:left_out] + Thetas[left_out + 1 :]
        suspects[f"layer {left_out + 1}'s weights are left out"] = net.penalty(others, lam, m)
    return suspects


def data_gradients(problem: Problem) -> dict[str, list[Array]]:
    Thetas, Y = problem.Thetas, problem.Y
    a = net.forward(Thetas, problem.X)
    h, right = a[-1], net.gradients(Thetas, a, Y, 0)

    def with_slopes(slopes: list[Array]) -> list[Array]:
        """A layer's gradient is linear in its delta, so a wrong delta can pose as h - y."""
        Ds, delta = list[Array](), h - Y
        for layer in reversed(range(len(Thetas))):
            Ds[:0] = net.gradients([Thetas[layer]], [a[layer], delta], np.zeros_like(delta), 0)
            delta = (delta @ Thetas[layer][:, 1:]) * slopes[layer]
        return Ds

    shifted = [np.roll(Theta, 1, axis=1) for Theta in Thetas]
    last = net.gradients(Thetas, [a_l[-1:] for a_l in a], Y[-1:], 0)
    return {
        RIGHT: right,
        UNFILLED: [0 * D for D in right],
        ROWS_OUT: _by_rows(right),
        "the hidden delta lacks the sigmoid's slope, a * (1 - a)": with_slopes(
            [np.ones_like(a_l) for a_l in a]
        ),
        "the sigmoid's slope is taken at a, not at z: g'(z) is a * (1 - a)": with_slopes(
            [net.sigmoid(a_l) * (1 - net.sigmoid(a_l)) for a_l in a]
        ),
        "the output delta is multiplied by the sigmoid's slope, but with this cost it is just "
        "h - y": net.gradients(Thetas, a, h - (h - Y) * h * (1 - h), 0),
        "the hidden delta drops its last entry, but the bias entry is the first": net.gradients(
            shifted, a, Y, 0
        ),
        "only the last example counts: add them all up": [D / len(Y) for D in last],
    }


def penalty_gradients(problem: Problem) -> dict[str, list[Array]]:
    whole = [problem.lam / len(problem.Y) * Theta for Theta in problem.Thetas]
    right = [_without_bias(D) for D in whole]
    return {
        RIGHT: right,
        "it is missing: add lambda/m Theta to every column but the first": [0 * D for D in whole],
        BIAS_PENALISED: whole,
        FIRST_ROW: [_without_bias(D.T).T for D in whole],
        ROWS_OUT: _by_rows(right),
    }


def _without_bias(Theta: Array) -> Array:
    return np.column_stack([np.zeros(len(Theta)), Theta[:, 1:]])


def _by_rows(Ds: list[Array]) -> list[Array]:
    return [D.ravel().reshape(D.shape, order="F") for D in Ds]
