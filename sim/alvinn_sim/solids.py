"""Things built of boxes (cars, buildings, furniture), and how a camera sees their faces."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from alvinn_sim.arrays import Floats
from alvinn_sim.kinds import Colour

SHIFT = 4  # OpenCV takes corners as integers with this many binary places
NEAR_M = 0.5
LEFT, RIGHT, FRONT, BACK, TOP, BOTTOM = range(6)
_SUNLIGHT = (0.9, 0.7, 0.76, 0.8, 1.0, 0.5)  # on each of those sides
_SIDES = [(3, 0, 4, 7), (1, 2, 6, 5), (2, 3, 7, 6), (0, 1, 5, 4), (4, 5, 6, 7), (3, 2, 1, 0)]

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


class Solid:
    """Faces in painting order: whichever of them face the camera, later ones hide earlier."""

    def __init__(self, faces: Sequence[Face], paints: Sequence[Colour] = ((0, 0, 0),)) -> None:
        self.paints = np.array(paints, float)  # the colours that it comes in
        self.corners = np.array([face.corners for face in faces])
        self.radius_m = float(np.hypot(self.corners[..., 0], self.corners[..., 1]).max())
        self.height_m = float(self.corners[..., 2].max())
        self.glows = np.array([face.glow for face in faces], float)
        colours = [face.colour for face in faces]
        self._own = np.array([c if isinstance(c, tuple) else (0, 0, 0) for c in colours])
        self._shades = np.array([[0 if isinstance(c, tuple) else c] for c in colours])

    def placed(self, poses: Floats) -> Floats:
        """Copies at rows of (x, y, heading). The axes: copy, face, corner, (x, y, up, 1)."""
        cos, sin = np.cos(poses[:, 2]), np.sin(poses[:, 2])
        moves = np.zeros((len(poses), 3, 4))
        moves[:, 0, 0], moves[:, 0, 1], moves[:, 1, 0], moves[:, 1, 1] = cos, -sin, sin, cos
        moves[:, 2, 2] = 1
        corners = self.corners.reshape(-1, 3) @ moves
        corners[..., :2] += poses[:, np.newaxis, :2]
        corners[..., 3] = 1
        return corners.reshape(len(poses), -1, 4, 4)

    def painted(self, paints: Floats) -> Floats:
        """The colours of copies with these paints. The axes: copy, face, RGB."""
        return np.asarray(self._own + self._shades * paints[:, np.newaxis])


def polygons(
    corners: Floats, colours: Floats, depths: Floats, view: Floats, fine: bool
) -> list[Polygon]:
    """Of n faces, those that face the camera and are large enough to see.

    `view` is 3x4: (x, y, up, 1) -> (column, row, 1) * depth. A `fine` picture gets corners
    with SHIFT binary places, and a coarse one gets whole pixels.
    """
    seen = view @ corners.reshape(-1, 4).T
    ahead = view[:, :2] @ view[2, :2]
    seen = in_front(seen, ahead)
    pixels = seen[:2] / seen[2]
    (x0, x1, x2, x3), (y0, y1, y2, y3) = pixels.reshape(2, -1, 4).transpose(0, 2, 1)
    least_px, scale = (6, 1 << SHIFT) if fine else (1, 1)
    kept = np.flatnonzero((y2 - y0) * (x3 - x1) - (x2 - x0) * (y3 - y1) > 2 * least_px)
    outlines = (pixels.T.reshape(-1, 4, 2)[kept] * scale + 0.5).astype(np.int32, order="C")
    return list(zip(depths[kept].tolist(), outlines, colours[kept].tolist(), strict=True))


def in_front(seen: Floats, ahead: Floats) -> Floats:
    """Slide projected points along `ahead` until they are in front of the camera, which keeps a
    wall or a road that runs past it pointing the right way.
    """
    return seen + (ahead / ahead[2])[:, np.newaxis] * np.maximum(NEAR_M - seen[2], 0)
