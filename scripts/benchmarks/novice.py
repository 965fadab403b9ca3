"""Nets that learned from poor driving."""

from functools import partial

import numpy as np

import alvinn
from alvinn.driving.drive import Drive, Rules
from alvinn.driving.evaluation import evaluate
from alvinn.driving.score import Score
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
    scores = [driven([learned("novice", 60, number=n)], 25, number=n) for n in range(SEEDS)]
    good = sum(s.interventions <= 10 and s.offset_rms_m < own.offset_rms_m for s in scores)
    rows = [["The novice itself", *cells(own)]]
    rows += [[f"Net, recording {n + 1}", *cells(score)] for n, score in enumerate(scores)]

    others = []
    for name in POOR_DRIVERS:
        own_rms, nets = zip(*for_each_seed(partial(_from_poor_driver, name), range(5)), strict=True)
        worst = f"{max(net.offset_rms_m for net in nets):.3f}"
        others.append([name, f"{np.mean(own_rms):.2f}", *cells(sum(nets, Score())), worst])

    return section(
        "Learning from a poor driver",
        "Each net learns from 60 s of the scripted novice on one-lane road, with default settings. "
        f"{good} of {SEEDS} had at most one intervention in 10 km and a smaller RMS offset than "
        "the novice.",
        table(["Driver", *SCORE_COLUMNS], rows),
        "Two scripted drivers that are built differently, and that nothing was tuned on: five "
        "recordings of 60 s each, and 5 km for each net.",
        table(["Driver", "Its own RMS, m", *SCORE_COLUMNS, "Worst net's RMS, m"], others),
    )


def _from_poor_driver(name: str, number: int) -> tuple[float, Score]:
    drive = Drive(Course(seed=RECORDING_SEED + number))
    driver, samples, offsets = POOR_DRIVERS[name](drive.world), [], []
    for _ in range(60 * STEPS_PER_SECOND):
        samples.append(drive.step(driver, Rules.FREE))
        offsets.append(drive.world.offset_m)
    model = alvinn.train([from_samples(samples, drive.rig(name))])
    score = evaluate([model], Course(seed=DRIVING_SEED + number), 5)
    return float(np.sqrt(np.mean(np.square(offsets)))), score
