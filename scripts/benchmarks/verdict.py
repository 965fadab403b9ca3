"""Does "likely to drive" agree with the closed loop? Good models, and ones spoiled on purpose."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

import alvinn
from alvinn.driving.evaluation import evaluate
from alvinn.learning.any_camera.report import will_drive
from alvinn.pilot.model import Model
from alvinn.recordings.recording import Recording

from . import bare_tubs
from .common import DRIVING_SEED, section, table

KM, EACH = 3, 3
MOST_PER_KM = 0.5  # a model drives if it needs no more interventions than this


def _relabelled(tub: Recording, noise: float = 0, late: int = 0) -> Recording:
    errors = noise * np.random.default_rng(0).standard_normal(len(tub))
    return replace(tub, steering=np.clip(np.roll(tub.steering, late) + errors, -1, 1))


SPOILERS: dict[str, Callable[[Recording], Model]] = {
    "`--no-views`": lambda tub: alvinn.train(tub, views=False),
    "`--steps 15`": lambda tub: alvinn.train(tub, steps=15),
    "`--lambda 20000`": lambda tub: alvinn.train(tub, lam=2e4),
    "`--hidden 1`": lambda tub: alvinn.train(tub, hidden=1),
    "The first 3 s only": lambda tub: alvinn.train(tub.part(0, 45)),
    "The first 20 s only": lambda tub: alvinn.train(tub.part(0, 300)),
    "Labels 10 s out of step": lambda tub: alvinn.train(_relabelled(tub, late=150)),
    "Noise of 0.2 on the labels": lambda tub: alvinn.train(_relabelled(tub, noise=0.2)),
}


def _row(name: str, results: list[tuple[bool, bool]]) -> list[object]:
    pairs = (True, True), (False, False), (True, False), (False, True)
    return [name, *(results.count(pair) for pair in pairs)]


def run() -> str:
    cases = [(d, number) for number in range(len(bare_tubs.PLACES)) for d in bare_tubs.SECONDS]
    usual = [bare_tubs.outcome(*case) for case in cases]
    results = {
        "Default settings": [
            (will_drive(model), score.interventions <= MOST_PER_KM * bare_tubs.KM)
            for model, score in usual
        ]
    }
    for turn in range(EACH * len(SPOILERS)):
        name, (driver, number) = list(SPOILERS)[turn // EACH], cases[7 * turn % len(cases)]
        model = SPOILERS[name](bare_tubs.tub(driver, number))
        score = evaluate([model], bare_tubs.course(number, DRIVING_SEED), KM)
        drove = score.interventions <= MOST_PER_KM * KM
        results.setdefault(name, []).append((will_drive(model), drove))
    everything = [pair for pairs in results.values() for pair in pairs]
    agreed = sum(said == drove for said, drove in everything)
    return section(
        "Will it drive?",
        f"The verdict agreed with the closed loop on {agreed} of {len(everything)} models: those "
        f"above, and others from the same tubs that drove {KM} km each. A model drives if it needs "
        f"at most one intervention in {1 / MOST_PER_KM:g} km.",
        table(
            ("Models", "Likely, drove", "Unlikely, failed", "Likely, failed", "Unlikely, drove"),
            [*(_row(name, pairs) for name, pairs in results.items()), _row("All", everything)],
        ),
    )
