"""A retina for any camera: which way the edges run, in each part of the picture.

Raw pixels from a real camera suit a fully connected net badly. Move a lane line by two pixels, or
switch on a lamp, and the inputs are all new. These barely change, so a few laps are enough.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from alvinn.arrays import Frame
from alvinn.errors import AlvinnError
from alvinn.net import Array
from alvinn.pilot.camera_bands import colour_edges, grey_edges, opponent_planes, tints

Kind = Callable[[Array], Array]  # from a frame's opponent planes to six bands

TRACE = 1e-4  # a root is so steep at 0 that it would magnify rounding errors

COLOURS: dict[str, tuple[Kind, ...]] = {
    "none": (grey_edges,),
    "edges": (grey_edges, colour_edges),
    "tints": (grey_edges, tints),
}


@dataclass(frozen=True)
class CameraRetina:
    kind: ClassVar[str] = "camera"
    top: float = 0.25  # the crop, as shares of the frame's height, both from its top
    bottom: float = 1.0
    rows: int = 8
    columns: int = 10
    colour: str = "none"  # what it sees besides edges of brightness: a key of COLOURS

    def __post_init__(self) -> None:
        sized = all(isinstance(n, int) and 2 <= n <= 64 for n in (self.rows, self.columns))
        if not (sized and 0 <= self.top < self.bottom <= 1 and self.colour in COLOURS):
            raise AlvinnError(f"{self} is not a possible retina.")

    @property
    def kinds(self) -> tuple[Kind, ...]:
        return COLOURS[self.colour]

    @property
    def shape(self) -> tuple[int, int, int]:
        return self.rows, self.columns, 6 * len(self.kinds)

    def __call__(self, frame: Frame) -> Array:
        planes = opponent_planes(frame)
        return self.pool(np.concatenate([kind(planes) for kind in self.kinds]))

    def matrices(self, height: int, width: int) -> tuple[Array, Array]:
        """Cropping and pooling a band of this size is rows @ band @ columns.T."""
        return (
            tent_matrix(height, self.top * height, self.bottom * height, self.rows),
            tent_matrix(width, 0, width, self.columns),
        )

    def pool(self, bands: Array) -> Array:
        """The inputs, from one frame's bands or a stack of them. The root lifts thin lines."""
        rows, columns = self.matrices(*bands.shape[-2:])
        cells = np.moveaxis(np.sqrt(rows @ bands @ columns.T + TRACE), -3, -1)
        return cells.reshape(*cells.shape[:-3], -1)

    def mirror_order(self) -> NDArray[np.intp]:
        """`inputs[mirror_order()]` are the inputs of the mirrored frame."""
        same, leaning_the_other_way = np.arange(6), -np.arange(6) % 6
        bands = [
            6 * number + (same if kind is tints else leaning_the_other_way)
            for number, kind in enumerate(self.kinds)
        ]
        order = np.arange(math.prod(self.shape)).reshape(self.shape)
        return order[:, ::-1, np.concatenate(bands)].ravel()


@lru_cache(maxsize=64)
def tent_matrix(size: int, start: float, stop: float, cells: int) -> Array:
    """cells x size: averages that overlap, so that a moving edge fades from cell to cell."""
    spacing = (stop - start) / cells
    centres = start + spacing * (np.arange(cells)[:, np.newaxis] + 0.5)
    weights = np.maximum(0, 1 - np.abs(np.arange(size) + 0.5 - centres) / max(spacing, 1))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), dtype=np.float32)
