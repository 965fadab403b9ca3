"""The audience's view: the world from behind the car, with the car in it."""

from collections.abc import Sequence

import numpy as np

from alvinn_sim import textures
from alvinn_sim.arrays import Frame
from alvinn_sim.bodywork import PAINT, Body
from alvinn_sim.camera import Camera
from alvinn_sim.car import DT, Pose
from alvinn_sim.kinds import Colour
from alvinn_sim.renderer import Renderer
from alvinn_sim.world import World

__all__ = ["PAINT", "ChaseView"]

LABEL_UP_M, LABEL_RANGE_M = 2.1, 90


class ChaseView:
    def __init__(self, width: int, height: int) -> None:
        # The same upright field of view whatever the shape, so that the car is always in sight.
        across = np.degrees(2 * np.arctan(0.46 * width / height))
        self.camera = Camera(width, height, float(np.clip(across, 10, 150)), 3.5, 11.0, 8.2)
        self._renderer = Renderer(self.camera)
        for pattern in textures.PATTERNS:  # now, or a change of landscape would stutter
            textures.ground_grain(pattern, 1)
        self.labels: list[tuple[Body, float, float]] = []
        """The named cars in the last picture, nearest first, with the column and row over each."""

    def render(
        self,
        world: World,
        lag: float = 0.0,
        paint: Colour = PAINT,
        others: Sequence[Body] = (),
        name: str = "",
    ) -> Frame:
        """`lag` looks back by that share of a step, so that a window can move smoothly.

        `others` are drawn as well as the world's traffic: a ghost, or the rest of a race.
        """
        car, back_s = world.car, lag * DT
        pose: Pose = car.pose.moved(0, -car.speed_mps * back_s, -car.turn_rad_s * back_s)
        lean = -0.004 * car.turn_rad_s * car.speed_mps  # outward, in a bend
        bodies = [_as_seen(pose, body, back_s) for body in (*world.bodies(), *others)]
        bodies.append(Body(pose, paint, car.braking, name, lean=lean, camera=True))
        time_s = max(0.0, world.time_s - back_s)
        weather, landscape = world.forecast.at(time_s), world.itinerary.at(time_s)
        self._place_labels(pose, bodies)
        return self._renderer.render(
            world.road, world.along_m, pose, weather, time_s, landscape, bodies
        )

    def _place_labels(self, pose: Pose, bodies: list[Body]) -> None:
        places = [(pose.sees(*b.pose.moved(ahead=0.8)[:2]), b) for b in bodies if b.name]
        self.labels = []
        for (right, ahead), body in sorted(places, key=lambda each: each[0][1]):
            if -4 < ahead < LABEL_RANGE_M:
                column, row = self.camera.pixels(np.array([right, ahead, LABEL_UP_M])).tolist()
                if 0 <= column < self.camera.width:
                    self.labels.append((body, column, row))


def _as_seen(followed: Pose, body: Body, back_s: float) -> Body:
    """A car a moment ago. One that would hide the followed car is made see-through."""
    pose = body.pose.moved(ahead=-body.speed_mps * back_s)
    right, ahead = followed.sees(pose.x, pose.y)
    return body._replace(pose=pose, ghost=body.ghost or (abs(right) < 1.8 and -12 < ahead < 0))
