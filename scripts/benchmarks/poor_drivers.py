"""Imperfect scripted drivers, built unlike the novice. Nothing was tuned on them."""

import math
from collections import deque
from collections.abc import Callable

from alvinn.driving.loop import Control, Senses
from alvinn_sim.car import DT, FULL_LOCK
from alvinn_sim.keys import KeySteering, steering_limit
from alvinn_sim.world import World


class PoorDriver:
    def __init__(self, world: World) -> None:
        self.world, self.rng = world, world.course.rng("poor driver")

    def bend(self, ahead_m: float) -> float:
        """The steering that the road itself needs, so far ahead."""
        near, far = (self.world.road.pose_at(self.world.along_m + ahead_m + m) for m in (0, 4))
        return (far.heading - near.heading) / 4 / FULL_LOCK

    def control(self, senses: Senses) -> Control:
        raise NotImplementedError

    def reset(self) -> None:
        """It carries on regardless."""


class Glancer(PoorDriver):
    """Looks up about twice a second, and commits to one key press of a guessed length."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._keys, self._plan = KeySteering(), deque[int]()

    def control(self, senses: Senses) -> Control:
        world = self.world
        if not self._plan:
            drift_m = world.offset_m + self.rng.normal(0, 0.3) + 11 * world.heading_error
            wanted = (self.bend(3) - 0.085 * drift_m) / steering_limit(world.car.speed_mps)
            now = self._keys.steering / steering_limit(world.car.speed_mps)
            presses = round(min(7, abs(wanted - 0.45 * now) * 9 * self.rng.uniform(0.6, 1.4)))
            key = 1 if wanted > 0.45 * now else -1
            self._plan.extend(
                [key] * presses + [0] * max(0, int(self.rng.integers(5, 8)) - presses)
            )
        return Control(self._keys.step(self._plan.popleft(), world.car.speed_mps))


class Oversteerer(PoorDriver):
    """A shaky hand on a mouse, a third of a second late, that hugs the right and overcorrects."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._late, self._tremor = deque([0.0] * 5), 0.0

    def control(self, senses: Senses) -> Control:
        world = self.world
        drift_m = world.offset_m - 0.25 + 14 * world.heading_error
        self._late.append(0.8 * self.bend(4) - 0.06 * drift_m)
        self._tremor += 0.07 * math.sqrt(DT) * self.rng.standard_normal() - self._tremor * DT * 2
        limit = steering_limit(world.car.speed_mps)
        return Control(max(-limit, min(limit, self._late.popleft() + self._tremor)))


POOR_DRIVERS: dict[str, Callable[[World], PoorDriver]] = {
    "glancer": Glancer,
    "oversteerer": Oversteerer,
}
