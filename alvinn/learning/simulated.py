"""Batch training on recordings from the simulator, whose camera and odometry are known."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass

import numpy as np

from alvinn import net
from alvinn.arrays import Floats
from alvinn.errors import AlvinnError
from alvinn.learning.buffer import Buffer
from alvinn.learning.examples import ALPHA, DECAY, Recipe, Scene
from alvinn.learning.fitting import fit
from alvinn.learning.labels import STANDSTILL_MPS
from alvinn.learning.settings import Settings
from alvinn.learning.views import VIEWS_PER_FRAME
from alvinn.net import Array
from alvinn.pilot.confidence import SCENES
from alvinn.pilot.model import Model
from alvinn.progress import Progress, Work
from alvinn.recordings.recording import Recording
from alvinn_sim.car import look_ahead_m

MIN_EXAMPLES, MAX_EXAMPLES = 6_000, 40_000  # a short drive gives more views, a long one fewer
KEPT = 0.75  # balancing drops the rest, from the commonest steering
STEPS = 3000
MAX_CAMERA_PX = 256


@dataclass(frozen=True)
class TrainingSet:
    recipe: Recipe
    X: Array  # shuffled
    Y: Array
    scenes: list[Scene]
    frames: int  # how many were usable


def has_geometry(recording: Recording) -> bool:
    """Whether views can be redrawn and paths traced. Redrawing is for small cameras only."""
    if not (recording.rig and recording.odometry):
        return False
    size = recording.rig.camera.height, recording.rig.camera.width
    return max(size) <= MAX_CAMERA_PX and recording.frame(0).shape[:2] == size


def train_simulated(recordings: Sequence[Recording], settings: Settings) -> Work[Model]:
    data = yield from gather(recordings, settings)
    recipe, X, Y = data.recipe, data.X, data.Y
    start = net.random_weights(recipe.layers, np.random.default_rng(settings.seed))
    theta, curve = yield from fit(
        start, recipe.layers, X, Y, settings, steps=STEPS, alpha=ALPHA, lam=DECAY * len(X)
    )
    notes = {"usable_frames": data.frames, "examples": len(X)}
    return recipe.model(theta, recipe.memory(data.scenes, theta), curve, notes)


def gather(
    recordings: Sequence[Recording], settings: Settings
) -> Generator[Progress, None, TrainingSet]:
    recipe, rng = _recipe_for(recordings, settings), np.random.default_rng(settings.seed)
    usable: list[tuple[Recording, int, Floats]] = []
    for recording in recordings:
        aims = recipe.aims(recording)
        usable += [(recording, i, aims.points[i]) for i in np.flatnonzero(aims.usable).tolist()]
    if not usable:
        raise AlvinnError(
            "No frame shows the car moving along the road for long enough to learn from. "
            "Record a few seconds more, on the road."
        )
    order = rng.permutation(len(usable))[: MAX_EXAMPLES // 4].tolist()
    wanted = min(MAX_EXAMPLES, max(MIN_EXAMPLES, len(order) * (1 + VIEWS_PER_FRAME)))
    each = wanted // len(order) if settings.views else 1
    capacity = max(1, round(len(order) * each * (KEPT if settings.balance else 1)))
    buffer = Buffer(capacity, recipe.layers[0], recipe.code, settings.balance, rng)
    scenes: list[Scene] = []
    for done, chosen in enumerate(order):
        recording, i, aim = usable[chosen]
        frame = recording.frame(i)
        mirror = recording.rig is not None and recipe.mirrors(recording.rig.road)
        buffer.add(*recipe.examples(frame, aim, each - 1, mirror, rng), source=chosen)
        while len(scenes) < SCENES * (done + 1) / len(order):
            scenes.append(recipe.scene(frame, mirror, rng))
        if done % 8 == 0:
            yield Progress("Drawing views", done / len(order))
    buffer.shuffle()
    return TrainingSet(recipe, buffer.X, buffer.Y, scenes, len(usable))


def _recipe_for(recordings: Sequence[Recording], settings: Settings) -> Recipe:
    cameras = {recording.rig.camera for recording in recordings if recording.rig}
    if len(cameras) != 1:
        raise AlvinnError("These recordings come from different cameras. Train a model for each.")
    speeds = np.concatenate([r.odometry.speed_mps for r in recordings if r.odometry])
    moving = speeds[speeds > STANDSTILL_MPS]
    speed = float(np.median(moving)) if len(moving) else 0.0
    return Recipe(cameras.pop(), look_ahead_m(speed), settings)
