"""The audience's view: the world from behind the car, with the car in it."""

import cv2
import numpy as np

from alvinn_sim.arrays import Floats, Frame
from alvinn_sim.camera import Camera
from alvinn_sim.car import DT, Pose
from alvinn_sim.kinds import Colour
from alvinn_sim.props import SHIFT
from alvinn_sim.renderer import Renderer
from alvinn_sim.weather import Weather
from alvinn_sim.world import World

PAINT: Colour = (226, 88, 38)
GLASS: Colour = (34, 48, 66)
RUBBER: Colour = (24, 24, 28)

Level = tuple[float, float, float]  # half-width, ahead of the rear axle, and up, in metres


def _panel(*levels: Level, shift: float = 0.0) -> Floats:
    """A polygon that is the same on both sides of a line `shift` from the car's middle."""
    right = [(shift + half, ahead, up) for half, ahead, up in levels]
    left = [(shift - half, ahead, up) for half, ahead, up in reversed(levels)]
    return np.array(right + left)


def _pair(shift: float, *levels: Level) -> list[Floats]:
    return [_panel(*levels, shift=side * shift) for side in (-1, 1)]


_SHADOW = _panel((0.8, -0.95, 0), (1.0, -0.7, 0), (0.98, 3.3, 0))
_TYRES = _pair(0.72, (0.12, -0.3, 0), (0.14, -0.36, 0.1), (0.14, -0.3, 0.6))
_LAMPS = _pair(0.6, (0.19, -0.72, 0.66), (0.2, -0.7, 0.8))
# From the front to the back, the order in which they hide each other. A number is a shade of paint.
_BODY: list[tuple[Floats, Colour | float]] = [
    (_panel((0.87, -0.5, 0.9), (0.87, 2.4, 0.9), (0.74, 3.3, 0.78)), 0.92),
    *[(mirror, 0.7) for mirror in _pair(0.95, (0.09, 1.8, 0.98), (0.1, 1.8, 1.1))],
    (_panel((0.8, -0.4, 0.92), (0.82, 1.9, 0.92), (0.66, 1.5, 1.4), (0.66, 0, 1.42)), GLASS),
    (_panel((0.66, 0.0, 1.42), (0.67, 0.8, 1.47), (0.62, 1.5, 1.42)), 1.14),
    (_panel((0.84, -0.62, 0.92), (0.66, 0.0, 1.42)), 1.0),
    (_panel((0.7, -0.55, 0.99), (0.58, -0.07, 1.37)), GLASS),
    (_panel((0.64, -0.3, 1.2), (0.58, -0.07, 1.37)), (62, 84, 110)),
    (_panel((0.84, -0.7, 0.3), (0.89, -0.72, 0.55), (0.88, -0.7, 0.82), (0.84, -0.62, 0.93)), 0.8),
    (_panel((0.8, -0.76, 0.24), (0.88, -0.78, 0.34), (0.88, -0.76, 0.46)), (44, 44, 50)),
    (_panel((0.25, -0.74, 0.54), (0.25, -0.73, 0.68)), (232, 230, 214)),
    (_panel((0.05, 1.1, 1.46), (0.04, 1.1, 1.62)), RUBBER),
    (_panel((0.13, 1.0, 1.58), (0.13, 1.0, 1.7), (0.12, 1.3, 1.7)), (226, 228, 232)),
]


class ChaseView:
    def __init__(self, width: int, height: int) -> None:
        # The same upright field of view whatever the shape, so that the car is always in sight.
        across = np.degrees(2 * np.arctan(0.46 * width / height))
        self.camera = Camera(width, height, float(np.clip(across, 10, 150)), 3.5, 11.0, 8.2)
        self._renderer = Renderer(self.camera)

    def render(self, world: World, lag: float = 0.0, paint: Colour = PAINT) -> Frame:
        """`lag` looks back by that share of a step, so that a window can move smoothly."""
        car, back_s = world.car, lag * DT
        pose: Pose = car.pose.moved(0, -car.speed_mps * back_s, -car.turn_rad_s * back_s)
        weather = world.forecast.at(max(0.0, world.time_s - back_s))
        frame = self._renderer.render(
            world.road, world.along_m, pose, weather, world.time_s - back_s
        )
        lean = -0.004 * car.turn_rad_s * car.speed_mps  # outward, in a bend
        self._draw_car(frame, weather, paint, lean, braking=car.speed_mps < world.cruise_mps - 0.3)
        return frame

    def _draw_car(
        self, frame: Frame, weather: Weather, paint: Colour, lean: float, braking: bool
    ) -> None:
        def corners(points: Floats) -> np.ndarray[tuple[int, ...], np.dtype[np.int32]]:
            leaning = points + np.outer(points[:, 2], (lean, 0, 0))
            return (self.camera.pixels(leaning) * (1 << SHIFT)).astype(np.int32)

        def fill(picture: Frame, points: Floats, colour: Floats) -> None:
            cv2.fillPoly(picture, [corners(points)], colour.tolist(), cv2.LINE_AA, SHIFT)

        first_row = max(0, int(corners(_SHADOW)[:, 1].min() >> SHIFT) - 2)
        before = frame[first_row:].copy()
        fill(frame, _SHADOW, np.zeros(3))
        cv2.addWeighted(frame[first_row:], 0.45, before, 0.55, 0, dst=frame[first_row:])

        light = np.maximum(weather.light, 0.3)
        for points, colour in [*((tyre, RUBBER) for tyre in _TYRES), *_BODY]:
            own = np.multiply(paint, colour) if isinstance(colour, float) else np.array(colour)
            fill(frame, points, own * light)
        glowing = braking or weather.headlights > 0.5
        for lamp in _LAMPS:
            fill(frame, lamp, np.array((255, 60, 48) if glowing else (130, 18, 22)))
