"""Long closed-loop drives, cut into legs so that every core can take some."""

import math
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from alvinn.driving.drive import Drive, Rules
from alvinn.driving.drivers import NetDriver, ScriptedDriver, check_scripted
from alvinn.driving.score import Score
from alvinn.errors import AlvinnError
from alvinn.parallel import for_each_seed
from alvinn.pilot.model import Model
from alvinn_sim.world import Course

LEG_KM, MAX_KM = 2.5, 100_000
WORKER_KM = 10  # starting a process costs as much as driving a few kilometres

Contestant = str | Sequence[Model]
"""A scripted driver's name, or the models that share the wheel."""


def evaluate(contestant: Contestant, course: Course, km: float, workers: int | None = 1) -> Score:
    """Drive so far and score it. The result does not depend on the number of workers."""
    return sum(leg_scores(contestant, course, km, workers), Score())


def workers_for(km: float) -> int:
    """As many as there are cores, if each then has enough to do to be worth starting."""
    return max(1, min(os.cpu_count() or 1, int(km / WORKER_KM)))


def legs_m(course: Course, km: float) -> list[float]:
    """The length of each leg. On a circuit from a file, a leg is a whole number of laps."""
    if not 0 < km <= MAX_KM:
        raise AlvinnError(f"The distance must be above 0 and at most {MAX_KM:,} km.")
    leg_m = 1000 * LEG_KM
    if course.circuit_file and (circuit := course.circuit()):
        leg_m = math.ceil(leg_m / circuit.length_m) * circuit.length_m
    return [min(leg_m, 1000 * km - leg * leg_m) for leg in range(math.ceil(1000 * km / leg_m))]


def leg_scores(
    contestant: Contestant, course: Course, km: float, workers: int | None
) -> Iterator[Score]:
    legs = list(enumerate(legs_m(course, km)))
    if isinstance(contestant, str):
        check_scripted(contestant)
    return for_each_seed(partial(drive_leg, contestant, course), legs, workers)


def drive_leg(contestant: Contestant, course: Course, leg: tuple[int, float]) -> Score:
    number, metres = leg
    drive = Drive(replace(course, leg=number), blind=isinstance(contestant, str))
    driver = (
        ScriptedDriver(contestant, drive.world)
        if isinstance(contestant, str)
        else NetDriver(contestant)
    )
    while drive.score.metres < metres:
        drive.step(driver, Rules.SCORED)
    return drive.score
