"""The challenge's rules: a driver's lesson, their net's race, and the ranking."""

import math
from dataclasses import dataclass

from alvinn.driving.drivers import NetDriver
from alvinn.driving.score import Score
from alvinn.lessons.duel import Runner
from alvinn.lessons.material import unseen_course
from alvinn.pilot.model import Model
from alvinn.pilot.model_file import load_bundled

LESSON_S, RACE_S = 60, 20
TEACHER = "Scripted teacher"


@dataclass(frozen=True)
class Entry:
    name: str  # of the driver that the net learned from
    score: Score  # the net's, in the race
    own: Score | None = None  # the driver's, in the lesson

    @property
    def rank(self) -> tuple[int, float]:
        return self.score.interventions, self.score.offset_rms_m


class Runoff:
    """Every net gets the same road, which none has seen, and the same gusts of wind."""

    def __init__(self, name: str, model: Model, own: Score, seed: int) -> None:
        course = unseen_course(seed)
        self.cars = [
            Runner(f"{name}'s net", NetDriver([model]), course),
            Runner("The teacher's net", NetDriver([load_bundled(course.road)]), course),
        ]
        self.entries = [
            Entry(name, self.cars[0].drive.score, own),
            Entry(TEACHER, self.cars[1].drive.score),
        ]

    @property
    def seconds_left(self) -> int:
        return math.ceil(RACE_S - self.cars[0].drive.world.time_s - 1e-6)

    def step(self) -> None:
        if self.seconds_left:
            for car in self.cars:
                car.step()
