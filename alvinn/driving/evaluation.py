"""Long closed-loop drives, cut into legs so that every core can take some."""

import math
import multiprocessing
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from signal import SIG_IGN, SIGINT, signal

from alvinn.driving.drivers import NetDriver, ScriptedDriver
from alvinn.driving.loop import Drive, Rules
from alvinn.driving.score import Score
from alvinn.errors import AlvinnError
from alvinn.pilot.model import Model
from alvinn_sim.world import Course

LEG_KM, MAX_KM = 2.5, 100_000

Contestant = str | Sequence[Model]
"""A scripted driver's name, or the models that share the wheel."""


def evaluate(contestant: Contestant, course: Course, km: float, workers: int = 1) -> Score:
    """Drive so far and score it. The result does not depend on the number of workers."""
    return sum(leg_scores(contestant, course, km, workers), Score())


def leg_scores(contestant: Contestant, course: Course, km: float, workers: int) -> Iterator[Score]:
    if not 0 < km <= MAX_KM:
        raise AlvinnError(f"The distance must be above 0 and at most {MAX_KM:,} km.")
    legs, drive = range(math.ceil(km / LEG_KM)), partial(_drive_leg, contestant, course, km)
    if min(workers, len(legs)) == 1:
        yield from map(drive, legs)
        return
    # Ctrl-C is for the parent alone to answer, or every worker would print a traceback.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(min(workers, len(legs)), context, signal, (SIGINT, SIG_IGN))
    try:
        yield from pool.map(drive, legs)
    finally:
        pool.shutdown(cancel_futures=True)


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
