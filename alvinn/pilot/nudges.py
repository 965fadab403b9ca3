"""Can the net drive here? Show it the road from a little to each side, and see if it steers back.

Over flat ground, moving or turning the car slides each row of the retina sideways by a known
amount, and geometry says how much the steering should then change. A net that has found the road
answers rightly, whatever the road looks like. One that is untrained, blind or fooled does not.
"""

import math
from functools import lru_cache

import numpy as np

from alvinn.arrays import Array
from alvinn.pilot.road_retina import RoadRetina
from alvinn_sim.camera import Camera
from alvinn_sim.car import steering_towards

SHIFT_M, TURN_DEG = 0.3, 3.0
FEWEST_COLUMNS = 8  # on a coarser retina, so small a nudge moves nothing
FAIL, PASS = 0.3, 0.62  # shares of the right answer that give no ability, and all of it
# A racing line or a car ahead is a good reason to answer otherwise, and the road is wide there.
FREE_FAIL, FREE_PASS = 0.05, 0.35
# Steering harder than this, the road's edge lies across the picture, and sliding it changes little.
HAIRPIN = 0.3  # so there, a free net need only have seen the like before
WILD = 3.5  # so many times the right answer is no answer: the net has jumped to another hill
STATIC = 0.1  # rows that correlate less than this are noise


@lru_cache(maxsize=32)
def slides(camera: Camera, retina: RoadRetina) -> tuple[float, ...]:
    """How many columns each row of the retina slides when the simulator's car is nudged."""
    middles = retina.top + (1 - retina.top) * (np.arange(retina.rows) + 0.5) / retina.rows
    rows = np.array([middles * camera.height - 0.5, np.ones(retina.rows)])
    _, bearing, nearness = camera.to_ground[:, 1:] @ rows  # ahead / depth, and 1 / depth
    sideways = SHIFT_M * np.maximum(nearness, 0) + math.tan(math.radians(TURN_DEG)) * bearing
    return tuple((sideways * camera.focal_px * retina.columns / camera.width).tolist())


def owed(ahead_m: float) -> float:
    """The steering that undoes that nudge, for a driver who aims so far ahead."""
    return steering_towards(SHIFT_M + ahead_m * math.tan(math.radians(TURN_DEG)), ahead_m)


class Nudges:
    """The test, for a retina of this shape whose rows slide by so many columns."""

    def __init__(self, shape: tuple[int, int, int], row_slides: tuple[float, ...], inputs: int):
        rows, columns, bands = shape
        sources = np.arange(columns) + np.outer((0, 1, -1), row_slides)[..., np.newaxis]
        cells = sources.round().clip(0, columns - 1) + columns * np.arange(rows)[:, np.newaxis]
        self._size, self._step = math.prod(shape), max(1, rows // 15) * columns * bands
        self._indexes = np.tile(np.arange(inputs), (3, 1))  # a range retina stays as it is
        moved = bands * cells[..., np.newaxis] + np.arange(bands)
        self._indexes[:, : self._size] = moved.reshape(3, -1)

    def views(self, inputs: Array) -> Array:
        """Three rows: the inputs as they are, nudged to the right, and nudged to the left."""
        return inputs.take(self._indexes)

    def ability(
        self, inputs: Array, steerings: list[float], due: float, spread: float, free: bool
    ) -> float:
        """From 0 to 1, given the net's steering on each view, and the change that was due.

        Up to `spread` times that is right too. A `free` net chooses its own speed and line.
        """
        as_it_is, from_right, from_left = steerings
        shares = (as_it_is - from_right) / due, (from_left - as_it_is) / due
        worse, better = sorted(
            [max(-1.0, min(share, 1.0, WILD * spread - share)) for share in shares]
        )
        if free:
            return _ramp((worse + better) / 2, FREE_FAIL, FREE_PASS)
        # On noise a net may pass by luck. But there, no row is like those just below it.
        upper, lower = inputs[: self._size - self._step], inputs[self._step : self._size]
        if upper.dot(lower) <= STATIC * lower.dot(lower):
            return 0.0
        return _ramp(0.75 * worse + 0.25 * better, FAIL, PASS)


nudges_for = lru_cache(maxsize=32)(Nudges)


def _ramp(value: float, low: float, high: float) -> float:
    return min(1.0, max(0.0, (value - low) / (high - low)))
