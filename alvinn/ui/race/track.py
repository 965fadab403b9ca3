"""The cars on the track, seen from a helicopter."""

import math
from functools import lru_cache

import numpy as np

from alvinn.driving.race import Entrant, Heat
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.race.boards import paint, short
from alvinn.ui.theme import BLACK, DARK, WHITE
from alvinn_sim.bodywork import Body
from alvinn_sim.camera import Camera
from alvinn_sim.car import Pose
from alvinn_sim.renderer import Renderer

MOST_PIXELS, MOST_CARS = 330_000, 9  # to keep the frame rate
LANES = (0, -1, 1, -0.5, 0.5)  # shares of the room to the left or right
HIDDEN_M = 1.3  # a car this near to a better-placed one would only flicker inside it
PAN_M, PAN_S = 25, 0.7  # when another car is followed, the camera glides this far, in this time
LABEL, MOST_LABELS = 26, 7


@lru_cache(maxsize=2)
def _renderer(width: int, height: int) -> Renderer:
    across = math.degrees(2 * math.atan(0.56 * width / height))
    return Renderer(Camera(width, height, min(max(across, 10), 150), 8.5, 21.0, 19.0))


class Helicopter:
    """It flies along the middle of the road, far enough back to see who is chasing."""

    def __init__(self) -> None:
        self._followed: Entrant | None = None
        self._along_m = self._slack_m = 0.0

    def advance(self, seconds: float) -> None:
        self._slack_m *= math.exp(-seconds / PAN_S)

    def draw(
        self, canvas: Canvas, box: Box, heat: Heat, standings: list[Entrant], followed: Entrant
    ) -> None:
        world, (_, along_m) = followed.drive.world, followed.at(heat.clock_s)
        if followed is not self._followed:
            self._followed = followed
            self._slack_m = max(-PAN_M, min(PAN_M, self._along_m - along_m))
        self._along_m = along_m = along_m + self._slack_m
        behind, here, ahead = (world.road.pose_at(along_m + m) for m in (-20, 0, 8))
        pose = Pose(here.x, here.y, math.atan2(ahead.x - behind.x, ahead.y - behind.y))

        near: list[tuple[Entrant, Pose]] = []
        bodies: list[Body] = []
        for entrant in dict.fromkeys([followed, *standings]):
            if entrant.finish_s or abs(entrant.along_m - along_m) > 80:
                continue
            place = _fanned_out(entrant, heat.clock_s)
            right, forward = pose.sees(place.x, place.y)
            if forward > -12 and abs(right) < forward + 19:
                near.append((entrant, place))
                clear = all(math.dist(place[:2], body.pose[:2]) > HIDDEN_M for body in bodies)
                if clear and len(bodies) < MOST_CARS:
                    braking = entrant.drive.world.car.braking
                    bodies.append(Body(place, paint(entrant), braking))

        width, height = canvas.rect(box).size
        shrink = min(1.0, math.sqrt(MOST_PIXELS / (width * height)), 4096 / max(width, height))
        renderer = _renderer(max(16, round(width * shrink)), max(16, round(height * shrink)))
        looks = world.forecast.at(heat.clock_s), heat.clock_s, world.itinerary.at(heat.clock_s)
        picture = renderer.render(world.road, along_m, pose, *looks, bodies + world.bodies())
        canvas.picture(picture, box, smooth=True)

        camera, marks = renderer.camera, []
        for entrant, place in near:
            roof = np.array([*pose.sees(*place.moved(ahead=0.8)[:2]), 1.5])
            point = box.at(*(camera.pixels(roof) / (camera.width, camera.height)).tolist())
            if box.holds(point):
                marks.append((entrant, point))
        _label(canvas, box, marks)


def _lane(entrant: Entrant) -> float:
    return LANES[entrant.number % len(LANES)]


def _fanned_out(entrant: Entrant, time_s: float) -> Pose:
    """Nets that learned alike take the same line, so each is drawn a little to one side of it.

    Only the room that it has is used: a car is shown off the road just when it is.
    """
    world, lane = entrant.drive.world, _lane(entrant)
    pose, along_m = entrant.at(time_s)
    offset_m, _ = world.road.pose_at(along_m).sees(pose.x, pose.y)
    left, right = world.road.section_at(along_m).edges_at(along_m)
    room_m = (right - offset_m if lane > 0 else offset_m - left) - 1.3
    return pose.moved(right=lane * max(0.0, min(room_m, 4.0)))


def _label(canvas: Canvas, box: Box, marks: list[tuple[Entrant, tuple[float, float]]]) -> None:
    """Names stand to one side of the cars, in the same order, with a line to each."""
    floors, height = [box.bottom - 8, box.bottom - 230], LABEL * 1.35
    plates, roofs = [], sorted((roof for _, roof in marks), key=lambda roof: -roof[1])
    for entrant, (x, y) in sorted(marks[:MOST_LABELS], key=lambda mark: -mark[1][1]):
        text = short(entrant.name, 14) + " (off)" * bool(entrant.waiting)
        width = canvas.text_width(text, LABEL, bold=True) + 22
        side = int(_lane(entrant) > 0 if _lane(entrant) else entrant.number % 2)
        left = (
            max(x + 40, box.centre[0] + 150) if side else min(x - 40, box.centre[0] - 150) - width
        )
        left = max(box.x + 4, min(left, box.right - width - 4))
        plate = Box(left, min(y, floors[side]) - height, width, height)
        for car_x, car_y in roofs:  # nearest first, so the plate rises clear of them all
            if plate.inset(-38, -24).holds((car_x, car_y + 14)):
                plate = plate._replace(y=car_y - 12 - height)
        if plate.y < box.y + 60:
            continue
        floors[side] = plate.y - 4
        canvas.lines([(x, y), plate.at(1 - side, 0.5)], paint(entrant), 2)
        plates.append((entrant, text, plate))
    for entrant, text, plate in plates:
        canvas.fill(plate, BLACK, radius=6)
        canvas.outline(plate, paint(entrant), 3, radius=6)
        canvas.text(text, plate, LABEL, DARK.bad if entrant.waiting else WHITE, "centre", bold=True)
