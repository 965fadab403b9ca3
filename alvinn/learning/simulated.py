"""Batch training on recordings from the simulator, whose camera and odometry are known."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

import numpy as np

from alvinn import net
from alvinn.arrays import Array
from alvinn.errors import AlvinnError
from alvinn.learning import going_on
from alvinn.learning.buffer import Buffer
from alvinn.learning.examples import Taught, examples
from alvinn.learning.fitting import fit
from alvinn.learning.labels import hands_on, was_steered
from alvinn.learning.pace import Pace, wanted_speeds
from alvinn.learning.plans import course_of, plan_for
from alvinn.learning.recipe import Recipe
from alvinn.learning.remembering import Scrapbook
from alvinn.learning.settings import Settings
from alvinn.learning.views import VIEWS_PER_FRAME
from alvinn.pilot.model import Model
from alvinn.progress import Progress, Work
from alvinn.recordings.recording import Recording
from alvinn_sim.car import look_ahead_m

KEPT = 0.75  # balancing drops the rest, from the commonest steering
SAMPLE = 1000  # examples on which the fit is measured
MAX_CAMERA_PX = 256
MAX_VALUES = 100_000_000  # 400 MB of inputs: a very large retina gets fewer examples


def has_geometry(recording: Recording) -> bool:
    """Whether views can be redrawn and paths traced. Redrawing is for small cameras only."""
    if not (recording.rig and recording.odometry):
        return False
    size = recording.rig.camera.height, recording.rig.camera.width
    return max(size) <= MAX_CAMERA_PX and recording.frame(0).shape[:2] == size


def train_simulated(
    recordings: Sequence[Recording], settings: Settings, start: Model | None = None
) -> Work[Model]:
    if not any(was_steered(recording.steering) for recording in recordings):
        # Views lead back to the driver's path. With no driver, they would do all the teaching.
        settings = replace(settings, views=False, path_labels=False)
    lessons = list(zip(recordings, _shared_look_aheads(recordings), strict=True))
    ahead_m = min(shared_m or _look_aheads_m([r])[0] for r, shared_m in lessons)
    recipe, rng = (
        recipe_for(recordings, ahead_m, settings, start),
        np.random.default_rng(settings.seed),
    )
    layers, plan, scrapbook = recipe.layers, recipe.plan, Scrapbook(recipe, rng)
    if start:
        theta = going_on.carried(start, layers, recipe.codes, rng)
    else:
        theta = net.random_weights(layers, rng)
    frames = [f for r, shared_m in lessons for f in labelled(recipe, r, shared_m)]
    if not frames:
        raise AlvinnError(
            "No frame shows the car moving along the road for long enough to learn from. "
            "Record a few seconds more, on the road."
        )
    X, Y = yield from gather(recipe, frames, scrapbook, rng)
    if old := recipe.rehearsal():
        X, Y = old.mixed_with(X, Y, rng)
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
    scrapbook.update()
    return recipe.model(theta, scrapbook.memory, curve, notes, going_on.keepsakes(X, rng))


def recipe_for(
    recordings: Sequence[Recording], ahead_m: float, settings: Settings, start: Model | None
) -> Recipe:
    rigs = [recording.rig for recording in recordings if recording.rig]
    if len({rig.camera for rig in rigs}) != 1:
        raise AlvinnError("These recordings come from different cameras. Train a model for each.")
    return Recipe(rigs[0].camera, ahead_m, settings, plan_for(rigs, start), start)


def _look_aheads_m(recordings: Sequence[Recording]) -> list[float]:
    """For about the slowest and the fastest driving."""
    speeds = np.concatenate([r.odometry.speed_mps for r in recordings if r.odometry])
    return [look_ahead_m(speed) for speed in np.quantile(speeds, (0.05, 0.95)).tolist()]


def _shared_look_aheads(recordings: Sequence[Recording]) -> list[float | None]:
    """A net can tell one kind of road from another, but cannot see the speed that a course sets.

    So each kind has one look-ahead, halfway between those that its speeds need. This gives each
    recording's, or None where the driver chose the speed.
    """
    rigs = [recording.rig for recording in recordings]
    by_road = {
        road: fmean(_look_aheads_m([r for r in recordings if r.rig and r.rig.road == road]))
        for road in {rig.road for rig in rigs if rig}
    }
    return [None if rig is None or rig.free else by_road[rig.road] for rig in rigs]


def labelled(
    recipe: Recipe, recording: Recording, shared_m: float | None
) -> list[Callable[[], Taught]]:
    """A function for each frame that can be learned from, so that only those chosen are read."""
    rig, odometry, aims = recording.rig, recording.odometry, recipe.aims(recording, shared_m)
    assert rig and odometry
    dt = 1 / rig.frames_per_second
    usable = aims.usable & (hands_on(recording.steering, dt) | (not recipe.settings.views))
    speeds = wanted_speeds(odometry.speed_mps, dt).tolist()
    pace = Pace.of(odometry.speed_mps, odometry.turn_rad_s) if recipe.plan.racing else None
    mirror = recipe.mirrors(rig)

    def taught(i: int) -> Taught:
        scan = recording.scan(i) if recording.scan else None
        return Taught(recording.frame(i), scan, aims.points[i], speeds[i], mirror, pace)

    return [partial(taught, i) for i in np.flatnonzero(usable).tolist()]


def gather(
    recipe: Recipe,
    frames: Sequence[Callable[[], Taught]],
    scrapbook: Scrapbook,
    rng: np.random.Generator,
) -> Work[tuple[Array, Array]]:
    """X and Y, shuffled. The shorter the drive, the more views of each frame."""
    plan, settings = recipe.plan, recipe.settings
    chosen = rng.permutation(len(frames))[: plan.frames].tolist()
    wanted = max(len(chosen) * (1 + VIEWS_PER_FRAME), plan.examples * 0.4)
    wanted = min(wanted, plan.examples, MAX_VALUES / recipe.layers[0])
    each = max(1, int(wanted / len(chosen))) if settings.views else 1
    capacity = max(1, round(len(chosen) * each * (KEPT if settings.balance else 1)))
    buffer = Buffer(capacity, recipe.layers, recipe.code, settings.balance, rng)
    for done, source in enumerate(chosen):
        taught = frames[source]()
        buffer.add(*examples(recipe, taught, each - 1, rng), source)
        scrapbook.fill(source, taught, (done + 1) / len(chosen))
        if done % 16 == 0:
            yield Progress("Drawing views", done / len(chosen))
    order = rng.permutation(capacity)
    return buffer.X[order], buffer.Y[order]
