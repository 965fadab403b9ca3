"""What a car looks like, from any side."""

import colorsys
import math
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

from alvinn_sim.arrays import Floats
from alvinn_sim.car import FRONT_M, REAR_M, Pose
from alvinn_sim.kinds import Colour
from alvinn_sim.lighting import Lighting
from alvinn_sim.solids import (
    BACK,
    FRONT,
    LEFT,
    RIGHT,
    TOP,
    Face,
    Polygon,
    Solid,
    Viewpoint,
    box,
    placing,
)

PAINT: Colour = (226, 88, 38)
GLASS: Colour = (34, 48, 66)
RUBBER: Colour = (28, 28, 32)
MIDDLE_M = (FRONT_M - REAR_M) / 2
LEAST_LIGHT = 0.3  # a car stays in sight at night


def _paint(number: int) -> Colour:
    """Hues a golden angle apart, in three tones, so that no two neighbours are alike."""
    saturation, value = ((0.8, 225), (0.85, 160), (0.42, 235))[number % 3]
    red, green, blue = colorsys.hsv_to_rgb((0.58 + 0.381966 * number) % 1, saturation, value)
    return round(red), round(green), round(blue)


PAINTS = tuple(_paint(number) for number in range(30))


class Body(NamedTuple):
    """A car to draw."""

    pose: Pose  # of the rear axle
    paint: Colour = PAINT
    braking: bool = False
    name: str = ""  # shown over it, in the chase view
    ghost: bool = False  # see-through
    speed_mps: float = 0.0  # lets a window draw it between steps
    lean: float = 0.0  # metres to the right, for each metre up
    camera: bool = False  # whether it has one on its roof


def _faces() -> list[Face]:
    bumper = box((-0.86, 0.86), (-0.78, 3.3), (0.28, 0.46), (56, 56, 62))[:TOP]
    hull = box((-0.89, 0.89), (-0.74, 3.28), (0.44, 0.92), 1.0, ((-0.86, 0.86), (-0.66, 3.1)))
    cabin = box((-0.84, 0.84), (-0.62, 2.1), (0.92, 1.44), 1.14, ((-0.66, 0.66), (0.0, 1.5)))
    faces = [
        face
        for x in (-0.78, 0.78)
        for y in (-0.12, 2.6)
        for face in box(
            (x - 0.14, x + 0.14), (y - 0.3, y + 0.3), (0, 0.44), RUBBER,
            ((x - 0.14, x + 0.14), (y - 0.36, y + 0.36)),
        )[:TOP]
    ]  # fmt: skip
    faces += [*bumper, *hull[: TOP + 1]]
    for across in ((0.05, 0.27), (0.73, 0.95)):
        faces.append(hull[BACK].inset(across, (0.45, 0.75), (130, 18, 22), (150, 45, 30)))
        faces.append(hull[FRONT].inset(across, (0.4, 0.75), (236, 234, 210)))
    faces.append(hull[BACK].inset((0.36, 0.64), (0.2, 0.5), (232, 230, 214)))
    for x in (-0.95, 0.95):
        mirror = box((x - 0.1, x + 0.1), (1.8, 1.84), (0.98, 1.1), 0.85)
        faces += [mirror[FRONT], mirror[BACK]]
    faces += cabin[: TOP + 1]
    faces += [cabin[side].inset((0.07, 0.93), (0.13, 0.9), GLASS) for side in range(TOP)]
    faces.append(cabin[BACK].inset((0.07, 0.93), (0.56, 0.9), (62, 84, 110)))
    for side in (LEFT, RIGHT):
        faces.append(cabin[side].inset((0.48, 0.52), (0.13, 0.9), RUBBER))
    return faces


_ROOF_CAMERA = [
    *box((-0.05, 0.05), (1.05, 1.15), (1.44, 1.6), RUBBER)[:TOP],
    *box((-0.13, 0.13), (1.0, 1.3), (1.58, 1.7), (250, 252, 255))[: TOP + 1],
]
_SHADOW = box((-1.0, 1.0), (-0.9, 3.35), (0, 0), (0, 0, 0))[TOP]
_CARS = Solid([_SHADOW, *_faces()]), Solid([_SHADOW, *_faces(), *_ROOF_CAMERA])


@lru_cache(maxsize=256)
def _painted(camera: bool, paint: Colour) -> Floats:
    return _CARS[camera].painted(paint)


def car_polygons(body: Body, view: Viewpoint, lighting: Lighting, range_m: float) -> list[Polygon]:
    """A car's shadow, then its faces; or nothing, if it is out of sight."""
    camera, car = view.camera, _CARS[body.camera]
    x, y, heading = body.pose
    right, ahead = view.pose.sees(
        x + MIDDLE_M * math.sin(heading), y + MIDDLE_M * math.cos(heading)
    )
    depth = ahead + camera.behind_m
    if not (
        -MIDDLE_M < depth < range_m and abs(right) < depth * camera.width / camera.focal_px + 4
    ):
        return []
    x, y, height = view.eye
    facing = car.planes.dot((*body.pose.sees(x, y), 1, height))
    shown = facing > view.least_facing(math.hypot(right, depth, height), 6 if view.fine else 1.5)
    shown[0] = True
    faces = shown.nonzero()[0]
    gain, veil = lighting.at(right, ahead, max(0.0, depth), LEAST_LIGHT)
    colours = _painted(body.camera, body.paint).take(faces, axis=0) * gain + veil
    if body.braking or lighting.weather.headlights > 0.5:
        colours += car.glows[faces] * (1 if body.braking else 0.8)
    outlines = view.outlines(car.corners.take(faces, axis=0), placing(body.pose, body.lean))
    return list(zip(repeat(depth), outlines, colours.tolist()))
