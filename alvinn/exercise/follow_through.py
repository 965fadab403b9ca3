"""Judging the cost and backprop when forward propagation is wrong, as a kind examiner would.

J and the gradient are both linear in the targets. So raising one target from 0 to 1 reveals the
activations that the function really used, and its later steps can be held against those.
"""

from collections.abc import Sequence

import numpy as np

from alvinn import net
from alvinn.exercise.answers import Answer
from alvinn.exercise.bugs import Problem
from alvinn.exercise.code import Question

CLOSE = 1e-4  # these are differences of large numbers, multiplied by m


def probes(p: Problem) -> list[Question]:
    """With every target 0, and then with each in turn at 1."""
    targets = np.eye(p.Y.size + 1, p.Y.size, k=-1).reshape(-1, *p.Y.shape)
    return [Question(p.theta, p.layers, p.X, Y, 0.0) for Y in targets]


def cost_is_sound(problem: Problem, J: float, probed: Sequence[Answer]) -> bool:
    """Whether J is the lecture's cost of some h, right or wrong."""
    costs = np.array([answer.J for answer in probed], dtype=float)
    if np.isnan(costs).any():
        return False
    Y = problem.Y
    z = len(Y) * (costs[0] - costs[1:]).reshape(Y.shape)  # each term of J is ln(1 + e^z) - y z
    expected = net.data_cost(z, Y), net.data_cost(z, 0 * Y)
    return bool(z.std() > CLOSE) and np.allclose((J, costs[0]), expected, rtol=CLOSE)


def backprop_is_sound(problem: Problem, gradient: net.Array, probed: Sequence[Answer]) -> bool:
    """Whether the gradient is backprop's for some hidden activations, right or wrong."""
    gradients = [answer.gradient for answer in probed if answer.gradient is not None]
    if len(gradients) < len(probed) or len(problem.layers) != 3:
        return False
    (m, K), base = problem.Y.shape, gradients[0]
    # Example i adds delta(3) [1; a(2)] / m to D(2), and its first target is in delta's first row.
    hidden = np.array([m * net.roll(base - g, problem.layers)[1][0, 1:] for g in gradients[1::K]])
    from_targets = net.gradients(problem.Thetas, [problem.X, hidden, 0 * problem.Y], problem.Y, 0)
    mean_h = net.roll(base, problem.layers)[1][:, 0]
    plausible = hidden.std() > CLOSE and mean_h.all()
    return bool(plausible) and np.allclose(gradient - base, net.unroll(from_targets), CLOSE, CLOSE)
