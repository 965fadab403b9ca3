"""Draws the world through a camera: small for the net, large for the audience. No display needed.

The ground is polygons over a grain that one perspective warp supplies; trees are cut-outs.
"""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from alvinn_sim import scenery
from alvinn_sim.arrays import Floats, Frame
from alvinn_sim.camera import Camera
from alvinn_sim.car import Pose
from alvinn_sim.grain import Grain
from alvinn_sim.lighting import UNIT, Lighting
from alvinn_sim.outlook import Outlook
from alvinn_sim.precipitation import precipitate
from alvinn_sim.props import SHIFT, Props
from alvinn_sim.road import Road
from alvinn_sim.weather import Weather

NEAR_M = 0.2
REGATHER_M = 12  # the shapes in sight are gathered again after this distance
SHADE = np.array([0.58, 0.55, 0.45])  # the light lost in a shadow, which the sky leaves bluish


class Renderer:
    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self._large = camera.width > 256  # a small camera could not resolve the finer touches
        self._range_m, self._markings_m = (200, 130) if self._large else (58, 40)
        self._top = min(camera.height - 2, max(1, math.floor(camera.horizon_row + 1.25)))
        self._lighting: Lighting | None = None
        self._props: Props | None = None
        self._outlook: tuple[Road, int, Outlook] | None = None

        self._grain = Grain(camera, self._top, self._large)

    def render(
        self, road: Road, along: float, pose: Pose, weather: Weather, time_s: float
    ) -> Frame:
        camera, top = self.camera, self._top
        if self._lighting is None or self._lighting.weather != weather:
            self._lighting, self._props = Lighting(camera, top, weather), None
        lighting, outlook = self._lighting, self._look(road, along)
        cos, sin = math.cos(pose.heading), math.sin(pose.heading)
        to_car = np.array(
            [
                [cos, -sin, sin * pose.y - cos * pose.x],
                [sin, cos, -sin * pose.x - cos * pose.y],
                [0, 0, 1],
            ]
        )
        to_picture = camera.from_ground @ to_car
        corners = _corners(to_picture @ outlook.points)

        frame = np.empty((camera.height, camera.width, 3), np.uint8)
        ground, grain = frame[top:], self._grain.under(pose)
        cv2.transform(grain, lighting.verge, dst=ground)
        for surface, points, count in outlook.patches:
            polygons = list(corners[points].reshape(-1, count, 2))
            cv2.fillPoly(frame, polygons, lighting.colour(surface), cv2.LINE_AA, SHIFT)
        depth = 0.3 + 0.35 * weather.rain  # wet tarmac gleams in patches
        cv2.addWeighted(ground, 1, grain, depth, -128 * depth, dst=ground)
        if weather.shadows:
            self._shade(ground, to_picture @ outlook.shadows, weather.shadows)
        cv2.multiply(ground, lighting.gain, dst=ground, scale=1 / UNIT)
        cv2.add(ground, lighting.veil, dst=ground)

        frame[:top] = lighting.sky(pose.heading)
        # A small camera cannot tell that the props' colours are a few metres out of date.
        if self._large or self._props is None:
            self._props = Props(camera, outlook, to_car, lighting, self._large)
        self._props.draw(frame, to_picture)
        precipitate(frame, weather, time_s, self._large)
        return frame

    def _look(self, road: Road, along: float) -> Outlook:
        start = int(along // REGATHER_M) * REGATHER_M
        if self._outlook is None or self._outlook[:2] != (road, start):
            outlook = Outlook(
                road,
                start - 2 * math.ceil(self.camera.behind_m + 1),
                start + self._range_m,
                start + self._markings_m,
                spacing_m=1 if self._large else 2,
            )
            self._outlook, self._props = (road, start, outlook), None
        return self._outlook[2]

    def _shade(self, ground: Frame, seen: Floats, strength: float) -> None:
        light = np.full(ground.shape, UNIT, np.uint8)
        shade = (UNIT * (1 - strength * SHADE)).tolist()
        in_front = seen[2].reshape(-1, scenery.CORNERS).max(axis=1) > 1
        outlines = _corners(seen).reshape(-1, scenery.CORNERS, 2)[in_front]
        outlines[..., 1] -= self._top << SHIFT
        for outline in outlines:
            cv2.fillPoly(light, [outline], shade, cv2.LINE_8, SHIFT)
        cv2.multiply(ground, cv2.blur(light, (3, 3)), dst=ground, scale=1 / UNIT)


def _corners(seen: Floats) -> NDArray[np.int32]:
    """Projected points as OpenCV's corners. Those behind the camera land far below the picture."""
    pixels = seen[:2] * ((1 << SHIFT) / np.maximum(seen[2], NEAR_M))
    return np.ascontiguousarray(pixels.T, dtype=np.int32)
