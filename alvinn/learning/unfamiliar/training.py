"""From recordings of an unfamiliar camera to a model, choosing the settings on the way."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from alvinn.learning.settings import Settings
from alvinn.learning.trainer import BATCH
from alvinn.learning.unfamiliar.examples import Examples, see
from alvinn.learning.unfamiliar.moments import Moments
from alvinn.learning.unfamiliar.recipe import CAUTION, Recipe, train_net
from alvinn.learning.unfamiliar.recipe_choice import choose_recipe
from alvinn.learning.unfamiliar.retina_choice import choose_retina
from alvinn.pilot.camera_bands import shrink, working_size
from alvinn.pilot.camera_retina import CameraRetina
from alvinn.pilot.confidence import SCENES, remember
from alvinn.pilot.model import Model
from alvinn.pilot.output_code import OutputCode
from alvinn.progress import Work
from alvinn.recordings.recording import Recording

FEWEST_TO_VALIDATE = 30  # frames; with fewer, the defaults are a better guess than any trial
FEWEST_STEPS, PASSES = 1500, 20
HIDDEN, HIDDEN_WHEN_LONG, LONG_FRAMES = 32, 64, 10_000


def train_unfamiliar(recordings: Sequence[Recording], settings: Settings) -> Work[Model]:
    """Every choice is made from `recordings` alone."""
    # Only Adam works in batches, which can each be given different noise.
    settings = replace(settings, noise=settings.noise and settings.optimiser == "adam")
    moments = Moments(recordings)
    validating = len(moments) >= FEWEST_TO_VALIDATE
    retina = (yield from choose_retina(moments, settings.mirror)) if validating else CameraRetina()
    examples = yield from see(moments, retina, settings)

    recipe = _first_recipe(moments, examples, settings)
    notes: dict[str, Any] = {}
    if validating:
        trial = yield from choose_recipe(moments, examples, recipe, settings)
        recipe = trial.recipe
        notes = {"validation_rmse": trial.rmse, "validation_constant_rmse": trial.constant_rmse}

    rows = np.arange(len(examples.inputs))
    count = len(rows) * (2 if recipe.mirror else 1)
    steps = max(FEWEST_STEPS, PASSES * count // BATCH)
    trained = yield from train_net(moments, examples, rows, recipe, settings, steps)
    notes |= {
        "examples": count,
        "side_cameras": bool(examples.correction.any()),
        "mirror": recipe.mirror,
        "smoothed_labels": recipe.smooth,
        "lambda": trained.lam,
        "input_noise": trained.noise,
    }
    height, width = moments.frame(0).shape[:2]
    small = working_size(height, width)  # hundreds of full frames could fill the memory
    frames = [shrink(moments.frame(moment), small) for moment in moments.spread(SCENES)]
    memory = remember(frames, np.random.default_rng(settings.seed))
    return Model(
        (width, height),
        retina,
        {"steering": recipe.code},
        trained.layers,
        trained.theta,
        memory,
        trained.curve,
        notes,
    )


def _first_recipe(moments: Moments, examples: Examples, settings: Settings) -> Recipe:
    # The outputs span the steering that was used, with room for the hills at the two ends.
    sharpest = np.abs(moments.steering[examples.moment] + examples.correction).max()
    reach = float(np.clip(1.3 * sharpest, 0.01, 1))
    hill = OutputCode.hill * (settings.outputs / OutputCode.units) ** 2
    hidden = (HIDDEN if len(moments) < LONG_FRAMES else HIDDEN_WHEN_LONG,)
    return Recipe(
        hidden if settings.hidden is None else settings.hidden,
        OutputCode(settings.outputs, -reach, reach, hill, "mean"),
        len(CAUTION) // 2,
        settings.mirror,
        smooth=False,
    )
