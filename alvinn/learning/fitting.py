"""Minimising J on a fixed set of examples, with whichever optimiser was asked for."""

import math
from collections.abc import Callable, Iterator
from itertools import islice, pairwise

import numpy as np

from alvinn import net
from alvinn.arrays import Array
from alvinn.errors import AlvinnError
from alvinn.learning.settings import Settings
from alvinn.learning.trainer import BATCH, Trainer, misfit
from alvinn.progress import Progress, Work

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
) -> Work[tuple[Array, Array]]:
    """Returns theta, and the curve of J above its floor. The rows must already be shuffled.

    `steps`, `alpha` and `lam` are the caller's choices for Adam; `settings` overrides them.
    `spoil` may return a noisy copy of each of Adam's batches.
    """
    lam = lam if settings.lam is None else settings.lam
    if settings.optimiser == "adam":
        steps = settings.steps or steps
        trainer = Trainer.on(
            theta,
            layers,
            X,
            Y,
            steps=steps,
            alpha=settings.alpha or alpha,
            lam=lam,
            seed=settings.seed,
            spoil=spoil,
            cost_function=settings.cost_function,
        )
        path = _minibatches(trainer)
    else:
        steps = settings.steps or FULL_BATCH_STEPS
        path = _full_batches(theta, layers, X, Y, settings, steps, lam)

    def measure(theta: Array) -> float:
        # On a sample: all the examples would cost more than the learning.
        Thetas = net.roll(theta, layers)
        return misfit(Thetas, X[:BATCH], Y[:BATCH]) + net.penalty(Thetas, lam, len(X))

    curve = [measure(theta)]
    for start, stop in pairwise(np.linspace(0, steps, min(REPORTS, steps) + 1, dtype=int).tolist()):
        with np.errstate(all="ignore"):  # divergence is reported from the cost
            for latest in islice(path, stop - start):  # none, if SciPy finished early
                theta = latest
            curve.append(measure(theta))
        if not math.isfinite(curve[-1]):
            break
        yield Progress("Learning", stop / steps)
    # A net that goes on from a stored one starts low, and may end a little higher by chance.
    if not curve[-1] <= max(curve[0], Y.shape[1] * math.log(2)):
        raise AlvinnError(
            f"Training diverged: the cost rose from {curve[0]:.3g} to {curve[-1]:.3g}. "
            "Use a smaller learning rate, or check the gradient."
        )
    return theta.astype(np.float32), np.array(curve, np.float32)


def _minibatches(trainer: Trainer) -> Iterator[Array]:
    while True:
        trainer.learn()
        yield trainer.theta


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
