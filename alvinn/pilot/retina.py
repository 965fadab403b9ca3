"""The retina: a camera frame boiled down to the net's inputs."""

from functools import lru_cache
from typing import Any, ClassVar, Protocol

import numpy as np

from alvinn.arrays import Frame
from alvinn.net import Array


class Retina(Protocol):
    """Each kind is a frozen dataclass of plain numbers and text, which the model file stores."""

    __dataclass_fields__: ClassVar[dict[str, Any]]
    kind: ClassVar[str]  # its name in the model file

    @property
    def shape(self) -> tuple[int, int, int]:
        """Rows, columns and bands: the inputs, reshaped to this, are a picture."""

    def __call__(self, frame: Frame) -> Array:
        """The float32 inputs for one frame, as a vector."""


@lru_cache(maxsize=64)
def averaging_matrix(size: int, start: float, stop: float, cells: int) -> Array:
    """cells x size: each row averages its equal share of the pixels from `start` to `stop`.

    Cropping and shrinking a picture is then just rows @ picture @ columns.T.
    """
    edges, pixel = np.linspace(start, stop, cells + 1)[:, np.newaxis], np.arange(size)
    overlap = np.maximum(np.minimum(edges[1:], pixel + 1) - np.maximum(edges[:-1], pixel), 0)
    return np.asarray(overlap / overlap.sum(axis=1, keepdims=True), dtype=np.float32)
