"""A retina for any camera: which way the edges run, in each part of the ground.

Raw pixels from a real camera suit a fully connected net badly. Move a lane line by two pixels, or
switch on a lamp, and the inputs are all new. An edge's direction barely changes, and it is the
same whichever colours meet there, and whichever side is the darker.
"""

from dataclasses import dataclass
from typing import ClassVar

import cv2
import numpy as np

from alvinn.arrays import Array, Frame
from alvinn.errors import AlvinnError
from alvinn.pilot.camera_bands import DARK, OPPONENTS, TUNING
from alvinn.pilot.camera_retina import tent_matrix
from alvinn.pilot.retina import averaging_matrix

WIDTH, HEIGHT = 80, 60  # every frame is brought to this size, whatever its shape
PATCH = 3  # pixels on a side
FAINT = 0.12  # an edge with a smaller Sobel response than this counts for little
RIVALRY = 4.0  # and so does one with less than this times the mean energy of its row
TRACE = 0.003  # a root is so steep at 0 that it would magnify the faintest marks


@dataclass(frozen=True)
class EdgeRetina:
    kind: ClassVar[str] = "edge"

    top: int = 15  # it sees the rows from `top` up to `bottom`, of HEIGHT
    bottom: int = HEIGHT
    rows: int = 8
    columns: int = 12

    def __post_init__(self) -> None:
        whole = all(isinstance(n, int) for n in (self.top, self.bottom, self.rows, self.columns))
        cropped = whole and 0 <= self.top <= self.bottom - 8 <= HEIGHT - 8
        if not (cropped and 2 <= self.rows <= 32 and 2 <= self.columns <= 32):
            raise AlvinnError("For this camera a retina has 2 to 32 rows and columns.")

    @property
    def shape(self) -> tuple[int, int, int]:
        return self.rows, self.columns, len(TUNING)

    def __call__(self, frame: Frame) -> Array:
        small = cv2.resize(frame.astype(np.float32), (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
        inputs: Array = self.each(np.asarray(small, np.float32)[np.newaxis])[0]
        return inputs

    def each(self, pictures: Frame | Array) -> Array:
        """A row of inputs for each of a stack of WIDTH x HEIGHT pictures."""
        count, height = len(pictures), self.bottom - self.top
        # Light multiplies, so in logarithms a difference does not depend on it.
        logs = np.log(pictures[:, self.top : self.bottom] + np.float32(DARK))
        planes = cv2.transform(logs.reshape(-1, WIDTH, 3), OPPONENTS)
        x, y = cv2.Sobel(planes, -1, 1, 0), cv2.Sobel(planes, -1, 0, 1)

        down, across = self.patches()
        products = [cv2.transform(product, np.ones((1, 3))) for product in (x * x, y * y, x * y)]
        xx, yy, xy = down @ (np.array(products) @ across.T).reshape(3, count, height, -1)
        # Strong edges count alike. One that is weak for its row is only the ground's texture.
        strength = xx + yy
        strength += RIVALRY * strength.mean(axis=2, keepdims=True) + FAINT**2
        lean = np.stack([xx - yy, 2 * xy]) / strength  # cos and sin of the doubled angle
        bands = np.maximum(TUNING @ lean.reshape(2, -1), 0).reshape(-1, *strength.shape)

        rows, columns = self.cells()
        cells = np.sqrt(rows @ bands @ columns.T + TRACE)  # the root lifts thin lines
        return np.asarray(np.moveaxis(cells, 0, -1).reshape(count, -1))

    def patches(self) -> tuple[Array, Array]:
        """Averages of the cropped rows and columns. A slope cannot be measured in the outermost."""
        down, across = (
            averaging_matrix(size, 1, size - 1, size // PATCH)
            for size in (self.bottom - self.top, WIDTH)
        )
        return down, across

    def cells(self) -> tuple[Array, Array]:
        """Overlapping averages of the patches."""
        down, across = map(len, self.patches())
        return tent_matrix(down, 0, down, self.rows), tent_matrix(across, 0, across, self.columns)

    def matrices(self, height: int, width: int) -> tuple[Array, Array]:
        """About which pixels of a frame each row and column of cells sees."""
        top, bottom = self.top * height / HEIGHT, self.bottom * height / HEIGHT
        rows = tent_matrix(height, top, bottom, self.rows)
        return rows, tent_matrix(width, 0, width, self.columns)
