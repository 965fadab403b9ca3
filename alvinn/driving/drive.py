"""Our simulator as a world for the loop: its rules, its score, and what a recording keeps."""

import math
from collections.abc import Iterator
from enum import Enum

from alvinn.driving import loop
from alvinn.driving.drivers import ScriptedDriver
from alvinn.driving.loop import Control, Driver, Senses
from alvinn.driving.score import LANE_LIMIT_M, Score
from alvinn.errors import AlvinnError
from alvinn.recordings.recording import Recording, Rig, Sample, from_samples
from alvinn_sim.car import DT, STEPS_PER_SECOND
from alvinn_sim.world import Course, World

RESCUE_M = 3.0  # beyond the road's edge
MAX_SECONDS = 36_000


class Rules(Enum):
    """When the car is put back on the lane centre."""

    FREE = "only when it is far off the road or facing the wrong way"
    SHOWN = "when it is a metre from the centre; a stop counts, but the car waits"
    SCORED = "when it is a metre from the centre, or has stopped"


class Drive:
    def __init__(self, course: Course) -> None:
        self.world = World(course)
        self.score = Score()
        self.frame = self.world.frame()  # what the driver will be shown next
        self.stretch = 0
        self.rules, self.over = Rules.FREE, False  # the road has no end

    def rig(self, driver: str) -> Rig:
        course = self.world.course
        return Rig(
            course.camera, STEPS_PER_SECOND, course.road, course.weather, driver, course.seed
        )

    def senses(self) -> Senses:
        return Senses(self.frame, self.world.car.speed_mps)

    def advance(self, control: Control) -> bool:
        world, car, stretch = self.world, self.world.car, self.stretch
        rough, was_moving = world.rough, car.speed_mps > 0
        world.step(*control)
        self.sample = Sample(
            self.frame, control.steering, car.speed_mps, car.turn_rad_s, rough, stretch
        )
        if self.rules is Rules.FREE:
            if world.beyond_edge_m > RESCUE_M or abs(world.heading_error) > math.pi / 2:
                self._put_back()
        elif was_moving or car.speed_mps > 0:
            self._judge()
        self.frame = world.frame()
        return self.stretch != stretch

    def step(self, driver: Driver, rules: Rules) -> Sample:
        """One turn of the loop under these rules, and what a recording would keep of it."""
        self.rules = rules
        loop.step(self, driver)
        return self.sample

    def _judge(self) -> None:
        world, score = self.world, self.score
        score.count(world.car.speed_mps * DT, DT, world.offset_m)
        stopped, strayed = world.car.speed_mps == 0, abs(world.offset_m) > LANE_LIMIT_M
        score.stops += stopped
        score.interventions += stopped or strayed
        if stopped and self.rules is Rules.SCORED:
            world.car.speed_mps = world.cruise_mps
        if strayed or (stopped and self.rules is Rules.SCORED):
            self._put_back()

    def _put_back(self) -> None:
        self.world.put_back()
        self.stretch += 1

    def shove(self, right_m: float = 0.0, turn_deg: float = 0.0) -> None:
        self.world.shove(right_m, turn_deg)
        self.stretch += 1  # the odometry did not feel it
        self.frame = self.world.frame()


def check_seconds(seconds: float) -> None:
    if not DT <= seconds <= MAX_SECONDS:
        raise AlvinnError(f"A run lasts from 0.1 to {MAX_SECONDS:,} seconds (ten hours).")


def scripted_samples(drive: Drive, driver: str, seconds: float) -> Iterator[Sample]:
    """A scripted driver's recording, made under the same rules as a person's."""
    scripted = ScriptedDriver(driver, drive.world)
    for _ in range(round(seconds * STEPS_PER_SECOND)):
        yield drive.step(scripted, Rules.FREE)


def record_in_memory(course: Course, driver: str, seconds: float) -> Recording:
    drive = Drive(course)
    return from_samples(list(scripted_samples(drive, driver, seconds)), drive.rig(driver))
