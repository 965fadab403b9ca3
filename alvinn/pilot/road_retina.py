"""ALVINN's 30x32 retina, for the simulator's camera: crop, one band, shrink, normalise."""

from dataclasses import dataclass
from typing import ClassVar

import cv2
import numpy as np

from alvinn.arrays import Frame
from alvinn.errors import AlvinnError
from alvinn.net import Array
from alvinn.pilot.retina import averaging_matrix

LOG_LEVEL = np.log(np.arange(256) + 8.0).astype(np.float32)  # the 8 keeps dark noise small

# Tarmac is bluer than grass and earth is redder, so the band is red and blue against green. In
# logarithms that hardly changes with the light or in a shadow. Snow is no greener than a road, so
# brightness counts against a pixel too, and white glare most.
_GLARE = np.clip((np.arange(256) - 175) / 50, 0, 1.2)
LEVELS = np.column_stack([0.4 * LOG_LEVEL, -1.5 * LOG_LEVEL, 0.9 * LOG_LEVEL - 0.3 * _GLARE])
LEVELS = LEVELS.astype(np.float32)  # what each level of red, green and blue adds to the band

CONTRAST = 0.05  # small, so that 960 inputs added up do not saturate a hidden unit
FAINT = 0.05  # a row with less spread than this is mostly noise, and is left faint


@dataclass(frozen=True)
class RoadRetina:
    kind: ClassVar[str] = "road"
    top: float = 0.3  # the share of the frame, from the top, that is cut off
    rows: int = 30
    columns: int = 32

    def __post_init__(self) -> None:
        sized = all(isinstance(n, int) and 2 <= n <= 256 for n in (self.rows, self.columns))
        if not (sized and 0 <= self.top <= 0.9):
            raise AlvinnError(f"{self} is not a possible retina.")

    @property
    def shape(self) -> tuple[int, int, int]:
        return self.rows, self.columns, 1

    def __call__(self, frame: Frame) -> Array:
        return self.normalise(self.shrink(self.band(frame))).ravel()

    def band(self, frame: Frame) -> Array:
        """One number for each pixel, high on the road and low on the verge."""
        shares = cv2.LUT(frame, LEVELS[np.newaxis])
        return np.asarray(cv2.transform(shares, np.ones((1, 3))), dtype=np.float32)

    def matrices(self, height: int, width: int) -> tuple[Array, Array]:
        return (
            averaging_matrix(height, self.top * height, height, self.rows),
            averaging_matrix(width, 0, width, self.columns),
        )

    def shrink(self, bands: Array) -> Array:
        """Crop and average one band, or a stack of them."""
        rows, columns = self.matrices(*bands.shape[-2:])
        return rows @ bands @ columns.T

    def normalise(self, small: Array) -> Array:
        """Give every row the same mean and contrast.

        A row is at one distance, so this undoes fog and the fading of headlights.
        """
        mean = averaging_matrix(self.columns, 0, self.columns, 1).T
        centred = small - small @ mean
        normalised: Array = centred * (CONTRAST / np.sqrt((centred * centred) @ mean + FAINT**2))
        return normalised
