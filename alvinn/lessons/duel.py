"""Two cars on the same road, each in a world of its own so that they cannot collide."""

from collections import deque

import numpy as np

from alvinn.driving.drive import Drive, Rules
from alvinn.driving.loop import Driver
from alvinn.driving.score import LANE_LIMIT_M
from alvinn_sim.car import STEPS_PER_SECOND
from alvinn_sim.world import Course

TRACE_S = 20
SHOVE_M, SHOVE_DEG = 0.6, 4.0


def shove(*drives: Drive) -> None:
    """Push each car to the same place, off centre and pointing outward, as a fair test."""
    side = -1 if sum(drive.world.offset_m for drive in drives) > 0 else 1
    for drive in drives:
        turn_deg = side * SHOVE_DEG - float(np.degrees(drive.world.heading_error))
        drive.shove(side * SHOVE_M - drive.world.offset_m, turn_deg)


class Runner:
    def __init__(self, name: str, driver: Driver, course: Course) -> None:
        self.name, self.drive, self._driver = name, Drive(course), driver
        self.offsets_m: deque[float] = deque(maxlen=TRACE_S * STEPS_PER_SECOND)
        self.put_back_s: deque[float] = deque(maxlen=100)

    def step(self) -> None:
        world, score = self.drive.world, self.drive.score
        before, side = score.interventions, float(np.sign(world.offset_m))
        self.drive.step(self._driver, Rules.SCORED)
        if score.interventions > before:
            self.put_back_s.append(world.time_s)
        self.offsets_m.append(
            side * LANE_LIMIT_M if score.interventions > before else world.offset_m
        )
