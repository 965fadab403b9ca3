"""Batch training on recordings from the simulator, whose camera and odometry are known."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from alvinn import net
from alvinn.arrays import Array, Floats
from alvinn.errors import AlvinnError
from alvinn.learning import going_on
from alvinn.learning.buffer import Buffer
from alvinn.learning.examples import Glimpse, Recipe
from alvinn.learning.fitting import fit
from alvinn.learning.labels import STANDSTILL_MPS, wanted_speeds
from alvinn.learning.plans import course_of, plan_for
from alvinn.learning.settings import Settings
from alvinn.learning.views import VIEWS_PER_FRAME
from alvinn.pilot.confidence import SCENES
from alvinn.pilot.model import Model
from alvinn.progress import Progress, Work
from alvinn.recordings.recording import Recording
from alvinn_sim.car import look_ahead_m

KEPT = 0.75  # balancing drops the rest, from the commonest steering
SAMPLE = 1000  # examples on which the fit is measured
MAX_CAMERA_PX = 256
MAX_VALUES = 100_000_000  # 400 MB of inputs: a very large retina gets fewer examples


class Labelled(NamedTuple):
    recording: Recording
    number: int
    aim: Floats
    speed_mps: float
    mirror: bool


def has_geometry(recording: Recording) -> bool:
    """Whether views can be redrawn and paths traced. Redrawing is for small cameras only."""
    if not (recording.rig and recording.odometry):
        return False
    size = recording.rig.camera.height, recording.rig.camera.width
    return max(size) <= MAX_CAMERA_PX and recording.frame(0).shape[:2] == size


def train_simulated(
    recordings: Sequence[Recording], settings: Settings, start: Model | None = None
) -> Work[Model]:
    recipe, rng = recipe_for(recordings, settings, start), np.random.default_rng(settings.seed)
    frames = [frame for recording in recordings for frame in labelled(recipe, recording)]
    if not frames:
        raise AlvinnError(
            "No frame shows the car moving along the road for long enough to learn from. "
            "Record a few seconds more, on the road."
        )
    X, Y, glimpses = yield from gather(recipe, frames, rng)
    layers, plan = recipe.layers, recipe.plan
    if start and recipe.rehearsal:
        theta = going_on.carried(start, layers, recipe.codes, rng)
        old_X, old_Y = recipe.rehearsal
        again = np.arange(round(len(X) * going_on.REHEARSED / (1 - going_on.REHEARSED)))
        X, Y = np.vstack([X, old_X[again % len(old_X)]]), np.vstack([Y, old_Y[again % len(old_Y)]])
    else:
        theta = net.random_weights(layers, rng)
    order = rng.permutation(len(X))
    X, Y = X[order], Y[order]
    theta, curve = yield from fit(
        theta, layers, X, Y, settings, steps=plan.steps, alpha=plan.alpha, lam=plan.decay * len(X)
    )
    said = recipe.steering(net.forward(net.roll(theta, layers), X[:SAMPLE])[-1])
    taught = recipe.steering(Y[:SAMPLE])
    notes = {
        "course": course_of(recordings[0].rig),
        "usable_frames": len(frames),
        "examples": len(X),
        "fit_rmse": float(np.sqrt(np.mean((said - taught) ** 2))),
        "fit_constant_rmse": float(taught.std()),
    }
    memory = recipe.memory(glimpses, theta)
    return recipe.model(theta, memory, curve, notes, going_on.keepsakes(X, rng))


def recipe_for(recordings: Sequence[Recording], settings: Settings, start: Model | None) -> Recipe:
    rigs = [recording.rig for recording in recordings if recording.rig]
    if len({rig.camera for rig in rigs}) != 1:
        raise AlvinnError("These recordings come from different cameras. Train a model for each.")
    speeds = np.concatenate([r.odometry.speed_mps for r in recordings if r.odometry])
    moving = speeds[speeds > STANDSTILL_MPS]
    slow = float(np.quantile(moving, 0.02)) if len(moving) else 0.0
    return Recipe(rigs[0].camera, look_ahead_m(slow), settings, plan_for(rigs), start)


def labelled(recipe: Recipe, recording: Recording) -> list[Labelled]:
    """The frames that can be learned from."""
    rig, odometry, aims = recording.rig, recording.odometry, recipe.aims(recording)
    assert rig and odometry
    speeds = wanted_speeds(odometry.speed_mps, 1 / rig.frames_per_second).tolist()
    mirror = recipe.mirrors(rig.road, rig.traffic)
    usable = np.flatnonzero(aims.usable).tolist()
    return [Labelled(recording, i, aims.points[i], speeds[i], mirror) for i in usable]


def gather(
    recipe: Recipe, frames: Sequence[Labelled], rng: np.random.Generator
) -> Work[tuple[Array, Array, list[Glimpse]]]:
    """X, Y, and what to remember. The shorter the drive, the more views of each frame."""
    plan, settings = recipe.plan, recipe.settings
    chosen = rng.permutation(len(frames))[: plan.frames].tolist()
    wanted = max(len(chosen) * (1 + VIEWS_PER_FRAME), plan.examples * 0.4)
    wanted = min(wanted, plan.examples, MAX_VALUES / recipe.layers[0])
    each = max(1, int(wanted / len(chosen))) if settings.views else 1
    capacity = max(1, round(len(chosen) * each * (KEPT if settings.balance else 1)))
    buffer = Buffer(capacity, recipe.layers, recipe.code, settings.balance, rng)
    glimpses: list[Glimpse] = []
    for done, source in enumerate(chosen):
        recording, i, aim, speed_mps, mirror = frames[source]
        frame, scan = recording.frame(i), recording.scan(i) if recording.scan else None
        X, steering = recipe.examples(frame, aim, each - 1, mirror, rng, scan)
        buffer.add(X, recipe.targets(steering, speed_mps), steering, source)
        while len(glimpses) < SCENES * (done + 1) / len(chosen):
            glimpses.append(recipe.glimpse(frame, mirror, rng))
        if done % 16 == 0:
            yield Progress("Drawing views", done / len(chosen))
    return buffer.X, buffer.Y, glimpses
