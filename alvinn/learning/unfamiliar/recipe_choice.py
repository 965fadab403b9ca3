"""Choosing the regularisation, mirroring, labels and readout, by training small trial nets."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from itertools import count
from typing import TypeVar

import numpy as np

from alvinn import net
from alvinn.learning.settings import Settings
from alvinn.learning.unfamiliar.examples import Examples
from alvinn.learning.unfamiliar.moments import FOLDS, Moments
from alvinn.learning.unfamiliar.recipe import CAUTION, Recipe, train_net
from alvinn.progress import Progress

TRIAL_STEPS, TRIAL_MOMENTS = 400, 5000
MOST_TRIALS = 7

# Some changes must cut the error to this share before they are believed.
NO_MIRROR_MARGIN = 0.95  # mirroring also prepares for bends that the recording lacks
LESS_CAUTION_MARGIN = 0.99  # the final net trains for longer, so it has more time to overfit
PEAK_MARGIN = 0.98  # the mean readout steers more smoothly

Result = TypeVar("Result")


@dataclass(frozen=True)
class Trial:
    recipe: Recipe
    rmse: float  # on the blocks not learned from, against their raw labels; the mean over folds
    constant_rmse: float  # of always answering the mean of the blocks learned from


def choose_recipe(
    moments: Moments, examples: Examples, first: Recipe, settings: Settings
) -> Generator[Progress, None, Trial]:
    """Start from the `first` recipe, and keep each change that helps."""
    # The trials keep the net that was asked for, but are quick whatever the optimiser.
    quick = replace(settings, optimiser="adam", steps=None, alpha=None, cost_function=None)
    numbers = count()

    def trial(recipe: Recipe, how: Settings = quick) -> Generator[Progress, None, Trial]:
        validation = _validate(moments, examples, recipe, how)
        return _as_part(validation, next(numbers), MOST_TRIALS)

    best = yield from trial(first)
    if first.mirror:
        other = yield from trial(replace(best.recipe, mirror=False))
        best = other if other.rmse < NO_MIRROR_MARGIN * best.rmse else best
    if settings.path_labels:
        other = yield from trial(replace(best.recipe, smooth=True))
        best = other if other.rmse < best.rmse else best
    for step, margin in (1, 1.0), (-1, LESS_CAUTION_MARGIN):
        while 0 <= best.recipe.caution + step < len(CAUTION):
            other = yield from trial(replace(best.recipe, caution=best.recipe.caution + step))
            if other.rmse >= margin * best.rmse:
                break
            best = other
        if best.recipe.caution != first.caution:
            break
    if settings != quick:  # the score must be that of the training that was asked for
        best = yield from trial(best.recipe, settings)
    return best


def _validate(
    moments: Moments, examples: Examples, recipe: Recipe, settings: Settings
) -> Generator[Progress, None, Trial]:
    """Train a net for each fold, and score the recipe with the better of the two readouts."""
    rows = examples.spread(TRIAL_MOMENTS)
    mean, peak = replace(recipe.code, readout="mean"), replace(recipe.code, readout="peak")
    scores = []
    for fold, (learn, check) in enumerate(moments.folds(examples.moment[rows])):
        training = train_net(moments, examples, rows[learn], recipe, settings, TRIAL_STEPS)
        trained = yield from _as_part(training, fold, FOLDS)
        unseen = rows[check & (examples.correction[rows] == 0)]
        outputs = net.forward(net.roll(trained.theta, trained.layers), examples.inputs[unseen])[-1]
        constant = moments.steering[examples.moment[rows[learn]]].mean()
        truth = moments.steering[examples.moment[unseen]]
        answers = mean.decode_rows(outputs), peak.decode_rows(outputs), constant
        scores.append([np.sqrt(np.mean((answer - truth) ** 2)) for answer in answers])
    by_mean, by_peak, by_constant = np.mean(scores, axis=0).tolist()
    if by_peak < PEAK_MARGIN * by_mean:
        return Trial(replace(recipe, code=peak), by_peak, by_constant)
    return Trial(replace(recipe, code=mean), by_mean, by_constant)


def _as_part(
    work: Generator[Progress, None, Result], number: int, parts: int
) -> Generator[Progress, None, Result]:
    """Do the work, reporting its progress as that of one part of the trials."""
    while True:
        try:
            yield Progress("Trying settings", (number + next(work).fraction) / parts)
        except StopIteration as finished:
            result: Result = finished.value
            return result
