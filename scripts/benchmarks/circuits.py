"""Nets that learned speed on one circuit, beside their own drivers on others."""

import os
from dataclasses import replace
from functools import partial
from itertools import permutations
from pathlib import Path

import alvinn
from alvinn.driving.drive import Drive, Rules, record_in_memory
from alvinn.driving.drivers import NetDriver
from alvinn.driving.evaluation import evaluate
from alvinn.driving.score import Score
from alvinn.parallel import for_each_seed
from alvinn.pilot.model import Model
from alvinn_sim.world import Course

from .common import DRIVING_SEED, RECORDING_SEED, section, table

CIRCUITS, KM = 20, 2.5
DRIVERS = (("teacher", 0.5), ("teacher", 0.7), ("teacher", 0.9), ("novice", 0.7), ("straight", 0.7))


def run() -> str:
    rows = []
    for number, (driver, pace) in enumerate(DRIVERS):
        course = Course("circuit", seed=RECORDING_SEED + 20 + number, pace=pace)
        model = alvinn.train(record_in_memory(course, driver, 180))
        seeds = range(DRIVING_SEED + 100, DRIVING_SEED + 100 + CIRCUITS)
        pairs = list(for_each_seed(partial(_both, model, driver, course), seeds))
        net, own = (sum(scores, Score()) for scores in zip(*pairs, strict=True))
        gaps = [a.lap_s / b.lap_s - 1 for a, b in pairs if a.lap_s and b.lap_s]
        laps = f"{min(gaps):+.1%} to {max(gaps):+.1%}" if gaps else ""
        who = "does nothing" if driver == "straight" else f"{driver}, pace {pace}"
        times = f"{own.lap_s or 0:.1f}", f"{net.lap_s or 0:.1f}"
        rows.append([who, own.interventions, net.interventions, net.stops, *times, laps])
    columns = "Scripted driver", "Its interventions", "Its net's", "Of them, stops"
    return section(
        "Circuits",
        f"Each net learned from 180 s on one circuit, and drove {CIRCUITS * KM:g} km on "
        f"{CIRCUITS} others, as did its driver.",
        table([*columns, "Its lap, s", "Its net's", "Net against driver, by circuit"], rows),
        *_real(),
    )


def _both(model: Model, driver: str, course: Course, seed: int) -> tuple[Score, Score]:
    other = replace(course, seed=seed)
    return evaluate([model], other, KM), evaluate(driver, other, KM)


def _real() -> list[str]:
    if not (
        files := sorted(
            map(str, Path(os.environ.get("ALVINN_DATA", "."), "circuits").glob("*.csv"))
        )
    ):
        return []
    models = {f: alvinn.train(record_in_memory(Course(f), "teacher", 300)) for f in files}
    pairs = list(permutations(files, 2))
    faults = for_each_seed(_lap, [(models[taught], driven) for taught, driven in pairs])
    clean = [taught for (taught, _), count in zip(pairs, faults, strict=True) if not count]
    return [
        "Real circuits, from the Technical University of Munich's racetrack database (centre lines "
        "from OpenStreetMap): 300 s of the teacher on one, then a lap of each of the others.",
        table(
            ["Learned on", *(Path(file).stem for file in files)],
            [["Clean laps", *(f"{clean.count(file)} of {len(files) - 1}" for file in files)]],
        ),
    ]


def _lap(job: tuple[Model, str]) -> int:
    model, file = job
    drive, driver = Drive(Course(file, seed=DRIVING_SEED)), NetDriver([model])
    while not drive.score.laps:
        drive.step(driver, Rules.SCORED)
    return drive.score.interventions
