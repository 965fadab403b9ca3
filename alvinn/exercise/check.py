"""Examining a cost function on small nets, from the course's own case to the extensions."""

from dataclasses import dataclass

import numpy as np

from alvinn import net
from alvinn.errors import AlvinnError
from alvinn.exercise.bugs import Problem
from alvinn.exercise.diagnosis import LAMBDA, diagnose
from alvinn.net import Array, CostFunction, GradientCheck, Layers

# Within a net no two sizes are equal, with or without the bias, so no transpose goes unnoticed.
EXAMPLES = 11
USUAL = (3, 5, 7)
EXTENSIONS = ((3, 5, 7, 2), (3, 5), (3, 5, 1))


@dataclass(frozen=True)
class Trial:
    layers: tuple[int, ...]
    lam: float
    check: GradientCheck


@dataclass(frozen=True)
class Verdict:
    worst: Trial  # where backprop was furthest from the slope of the function's own J
    faults: list[str]
    unhandled: dict[str, str]  # for each kind of net that it cannot run at all, what happened


def kind_of_net(layers: Layers) -> str:
    if len(layers) == 3:
        return "one hidden layer" if layers[-1] > 1 else "a single output"
    return "more than one hidden layer" if len(layers) > 3 else "no hidden layer"


def examine(cost_function: CostFunction) -> Verdict:
    """Stops at the first net that shows a fault. Raises if even the usual one cannot be run."""

    def finite(theta: Array, layers: Layers, X: Array, Y: Array, lam: float) -> tuple[float, Array]:
        J, gradient = cost_function(theta, layers, X, Y, lam)
        if not np.isfinite(np.append(gradient, J)).all():
            raise AlvinnError(
                f"{cost_function} returned NaN or infinity in "
                f"{'the gradient' if np.isfinite(J) else 'J'}, on a small net at lambda {lam:g}. "
                "Look for a division by 0, or the log of 0 or less."
            )
        if J == 0 and not gradient.any():
            raise AlvinnError(
                f"{cost_function} returns only zeros, as the starter does. "
                "Write forward propagation and J, then check again."
            )
        return J, gradient

    cases = [("", _problem(USUAL, soft=False))]
    cases += [("With targets between 0 and 1, as in driving: ", _problem(USUAL))]
    cases += [(f"With {kind_of_net(layers)}: ", _problem(layers)) for layers in EXTENSIONS]
    trials, faults, unhandled = list[Trial](), list[str](), dict[str, str]()
    for setting, p in cases:
        try:
            faults = [setting + fault for fault in diagnose(finite, p)]
            trials += [
                Trial(p.layers, lam, net.check_gradient(p.theta, p.layers, p.X, p.Y, lam, finite))
                for lam in (0.0, LAMBDA)
            ]
        except AlvinnError as error:
            if p.layers == USUAL:
                raise
            unhandled[kind_of_net(p.layers)] = str(error)
        if faults:
            break
    return Verdict(max(trials, key=lambda t: t.check.relative_difference), faults, unhandled)


def _problem(layers: tuple[int, ...], soft: bool = True) -> Problem:
    """Weights up to 1 bend every sigmoid, which shows up a wrong slope, but saturate none."""
    rng, K = np.random.default_rng(0), layers[-1]
    theta, X = net.random_weights(layers, rng, epsilon=1), rng.uniform(-1, 1, (EXAMPLES, layers[0]))
    Y = rng.uniform(0, 1, (EXAMPLES, K)) if soft else np.eye(K)[np.arange(EXAMPLES) % K]
    return Problem(theta, layers, X, Y)
