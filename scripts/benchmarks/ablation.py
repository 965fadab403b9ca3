"""What each of training's switches is worth."""

from functools import partial
from typing import Any

import alvinn
from alvinn.driving.drive import record_in_memory
from alvinn.driving.evaluation import evaluate
from alvinn.driving.score import Score
from alvinn.parallel import for_each_seed
from alvinn_sim.world import Course

from .common import DRIVING_SEED, RECORDING_SEED, section, table

SEEDS, KM = 4, 2.5
SWITCHES = (None, "views", "mirror", "balance", "path_labels", "noise")
CASES = (("teacher", 10, "clear"), ("novice", 60, "clear"), ("teacher", 10, "shadows"))


def run() -> str:
    columns = []
    for case in CASES:
        by_switch = zip(*for_each_seed(partial(_scores, *case), range(SEEDS)), strict=True)
        totals = [sum(scores, Score()) for scores in by_switch]
        columns.append([f"{s.interventions} / {s.offset_rms_m:.3f} m" for s in totals])
    names = [f"`--no-{switch.replace('_', '-')}`" if switch else "Defaults" for switch in SWITCHES]
    return section(
        "What each switch is worth",
        f"Interventions in {SEEDS * KM:g} km / RMS offset. Each cell is {SEEDS} nets, with their "
        f"own recording and training seeds, trained in clear weather and driven {KM} km each.",
        table(
            ["Training", *(f"{s} s of the {who}, driven in {sky}" for who, s, sky in CASES)],
            zip(names, *columns, strict=True),
        ),
    )


def _scores(driver: str, seconds: float, weather: str, number: int) -> list[Score]:
    recording = record_in_memory(Course(seed=RECORDING_SEED + number), driver, seconds)
    course = Course(weather=weather, seed=DRIVING_SEED + number)
    changes: list[dict[str, Any]] = [{switch: False} if switch else {} for switch in SWITCHES]
    return [evaluate([alvinn.train(recording, seed=number, **off)], course, KM) for off in changes]
