"""Minimising J on a fixed set of examples, with whichever optimiser was asked for."""

import math
from collections.abc import Callable, Generator, Iterator
from itertools import islice

import numpy as np

from alvinn import net
from alvinn.errors import AlvinnError
from alvinn.learning.settings import Progress, Settings
from alvinn.net import Array

BATCH = 128
REPORTS = 50  # points on the learning curve
FULL_BATCH_STEPS = 300


def fit(
    theta: Array,
    layers: net.Layers,
    X: Array,
    Y: Array,
    settings: Settings,
    *,
    steps: int,
    alpha: float,
    lam: float,
    spoil: Callable[[Array], Array] | None = None,
) -> Generator[Progress, None, tuple[Array, Array]]:
    """Returns theta, and the curve of J above its floor. The rows must already be shuffled.

    `steps`, `alpha` and `lam` are the caller's choices for Adam; `settings` overrides them.
    `spoil` may return a noisy copy of each of Adam's batches.
    """
    lam = lam if settings.lam is None else settings.lam
    if settings.optimiser == "adam":
        steps, alpha = settings.steps or steps, settings.alpha or alpha
        descent = _minibatches(theta, layers, X, Y, settings, steps, alpha, lam, spoil)
    else:
        steps = settings.steps or FULL_BATCH_STEPS
        descent = _full_batches(theta, layers, X, Y, settings, steps, lam)

    # The curve is measured on a sample: all the examples would cost more than the learning.
    X_seen, Y_seen = X[:BATCH], Y[:BATCH]
    floor, curve = net.cost_floor(Y_seen), list[float]()

    def measure(theta: Array) -> float:
        Thetas = net.roll(theta, layers)
        J = net.cost(Thetas, net.forward(Thetas, X_seen), Y_seen, 0)
        return J + net.penalty(Thetas, lam, len(X)) - floor

    curve.append(measure(theta))
    reports = min(REPORTS, steps)
    for report in range(1, reports + 1):
        with np.errstate(all="ignore"):  # divergence is reported from the cost
            count = steps * report // reports - steps * (report - 1) // reports
            for latest in islice(descent, count):  # none, if SciPy finished early
                theta = latest
            curve.append(measure(theta))
        if not math.isfinite(curve[-1]):
            break
        yield Progress("Learning", report / reports)
    if not curve[-1] <= curve[0]:
        raise AlvinnError(
            f"Training diverged: the cost rose from {curve[0]:.3g} to {curve[-1]:.3g}. "
            "Use a smaller learning rate, or check the gradient."
        )
    return theta.astype(np.float32), np.array(curve, np.float32)


def slowing(step: int, steps: int) -> float:
    """The share of the learning rate to use: small last steps settle into the minimum."""
    return min(1.0, 2 * (1 - step / steps))


def _minibatches(
    theta: Array,
    layers: net.Layers,
    X: Array,
    Y: Array,
    settings: Settings,
    steps: int,
    alpha: float,
    lam: float,
    spoil: Callable[[Array], Array] | None,
) -> Iterator[Array]:
    """Each batch is a run of neighbouring rows, which needs no copy, from a random start."""
    adam, size = net.Adam(theta, layers, settings.cost_function), min(BATCH, len(X))
    starts = np.random.default_rng(settings.seed).integers(-size + 1, len(X), steps)
    for step, start in enumerate(np.clip(starts, 0, len(X) - size).tolist()):
        inputs, targets = X[start : start + size], Y[start : start + size]
        rate = alpha * slowing(step, steps)
        adam.step(spoil(inputs) if spoil else inputs, targets, rate, lam * size / len(X))
        yield adam.theta


def _full_batches(
    theta: Array,
    layers: net.Layers,
    X: Array,
    Y: Array,
    settings: Settings,
    steps: int,
    lam: float,
) -> Iterator[Array]:
    cost_function = settings.cost_function or net.cost_and_gradient

    def objective(t: Array) -> tuple[float, Array]:
        return cost_function(t, layers, X, Y, lam)

    theta = theta.astype(np.float32)
    if settings.optimiser == "descent":
        descent = net.gradient_descent(objective, theta, settings.alpha or 0.2)
        yield from (t for _, t in islice(descent, 1, steps + 1))
    else:
        cg = settings.optimiser == "cg"
        yield from net.advanced_optimiser(objective, theta, "CG" if cg else "L-BFGS-B", steps)
