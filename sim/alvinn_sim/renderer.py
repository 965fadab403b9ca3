"""Draws the world through a camera: small for the net, large for the audience. No display needed.

The ground is polygons over a grain that one perspective warp supplies; trees are cut-outs;
cars and buildings are boxes. Whatever stands up is painted from far to near.
"""

import math
from collections.abc import Sequence
from operator import itemgetter

import cv2
import numpy as np
from numpy.typing import NDArray

from alvinn_sim import scenery
from alvinn_sim.arrays import Floats, Frame
from alvinn_sim.bodywork import Body, car_polygons
from alvinn_sim.camera import Camera
from alvinn_sim.car import Pose
from alvinn_sim.grain import grain_for
from alvinn_sim.landscapes import MEADOW, Landscape
from alvinn_sim.lighting import UNIT, Lighting
from alvinn_sim.outlook import SHADOW_M, Outlook, Sighting, around
from alvinn_sim.precipitation import precipitate
from alvinn_sim.props import Props, Walls
from alvinn_sim.road import Road
from alvinn_sim.section import ARM_M
from alvinn_sim.solids import SHIFT, Polygon, Viewpoint, in_front
from alvinn_sim.weather import Weather

NEAR_M = 0.2
GHOST_OPACITY, SHADOW_OPACITY = 0.42, 0.45
REGATHER_M = 12  # the shapes in sight are gathered again after this distance
SHADE = 0.58, 0.55, 0.45  # the light lost in a shadow, which the sky leaves bluish


class Renderer:
    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self._large = camera.width > 256  # a small camera could not resolve the finer touches
        self._range_m, self._markings_m = (200, 130) if self._large else (58, 40)
        self._top = min(camera.height - 2, max(1, math.floor(camera.horizon_row + 1.25)))
        self._style, self._shift = (cv2.LINE_AA, SHIFT) if self._large else (cv2.LINE_8, 0)
        self._lighting: Lighting | None = None
        self._props: list[Props | Walls] = []
        self._outlook: tuple[Road, int, Landscape, Outlook] | None = None

    def render(
        self,
        road: Road,
        along: float,
        pose: Pose,
        weather: Weather,
        time_s: float,
        landscape: Landscape = MEADOW,
        bodies: Sequence[Body] = (),
    ) -> Frame:
        camera, top, lighting = self.camera, self._top, self._lighting
        if lighting is None or (lighting.weather, lighting.landscape) != (weather, landscape):
            lighting = self._lighting = Lighting(camera, top, weather, landscape)
            self._grain, self._props = grain_for(camera, top, self._large, landscape.pattern), []
        outlook = self._look(road, along, landscape)
        cos, sin = math.cos(pose.heading), math.sin(pose.heading)
        rows = cos, -sin, sin * pose.y - cos * pose.x, sin, cos, -sin * pose.x - cos * pose.y
        to_car = np.array((*rows, 0.0, 0.0, 1.0)).reshape(3, 3)
        view = Viewpoint(camera, pose, camera.from_ground.dot(to_car), self._large)
        seen = view.ground.dot(outlook.points)
        if self._large or road.lap:  # the road may go far behind the camera
            seen = in_front(seen, camera)
        _to_corners(seen, outlook.corners)

        frame = np.empty((camera.height, camera.width, 3), np.uint8)
        ground, grain = frame[top:], self._grain.under(pose)
        cv2.transform(grain, lighting.verge, ground)
        for surface, polygons in outlook.patches:
            cv2.fillPoly(frame, polygons, lighting.colour(surface), cv2.LINE_AA, SHIFT)
        depth = landscape.grit * (1 + 7 / 6 * weather.rain)  # wet tarmac gleams in patches
        cv2.addWeighted(ground, 1, grain, depth, -128 * depth, ground)
        if weather.shadows:
            self._shade(ground, view.ground.dot(outlook.shadows), weather.shadows)
        cv2.multiply(ground, lighting.gain, ground, 1 / UNIT)
        cv2.add(ground, lighting.veil, ground)

        frame[:top] = lighting.sky(pose.heading)
        # A small camera cannot tell that the props' colours are a few metres out of date.
        if self._large or not self._props:
            self._props = [Props(outlook, view, to_car, lighting)]
            if outlook.buildings:
                self._props.append(Walls(outlook.buildings, view, to_car, lighting))
        self._stand(frame, view, lighting, bodies)
        if weather.rain or weather.snow:
            precipitate(frame, weather, time_s, self._large)
        return frame

    def _stand(
        self, frame: Frame, view: Viewpoint, lighting: Lighting, bodies: Sequence[Body]
    ) -> None:
        standing: list[Polygon] = []
        ghosts = []
        for props in self._props:
            standing += props.polygons(view)
        for body in bodies:
            if faces := car_polygons(body, view, lighting, self._range_m):
                if body.ghost:
                    ghosts.append(faces[1:])
                else:
                    self._blend(frame, faces[:1], SHADOW_OPACITY)
                    standing += faces[1:]
        if bodies or len(self._props) > 1:
            standing.sort(key=itemgetter(0), reverse=True)
        self._fill(frame, standing)
        for faces in ghosts:
            self._blend(frame, faces, GHOST_OPACITY)

    def _fill(self, picture: Frame, polygons: list[Polygon]) -> None:
        fill, style, shift = cv2.fillConvexPoly, self._style, self._shift
        for _, outline, colour in polygons:
            fill(picture, outline, colour, style, shift)

    def _blend(self, frame: Frame, polygons: list[Polygon], opacity: float) -> None:
        if not polygons:
            return
        corners = np.concatenate([outline for _, outline, _ in polygons])
        x, y, width, height = cv2.boundingRect(corners >> self._shift)
        part = frame[max(0, y - 2) : max(0, y + height + 2), max(0, x - 2) : max(0, x + width + 2)]
        if part.size:
            before = part.copy()
            self._fill(frame, polygons)
            cv2.addWeighted(part, opacity, before, 1 - opacity, 0, dst=part)

    def _look(self, road: Road, along: float, landscape: Landscape) -> Outlook:
        here = int(along // REGATHER_M) * REGATHER_M
        if self._outlook is None or self._outlook[:3] != (road, here, landscape):
            if self._large and road.lap:
                sightings = list(around(road, here, self._range_m))
            else:
                start = here - 2 * math.ceil(self.camera.behind_m + 1)
                reach = start, here + self._range_m, here + self._markings_m
                near = (
                    s
                    for s in road.sections
                    if start - SHADOW_M < s.end_m and s.start_m < reach[1] + ARM_M
                )
                sightings = [Sighting(section, *reach) for section in near]
            outlook = Outlook(sightings, landscape, road.lap_m, 1 if self._large else 2)
            self._outlook, self._props = (road, here, landscape, outlook), []
        return self._outlook[3]

    def _shade(self, ground: Frame, seen: Floats, strength: float) -> None:
        outlines = np.empty((seen.shape[1] // scenery.CORNERS, scenery.CORNERS, 2), np.int32)
        _to_corners(seen, outlines.reshape(-1, 2))
        outlines[..., 1] -= self._top << SHIFT
        outlines = outlines[seen[2].reshape(-1, scenery.CORNERS).max(axis=1) > 1]
        light = np.full(ground.shape, UNIT, np.uint8)
        shade = [UNIT * (1 - strength * lost) for lost in SHADE]
        for outline in outlines:
            cv2.fillPoly(light, [outline], shade, cv2.LINE_8, SHIFT)
        cv2.multiply(ground, cv2.blur(light, (3, 3)), ground, 1 / UNIT)


def _to_corners(seen: Floats, corners: NDArray[np.int32]) -> None:
    """Projected points as OpenCV's corners. Those behind the camera land far below the picture."""
    corners.T[:] = seen[:2] * ((1 << SHIFT) / np.maximum(seen[2], NEAR_M))
