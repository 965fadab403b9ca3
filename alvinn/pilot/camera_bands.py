"""What a `CameraRetina` looks for in a frame: edges in each direction, and tints.

Each kind gives six bands. A band is a coarse map, never negative, of how strongly one thing
shows in each small patch of the picture. Nothing here is learned.
"""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from alvinn.arrays import Frame
from alvinn.net import Array

LONGEST_SIDE = 160  # a larger frame is shrunk to this first
PATCH = 4  # pixels on a side
DARK = 16.0  # added before the logarithm, which keeps the noise of dark pixels small
FAINT = 0.05  # less contrast than this counts for little
TINT_GAIN = 0.25  # makes tints vary about as much as edges do

# From log red, green and blue to brightness, red - green, and blue - yellow.
OPPONENTS = np.array([[1 / 3, 1 / 3, 1 / 3], [1, -1, 0], [-0.5, -0.5, 1]], np.float32)

# Band k likes edges that lean 30k degrees right of upright. An edge is the same after a half
# turn, so directions are compared by their doubled angles.
_DOUBLED = np.radians(60 * np.arange(6))
TUNING = np.array([np.cos(_DOUBLED), np.sin(_DOUBLED)], np.float32).T


def working_size(height: int, width: int) -> tuple[int, int]:
    scale = min(1.0, LONGEST_SIDE / max(height, width))
    return max(3, round(height * scale)), max(3, round(width * scale))


def patch_grid(height: int, width: int) -> tuple[int, int]:
    """How many patches cover a picture of the working size."""
    return max(1, height // PATCH), max(1, width // PATCH)


def shrink(picture: NDArray[Any], size: tuple[int, int]) -> NDArray[Any]:
    """Average down to this many rows and columns."""
    return cv2.resize(picture, size[::-1], interpolation=cv2.INTER_AREA)


def opponent_planes(frame: Frame) -> Array:
    """3 x rows x columns. Light multiplies, so in logarithms a difference does not depend on it."""
    size = working_size(*frame.shape[:2])
    logs = np.log(shrink(frame.astype(np.float32), size) + DARK)
    planes: Array = OPPONENTS @ logs.reshape(-1, 3).T
    return planes.reshape(3, *size)


def grey_edges(planes: Array) -> Array:
    return _edges(planes[:1])


def colour_edges(planes: Array) -> Array:
    """These find tape or a verge that is as bright as the road."""
    return _edges(planes[1:])


def tints(planes: Array) -> Array:
    """Brighter, redder and bluer than the rest of the row; then darker, greener and yellower.

    Unlike an edge, these tell which side of it is the road.
    """
    small = np.stack([shrink(plane, patch_grid(*plane.shape)) for plane in planes])
    small -= small.mean(axis=2, keepdims=True)
    small *= TINT_GAIN / np.sqrt(np.mean(small * small, axis=(1, 2), keepdims=True) + FAINT**2)
    bands: Array = np.maximum(np.concatenate([small, -small]), 0)
    return bands


def _edges(planes: Array) -> Array:
    """How well the slopes in each patch agree on a direction, whatever their strength."""
    x = planes[:, 1:-1, 2:] - planes[:, 1:-1, :-2]
    y = planes[:, 2:, 1:-1] - planes[:, :-2, 1:-1]
    grid = patch_grid(*planes.shape[1:])
    xx, yy, xy = (shrink(product.sum(axis=0), grid) for product in (x * x, y * y, x * y))
    lean = np.stack([xx - yy, 2 * xy]) / (xx + yy + FAINT**2)  # cos and sin of the doubled angle
    bands: Array = np.maximum(TUNING @ lean.reshape(2, -1), 0)
    return bands.reshape(6, *grid)
