"""Shifted and rotated views: what the camera would have seen had the car been somewhere else.

A good driver never shows how to recover. Taking the ground to be flat, each frame can be redrawn
from beside the true path, and labelled with the steering that leads back to the same aim.
"""

import math
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from alvinn.arrays import Array, Floats, Indexes
from alvinn.pilot.road_retina import RoadRetina
from alvinn_sim.camera import Camera

VIEWS_PER_FRAME = 14
POSES = 256

Level = TypeVar("Level", np.uint8, np.float32)


class Reach(NamedTuple):
    """How far the views may be from the frame."""

    shift_m: float = 1.25
    turn_deg: float = 10.0
    zoom: float = 1.0  # the ground is drawn up to this many times larger or smaller


class View:
    """The car moved `shift_m` to the right and turned `turn_deg` to the right."""

    def __init__(self, camera: Camera, shift_m: float, turn_deg: float) -> None:
        self.shift_m, self.turn_deg = shift_m, turn_deg
        self._pose = np.array([[shift_m, math.radians(turn_deg), 1]])
        pixels = np.arange(camera.width, dtype=float), np.arange(camera.height, dtype=float)
        self._sources = sources(camera, self._pose, *pixels)[0]

    def redraw(self, picture: NDArray[Level]) -> NDArray[Level]:
        return _sample(picture, self._sources)

    def aim(self, point: Floats) -> Floats:
        """Where a (right, ahead) point of the real car's is, seen from here."""
        return np.asarray(seen_from(self._pose, point[np.newaxis])[0, 0])


class Views:
    """POSES views, spread evenly over their reach, and drawn straight on to a retina."""

    def __init__(self, camera: Camera, retina: RoadRetina, reach: Reach) -> None:
        self.poses = spread_poses(reach)
        rows, columns = retina.matrices(camera.height, camera.width)
        centres = columns @ np.arange(camera.width), rows @ np.arange(camera.height)
        self._sources = sources(camera, self.poses, *centres)
        # A cell averages several pixels. Blurring the frame once does that for every view.
        cell = camera.width / retina.columns, (1 - retina.top) * camera.height / retina.rows
        self._blur = [cv2.getGaussianKernel(2 * round(px / 2) + 1, px / 4) for px in cell]
        self._shape = retina.shape

    def draw(self, band: Array, numbers: Indexes) -> Array:
        """A stack of retinas, not yet normalised."""
        blurred = cv2.sepFilter2D(band, -1, self._blur[0], self._blur[1])
        stacked = self._sources[numbers].reshape(len(numbers), -1, 2)
        return _sample(np.asarray(blurred, np.float32), stacked).reshape(-1, *self._shape)


@lru_cache(maxsize=8)
def spread_poses(reach: Reach) -> Floats:
    """A row of (shift, turn, zoom) for each view. View 0 is the frame as it was taken."""
    number = np.arange(POSES)
    # Steps of an irrational size never land in the same place twice.
    shares = np.array([(number + 0.5) / POSES, number * (5**0.5 - 1) / 2, number * 2**0.5])
    shift, turn, zoom = np.pad(2 * (shares % 1) - 1, ((0, 0), (1, 0)))
    return np.column_stack(
        [shift * reach.shift_m, turn * math.radians(reach.turn_deg), reach.zoom**zoom]
    )


views_for = lru_cache(maxsize=8)(Views)


def seen_from(poses: Floats, points: Array) -> Floats:
    """poses x points x 2: the real car's (right, ahead) points, from each (shift, turn, zoom)."""
    shift, turn, zoom = poses.T[..., np.newaxis]
    # As complex numbers, right is real and ahead is imaginary, and turning is multiplying.
    seen = (points[:, 0] + 1j * points[:, 1] - shift) * np.exp(1j * turn) * zoom
    return np.asarray(seen[..., np.newaxis].view(float))


def sources(camera: Camera, poses: Floats, columns: Floats, rows: Floats) -> NDArray[np.float32]:
    """poses x rows x columns x 2: the real (column, row) that each view shows at each place."""
    shift, turn, zoom = poses.T
    cos, sin, zero = np.cos(turn) / zoom, np.sin(turn) / zoom, np.zeros(len(poses))
    to_real_car = np.array([[cos, sin, shift], [-sin, cos, zero], [zero, zero, zero + 1]])
    warps = camera.from_ground @ to_real_car.transpose(2, 0, 1) @ camera.to_ground
    u, v = np.meshgrid(columns, rows)
    places = np.array([u.ravel(), v.ravel(), np.ones(u.size)], np.float32)
    column, row, scale = (warps.astype(np.float32) @ places).transpose(1, 0, 2)

    middle, horizon = (camera.width - 1) / 2, camera.horizon_row
    across, down = column / scale - middle, row / scale - horizon
    # Ground that the real camera did not see is borrowed from further up the road, by sliding
    # towards the vanishing point. Repeating the edge pixel leaves a smear that gives
    # the label away.
    excess = np.maximum(np.abs(across) / middle, down / (camera.height - 1 - horizon))
    slide = 1 / np.maximum(excess, 1)
    found = np.stack([middle + across * slide, horizon + down * slide], axis=-1)
    return found.reshape(len(poses), *u.shape, 2).astype(np.float32)


def _sample(picture: NDArray[Level], places: NDArray[np.float32]) -> NDArray[Level]:
    both: Any = None  # one map holds the columns and the rows
    drawn = cv2.remap(picture, places, both, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(drawn, picture.dtype)


@lru_cache(maxsize=POSES)
def numbered_view(camera: Camera, number: int) -> View:
    """One of POSES views of the whole frame. They are slow to work out."""
    shift, turn, _ = spread_poses(Reach())[1 + number].tolist()
    return View(camera, shift, math.degrees(turn))


def random_views(camera: Camera, count: int, rng: np.random.Generator) -> list[View]:
    return [numbered_view(camera, number) for number in rng.integers(POSES, size=count).tolist()]
