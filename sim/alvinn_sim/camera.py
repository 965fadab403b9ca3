"""A pinhole camera, fixed to the car and looking ahead and down at flat ground."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from alvinn_sim.arrays import Floats


@dataclass(frozen=True)
class Camera:
    width: int = 96
    height: int = 72
    field_of_view_deg: float = 80.0  # from side to side
    height_m: float = 2.4  # on the roof, like the camera of ALVINN's van
    pitch_deg: float = 20.0  # below the horizontal
    behind_m: float = 0.0  # behind the car's position

    def __post_init__(self) -> None:
        if not (
            16 <= self.width <= 4096
            and 16 <= self.height <= 4096
            and 10 <= self.field_of_view_deg <= 150
            and 0.01 <= self.height_m <= 100
            and 0 <= self.pitch_deg <= 60
            and 0 <= self.behind_m <= 100
        ):
            raise ValueError(f"{self} cannot exist: sides are 16 to 4096 pixels, facing the road")

    @cached_property
    def focal_px(self) -> float:
        return self.width / 2 / math.tan(math.radians(self.field_of_view_deg) / 2)

    @cached_property
    def horizon_row(self) -> float:
        return (self.height - 1) / 2 - self.focal_px * math.tan(math.radians(self.pitch_deg))

    @cached_property
    def projection(self) -> Floats:
        """3x4: (right, ahead, up, 1) in metres from the car -> (column, row, 1) * depth."""
        pitch = math.radians(self.pitch_deg)
        cos, sin, f = math.cos(pitch), math.sin(pitch), self.focal_px
        lens = np.array([[f, 0, (self.width - 1) / 2], [0, f, (self.height - 1) / 2], [0, 0, 1]])
        tilt = np.array([[1, 0, 0], [0, -sin, -cos], [0, cos, -sin]])
        mount = np.array([[1, 0, 0, 0], [0, 1, 0, self.behind_m], [0, 0, 1, -self.height_m]])
        return np.asarray(lens @ tilt @ mount, dtype=np.float64)

    @cached_property
    def from_ground(self) -> Floats:
        """3x3: (right, ahead, 1) on the ground -> (column, row, 1) * depth."""
        return self.projection[:, [0, 1, 3]]

    @cached_property
    def to_ground(self) -> Floats:
        return np.asarray(np.linalg.inv(self.from_ground), dtype=np.float64)

    def pixels(self, points: Floats) -> Floats:
        """(column, row) for each row of (right, ahead, up). The points must be in front."""
        seen = points @ self.projection[:, :3].T + self.projection[:, 3]
        return seen[..., :2] / seen[..., 2:]
