"""From one labelled frame to training examples: the same for batch and on-the-fly learning."""

from typing import NamedTuple

import numpy as np

from alvinn.arrays import Array, Floats, Frame
from alvinn.learning.labels import steering_for
from alvinn.learning.noise import spoil
from alvinn.learning.pace import Pace, tailgating
from alvinn.learning.recipe import Recipe
from alvinn.learning.views import POSES, seen_from
from alvinn.pilot.output_code import targets
from alvinn_sim import range_finder

SIGNS = np.array([-1, 1], np.float32)


class Taught(NamedTuple):
    """What the car sensed, and what its driver did about it."""

    frame: Frame
    scan: Array | None
    aim: Floats
    speed_mps: float
    mirror: bool  # whether the mirror image would be as good a lesson
    pace: Pace | None = None  # on a circuit


class Examples(NamedTuple):
    X: Array
    Y: Array
    steering: Array


def examples(recipe: Recipe, taught: Taught, views: int, rng: np.random.Generator) -> Examples:
    """The frame itself, then so many views of it."""
    retina, settings = recipe.retina, recipe.settings
    numbers = 1 + rng.integers(POSES, size=1 + views * settings.views)
    numbers[0] = 0
    small = recipe.views.draw(retina.band(taught.frame), numbers)
    poses, count = recipe.views.poses[numbers], len(numbers)
    steering = steering_for(seen_from(poses, taught.aim[np.newaxis])[:, 0])
    speed = np.full(count, taught.speed_mps)
    if taught.pace:
        speed = taught.pace.in_views(taught.speed_mps, poses[:, 2], steering)

    if taught.mirror:
        flip = rng.random(count) < 0.5
        small[flip], steering[flip] = small[flip, :, ::-1], -steering[flip]
    if settings.noise:
        spoil(small, rng)
        # The next road may be darker than its verge where this one is lighter. A net with no
        # hidden layer is spared the negatives, which it could never learn.
        if retina.bands not in ("road", "underfoot") and len(recipe.layers) > 2:
            small *= rng.choice(SIGNS, (count, 1, 1, 1))
    X = retina.normalise(small).reshape(count, -1)

    if recipe.range_retina:  # unlike pixels, a scan's points move exactly with a view
        points = np.zeros((0, 2)) if taught.scan is None else range_finder.points(taught.scan)
        nearer_m, share = tailgating(points, taught.aim, rng.random(count) * (numbers > 0))
        seen, speed = seen_from(poses, points), speed * share
        seen[..., 1] -= nearer_m[:, np.newaxis]
        X = np.hstack([X, recipe.range_retina.draw(seen).reshape(count, -1)])
    return Examples(X, targets(recipe.codes, {"steering": steering, "speed": speed}), steering)
