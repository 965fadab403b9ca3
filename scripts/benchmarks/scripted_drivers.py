"""What the scripted drivers score on circuits and in traffic: the yardstick for a net."""

from alvinn.driving.evaluation import evaluate
from alvinn_sim.world import Course

from .common import DRIVING_SEED, section, table

KM = 25


def run() -> str:
    circuits, traffic = [], []
    for driver, pace in [
        *(("teacher", p) for p in (0.3, 0.5, 0.7, 0.9, 1)),
        *(("novice", p) for p in (0.5, 0.7, 0.9)),
        ("straight", 0.7),
    ]:
        score = evaluate(driver, Course("circuit", seed=DRIVING_SEED, pace=pace), KM)
        shown = "" if driver == "straight" else pace
        circuits.append(
            [driver, shown, f"{score.lap_s:.1f}", f"{score.speed_mps:.1f}", score.interventions]
        )
    for road in ("two-lane", "one-lane", "dirt", "highway", "junction", "circuit"):
        for driver in ("teacher", "novice"):
            score = evaluate(driver, Course(road, seed=DRIVING_SEED, traffic="moving"), KM)
            rates = f"{score.cars_met / KM:.1f}", f"{score.speed_mps:.1f}"
            traffic.append([road, driver, *rates, score.interventions, score.collisions])
    return section(
        "Scripted drivers on circuits and in traffic",
        f"{KM} km for each row, from seed {DRIVING_SEED}. On circuits, that is ten of them.",
        table(["Driver", "Pace", "Mean lap, s", "m/s", "Interventions"], circuits),
        "In `moving` traffic:",
        table(
            ["Road", "Driver", "Cars met a km", "m/s", "Interventions", "Of them, collisions"],
            traffic,
        ),
    )
