"""ALVINN's 30x32 retina, for the simulator's camera: one band, crop, shrink, normalise."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from numbers import Integral
from typing import ClassVar

import cv2
import numpy as np

from alvinn.arrays import Array, Frame
from alvinn.errors import AlvinnError
from alvinn.pilot.retina import averaging_matrix

LOG_LEVEL = np.log(np.arange(256) + 8.0).astype(np.float32)  # the 8 keeps dark noise small

# Tarmac is bluer than grass and earth is redder, so the "road" band is red and blue against green.
# In logarithms that hardly changes with the light or in a shadow. Snow is no greener than a road,
# so brightness counts against a pixel too, and white glare most.
_GLARE = np.clip((np.arange(256) - 175) / 50, 0, 1.2)
LEVELS = np.column_stack([0.4 * LOG_LEVEL, -1.5 * LOG_LEVEL, 0.9 * LOG_LEVEL - 0.3 * _GLARE])
LEVELS = LEVELS.astype(np.float32)  # what each level of red, green and blue adds to the band

# From log RGB to brightness, red against green, and blue against yellow. Shadows and the ground's
# grain change brightness far more than tint, so tint is given more weight.
OPPONENTS = np.array([[0.33, 0.33, 0.33], [1.4, -1.4, 0], [-0.7, -0.7, 1.4]], np.float32)

UNLIKE = 0.9  # colours further apart than this count the same, so a kerb cannot drown a verge
CONTRAST = 0.05  # small, so that 960 inputs added up do not saturate a hidden unit


def _mixed(planes: Array, shares: Array) -> Array:
    return np.asarray(cv2.transform(planes, shares), np.float32)


def _logs(frame: Frame) -> Array:
    return np.asarray(cv2.LUT(frame, LOG_LEVEL), np.float32)


def _road(frame: Frame) -> Array:
    return _mixed(np.asarray(cv2.LUT(frame, LEVELS[np.newaxis]), np.float32), np.ones((1, 3)))


def _grey(frame: Frame) -> Array:
    return _mixed(_logs(frame), OPPONENTS[:1])


def _colour(frame: Frame) -> Array:
    return _mixed(_logs(frame), OPPONENTS)


def _contrast(frame: Frame) -> Array:
    """The mix of colours that varies most across the ground: its first principal component.

    It cannot tell which side of an edge is the road. That is left to the net.
    """
    logs = _logs(frame)
    rows, columns = contrast_matrices(*frame.shape[:2])
    small = columns @ (rows @ logs.reshape(len(logs), -1)).reshape(len(rows), -1, 3)
    spread = small.reshape(-1, 3) @ OPPONENTS.T
    mix = np.linalg.eigh(spread.T @ spread)[1][:, -1]
    return _mixed(logs, (np.copysign(1, mix[0]) * mix @ OPPONENTS)[np.newaxis])


def contrast_matrices(height: int, width: int) -> tuple[Array, Array]:
    """They shrink the ground to 8x24, and take away each row's mean."""
    columns = averaging_matrix(width, 0, width, 24)
    return averaging_matrix(height, 0.35 * height, height, 8), columns - np.float32(1 / width)


def _underfoot(frame: Frame) -> Array:
    """How like the ground just ahead of the car each pixel is. Every marking then looks alike."""
    colours = _colour(frame)
    rows, columns = underfoot_matrices(*frame.shape[:2])
    apart = colours - columns @ (rows @ colours.reshape(len(colours), -1)).reshape(-1, 3)
    return -np.minimum(np.sqrt(_mixed(apart * apart, np.ones((1, 3)))), UNLIKE)


def underfoot_matrices(height: int, width: int) -> tuple[Array, Array]:
    """They average the bottom sixth of the middle quarter of a frame."""
    rows = averaging_matrix(height, height * 5 / 6, height, 1)
    return rows, averaging_matrix(width, width * 3 / 8, width * 5 / 8, 1)


BANDS: dict[str, Callable[[Frame], Array]] = {
    "road": _road,  # high on a grey or brown road, and low on a green verge
    "contrast": _contrast,
    "underfoot": _underfoot,
    "grey": _grey,
    "colour": _colour,  # three bands
}


@dataclass(frozen=True)
class RoadRetina:
    kind: ClassVar[str] = "road"
    top: float = 0.3  # the share of the frame, from the top, that is cut off
    rows: int = 30
    columns: int = 32
    bands: str = "road"
    faint: float = 0.05  # a row with less spread than this is mostly noise, and is left faint

    def __post_init__(self) -> None:
        if not all(isinstance(n, Integral) and 2 <= n <= 256 for n in (self.rows, self.columns)):
            raise AlvinnError("A retina has 2 to 256 rows, and 2 to 256 columns.")
        if self.bands not in BANDS:
            raise AlvinnError(f"A retina's bands are one of {', '.join(BANDS)}.")
        if not (0 <= self.top <= 0.9 and 0.001 <= self.faint <= 10):
            raise AlvinnError(f"{self} is not a possible retina.")

    @property
    def shape(self) -> tuple[int, int, int]:
        return self.rows, self.columns, 3 if self.bands == "colour" else 1

    def __call__(self, frame: Frame) -> Array:
        return self.normalise(self.shrink(self.band(frame))).ravel()

    def band(self, frame: Frame) -> Array:
        """One number for each pixel, or three in colour."""
        return BANDS[self.bands](frame)

    def matrices(self, height: int, width: int) -> tuple[Array, Array]:
        return (
            averaging_matrix(height, self.top * height, height, self.rows),
            averaging_matrix(width, 0, width, self.columns),
        )

    def shrink(self, band: Array) -> Array:
        """Crop and average, to rows x columns x bands."""
        rows, columns = self.matrices(*band.shape[:2])
        if band.ndim == 2:
            return (rows @ band @ columns.T)[..., np.newaxis]
        return columns @ (rows @ band.reshape(len(band), -1)).reshape(self.rows, -1, 3)

    def normalise(self, small: Array) -> Array:
        """Give every row the same mean and contrast, in one retina or a stack of them.

        A row is at one distance, so this undoes fog and the fading of headlights.
        """
        bands = small.shape[-1]
        rows = small.reshape(-1, self.columns * bands)
        centred = rows - rows @ _row_means(self.columns, bands)
        spread = np.einsum("ij,ij->i", centred, centred)[:, np.newaxis] / self.columns
        normalised: Array = centred * (CONTRAST / np.sqrt(spread + self.faint**2))
        return normalised.reshape(small.shape)


@cache
def _row_means(columns: int, bands: int) -> Array:
    """A row times this is its mean in each band, in every column."""
    return np.tile(np.eye(bands, dtype=np.float32) / columns, (columns, columns))
