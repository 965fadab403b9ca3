"""A fair race between optimisers: the same start, and one evaluation of J and its gradient a turn.

SciPy's optimisers call the cost function; they cannot be asked for a single step. So each runs on
a thread of its own, where every call waits until the race gives it a turn. Only one thread ever
runs at a time, and the result is the same as without them.
"""

from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

from alvinn import net
from alvinn.net import Array
from alvinn.net.optimisers import Objective

EVALUATIONS = 150

Minimiser = Callable[[Objective, Array], object]


class RaceOver(Exception):
    """Raised inside an optimiser, to end it."""


def minimisers(alpha: float) -> dict[str, Minimiser]:
    def descend(objective: Objective, theta: Array) -> None:
        for _ in net.gradient_descent(objective, theta, alpha):
            pass

    return {
        "gradient descent": descend,
        "conjugate gradient": lambda f, theta: net.advanced_optimiser(f, theta, "CG", EVALUATIONS),
        "L-BFGS": lambda f, theta: net.advanced_optimiser(f, theta, "L-BFGS-B", EVALUATIONS),
    }


class Racer:
    def __init__(self, minimise: Minimiser, objective: Objective, theta: Array) -> None:
        self.costs: list[float] = []  # at every point that it tried, good or bad
        self.best_theta, self.done = theta, False
        self._objective = objective
        self._questions: SimpleQueue[Array | None] = SimpleQueue()
        self._answers: SimpleQueue[tuple[float, Array] | None] = SimpleQueue()
        self._thread = Thread(target=self._run, args=(minimise, theta), daemon=True)

    def _run(self, minimise: Minimiser, theta: Array) -> None:
        try:
            with suppress(RaceOver):
                minimise(self._ask, theta)
        finally:
            self._questions.put(None)

    def _ask(self, theta: Array) -> tuple[float, Array]:
        self._questions.put(theta)
        answer = self._answers.get()
        if answer is None:
            raise RaceOver
        return answer

    def take_turn(self) -> None:
        if self.done:
            return
        if self.costs:
            self._answers.put(self._answer)
        else:
            self._thread.start()
        theta = self._questions.get()
        if theta is not None:  # or else it has converged
            self._answer: tuple[float, Array] = self._objective(theta)
            self.costs.append(self._answer[0])
            if self.costs[-1] == min(self.costs):
                self.best_theta = theta
        if theta is None or len(self.costs) == EVALUATIONS:
            self.stop()

    def stop(self) -> None:
        self.done = True
        if self._thread.is_alive():
            self._answers.put(None)
            self._thread.join()
