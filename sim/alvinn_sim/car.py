"""A bicycle-model car, advanced in fixed steps."""

import math
from typing import NamedTuple

import numpy as np

STEPS_PER_SECOND = 15
DT = 1 / STEPS_PER_SECOND

FULL_LOCK = 0.16  # the path's curvature, per metre, at steering 1: a 6.25 m radius
WHEELBASE_M = 2.7  # the front wheels' angle is atan(curvature x wheelbase)
REAR_M, FRONT_M, WIDTH_M = 0.8, 3.3, 1.8  # the body, from the rear axle
STEERING_LAG_S = 0.1
STEERING_RATE = 3.0  # the most that the wheel can move in a second, in full locks
ACCELERATION, BRAKING = 4.0, 8.5  # m/s^2
GRIP, RACING_ACCELERATION = 9.0, 6.0  # m/s^2, on a circuit: the most sideways, and forwards
DRIFT, DRIFT_S = 0.0012, 1.0  # camber and wind bend the path by about this much, for this long
DEFAULT_SPEED, MAX_SPEED = 12.0, 45.0  # m/s


class Pose(NamedTuple):
    x: float
    y: float
    heading: float  # 0 is north; positive is to the right

    def moved(self, right: float = 0.0, ahead: float = 0.0, turn: float = 0.0) -> "Pose":
        cos, sin = math.cos(self.heading), math.sin(self.heading)
        return Pose(
            self.x + right * cos + ahead * sin,
            self.y - right * sin + ahead * cos,
            self.heading + turn,
        )

    def sees(self, x: float, y: float) -> tuple[float, float]:
        """How far to the right and ahead of this pose a point is."""
        cos, sin, dx, dy = math.cos(self.heading), math.sin(self.heading), x - self.x, y - self.y
        return dx * cos - dy * sin, dx * sin + dy * cos


def look_ahead_m(speed_mps: float) -> float:
    """How far ahead a good driver aims: half a second, but no nearer than 6 m."""
    return max(6.0, 0.5 * speed_mps)


def steering_towards(right: float, ahead: float) -> float:
    """Pure pursuit: the circle from the car through a point has curvature 2x / (x^2 + y^2)."""
    return 2 * right / (right * right + ahead * ahead) / FULL_LOCK


class Car:
    """The pose is that of the rear axle, which follows a path of curvature wheel x FULL_LOCK.

    A `racing` car is quicker, and runs wide when a bend asks for more than its grip.
    """

    def __init__(
        self, pose: Pose, speed_mps: float, rng: np.random.Generator, racing: bool = False
    ) -> None:
        self.acceleration, self.grip = (
            (RACING_ACCELERATION, GRIP) if racing else (ACCELERATION, math.inf)
        )
        self.braking = self.sliding = False
        self.pose, self.speed_mps, self._rng = pose, speed_mps, rng
        self.wheel = 0.0  # where the steering really is, -1 to 1
        self.turn_rad_s = 0.0
        self._drift = 0.0

    def step(self, steering: float, wanted_speed_mps: float) -> None:
        before = self.wheel
        wanted_change = (_within(steering, 1) - before) * (1 - math.exp(-DT / STEERING_LAG_S))
        self.wheel += _within(wanted_change, STEERING_RATE * DT)
        change = max(0.0, wanted_speed_mps) - self.speed_mps
        self.speed_mps += max(-BRAKING * DT, min(self.acceleration * DT, change))
        self.braking = change < -1.5 * DT or wanted_speed_mps <= 0
        kick = DRIFT * math.sqrt(2 * DT / DRIFT_S) * self._rng.standard_normal()
        self._drift += kick - self._drift * DT / DRIFT_S
        # A gust pushes with a force, which bends a fast car's path less.
        drift = self._drift * (DEFAULT_SPEED / max(self.speed_mps, DEFAULT_SPEED)) ** 2
        self.turn_rad_s = ((before + self.wheel) / 2 * FULL_LOCK + drift) * self.speed_mps
        self.sliding = abs(self.turn_rad_s) * self.speed_mps > self.grip
        if self.sliding:
            self.turn_rad_s = _within(self.turn_rad_s, self.grip / self.speed_mps)
        distance, turn = self.speed_mps * DT, self.turn_rad_s * DT
        self.pose = self.pose.moved(
            distance * math.sin(turn / 2), distance * math.cos(turn / 2), turn
        )


def _within(value: float, limit: float) -> float:
    return limit if value > limit else -limit if value < -limit else value
