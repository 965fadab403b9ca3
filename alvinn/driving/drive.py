"""Our simulator as a world for the loop: its rules, its score, and what a recording keeps."""

import math
from collections.abc import Iterator
from enum import Enum

from alvinn.driving import loop
from alvinn.driving.drivers import ScriptedDriver
from alvinn.driving.loop import Control, Driver, Senses
from alvinn.driving.score import INTERVENTION_S, LANE_LIMIT_M, Score
from alvinn.errors import AlvinnError
from alvinn.recordings.recording import Recording, Rig, Sample, from_samples
from alvinn_sim.car import DT, STEPS_PER_SECOND
from alvinn_sim.world import Course, World

RESCUE_M = 3.0  # beyond the road's edge
CRAWL, STAYING_S = 0.08, 2.0  # below this share of the course's speed, for this long, is a stop
GRACE_S = 3.0  # for a net to put right what it was handed
SETTLED_M, SETTLED_RAD = 0.3, math.radians(3)
MAX_SECONDS = 36_000


class Rules(Enum):
    """When the car is put back on the lane centre."""

    FREE = "only after a collision, far off the road or facing the wrong way"
    SHOWN = "at each intervention, but a stopped car waits, and every 6 s of that is another"
    SCORED = "at each intervention, and a stopped car is started again"


class Fault(Enum):
    STRAYED = "strayed 1 m from the lane centre"
    LEFT_ROAD = "left the road"
    TURNED = "turned round"
    COLLIDED = "hit a car"
    STOPPED = "stopped"


class Drive:
    """A `blind` one leaves the senses as they were at the start: a script has no use for them."""

    def __init__(self, course: Course, blind: bool = False) -> None:
        self.world = World(course)
        self.score = Score(free=course.free, on_circuit=course.on_circuit)
        self.stretch = 0
        self.fault: Fault | None = None  # the latest
        self.rules, self.over = Rules.FREE, False  # the road has no end
        self._free, self._blind = course.free, blind
        self._grace_s = self._slow_s = 0.0
        self._pushed = False  # it has braked ever since it was put back: the speed is not its own
        self._lap_scored = True  # from its start
        self._look()

    def _look(self) -> None:
        self.frame, self.scan = self.world.frame(), self.world.scan()  # the driver's next sight

    def rig(self, driver: str) -> Rig:
        course = self.world.course
        return Rig(
            course.camera,
            STEPS_PER_SECOND,
            course.road_name,
            course.weather,
            driver,
            course.seed,
            course.landscape,
            course.traffic,
            course.speed_mps,
            course.free,
        )

    def senses(self) -> Senses:
        return Senses(self.frame, self.world.car.speed_mps, self.scan)

    def advance(self, control: Control) -> bool:
        world, car, stretch = self.world, self.world.car, self.stretch
        rough, along_m, met = world.rough, world.along_m, world.traffic.met
        lap = world.laps and world.laps.count
        # In a lane the course sets the speed, and all that a driver can do about it is brake.
        braking = control.speed_mps is not None and control.speed_mps <= 0
        self._pushed = self._pushed and braking
        world.step(control.steering, control.speed_mps if self._free or braking else None)
        rough = rough or world.collided
        self.sample = Sample(
            self.frame, control.steering, car.speed_mps, car.turn_rad_s, rough, stretch, self.scan
        )
        if self.rules is Rules.FREE or self._in_grace():
            self._slow_s, self._lap_scored = 0.0, False
            if fault := self._mishap(RESCUE_M if self.rules is Rules.FREE else 0.0):
                self._put_back(fault)
        else:
            # Round a circuit, distance is progress: weaving gains none.
            metres = world.along_m - along_m if world.laps else car.speed_mps * DT
            self.score.count(metres, DT, world.offset_m)
            self._judge()
            self.score.cars_met += world.traffic.met - met
        if world.laps and world.laps.count != lap and world.laps.last_s:
            self.score.laps += self._lap_scored
            self.score.lapping_s += self._lap_scored * world.laps.last_s
            self._lap_scored = True
        if not self._blind:
            self._look()
        return self.stretch != stretch

    def step(self, driver: Driver, rules: Rules) -> Sample:
        """One turn of the loop under these rules, and what a recording would keep of it."""
        self.rules = rules
        loop.step(self, driver)
        return self.sample

    def hand_over(self) -> None:
        """A net takes the wheel. It is not to blame for where the car is, so it has a moment."""
        self.stretch += 1
        self._grace_s = GRACE_S

    def _in_grace(self) -> bool:
        world = self.world
        if self._grace_s > 0:
            straight = abs(world.offset_m) < SETTLED_M and abs(world.heading_error) < SETTLED_RAD
            self._grace_s = 0.0 if straight and not self._free else self._grace_s - DT
            if self._grace_s <= 0 and not self._free and abs(world.offset_m) > LANE_LIMIT_M:
                self._put_back(Fault.STRAYED)
        return self._grace_s > 0

    def _mishap(self, verge_m: float) -> Fault | None:
        if self.world.collided:
            return Fault.COLLIDED
        if self.world.beyond_edge_m > verge_m:
            return Fault.LEFT_ROAD
        return Fault.TURNED if abs(self.world.heading_error) > math.pi / 2 else None

    def _judge(self) -> None:
        world, score = self.world, self.score
        if self._free:
            fault = self._mishap(0.0)
        elif abs(world.offset_m) > LANE_LIMIT_M:
            fault = Fault.STOPPED if self._pushed and self.rules is Rules.SCORED else Fault.STRAYED
        else:
            fault = None
        if not (fault := fault or self._stop()):
            return
        self.fault = fault
        score.interventions += 1
        score.stops += fault is Fault.STOPPED
        score.collisions += fault is Fault.COLLIDED
        if fault is Fault.STOPPED:
            if self.rules is Rules.SHOWN:
                return
            world.car.speed_mps, self._slow_s = world.cruise_mps, 0.0
        self._put_back(fault)

    def _stop(self) -> Fault | None:
        """Where there may be a reason to pause, only staying stopped counts."""
        world = self.world
        if world.car.speed_mps > (CRAWL * world.cruise_mps if self._free else 0):
            self._slow_s = 0.0
            return None
        self._slow_s += DT
        if self._slow_s < (STAYING_S if self._free else 0) + DT / 2:
            return None
        self._slow_s -= INTERVENTION_S
        return Fault.STOPPED

    def _put_back(self, fault: Fault) -> None:
        self.world.put_back()
        self.fault, self._pushed = fault, True
        self.stretch += 1

    def shove(self, right_m: float = 0.0, turn_deg: float = 0.0) -> None:
        self.world.shove(right_m, turn_deg)
        self.stretch += 1  # the odometry did not feel it
        self._look()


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
