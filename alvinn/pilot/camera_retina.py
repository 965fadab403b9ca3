"""The retina of version 1 models from any camera. New models use `EdgeRetina`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

import numpy as np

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


@lru_cache(maxsize=64)
def tent_matrix(size: int, start: float, stop: float, cells: int) -> Array:
    """cells x size: averages that overlap, so that a moving edge fades from cell to cell."""
    spacing = (stop - start) / cells
    centres = start + spacing * (np.arange(cells)[:, np.newaxis] + 0.5)
    weights = np.maximum(0, 1 - np.abs(np.arange(size) + 0.5 - centres) / max(spacing, 1))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), dtype=np.float32)
