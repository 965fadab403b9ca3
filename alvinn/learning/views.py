"""Shifted and rotated views: what the camera would have seen had the car been somewhere else.

A good driver never shows how to recover. Taking the ground to be flat, each frame can be redrawn
from beside the true path, and labelled with the steering that leads back to the same aim.
"""

import math
from functools import lru_cache
from typing import TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from alvinn.arrays import Floats
from alvinn_sim.camera import Camera

MAX_SHIFT_M, MAX_TURN_DEG = 1.25, 10.0
VIEWS_PER_FRAME = 14
POSES = 256

Level = TypeVar("Level", np.uint8, np.float32)


class View:
    """The car moved `shift_m` to the right and turned `turn_deg` to the right."""

    def __init__(self, camera: Camera, shift_m: float, turn_deg: float) -> None:
        self.shift_m, self.turn_deg = shift_m, turn_deg
        cos, sin = math.cos(math.radians(turn_deg)), math.sin(math.radians(turn_deg))
        self._turn = np.array([[cos, sin], [-sin, cos]])
        to_real_car = np.array([[cos, sin, shift_m], [-sin, cos, 0], [0, 0, 1]])
        warp = camera.from_ground @ to_real_car @ camera.to_ground

        u, v = np.arange(camera.width), np.arange(camera.height)[:, np.newaxis]
        column, row, scale = (a * u + b * v + c for a, b, c in warp)
        middle, horizon = (camera.width - 1) / 2, camera.horizon_row
        across, down = column / scale - middle, row / scale - horizon
        # Ground that the real camera did not see is borrowed from further up the road, by sliding
        # towards the vanishing point. Repeating the edge pixel leaves a smear that gives
        # the label away.
        excess = np.maximum(np.abs(across) / middle, down / (camera.height - 1 - horizon))
        slide = 1 / np.maximum(excess, 1)
        self._columns = (middle + across * slide).astype(np.float32)
        self._rows = (horizon + down * slide).astype(np.float32)

    def redraw(self, picture: NDArray[Level]) -> NDArray[Level]:
        redrawn = cv2.remap(
            picture, self._columns, self._rows, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
        )
        return np.asarray(redrawn, dtype=picture.dtype)

    def aim(self, point: Floats) -> Floats:
        """Where a (right, ahead) point of the real car's is, seen from here."""
        return np.asarray((point - (self.shift_m, 0)) @ self._turn)


@lru_cache(maxsize=POSES)
def numbered_view(camera: Camera, number: int) -> View:
    """One of POSES views, spread evenly over every shift and turn. Views are slow to work out."""
    shift = (number + 0.5) / POSES
    turn = (number * (math.sqrt(5) - 1) / 2) % 1  # the golden ratio never repeats itself
    return View(camera, (2 * shift - 1) * MAX_SHIFT_M, (2 * turn - 1) * MAX_TURN_DEG)


def random_views(camera: Camera, count: int, rng: np.random.Generator) -> list[View]:
    return [numbered_view(camera, number) for number in rng.integers(POSES, size=count).tolist()]
