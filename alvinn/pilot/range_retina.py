"""The 1988 ALVINN's second retina: an 8x32 map of what the range finder meets, seen from above."""

from dataclasses import dataclass

import numpy as np

from alvinn.arrays import Array
from alvinn.errors import AlvinnError
from alvinn_sim import range_finder

BRIGHTNESS = 0.25  # of a full cell: a car then counts for about as much as the road's edge does


@dataclass(frozen=True)
class RangeRetina:
    ahead_m: tuple[float, ...] = (40, 30, 22, 15, 9, 4, -1, -6)  # the middle of each row
    columns: int = 32
    half_width_m: float = 6.0  # beside the car
    widening: float = 0.25  # more for each metre ahead, where a bend may take the road aside

    def __post_init__(self) -> None:
        rows = np.array(self.ahead_m, float)
        if not (
            rows.ndim == 1
            and 2 <= len(rows) <= 256
            and (np.diff(rows) < 0).all()
            and np.abs(rows).max() < 1e4
            and type(self.columns) is int
            and 2 <= self.columns <= 256
            and 0.1 <= self.half_width_m <= 1e4
            and 0 <= self.widening <= 100
        ):
            raise AlvinnError(f"{self} is not a possible retina.")

    @property
    def shape(self) -> tuple[int, int, int]:
        return len(self.ahead_m), self.columns, 1

    def __call__(self, scan: Array | None) -> Array:
        points = np.zeros((0, 2)) if scan is None else range_finder.points(scan)
        return self.draw(points).ravel()

    def draw(self, points: Array) -> Array:
        """A map for each set of (right, ahead) points.

        Each point is shared between the four cells round it, so that a car glides across the map.
        """
        right, ahead, rows = points[..., 0], points[..., 1], len(self.ahead_m)
        edges = [self.ahead_m[-1] - 4, *self.ahead_m[::-1], self.ahead_m[0] + 10]
        row = np.interp(ahead, edges, np.arange(rows, -2, -1))
        half_width = self.half_width_m + self.widening * np.maximum(ahead, 0)
        column = (right / half_width + 1) * (self.columns - 1) / 2
        in_row = np.maximum(1 - np.abs(row[..., np.newaxis] - np.arange(rows)), 0)
        in_column = np.maximum(1 - np.abs(column[..., np.newaxis] - np.arange(self.columns)) / 2, 0)
        # Beams fan out, so fewer meet a far car, and each of them counts for more.
        in_row *= np.hypot(right, ahead)[..., np.newaxis] / 30
        return np.asarray(BRIGHTNESS * np.tanh(in_row.swapaxes(-1, -2) @ in_column), np.float32)
