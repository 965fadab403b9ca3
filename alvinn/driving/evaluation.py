"""Long closed-loop drives, cut into legs so that every core can take some."""

import math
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

Contestant = str | Sequence[Model]
"""A scripted driver's name, or the models that share the wheel."""


def evaluate(contestant: Contestant, course: Course, km: float, workers: int | None = 1) -> Score:
    """Drive so far and score it. The result does not depend on the number of workers.

    `workers=None` uses every core, and then a script needs its `if __name__ == "__main__":`.
    """
    return sum(leg_scores(contestant, course, km, workers), Score())


def leg_scores(
    contestant: Contestant, course: Course, km: float, workers: int | None
) -> Iterator[Score]:
    if not 0 < km <= MAX_KM:
        raise AlvinnError(f"The distance must be above 0 and at most {MAX_KM:,} km.")
    if isinstance(contestant, str):
        check_scripted(contestant)
    legs = range(math.ceil(km / LEG_KM))
    return for_each_seed(partial(_drive_leg, contestant, course, km), legs, workers)


def _drive_leg(contestant: Contestant, course: Course, km: float, leg: int) -> Score:
    drive = Drive(replace(course, leg=leg))
    driver = (
        ScriptedDriver(contestant, drive.world)
        if isinstance(contestant, str)
        else NetDriver(contestant)
    )
    while drive.score.metres < 1000 * min(LEG_KM, km - leg * LEG_KM):
        drive.step(driver, Rules.SCORED)
    return drive.score
