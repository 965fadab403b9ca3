"""A second road with --from, and two speeds in one training."""

from dataclasses import replace

import alvinn
from alvinn.driving.drive import record_in_memory
from alvinn.driving.score import Score
from alvinn.learning import going_on
from alvinn.recordings.recording import Recording
from alvinn_sim.world import Course

from .common import RECORDING_SEED, SCORE_COLUMNS, cells, driven, learned, section, table

SEEDS, KM = 3, 10


def run() -> str:
    rows = []
    for name, count, rehearsed, old in (
        ("`--from`", SEEDS, going_on.REHEARSED, False),
        ("`--from` a model with no keepsakes, as in version 1", 1, going_on.REHEARSED, True),
        ("The same with rehearsal switched off", 1, 0, False),
    ):
        usual, going_on.REHEARSED = going_on.REHEARSED, rehearsed
        firsts = [learned("teacher", 10, number=n) for n in range(count)]
        models = [
            alvinn.train(
                _lesson("two-lane", 20, 12, n), start=replace(m, keepsakes=None) if old else m
            )
            for n, m in enumerate(firsts)
        ]
        going_on.REHEARSED = usual
        for road in ("one-lane", "two-lane"):
            scores = (driven([model], KM, road, number=n) for n, model in enumerate(models))
            rows.append([name, road, *cells(sum(scores, Score()))])
    for fast in ("highway", "one-lane"):
        model = alvinn.train([_lesson("one-lane", 30, 12, 0), _lesson(fast, 30, 31, 1)])
        for road, speed in (("one-lane", 12), (fast, 31)):
            name = f"One-lane at 12 m/s and {fast} at 31, together"
            rows.append(
                [name, f"{road}, {speed} m/s", *cells(driven([model], KM, road, speed=speed))]
            )
    return section(
        "Two lessons in one net",
        "With `--from`, a net from 10 s of one-lane road is given only 20 s of two-lane road. "
        f"The first two rows add up {SEEDS} such nets.",
        table(["Training", "Driven on", *SCORE_COLUMNS], rows),
    )


def _lesson(road: str, seconds: float, speed: float, number: int) -> Recording:
    course = Course(road, seed=RECORDING_SEED + 30 + number, speed_mps=speed)
    return record_in_memory(course, "teacher", seconds)
