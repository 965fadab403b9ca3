"""What each classic bug would return. A bug is named only if its numbers are the student's."""

from dataclasses import dataclass

import numpy as np

from alvinn import net
from alvinn.net import Array

RIGHT = ""  # among the suspects, the key of the right answer

ROWS_OUT = 'it is unrolled row by row, not column by column: use alvinn.net.unroll, or order="F"'
ROWS_IN = (
    "theta is cut into matrices row by row, but it was unrolled column by column: "
    'use alvinn.net.roll and unroll, or order="F"'
)
FIRST_ROW = "it leaves out the first row, but the biases are the first column"
BIAS_PENALISED = "the bias is penalised: leave the first column out"


@dataclass(frozen=True)
class Problem:
    """A net and some examples, small enough to nudge every weight."""

    theta: Array
    layers: tuple[int, ...]
    X: Array
    Y: Array

    @property
    def Thetas(self) -> list[Array]:
        return net.roll(self.theta, self.layers)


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
        "the 1/(2m) is missing": 2 * m,
        "it is averaged over the K outputs, which should be summed": 1 / K,
    }


def misread_costs(problem: Problem) -> dict[str, float]:
    """J at lambda 0, had the weights been taken from theta wrongly."""
    Thetas = problem.Thetas
    readings = {
        ROWS_IN: [Theta.ravel(order="F").reshape(Theta.shape) for Theta in Thetas],
        "the bias is taken from the last column of each Theta, but it is the first": [
            np.roll(Theta, 1, axis=1) for Theta in Thetas
        ],
        "the biases are left out of forward propagation": [_without_bias(T) for T in Thetas],
    }
    return {
        bug: net.cost(read, net.forward(read, problem.X), problem.Y, 0)
        for bug, read in readings.items()
    }


def data_costs(problem: Problem) -> dict[str, float]:
    a, Y, m = net.forward(problem.Thetas, problem.X), problem.Y, len(problem.Y)
    J = net.cost(problem.Thetas, a, Y, 0)
    return {
        RIGHT: J,
        "it is the squared error, not the lecture's logistic cost": np.sum((a[-1] - Y) ** 2) / m,
        "the (1 - y) ln(1 - h) term is missing": -np.sum(Y * np.log(a[-1])) / m,
        "the logarithm is to base 10, not e": J / np.log(10),
        "the logarithm is to base 2, not e": J / np.log(2),
    }


def penalties(problem: Problem, lam: float) -> dict[str, float]:
    Thetas, m = problem.Thetas, len(problem.Y)
    suspects = {
        RIGHT: net.penalty(Thetas, lam, m),
        "it is missing: J does not change with lambda": 0.0,
        BIAS_PENALISED: lam / (2 * m) * float(np.sum(problem.theta**2)),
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
        "it is all zeros, so backpropagation has not filled it in": [0 * D for D in right],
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


def penalty_gradients(problem: Problem, lam: float) -> dict[str, list[Array]]:
    whole = [lam / len(problem.Y) * Theta for Theta in problem.Thetas]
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
