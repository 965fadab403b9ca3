"""Nets that learned from poor driving, in a batch and on the fly."""

from functools import partial

import numpy as np

import alvinn
from alvinn.driving.evaluation import evaluate
from alvinn.driving.loop import Drive, Rules
from alvinn.driving.score import Score
from alvinn.driving.session import Session
from alvinn.parallel import for_each_seed
from alvinn.recordings.recording import from_samples
from alvinn_sim.car import STEPS_PER_SECOND
from alvinn_sim.world import Course

from .common import (
    DRIVING_SEED,
    RECORDING_SEED,
    SCORE_COLUMNS,
    cells,
    driven,
    learned,
    section,
    table,
)
from .poor_drivers import POOR_DRIVERS

SEEDS = 10


def run() -> str:
    own = driven("novice", 20)
    scores = [driven([learned("novice", 60, number=n)], 100, number=n) for n in range(SEEDS)]
    good = sum(s.interventions <= 10 and s.offset_rms_m < own.offset_rms_m for s in scores)
    rows = [["The novice itself", *cells(own)]]
    rows += [[f"Net, recording {n + 1}", *cells(score)] for n, score in enumerate(scores)]

    others = []
    for name in POOR_DRIVERS:
        own_rms, nets = zip(*for_each_seed(partial(_from_poor_driver, name), range(5)), strict=True)
        worst = f"{max(net.offset_rms_m for net in nets):.3f}"
        others.append([name, f"{np.mean(own_rms):.2f}", *cells(sum(nets, Score())), worst])

    live = []
    for driver, target in (("teacher", 10), ("novice", 45)):
        times, after = zip(*for_each_seed(partial(_on_the_fly, driver), range(SEEDS)), strict=True)
        worst = str(max(score.interventions for score in after))
        span = f"{min(times):.1f} to {max(times):.1f}"
        live.append([driver, span, target, *cells(sum(after, Score())), worst])

    return section(
        "Learning from a poor driver",
        "Each net learns from 60 s of the scripted novice on one-lane road, with default settings. "
        f"{good} of {SEEDS} had at most one intervention in 10 km and a smaller RMS offset than "
        "the novice (target: 9).",
        table(["Driver", *SCORE_COLUMNS], rows),
        "Two scripted drivers that are built differently, and that nothing was tuned on: five "
        "recordings of 60 s each, and 20 km for each net.",
        table(["Driver", "Its own RMS, m", *SCORE_COLUMNS, "Worst net's RMS, m"], others),
        f"On the fly, {SEEDS} seeds each: the net takes over when its gauge says ready, and drives "
        "the next 10 km (target: at most one intervention).",
        table(["Driver", "Ready after, s", "Target, s", *SCORE_COLUMNS, "Most in one run"], live),
    )


def _from_poor_driver(name: str, number: int) -> tuple[float, Score]:
    drive = Drive(Course(seed=RECORDING_SEED + number))
    driver, samples, offsets = POOR_DRIVERS[name](drive.world), [], []
    for _ in range(60 * STEPS_PER_SECOND):
        samples.append(drive.step(driver, Rules.FREE))
        offsets.append(drive.world.offset_m)
    model = alvinn.train([from_samples(samples, drive.rig(name))])
    score = evaluate([model], Course(seed=DRIVING_SEED + number), 20)
    return float(np.sqrt(np.mean(np.square(offsets)))), score


def _on_the_fly(driver: str, number: int) -> tuple[float, Score]:
    session = Session(Course(seed=RECORDING_SEED + number), driver)
    while session.drive.score.metres < 10_000 and session.world.time_s < 1000:
        session.step()
    return session.ready_after_s or float("inf"), session.drive.score
