"""Optimisers that can be stopped after each iteration, so that a scene can watch them.

SciPy's `minimize` runs to its end in one call. These take its line search, and its product with
L-BFGS's inverse Hessian, one iteration at a time.
"""

import warnings
from collections import deque
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from alvinn import net
from alvinn.net import Array
from alvinn.net.optimisers import Objective

DESCENT, CONJUGATE, LBFGS = METHODS = "gradient descent", "conjugate gradient", "L-BFGS"
REMEMBERED = 10  # steps, from which L-BFGS works out the curvature


def iterations(method: str, objective: Objective, theta: Array, alpha: float) -> Iterator[Array]:
    """Theta at the start and after each iteration, until no way down can be found."""
    if method == DESCENT:
        yield from (theta for _, theta in net.gradient_descent(objective, theta, alpha))
    from scipy.optimize import LbfgsInvHessProduct, line_search  # slow to import

    @lru_cache(maxsize=4)  # the line search asks for J and its gradient separately
    def at(point: bytes) -> tuple[float, Array]:
        return objective(np.frombuffer(point, theta.dtype))

    def J(point: Array) -> float:
        return at(point.astype(theta.dtype).tobytes())[0]

    def slope(point: Array) -> Array:
        return at(point.astype(theta.dtype).tobytes())[1]

    g, history = slope(theta), deque[tuple[Array, Array]](maxlen=REMEMBERED)
    direction = -g
    before: float | None = J(theta) + float(np.linalg.norm(g)) / 2  # sizes the first step
    while True:
        yield theta
        with warnings.catch_warnings(action="ignore"):  # it also says so by returning None
            care = 0.9 if method == LBFGS else 0.4
            size, *_, now, _ = line_search(J, slope, theta, direction, g, None, before, c2=care)
        if size is None:
            return
        step = (size * direction).astype(theta.dtype)
        theta, last = theta + step, g
        g = slope(theta)
        if step @ (g - last) <= 0:  # there is nothing left but rounding
            return
        if method == CONJUGATE:  # Polak and Ribière's, as in the exercise's fmincg
            direction, before = max(0, float(g @ (g - last) / (last @ last))) * direction - g, now
        else:
            history.append((step, g - last))
            steps, changes = map(np.array, zip(*history, strict=True))
            scale = steps[-1] @ changes[-1] / (changes[-1] @ changes[-1])
            direction, before = -scale * LbfgsInvHessProduct(steps / scale, changes).matvec(g), None


class Racer:
    """An optimiser in a fair race: it is shown to make one evaluation of J in each turn."""

    def __init__(self, method: str, objective: Objective, theta: Array, alpha: float) -> None:
        self.costs: list[float] = []  # at every point that it tried, good or bad
        self.best_theta, self._objective = theta, objective
        self._tried = deque[tuple[float, Array]]()
        self._iterations = iterations(method, self._noted, theta, alpha)

    def _noted(self, theta: Array) -> tuple[float, Array]:
        J, gradient = self._objective(theta)
        self._tried.append((J, theta))
        return J, gradient

    def take_turn(self) -> None:
        if not self._tried:
            next(self._iterations, None)
        if self._tried:  # or else it has converged
            J, theta = self._tried.popleft()
            self.costs.append(J)
            if min(self.costs) == J:
                self.best_theta = theta
