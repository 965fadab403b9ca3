"""Choosing the regularisation, mirroring, labels and readout, by training small trial nets."""

from collections.abc import Generator
from dataclasses import dataclass, replace

import numpy as np

from alvinn import net
from alvinn.learning.settings import Progress, Settings
from alvinn.learning.unfamiliar.examples import Examples
from alvinn.learning.unfamiliar.moments import FOLDS, Moments, evenly
from alvinn.learning.unfamiliar.recipe import CAUTION, Recipe, train_net

TRIAL_STEPS = 400
TRIAL_EXAMPLES = 8000
MOST_TRIALS = 6
MIRROR_MARGIN = 0.95  # mirroring also prepares for bends that the recording lacks, so keep it


@dataclass(frozen=True)
class Trial:
    recipe: Recipe
    rmse: float  # on the blocks not learned from, against their raw labels; the mean over folds
    constant_rmse: float  # of always answering the mean of the blocks learned from


def choose_recipe(
    moments: Moments, examples: Examples, recipe: Recipe, settings: Settings
) -> Generator[Progress, None, Trial]:
    """Start from `recipe`, and keep each change that helps."""
    # The trials keep the net that was asked for, but are quick whatever the optimiser.
    quick = replace(settings, optimiser="adam", steps=None, alpha=None, cost_function=None)
    tried = 0

    def trial(recipe: Recipe) -> Generator[Progress, None, Trial]:
        nonlocal tried
        tried += 1
        return (yield from _validate(moments, examples, recipe, quick, tried - 1))

    best = yield from trial(recipe)
    if recipe.mirror:
        other = yield from trial(replace(best.recipe, mirror=False))
        best = other if other.rmse < MIRROR_MARGIN * best.rmse else best
    if settings.path_labels:
        other = yield from trial(replace(best.recipe, smooth=True))
        best = other if other.rmse < best.rmse else best
    for levels in range(recipe.caution + 1, len(CAUTION)), range(recipe.caution - 1, -1, -1):
        for caution in levels:
            other = yield from trial(replace(best.recipe, caution=caution))
            if other.rmse >= best.rmse:
                break
            best = other
        if best.recipe.caution != recipe.caution:
            break
    return best


def _validate(
    moments: Moments, examples: Examples, recipe: Recipe, settings: Settings, number: int
) -> Generator[Progress, None, Trial]:
    """Train a net for each fold, and score the recipe with the better of the two readouts."""
    rows = evenly(len(examples.moment), TRIAL_EXAMPLES)
    codes = replace(recipe.code, readout="mean"), replace(recipe.code, readout="peak")
    scores = []
    for fold, (learn, check) in enumerate(moments.folds(examples.moment[rows])):
        yield Progress("Trying settings", (number + fold / FOLDS) / MOST_TRIALS)
        training = train_net(moments, examples, rows[learn], recipe, settings, TRIAL_STEPS)
        trained = _finish(training)
        unseen = rows[check & (examples.correction[rows] == 0)]
        outputs = net.forward(net.roll(trained.theta, trained.layers), examples.inputs[unseen])[-1]
        constant = moments.steering[examples.moment[rows[learn]]].mean()
        truth = moments.steering[examples.moment[unseen]]
        answers = [*(code.decode_rows(outputs) for code in codes), constant]
        scores.append([np.sqrt(np.mean((answer - truth) ** 2)) for answer in answers])
    *errors, constant_error = np.mean(scores, axis=0).tolist()
    return Trial(replace(recipe, code=codes[np.argmin(errors)]), min(errors), constant_error)


def _finish(training):
    while True:
        try:
            next(training)
        except StopIteration as stop:
            return stop.value
