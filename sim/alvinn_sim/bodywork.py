"""What a car looks like, from any side."""

import colorsys
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from alvinn_sim.arrays import Floats
from alvinn_sim.car import Pose
from alvinn_sim.kinds import Colour
from alvinn_sim.lighting import Lighting
from alvinn_sim.solids import BACK, FRONT, LEFT, RIGHT, TOP, Face, Polygon, Solid, box, polygons

PAINT: Colour = (226, 88, 38)
GLASS: Colour = (34, 48, 66)
RUBBER: Colour = (28, 28, 32)
LEAST_LIGHT = 0.3  # a car stays in sight at night


def _paint(number: int) -> Colour:
    """Hues a golden angle apart, in three tones, so that no two neighbours are alike."""
    saturation, value = ((0.8, 225), (0.85, 160), (0.42, 235))[number % 3]
    red, green, blue = colorsys.hsv_to_rgb((0.58 + 0.381966 * number) % 1, saturation, value)
    return round(red), round(green), round(blue)


PAINTS = tuple(_paint(number) for number in range(30))


class Body(NamedTuple):
    """A car to draw. It runs from 0.8 m behind its rear axle to 3.3 m ahead, and is 1.8 m wide."""

    pose: Pose  # of the rear axle
    paint: Colour = PAINT
    braking: bool = False
    name: str = ""  # shown over it, in the chase view
    ghost: bool = False  # see-through
    speed_mps: float = 0.0  # lets a window draw it between steps
    lean: float = 0.0  # metres to the right, for each metre up
    camera: bool = False  # whether it has one on its roof


def _faces() -> list[Face]:
    bumper = box((-0.86, 0.86), (-0.78, 3.3), (0.24, 0.46), (56, 56, 62))[:TOP]
    hull = box((-0.89, 0.89), (-0.74, 3.28), (0.44, 0.92), 1.0, ((-0.86, 0.86), (-0.66, 3.1)))
    cabin = box((-0.84, 0.84), (-0.62, 2.1), (0.92, 1.44), 1.14, ((-0.66, 0.66), (0.0, 1.5)))
    faces = [
        face
        for x in (-0.76, 0.76)
        for y in (0.0, 2.6)
        for face in box(
            (x - 0.14, x + 0.14), (y - 0.2, y + 0.2), (0, 0.44), RUBBER,
            ((x - 0.14, x + 0.14), (y - 0.36, y + 0.36)),
        )[:TOP]
    ]  # fmt: skip
    faces += [*bumper, *hull[: TOP + 1]]
    for across in ((0.05, 0.27), (0.73, 0.95)):
        faces.append(hull[BACK].inset(across, (0.45, 0.75), (130, 18, 22), (150, 45, 30)))
        faces.append(hull[FRONT].inset(across, (0.4, 0.75), (236, 234, 210)))
    faces.append(hull[BACK].inset((0.36, 0.64), (0.2, 0.5), (232, 230, 214)))
    faces += cabin[: TOP + 1]
    faces += [cabin[side].inset((0.07, 0.93), (0.13, 0.9), GLASS) for side in range(TOP)]
    faces.append(cabin[BACK].inset((0.07, 0.93), (0.56, 0.9), (62, 84, 110)))
    for side in (LEFT, RIGHT):
        faces.append(cabin[side].inset((0.48, 0.52), (0.13, 0.9), RUBBER))
    for x in (-0.95, 0.95):
        mirror = box((x - 0.1, x + 0.1), (1.8, 1.84), (0.98, 1.1), 0.85)
        faces += [mirror[FRONT], mirror[BACK]]
    return faces


_ROOF_CAMERA = [
    *box((-0.05, 0.05), (1.05, 1.15), (1.44, 1.6), RUBBER)[:TOP],
    *box((-0.13, 0.13), (1.0, 1.3), (1.58, 1.7), (250, 252, 255))[: TOP + 1],
]
_CAR = Solid([*_faces(), *_ROOF_CAMERA])
_SHADOW = Solid([box((-1.0, 1.0), (-0.9, 3.35), (0, 0), (0, 0, 0))[TOP]])


def car_polygons(
    bodies: Sequence[Body], to_car: Floats, view: Floats, lighting: Lighting, fine: bool
) -> tuple[list[Polygon], list[Polygon]]:
    """The cars' shadows, and their faces. The cars must not be behind the camera."""
    poses = np.array([body.pose for body in bodies])
    right, ahead = to_car[:2, :2] @ poses[:, :2].T + to_car[:2, 2:]
    depths = poses[:, :2] @ view[2, :2] + view[2, 3]
    gain, veil = lighting.at(right, ahead, np.maximum(depths, 0), LEAST_LIGHT)
    colours = _CAR.painted(np.array([body.paint for body in bodies])) * gain[:, np.newaxis]
    colours += veil[:, np.newaxis]
    corners = _CAR.placed(poses)
    for i, body in enumerate(bodies):
        if body.braking or lighting.weather.headlights > 0.5:
            colours[i] += _CAR.glows * (1 if body.braking else 0.8)
        if body.lean:
            sideways = np.multiply(Pose(0, 0, body.pose.heading).moved(body.lean)[:2], 1.0)
            corners[i, ..., :2] += corners[i, ..., 2:3] * sideways
        if not body.camera:
            corners[i, -len(_ROOF_CAMERA) :] = corners[i, 0, 0]  # a face of no size is left out
    each = np.repeat(depths, colours.shape[1])
    return (
        polygons(_SHADOW.placed(poses), veil, depths, view, fine),
        polygons(corners, colours.reshape(-1, 3), each, view, fine),
    )
