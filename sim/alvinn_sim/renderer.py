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
from alvinn_sim.outlook import Outlook, Sighting, around
from alvinn_sim.precipitation import precipitate
from alvinn_sim.props import Props, Walls
from alvinn_sim.road import Road
from alvinn_sim.solids import SHIFT, Polygon, in_front
from alvinn_sim.weather import Weather

NEAR_M = 0.2
GHOST_OPACITY = 0.42
REGATHER_M = 12  # the shapes in sight are gathered again after this distance
SHADE = np.array([0.58, 0.55, 0.45])  # the light lost in a shadow, which the sky leaves bluish


class Renderer:
    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self._large = camera.width > 256  # a small camera could not resolve the finer touches
        self._range_m, self._markings_m = (200, 130) if self._large else (58, 40)
        self._top = min(camera.height - 2, max(1, math.floor(camera.horizon_row + 1.25)))
        self._style, self._shift = (cv2.LINE_AA, SHIFT) if self._large else (cv2.LINE_8, 0)
        self._lighting: Lighting | None = None
        self._props: tuple[Props, Walls | None] | None = None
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
            self._grain, self._props = grain_for(camera, top, self._large, landscape.pattern), None
        outlook = self._look(road, along, landscape)
        cos, sin = math.cos(pose.heading), math.sin(pose.heading)
        to_car = np.array(
            [
                [cos, -sin, sin * pose.y - cos * pose.x],
                [sin, cos, -sin * pose.x - cos * pose.y],
                [0, 0, 1],
            ]
        )
        to_picture = camera.from_ground @ to_car
        seen = to_picture @ outlook.points
        if road.lap:  # after a hairpin, the road ahead lies far behind the camera
            seen = in_front(seen, camera.from_ground[:, 1])
        corners = _corners(seen)

        frame = np.empty((camera.height, camera.width, 3), np.uint8)
        ground, grain = frame[top:], self._grain.under(pose)
        cv2.transform(grain, lighting.verge, dst=ground)
        for surface, points, count in outlook.patches:
            polygons = list(corners[points].reshape(-1, count, 2))
            cv2.fillPoly(frame, polygons, lighting.colour(surface), cv2.LINE_AA, SHIFT)
        depth = landscape.grit * (1 + 7 / 6 * weather.rain)  # wet tarmac gleams in patches
        cv2.addWeighted(ground, 1, grain, depth, -128 * depth, dst=ground)
        if weather.shadows:
            self._shade(ground, to_picture @ outlook.shadows, weather.shadows)
        cv2.multiply(ground, lighting.gain, dst=ground, scale=1 / UNIT)
        cv2.add(ground, lighting.veil, dst=ground)

        frame[:top] = lighting.sky(pose.heading)
        self._stand(frame, outlook, lighting, to_car, bodies)
        precipitate(frame, weather, time_s, self._large)
        return frame

    def _stand(
        self,
        frame: Frame,
        outlook: Outlook,
        lighting: Lighting,
        to_car: Floats,
        bodies: Sequence[Body],
    ) -> None:
        camera = self.camera
        # A small camera cannot tell that the props' colours are a few metres out of date.
        if self._large or self._props is None:
            walls = Walls(camera, outlook, to_car, lighting) if outlook.buildings else None
            self._props = Props(camera, outlook, to_car, lighting, self._large), walls
        (props, walls), to_picture = self._props, camera.from_ground @ to_car
        standing, ghosts = props.polygons(to_picture), []
        if walls or bodies:
            view = np.column_stack([to_picture[:, :2], camera.projection[:, 2], to_picture[:, 2]])
            if walls:
                standing += walls.polygons(view, self._large)
            bodies = [body for body in bodies if self.in_sight(body.pose, to_picture)]
            if cars := [body for body in bodies if not body.ghost]:
                shadows, faces = car_polygons(cars, to_car, view, lighting, self._large)
                for shadow in shadows:
                    self._blend(frame, [shadow], 0.45)
                standing += faces
            for ghost in (body for body in bodies if body.ghost):
                ghosts.append(car_polygons([ghost], to_car, view, lighting, self._large)[1])
            standing.sort(key=itemgetter(0), reverse=True)
        self._fill(frame, standing)
        for faces in ghosts:
            self._blend(frame, faces, GHOST_OPACITY)

    def in_sight(self, pose: Pose, to_picture: Floats) -> bool:
        """Whether any of a car may be in the picture."""
        x, _, depth = (to_picture @ (pose.x, pose.y, 1)).tolist()
        slack = 4.5 * self.camera.focal_px
        # From close behind, a car between the chase camera and its own car would hide everything.
        nearest = self.camera.behind_m * 0.35 if self.camera.behind_m else -3
        return bool(
            nearest < depth < self._range_m and -slack < x < self.camera.width * depth + slack
        )

    def _fill(self, picture: Frame, polygons: list[Polygon]) -> None:
        for _, outline, colour in polygons:
            cv2.fillConvexPoly(picture, outline, colour, self._style, self._shift)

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
                sightings = [Sighting(section, *reach) for section in road.sections]
            outlook = Outlook(sightings, landscape, road.lap_m, 1 if self._large else 2)
            self._outlook, self._props = (road, here, landscape, outlook), None
        return self._outlook[3]

    def _shade(self, ground: Frame, seen: Floats, strength: float) -> None:
        light = np.full(ground.shape, UNIT, np.uint8)
        shade = (UNIT * (1 - strength * SHADE)).tolist()
        ahead = seen[2].reshape(-1, scenery.CORNERS).max(axis=1) > 1
        outlines = _corners(seen).reshape(-1, scenery.CORNERS, 2)[ahead]
        outlines[..., 1] -= self._top << SHIFT
        for outline in outlines:
            cv2.fillPoly(light, [outline], shade, cv2.LINE_8, SHIFT)
        cv2.multiply(ground, cv2.blur(light, (3, 3)), dst=ground, scale=1 / UNIT)


def _corners(seen: Floats) -> NDArray[np.int32]:
    """Projected points as OpenCV's corners. Those behind the camera land far below the picture."""
    pixels = seen[:2] * ((1 << SHIFT) / np.maximum(seen[2], NEAR_M))
    return np.ascontiguousarray(pixels.T, dtype=np.int32)
