"""All that the pilot takes from an observation: the road ahead, and the speed bar."""

import cmath

import cv2
import numpy as np
from numpy.typing import NDArray

from alvinn.arrays import Frame
from alvinn.net import Array

OBSERVATION_SHAPE = (96, 96, 3)
STEPS_PER_S = 50
DASHBOARD_ROW = 84  # the black strip of indicators starts here
SPEED_BAR_COLUMN = 13  # the one column that the white bar fills from side to side
SPEED_BAR_PX_PER_M_S = 0.048
CAR_PIXEL = (47.5, 71.5)  # column and row; the view turns with the car, which points up
PX_PER_M = (1.5552, 1.944)  # across and along, once the camera has zoomed in
FIRST_ZOOM = 1 / 27  # the camera zooms in from this during the first second

ROWS, COLUMNS = 30, 32  # ALVINN's retina
NEAR_M, FAR_M, HALF_WIDTH_M = 3.0, 36.0, 24.0  # from just past the car's nose to the top edge
ROAD_LEVEL, GRASS_LEVEL = 107, 204  # the brightest road and the darkest grass


def read_speed_m_s(observation: Frame) -> float:
    """The height of the speed bar, which is good to about 2.5 m/s."""
    height_px = int(observation[DASHBOARD_ROW:, SPEED_BAR_COLUMN, 0].sum()) / 255
    return height_px / SPEED_BAR_PX_PER_M_S


def retina(
    observation: Frame, step: int, right_m: float = 0.0, turn_rad: float = 0.0
) -> NDArray[np.uint8]:
    """ROWS x COLUMNS cells of the ground ahead: 0 on the road, 255 off it.

    `step` counts from the reset, and is needed to undo the opening zoom. For training, the last
    two arguments give the view from a car moved to the right and turned to the left.
    """
    red_or_green = np.maximum(observation[:DASHBOARD_ROW, :, 0], observation[:DASHBOARD_ROW, :, 1])
    # Sampled twice as finely as the retina, then averaged, so that no pixel is skipped.
    fine = cv2.warpAffine(
        red_or_green,
        _samples_to_pixels(step, right_m, turn_rad),
        (2 * COLUMNS, 2 * ROWS),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    off_road = np.interp(fine, (ROAD_LEVEL, GRASS_LEVEL), (0, 255)).astype(np.uint8)
    return np.asarray(cv2.resize(off_road, (COLUMNS, ROWS), interpolation=cv2.INTER_AREA), np.uint8)


def as_inputs(retinas: NDArray[np.uint8]) -> Array:
    """One retina or many, as the net's inputs: 1 on the road and 0 off it."""
    inputs = retinas.reshape(*retinas.shape[:-2], ROWS * COLUMNS).astype(np.float32)
    inputs /= -255
    inputs += 1
    return inputs


def _samples_to_pixels(step: int, right_m: float, turn_rad: float) -> Array:
    """The affine map from a sample's (column, row, 1) to the observation's (column, row)."""
    # Places on the ground are complex numbers: metres to the right + i * metres ahead.
    across, down = HALF_WIDTH_M / COLUMNS, -1j * (FAR_M - NEAR_M) / (2 * ROWS)
    first = complex(-HALF_WIDTH_M, FAR_M) + (across + down) / 2
    ground = np.array([across, down, first]) * cmath.exp(1j * turn_rad) + [0, 0, right_m]
    zoom = min(1.0, FIRST_ZOOM + (1 - FIRST_ZOOM) * (step + 1) / STEPS_PER_S)
    to_pixels: Array = zoom * np.array([PX_PER_M[0] * ground.real, -PX_PER_M[1] * ground.imag])
    to_pixels[:, 2] += CAR_PIXEL
    return to_pixels
