"""What the benchmarks share. Nothing was tuned on these seeds."""

import sys
from collections.abc import Iterable, Sequence
from functools import cache

import alvinn
from alvinn.driving.drive import record_in_memory
from alvinn.driving.evaluation import Contestant, evaluate
from alvinn.driving.score import Score
from alvinn.pilot.model import Model
from alvinn_sim.world import Course

RECORDING_SEED, DRIVING_SEED = 2000, 5000
ALVINN = (sys.executable, "-m", "alvinn")
SCORE_COLUMNS = ("km", "Interventions", "Of them, stops", "RMS offset, m", "Largest, m")


@cache
def learned(
    driver: str,
    seconds: float,
    road: str = "one-lane",
    weather: str = "clear",
    speed: float = 12.0,
    number: int = 0,
) -> Model:
    course = Course(road, weather, RECORDING_SEED + number, speed)
    return alvinn.train([record_in_memory(course, driver, seconds)])


def driven(
    contestant: Contestant,
    km: float,
    road: str = "one-lane",
    weather: str = "clear",
    speed: float = 12.0,
    number: int = 0,
) -> Score:
    return evaluate(contestant, Course(road, weather, DRIVING_SEED + number, speed), km, None)


def cells(score: Score) -> list[object]:
    offsets = f"{score.offset_rms_m:.3f}", f"{score.offset_max_m:.2f}"
    return [f"{score.metres / 1000:.0f}", score.interventions, score.stops, *offsets]


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [columns, ["---"] * len(columns), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def section(title: str, *blocks: str) -> str:
    return "\n\n".join([f"## {title}", *blocks])
