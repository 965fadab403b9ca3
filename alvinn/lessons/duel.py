"""Two pupils learn side by side, then drive the same road, each in a world of its own."""

from collections import deque
from collections.abc import Callable

import numpy as np

from alvinn.driving.drive import Drive, Rules
from alvinn.driving.drivers import NetDriver
from alvinn.driving.score import LANE_LIMIT_M
from alvinn.lessons.material import unseen_course
from alvinn.lessons.pupil import Pupil
from alvinn.lessons.scene import Job, Scene
from alvinn.pilot.model import Model
from alvinn_sim.car import STEPS_PER_SECOND
from alvinn_sim.world import Course

TRACE_S = 20
SHOVE_M, SHOVE_DEG = 0.6, 8.0
STEPS_PER_TICK = 12


def shove(*drives: Drive) -> None:
    """Push each car to the same place, off centre and pointing outward, as a fair test."""
    side = -1 if sum(drive.world.offset_m for drive in drives) > 0 else 1
    for drive in drives:
        turn_deg = side * SHOVE_DEG - float(np.degrees(drive.world.heading_error))
        drive.shove(side * SHOVE_M - drive.world.offset_m, turn_deg)


class Runner:
    def __init__(self, model: Callable[[], Model], course: Course) -> None:
        self._model, self.drive = model, Drive(course)
        self.offsets_m: deque[float] = deque(maxlen=TRACE_S * STEPS_PER_SECOND)
        self.put_back_s = -np.inf  # when it last was

    def step(self) -> None:
        world, score = self.drive.world, self.drive.score
        before, side = score.interventions, float(np.sign(world.offset_m))
        self.drive.step(NetDriver([self._model()]), Rules.SCORED)
        if score.interventions > before:
            self.put_back_s = world.time_s
        self.offsets_m.append(
            side * LANE_LIMIT_M if score.interventions > before else world.offset_m
        )


class Duel(Scene):
    names: tuple[str, str]

    @property
    def held(self) -> bool:
        """Whether the cars wait, so that the room can guess first."""
        raise NotImplementedError

    def teach(self) -> Job:
        """Make the two pupils."""
        raise NotImplementedError

    @property
    def course(self) -> Course:
        return unseen_course(self.seed)

    def start(self) -> None:
        self.pupils: list[Pupil] = []
        self.cars: list[Runner] = []
        self.job, self.close_up = self._learn(), None
        next(self.job)

    def _learn(self) -> Job:
        yield from self.teach()
        while not all(pupil.done for pupil in self.pupils):
            for pupil in self.pupils:
                pupil.learn(STEPS_PER_TICK)
            yield None
        self.line_up()

    def line_up(self) -> None:
        if all(pupil.done for pupil in self.pupils):
            self.cars = [Runner(pupil.model, self.course) for pupil in self.pupils]

    def shove(self) -> None:
        shove(*(car.drive for car in self.cars))

    def tick(self) -> None:
        super().tick()
        for car in self.cars if self.car_steps and not self.held else ():
            car.step()
