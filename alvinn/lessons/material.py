"""The examples that the scenes share: a short drive by the scripted teacher, made once."""

from collections.abc import Generator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from alvinn.arrays import Array, Floats, Frame
from alvinn.driving.drive import record_in_memory
from alvinn.learning.labels import path_aims, steering_for
from alvinn.learning.views import View, random_views
from alvinn.pilot.output_code import OutputCode
from alvinn.pilot.road_retina import RoadRetina
from alvinn.progress import Progress, finish
from alvinn_sim.camera import Camera
from alvinn_sim.car import DT
from alvinn_sim.world import Course

CAMERA, RETINA, CODE = Camera(), RoadRetina(), OutputCode()
LAYERS = (960, 4, 30)
AHEAD_M = 6.0  # a frame's label is the steering towards where the car was this much further on
VIEWS, HELD_OUT = 9, 160

Moment = tuple[Frame, Floats]  # a frame of a drive, and the driver's aim in it


class Labelled(NamedTuple):
    X: Array  # a retina in each row
    steering: Array

    def first(self, count: int) -> "Labelled":
        return Labelled(self.X[:count], self.steering[:count])


class Material(NamedTuple):
    moments: list[Moment]
    training: Labelled  # those frames, and shifted views of them
    held_out: Labelled  # likewise, from another road


def unseen_course(seed: int) -> Course:
    """A road that none of the examples came from."""
    return Course(seed=seed, leg=2)


def watched(course: Course, seconds: float) -> list[Moment]:
    recording = record_in_memory(course, "teacher", seconds)
    assert recording.odometry
    aims = path_aims(recording.odometry, recording.stretch, DT, AHEAD_M)
    return [(recording.frame(i), aims.points[i]) for i in np.flatnonzero(aims.usable).tolist()]


def some_views(count: int, rng: np.random.Generator) -> list[list[View]]:
    """For each of so many frames: the real view, and some shifted and turned ones."""
    real = View(CAMERA, 0, 0)
    return [[real, *random_views(CAMERA, VIEWS, rng)] for _ in range(count)]


def redrawn(
    moments: Sequence[Moment], views: Sequence[Sequence[View]], retina: RoadRetina = RETINA
) -> Generator[Progress, None, Labelled]:
    """Each moment from each of its views, shuffled."""
    X = np.empty((len(moments) * len(views[0]), LAYERS[0]), np.float32)
    steering = np.empty(len(X))
    places = np.random.default_rng(0).permutation(len(X)).reshape(len(moments), -1)
    for number, ((frame, aim), each, rows) in enumerate(zip(moments, views, places, strict=True)):
        X[rows] = [retina(view.redraw(frame)) for view in each]
        steering[rows] = steering_for(np.array([view.aim(aim) for view in each]))
        if number % 3 == 0:
            yield Progress("Drawing views", number / len(moments))
    return Labelled(X, steering)


@lru_cache(maxsize=2)
def material(seed: int) -> Material:
    rng = np.random.default_rng(seed)
    here, elsewhere = watched(Course(seed=seed), 10), watched(Course(seed=seed, leg=1), 6)[::3]
    training, held_out = (
        finish(redrawn(moments, some_views(len(moments), rng))) for moments in (here, elsewhere)
    )
    return Material(here, training, held_out.first(HELD_OUT))


def toy_examples(examples: Labelled) -> tuple[Array, Array]:
    """X and Y for a net small enough to read, from real retinas.

    The two inputs say how much further right than left the road lies, far away and near by.
    The one target is 1 for steering right and 0 for steering left.
    """
    quarters = examples.X.reshape(-1, 2, 15, 2, 16).mean(axis=(2, 4), dtype=float)
    X = (quarters[..., 1] - quarters[..., 0]) / (2 * float(examples.X.std()))
    return X.round(2), (examples.steering > 0).astype(float)[:, np.newaxis]
