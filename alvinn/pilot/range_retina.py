"""The 1988 ALVINN's second retina: an 8x32 picture of what the range finder meets."""

from dataclasses import dataclass

import numpy as np

from alvinn.arrays import Array


@dataclass(frozen=True)
class RangeRetina:
    rows: int = 8
    columns: int = 32

    @property
    def shape(self) -> tuple[int, int, int]:
        return self.rows, self.columns, 1

    def __call__(self, scan: Array | None) -> Array:
        return np.zeros(self.rows * self.columns, np.float32)
