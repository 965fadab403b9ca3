"""One net for every landscape, and what becomes of the same lesson with no hidden layer."""

from dataclasses import replace
from functools import partial

import alvinn
from alvinn.driving.drive import record_in_memory
from alvinn.driving.evaluation import evaluate
from alvinn.driving.score import Score
from alvinn.parallel import for_each_seed
from alvinn.pilot.model import Model
from alvinn_sim.landscapes import NAMED
from alvinn_sim.world import Course

from .common import DRIVING_SEED, RECORDING_SEED, SCORE_COLUMNS, cells, section, table

KM, RANDOM, FLAT_KM = 50, 50, 2.5


def run() -> str:
    lesson = record_in_memory(Course(seed=RECORDING_SEED + 20, landscape="mixed"), "teacher", 120)
    model, flat = alvinn.train(lesson), replace(alvinn.train(lesson, hidden=0), memory=None)
    rows = []
    for name in (*NAMED, "mixed"):
        course = Course(seed=DRIVING_SEED + 100, landscape=name)
        score = evaluate([model], course, 10 if name == "mixed" else KM, None)
        without = evaluate([flat], course, 10 if name == "mixed" else FLAT_KM, None)
        rows.append([name, *cells(score), _a_km(without)])
    seeds = range(DRIVING_SEED + 100, DRIVING_SEED + 100 + RANDOM)
    score = sum(for_each_seed(partial(_random, model, 1), seeds), Score())
    without = sum(for_each_seed(partial(_random, flat, 0.2), seeds), Score())
    rows.append([f"{RANDOM} `random` ones", *cells(score), _a_km(without)])
    return section(
        "Landscapes",
        f"A {'-'.join(map(str, model.layers))} net from 120 s of the teacher in `mixed`, on "
        "one-lane road. The last column is `--hidden 0` on the same recording, with the same "
        "retina, views and steps, and never stopping for doubt.",
        table(["Landscape", *SCORE_COLUMNS, "No hidden layer: interventions a km"], rows),
        f"Autonomy over the `random` landscapes is {score.autonomy_percent:.1f}%.",
    )


def _random(model: Model, km: float, seed: int) -> Score:
    return evaluate([model], Course(seed=seed, landscape="random"), km)


def _a_km(score: Score) -> str:
    return f"{score.interventions / score.km:.1f}"
