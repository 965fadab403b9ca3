"""Scripted drivers. They look at the world itself, not through the camera."""

import math
from collections import deque
from collections.abc import Callable

from alvinn_sim.car import DT, look_ahead_m, steering_towards
from alvinn_sim.keys import KeySteering, steering_limit
from alvinn_sim.world import World


def pursue(world: World, ahead_m: float, offset_m: float = 0.0) -> float:
    """The steering that reaches a point so far along the lane, and so far right of its centre."""
    aim = world.road.pose_at(world.along_m + ahead_m).moved(right=offset_m)
    return max(-1.0, min(1.0, steering_towards(*world.car.pose.sees(aim.x, aim.y))))


def teacher_steering(world: World) -> float:
    return pursue(world, look_ahead_m(world.car.speed_mps))


class Novice:
    """A scripted beginner on the arrow keys.

    It acts on what it saw a quarter of a second ago, misjudges where the centre is, puts up with
    small errors, taps, and now and then stops paying attention.
    """

    REACTION_STEPS = 4  # 0.27 s
    WANDER_M, WANDER_S = 0.3, 3.0  # how far and how slowly its idea of the centre drifts
    LAPSE_EVERY_S, LAPSE_STEPS = 15.0, 7

    def __init__(self, world: World) -> None:
        self._world, self._rng = world, world.course.rng("novice")
        self._keys = KeySteering()
        self._seen = deque([0.0] * self.REACTION_STEPS)
        self._bias_m = float(self._rng.uniform(-0.15, 0.15))
        self._wander_m = 0.0
        self._key, self._hold = 0, 0

    def key(self) -> int:
        """-1, 0 or 1: the key that it holds for this step."""
        world, rng = self._world, self._rng
        kick = self.WANDER_M * math.sqrt(2 * DT / self.WANDER_S) * rng.standard_normal()
        self._wander_m += kick - self._wander_m * DT / self.WANDER_S
        ahead_m = 2 * look_ahead_m(world.car.speed_mps)
        self._seen.append(pursue(world, ahead_m, self._bias_m + self._wander_m))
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

    def __call__(self) -> float:
        return self._keys.step(self.key(), self._world.car.speed_mps)


SCRIPTED: dict[str, Callable[[World], Callable[[], float]]] = {
    "teacher": lambda world: lambda: teacher_steering(world),
    "novice": Novice,
    "straight": lambda _: lambda: 0.0,
}
"""For each name, a function from a world to a function that gives the next steering."""
