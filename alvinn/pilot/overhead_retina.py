"""ALVINN's 30x32 retina for CarRacing's view from above: 1 on the road ahead, and 0 off it."""

import cmath
from dataclasses import dataclass
from typing import ClassVar

import cv2
import numpy as np

from alvinn.arrays import Array, Frame
from alvinn.errors import AlvinnError

FRAME_SIZE = (96, 96)
DASHBOARD_ROW = 84  # the black strip of indicators starts here
CAR_PIXEL = (47.5, 71.5)  # column and row; the view turns with the car, which points up
PX_PER_M = (1.5552, 1.944)  # across and along, once the camera has zoomed in

ROWS, COLUMNS = 30, 32
NEAR_M, FAR_M, HALF_WIDTH_M = 3.0, 36.0, 24.0  # from just past the car's nose to the top edge
ROAD_LEVEL, GRASS_LEVEL = 107, 204  # the brightest road and the darkest grass


@dataclass(frozen=True)
class OverheadRetina:
    kind: ClassVar[str] = "overhead"
    shape: ClassVar[tuple[int, int, int]] = (ROWS, COLUMNS, 1)

    zoom: float = 1.0  # the camera's, which the retina undoes

    def __post_init__(self) -> None:
        if not 0 < self.zoom <= 1:
            raise AlvinnError(f"{self} is not a possible retina.")

    def __call__(self, frame: Frame, right_m: float = 0.0, turn_rad: float = 0.0) -> Array:
        """For training, it can give the view from a car moved to the right and turned left."""
        # Sampled twice as finely as the retina, then averaged, so that no pixel is skipped.
        fine = cv2.warpAffine(
            np.maximum(frame[:DASHBOARD_ROW, :, 0], frame[:DASHBOARD_ROW, :, 1]),
            self.samples_to_pixels(right_m, turn_rad),
            (2 * COLUMNS, 2 * ROWS),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        off_road = np.interp(fine, (ROAD_LEVEL, GRASS_LEVEL), (0, 255)).astype(np.uint8)
        cells = cv2.resize(off_road, (COLUMNS, ROWS), interpolation=cv2.INTER_AREA)
        return 1 - cells.ravel().astype(np.float32) / 255

    def samples_to_pixels(self, right_m: float = 0.0, turn_rad: float = 0.0) -> Array:
        """The affine map from a sample's (column, row, 1) to the frame's (column, row)."""
        # Places on the ground are complex numbers: metres to the right + i * metres ahead.
        across, down = HALF_WIDTH_M / COLUMNS, -1j * (FAR_M - NEAR_M) / (2 * ROWS)
        first = complex(-HALF_WIDTH_M, FAR_M) + (across + down) / 2
        ground = np.array([across, down, first]) * cmath.exp(1j * turn_rad) + [0, 0, right_m]
        affine: Array = self.zoom * np.array(
            [PX_PER_M[0] * ground.real, -PX_PER_M[1] * ground.imag]
        )
        affine[:, 2] += CAR_PIXEL
        return affine
