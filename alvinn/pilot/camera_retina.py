"""A retina for any camera: which way the edges run, in each part of the picture.

Raw pixels suit a dense net badly. Move a lane line by two pixels, or switch on a lamp, and every
input changes. These inputs barely do, so the net can learn from a few laps. Nothing here is
learned: it is a fixed recipe, like the simple cells of an eye's first stages.
"""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from alvinn.errors import AlvinnError
from alvinn.net import Array
from alvinn_sim.camera import Frame

LONGEST_SIDE = 160  # a larger frame is shrunk to this first
SHORTEST_SIDE = 4
PATCH = 4  # pixels on a side
DARK = 16.0  # added before the logarithm, which keeps the noise of dark pixels small
FAINT = 0.05  # an edge with less contrast than this counts for little
DIRECTIONS = 6

# From log red, green and blue to brightness, red - green, and blue - yellow.
OPPONENTS = np.array([[1 / 3, 1 / 3, 1 / 3], [1, -1, 0], [-0.5, -0.5, 1]], np.float32)

# An edge is the same after a half turn, so directions are compared by their doubled angles.
_DOUBLED = 2 * np.pi * np.arange(DIRECTIONS) / DIRECTIONS
TUNING = np.array([np.cos(_DOUBLED), np.sin(_DOUBLED)], np.float32).T

BANDS = {"grey": DIRECTIONS, "colour": 2 * DIRECTIONS, "tint": DIRECTIONS + 6}


@dataclass(frozen=True)
class CameraRetina:
    top: float = 0.25  # the crop, as shares of the frame's height from the top
    bottom: float = 1.0
    rows: int = 8
    columns: int = 10
    colour: str = "grey"

    def __post_init__(self) -> None:
        sized = all(isinstance(n, int) and 2 <= n <= 64 for n in (self.rows, self.columns))
        if not (sized and 0 <= self.top <= self.bottom - 0.1 <= 0.9 and self.colour in BANDS):
            raise AlvinnError(f"{self} is not a possible retina.")

    @property
    def shape(self) -> tuple[int, int, int]:
        return self.rows, self.columns, BANDS[self.colour]

    def __call__(self, frame: Frame) -> Array:
        return self.pool(self.bands(frame))

    def bands(self, frame: Frame) -> Array:
        picture = shrink(frame.astype(np.float32), working_size(*frame.shape[:2]))
        logs = np.log(picture + np.float32(DARK))
        used = OPPONENTS[:1] if self.colour == "grey" else OPPONENTS
        planes = (used @ logs.reshape(-1, 3).T).reshape(-1, *logs.shape[:2])
        grey = edges(planes[:1])
        if self.colour == "grey":
            return grey
        if self.colour == "colour":
            return np.concatenate([grey, edges(planes[1:])])
        small = np.stack([shrink(p, grey.shape[1:]) for p in planes])
        small -= small.mean(axis=2, keepdims=True)
        small /= np.sqrt((small**2).mean(axis=(1, 2), keepdims=True) + FAINT**2) * 4
        return np.concatenate([grey, np.maximum(small, 0), np.maximum(-small, 0)])

    def matrices(self, height: int, width: int) -> tuple[Array, Array]:
        return (
            tent_matrix(height, self.top * height, self.bottom * height, self.rows),
            tent_matrix(width, 0, width, self.columns),
        )

    def pool(self, bands: Array) -> Array:
        """The inputs, from one frame's bands or a stack of them. The root lifts rare edges."""
        rows, columns = self.matrices(*bands.shape[-2:])
        cells = np.moveaxis(np.sqrt(rows @ bands @ columns.T), -3, -1)
        return cells.reshape(*cells.shape[:-3], -1)

    def mirror_order(self) -> NDArray[np.intp]:
        """`inputs[mirror_order()]` are the inputs of the mirrored frame."""
        band = np.arange(self.shape[2])
        turned = band - band % DIRECTIONS + -band % DIRECTIONS  # a / edge becomes a \ edge
        if self.colour == "tint":
            turned[6:] = band[6:]
        return np.arange(np.prod(self.shape)).reshape(self.shape)[:, ::-1, turned].ravel()


def working_size(height: int, width: int) -> tuple[int, int]:
    scale = min(1.0, LONGEST_SIDE / max(height, width))
    return max(3, round(height * scale)), max(3, round(width * scale))


def patch_grid(height: int, width: int) -> tuple[int, int]:
    return -(-height // PATCH), -(-width // PATCH)


def shrink(picture: Array, size: tuple[int, ...]) -> Array:
    return np.asarray(cv2.resize(picture, size[::-1], interpolation=cv2.INTER_AREA), np.float32)


def edges(planes: Array) -> Array:
    across = planes[:, 1:-1, 2:] - planes[:, 1:-1, :-2]
    down = planes[:, 2:, 1:-1] - planes[:, :-2, 1:-1]
    grid = patch_grid(*across.shape[1:])
    xx, yy, xy = (
        shrink((a * b).sum(axis=0), grid)
        for a, b in ((across, across), (down, down), (across, down))
    )
    lean = np.stack([xx - yy, 2 * xy]) / (xx + yy + np.float32(FAINT**2))
    return np.maximum(TUNING @ lean.reshape(2, -1), 0).reshape(-1, *grid)


@lru_cache(maxsize=64)
def tent_matrix(size: int, start: float, stop: float, cells: int) -> Array:
    """cells x size: averages that overlap, so that an edge fades from one cell into the next."""
    spacing = (stop - start) / cells
    centres = start + spacing * (np.arange(cells)[:, np.newaxis] + 0.5)
    weights = np.maximum(0, 1 - np.abs(np.arange(size) + 0.5 - centres) / max(spacing, 1))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), dtype=np.float32)
