"""Things built of boxes (cars, buildings, furniture), and how a camera sees their faces."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from alvinn_sim.arrays import Floats
from alvinn_sim.camera import Camera
from alvinn_sim.car import Pose
from alvinn_sim.kinds import Colour

SHIFT = 4  # OpenCV takes corners as integers with this many binary places
NEAR_M = 0.5
LEFT, RIGHT, FRONT, BACK, TOP, BOTTOM = range(6)
_SUNLIGHT = (0.9, 0.7, 0.76, 0.8, 1.0, 0.5)  # on each of those sides
_SIDES = [(3, 0, 4, 7), (1, 2, 6, 5), (2, 3, 7, 6), (0, 1, 5, 4), (4, 5, 6, 7), (3, 2, 1, 0)]

Distance = TypeVar("Distance", float, Floats)
Span = tuple[float, float]
Polygon = tuple[float, NDArray[np.int32], Any]
"""Something to fill: the depth of the thing that it belongs to, its corners, and its colour."""


class Face(NamedTuple):
    corners: Floats  # 4 x (right, ahead, up): anticlockwise from bottom left, seen from outside
    colour: Colour | float  # a number is a shade of whatever the thing is painted
    glow: Colour = (0, 0, 0)  # what it adds when its light is on

    def inset(self, across: Span, up: Span, colour: Colour, glow: Colour = (0, 0, 0)) -> "Face":
        """A window, lamp or label on this face, between shares of its width and height."""
        u, v = np.array(across)[[0, 1, 1, 0]], np.array(up)[[0, 0, 1, 1]]
        weights = np.column_stack([(1 - u) * (1 - v), u * (1 - v), u * v, (1 - u) * v])
        return Face(weights @ self.corners, colour, glow)


def box(
    right: Span,
    ahead: Span,
    up: Span,
    colour: Colour | float = 1.0,
    top: tuple[Span, Span] | None = None,
) -> list[Face]:
    """Six faces, LEFT to BOTTOM. `top` gives the upper face other spans, to make slopes."""
    corners = np.array(
        [
            (xs[i], ys[j], z)
            for (xs, ys), z in zip(((right, ahead), top or (right, ahead)), up, strict=True)
            for i, j in ((0, 0), (1, 0), (1, 1), (0, 1))
        ]
    )

    def lit(sun: float) -> Colour | float:
        if isinstance(colour, tuple):
            return colour[0] * sun, colour[1] * sun, colour[2] * sun
        return colour * sun

    return [Face(corners[[*side]], lit(sun)) for side, sun in zip(_SIDES, _SUNLIGHT, strict=True)]


class Viewpoint(NamedTuple):
    """A camera at one moment. A `fine` one takes corners with SHIFT binary places."""

    camera: Camera
    pose: Pose
    ground: Floats  # 3x3: (x, y, 1) on the ground -> (column, row, 1) * depth
    fine: bool

    @property
    def eye(self) -> tuple[float, float, float]:
        (x, y, heading), behind = self.pose, self.camera.behind_m
        return x - behind * math.sin(heading), y - behind * math.cos(heading), self.camera.height_m

    def least_facing(self, distance_m: Distance, least_px: float) -> Distance:
        """A face whose plane, times the eye, is below this looks away or covers fewer pixels."""
        return distance_m**3 * (least_px / self.camera.focal_px**2)

    def outlines(self, corners: Floats, move: Floats | None = None) -> NDArray[np.int32]:
        """OpenCV's corners for faces of 4 x (x, y, 1, up), after a 4x4 move if there is one."""
        projection = self.camera.projection
        view = np.concatenate([self.ground, projection[:, 2:3]], axis=1)
        seen = (view if move is None else view.dot(move)).dot(corners.reshape(-1, 4).T)
        seen = in_front(seen, self.camera)
        pixels = seen[:2] / (seen[2] / (1 << SHIFT) if self.fine else seen[2])
        pixels += 0.5
        return np.ascontiguousarray(pixels.T, np.int32).reshape(-1, 4, 2)


def in_front(seen: Floats, camera: Camera) -> Floats:
    """Slide projected points ahead until they are in front of the camera, which keeps a wall or
    a road that runs past it pointing the right way.
    """
    if np.minimum.reduce(seen[2], initial=NEAR_M) >= NEAR_M:
        return seen
    ahead = camera.projection[:, 1:2] / camera.projection[2, 1]
    return np.asarray(seen + ahead * np.maximum(NEAR_M - seen[2], 0))


def placing(pose: Pose, lean: float = 0.0) -> Floats:
    """4x4: a thing's own (right, ahead, 1, up) -> the world's (x, y, 1, up)."""
    x, y, cos, sin = pose.x, pose.y, math.cos(pose.heading), math.sin(pose.heading)
    rows = cos, sin, x, lean * cos, -sin, cos, y, -lean * sin, 0.0, 0.0, 1.0, 0.0, 0, 0, 0, 1
    return np.array(rows, float).reshape(4, 4)


class Solid:
    """Faces in painting order: whichever of them face the camera, later ones hide earlier."""

    def __init__(self, faces: Sequence[Face], paints: Sequence[Colour] = ((0, 0, 0),)) -> None:
        self.paints = paints  # the colours that it comes in
        corners = np.array([face.corners for face in faces])
        self.radius_m = float(np.hypot(corners[..., 0], corners[..., 1]).max())
        self.height_m = float(corners[..., 2].max())
        self.corners = np.insert(corners, 2, 1, axis=2)
        normals = np.cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1]) / 2
        self.planes = np.insert(normals, 2, -(normals * corners[:, 0]).sum(axis=1), axis=1)
        """A plane times a place is the face's area times how far in front of it the place is."""
        self.glows = np.array([face.glow for face in faces], float)
        colours = [face.colour for face in faces]
        self._own = np.array([c if isinstance(c, tuple) else (0, 0, 0) for c in colours])
        self._shades = np.array([[0 if isinstance(c, tuple) else c] for c in colours], float)

    def painted(self, paint: Colour) -> Floats:
        return np.asarray(self._own + self._shades * paint)
