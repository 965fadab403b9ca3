"""Can the net drive here? Show it the road from a little to each side, and see if it steers back.

Over flat ground, moving or turning the car slides each row of the retina sideways by a known
amount, and geometry says how much the steering should then change. A net that has found the road
answers rightly, whatever the road looks like. One that is untrained, blind or fooled does not.
"""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from alvinn.arrays import Array
from alvinn.pilot.road_retina import RoadRetina
from alvinn_sim.camera import Camera
from alvinn_sim.car import steering_towards

SHIFT_M, TURN_DEG = 0.3, 3.0
FAIL, PASS = 0.3, 0.62  # shares of the right answer that give no ability, and all of it
WILD = 3.0  # so many times the right answer is no answer: the net has jumped to another hill
STATIC = 0.1  # rows that correlate less than this are noise
# A racing line or a car ahead is a good reason to answer otherwise, and the road is wide there.
FREE_FAIL, FREE_PASS = 0.05, 0.35


@lru_cache(maxsize=32)
def nudged(camera: Camera, retina: RoadRetina, inputs: int) -> NDArray[np.intp]:
    """Three rows of indexes into a net's inputs: as they are, and as they would be with the car
    nudged to the right, and to the left. Inputs after the camera's stay in place.
    """
    rows, columns, bands = retina.shape
    middles = retina.top + (1 - retina.top) * (np.arange(rows) + 0.5) / rows
    _, ahead, nearness = camera.to_ground[:, 1:] @ [middles * camera.height - 0.5, np.ones(rows)]
    sideways = SHIFT_M * np.maximum(nearness, 0) + math.tan(math.radians(TURN_DEG)) * ahead
    slides = np.outer((0, 1, -1), sideways * camera.focal_px * columns / camera.width)
    sources = np.round(np.arange(columns) + slides[..., np.newaxis]).clip(0, columns - 1)
    pixels = sources.astype(np.intp) + columns * np.arange(rows)[:, np.newaxis]
    indexes = np.tile(np.arange(inputs), (3, 1))
    moved = (bands * pixels[..., np.newaxis] + np.arange(bands)).reshape(3, -1)
    indexes[:, : moved.shape[1]] = moved
    return indexes


def is_static(inputs: Array, retina: RoadRetina) -> bool:
    """Whether no row is like those just below it. A net may pass any test on noise, by luck."""
    rows, columns, bands = retina.shape
    picture, step = inputs[: rows * columns * bands], max(1, rows // 15) * columns * bands
    return bool(picture[step:].dot(picture[:-step]) <= STATIC * picture.dot(picture))


def ability(steerings: list[float], ahead_m: float, free: bool = False) -> float:
    """From 0 to 1, given the net's steering on those three, for a driver who aims so far ahead.

    A `free` net chooses its own speed and line.
    """
    as_it_is, from_right, from_left = steerings
    owed = steering_towards(SHIFT_M + ahead_m * math.tan(math.radians(TURN_DEG)), ahead_m)
    shares = (as_it_is - from_right) / owed, (from_left - as_it_is) / owed
    answers = [max(-1.0, min(share, 1.0, WILD - share)) for share in shares]
    if free:
        return _ramp(sum(answers) / 2, FREE_FAIL, FREE_PASS)
    return _ramp(0.75 * min(answers) + 0.25 * max(answers), FAIL, PASS)


def _ramp(value: float, low: float, high: float) -> float:
    return min(1.0, max(0.0, (value - low) / (high - low)))
