"""The examples that the scenes share: a short drive by the scripted teacher, made once."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from alvinn.arrays import Floats, Frame
from alvinn.driving.drive import record_in_memory
from alvinn.learning.examples import Recipe
from alvinn.learning.settings import Settings
from alvinn.net import Array
from alvinn_sim.car import look_ahead_m
from alvinn_sim.world import Course

DRIVE_S, HELD_OUT_S = 10, 6
VIEWS = 9  # added to each frame
HELD_OUT = 160  # examples


class Examples(NamedTuple):
    X: Array  # a retina in each row
    steering: Array

    def first(self, count: int) -> "Examples":
        return Examples(self.X[:count], self.steering[:count])


@dataclass(frozen=True)
class Material:
    recipe: Recipe
    moments: list[tuple[Frame, Floats]]  # each frame of the drive, and the teacher's aim in it
    training: Examples  # those frames, and shifted views of them
    held_out: Examples  # likewise, from another road


def unseen_course(seed: int) -> Course:
    """A road that none of the examples came from."""
    return Course(seed=seed, leg=2)


@lru_cache(maxsize=2)
def material(seed: int) -> Material:
    course, rng = Course(seed=seed), np.random.default_rng(seed)
    recipe = Recipe(course.camera, look_ahead_m(course.speed_mps), Settings(seed, noise=False))

    def drive(course: Course, seconds: float) -> list[tuple[Frame, Floats]]:
        recording = record_in_memory(course, "teacher", seconds)
        aims = recipe.aims(recording)
        return [(recording.frame(i), aims.points[i]) for i in np.flatnonzero(aims.usable).tolist()]

    def shuffled(moments: list[tuple[Frame, Floats]]) -> Examples:
        parts = [recipe.examples(frame, aim, VIEWS, False, rng) for frame, aim in moments]
        X, steering = (np.concatenate(column) for column in zip(*parts, strict=True))
        order = rng.permutation(len(X))
        return Examples(X[order], steering[order])

    moments, elsewhere = drive(course, DRIVE_S), drive(Course(seed=seed, leg=1), HELD_OUT_S)
    held_out = shuffled(elsewhere[::3]).first(HELD_OUT)
    return Material(recipe, moments, shuffled(moments), held_out)


def toy_examples(examples: Examples) -> tuple[Array, Array]:
    """X and Y for a net small enough to read, from real retinas.

    The two inputs say how much further right than left the road lies, far away and near by.
    The one target is 1 for steering right and 0 for steering left.
    """
    quarters = examples.X.reshape(-1, 2, 15, 2, 16).mean(axis=(2, 4), dtype=float)
    X = (quarters[..., 1] - quarters[..., 0]) / (2 * float(examples.X.std()))
    return X, (examples.steering > 0).astype(float)[:, np.newaxis]
