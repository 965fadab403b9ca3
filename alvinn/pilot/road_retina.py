"""ALVINN's 30x32 retina, for the simulator's camera."""

from dataclasses import dataclass

import cv2
import numpy as np

from alvinn.errors import AlvinnError
from alvinn.net import Array
from alvinn.pilot.retina import averaging_matrix
from alvinn_sim.camera import Frame

LOG_LEVEL = np.log(np.arange(256) + 8.0).astype(np.float32)  # the 8 keeps dark noise small
CONTRAST = 0.15  # small, so that 960 inputs added up do not saturate a hidden unit


@dataclass(frozen=True)
class RoadRetina:
    top: float = 0.3  # the share of the frame, from the top, that is cut off
    rows: int = 30
    columns: int = 32
    green: float = 1.2  # how much log green is taken from log blue
    floor: float = 0.05  # a row with less contrast than this stays faint

    def __post_init__(self) -> None:
        sized = all(isinstance(n, int) and 2 <= n <= 256 for n in (self.rows, self.columns))
        if not (sized and 0 <= self.top <= 0.9 and 0 <= self.green <= 9 and 0 < self.floor <= 9):
            raise AlvinnError(f"{self} is not a possible retina.")

    @property
    def shape(self) -> tuple[int, int, int]:
        return self.rows, self.columns, 1

    def __call__(self, frame: Frame) -> Array:
        return self.normalise(self.shrink(self.band(frame))).ravel()

    def band(self, frame: Frame) -> Array:
        mix = np.array([[0, -self.green, 1]], np.float32)
        return np.asarray(cv2.transform(cv2.LUT(frame, LOG_LEVEL), mix), dtype=np.float32)

    def matrices(self, height: int, width: int) -> tuple[Array, Array]:
        return (
            averaging_matrix(height, self.top * height, height, self.rows),
            averaging_matrix(width, 0, width, self.columns),
        )

    def shrink(self, bands: Array) -> Array:
        rows, columns = self.matrices(*bands.shape[-2:])
        return rows @ bands @ columns.T

    def normalise(self, small: Array) -> Array:
        centred = small - small.mean(axis=-1, keepdims=True)
        spread = np.sqrt(np.mean(centred * centred, axis=-1, keepdims=True) + self.floor**2)
        normalised: Array = centred * (CONTRAST / spread)
        return normalised
