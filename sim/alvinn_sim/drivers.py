"""Scripted drivers. They look at the world itself, but act only on what a driver could see."""

import math
from collections import deque
from collections.abc import Callable

from alvinn_sim.car import DEFAULT_SPEED, DT, WIDTH_M, look_ahead_m, steering_towards
from alvinn_sim.keys import KeySteering, pedal_speed, steering_limit
from alvinn_sim.range_finder import RANGE_M
from alvinn_sim.traffic import OtherCar
from alvinn_sim.world import World

Wish = tuple[float, float | None]
"""Steering, and a speed in m/s where the driver sets it."""

WIDE_BERTH_M, TIGHT_BERTH_M = 3.3, 2.25  # between the middles of two cars, side by side
KERB_M = 0.75  # the nearest that the middle of the car is taken to the road's edge
PULL_OUT_M, PULL_IN_M = (
    (34, 10),
    (-7, -24),
)  # how far ahead the other car is as each starts and ends
PASSING_PACE = 0.6  # on a circuit, the rest of the grip is kept for getting round a car
FOLLOWING_M, FOLLOWING_S = 7.0, 1.2  # the gap behind a car: this far, and this long


def pursue(world: World, ahead_m: float, offset_m: float = 0.0) -> float:
    """The steering that reaches a point so far along the lane, and so far right of its centre."""
    aim = world.road.pose_at(world.along_m + ahead_m).moved(right=offset_m)
    return max(-1.0, min(1.0, steering_towards(*world.car.pose.sees(aim.x, aim.y))))


def _passing_offset(world: World, other: OtherCar) -> float | None:
    """Where to drive to pass a car on its left, or None if there is no room."""
    left, _ = world.road.section_at(other.along_m).edges_at(other.along_m)
    offset = max(left + KERB_M, other.offset_m - WIDE_BERTH_M)
    return offset if other.offset_m - offset >= TIGHT_BERTH_M else None


def _ramp(value: float, start: float, end: float) -> float:
    """From 0 at the start to 1 at the end, smoothly."""
    return (1 - math.cos(math.pi * max(0.0, min(1.0, (value - start) / (end - start))))) / 2


def _in_sight(world: World) -> list[tuple[float, OtherCar]]:
    """Each car that matters, with how far ahead it is."""
    gaps = ((other.along_m - world.along_m, other) for other in world.traffic.cars)
    return [(gap, other) for gap, other in gaps if PULL_IN_M[1] < gap < RANGE_M]


def _round_traffic(world: World, ahead_m: float, offset_m: float) -> float:
    """The offset to aim for so far ahead, given the one wanted on an empty road."""
    haste = max(1.0, world.cruise_mps / DEFAULT_SPEED)  # a fast car pulls out sooner
    for gap, other in _in_sight(world):
        if (passing := _passing_offset(world, other)) is not None:
            out = _ramp((gap - ahead_m) / haste, *PULL_OUT_M) - _ramp(gap - ahead_m, *PULL_IN_M)
            offset_m += (passing - offset_m) * out
    return offset_m


def teacher_steering(world: World) -> float:
    ahead_m = look_ahead_m(world.car.speed_mps)
    line_m = world.circuit.line_m(world.along_m + ahead_m) if world.circuit else 0.0
    return pursue(world, ahead_m, _round_traffic(world, ahead_m, line_m))


def teacher_speed(world: World) -> float:
    """As fast as the bends in sight allow, and slower behind a car that is in the way."""
    speed, others = world.cruise_mps, _in_sight(world)
    if world.circuit:
        pace = min(world.course.pace, PASSING_PACE) if others else world.course.pace
        speed = world.circuit.speed_mps(world.along_m, pace)
    for gap, other in others:
        if gap > 0:
            if _passing_offset(world, other) is None:
                speed = min(speed, max(0.0, (gap - FOLLOWING_M) / FOLLOWING_S))
            elif abs(other.offset_m - world.offset_m) < WIDTH_M + 0.2:
                speed = min(speed, max(2.0, 1.2 * (gap - FOLLOWING_M)))
    return speed


def teacher(world: World) -> Wish:
    return teacher_steering(world), teacher_speed(world) if world.course.free else None


class Novice:
    """A scripted beginner on the arrow keys.

    It acts on what it saw a quarter of a second ago, misjudges where the centre is, puts up with
    small errors, taps, and now and then stops paying attention. With pedals, it also misjudges
    its speed, and knows no racing line.
    """

    REACTION_STEPS = 4  # 0.27 s
    WANDER_M, WANDER_S = 0.3, 3.0  # how far and how slowly its idea of the centre drifts
    LAPSE_EVERY_S, LAPSE_STEPS = 15.0, 7
    MISJUDGING, CONTENT_MPS = 0.1, 1.0  # the share by which its speed drifts, and an error it bears

    def __init__(self, world: World) -> None:
        self._world, self._rng = world, world.course.rng("novice")
        self._keys = KeySteering()
        self._seen = deque([0.0] * self.REACTION_STEPS)
        self._bias_m = float(self._rng.uniform(-0.15, 0.15))
        self._wander_m = 0.0
        self._key, self._hold = 0, 0
        self._speeds_seen = deque([world.car.speed_mps] * self.REACTION_STEPS)
        self._haste = 0.0
        self._pedal, self._pedal_hold = 0, 0

    def _drift(self, value: float, deviation: float) -> float:
        kick = deviation * math.sqrt(2 * DT / self.WANDER_S) * self._rng.standard_normal()
        return value + (kick - value * DT / self.WANDER_S)

    def key(self) -> int:
        """-1, 0 or 1: the key that it holds for this step."""
        world, rng = self._world, self._rng
        self._wander_m = self._drift(self._wander_m, self.WANDER_M)
        ahead_m = 2 * look_ahead_m(world.car.speed_mps)
        offset_m = _round_traffic(world, ahead_m, 0.0) + self._bias_m + self._wander_m
        self._seen.append(pursue(world, ahead_m, offset_m))
        wanted = self._seen.popleft()

        self._hold -= 1
        if self._hold <= 0:
            error = (wanted - self._keys.steering) / steering_limit(world.car.speed_mps)
            self._key = 0 if abs(error) < 0.08 else int(math.copysign(1, error))
            if self._key * self._keys.steering < 0 and abs(error) < 0.3:
                self._key = 0  # letting go will do
            self._hold = int(rng.integers(1, 4))
        if rng.random() < DT / self.LAPSE_EVERY_S:
            self._key, self._hold = 0, self.LAPSE_STEPS
        return self._key

    def pedal(self) -> int:
        """-1 (brake), 0 or 1: the pedal that it holds for this step."""
        self._haste = self._drift(self._haste, self.MISJUDGING)
        self._speeds_seen.append(teacher_speed(self._world) * (1 + self._haste))
        error = self._speeds_seen.popleft() - self._world.car.speed_mps
        self._pedal_hold -= 1
        if self._pedal_hold <= 0:
            self._pedal = 0 if abs(error) < self.CONTENT_MPS else int(math.copysign(1, error))
            self._pedal_hold = int(self._rng.integers(2, 6))
        return self._pedal

    def __call__(self) -> Wish:
        speed_mps = self._world.car.speed_mps
        steering = self._keys.step(self.key(), speed_mps)
        return steering, pedal_speed(self.pedal(), speed_mps) if self._world.course.free else None


SCRIPTED: dict[str, Callable[[World], Callable[[], Wish]]] = {
    "teacher": lambda world: lambda: teacher(world),
    "novice": Novice,
    "straight": lambda _: lambda: (0.0, None),
}
"""For each name, a function from a world to a function that gives its next wish."""
