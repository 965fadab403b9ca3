"""Passing and following other cars."""

from dataclasses import replace

import alvinn
from alvinn.driving.drive import record_in_memory
from alvinn.driving.evaluation import Contestant, evaluate
from alvinn_sim.world import Course

from .common import DRIVING_SEED, RECORDING_SEED, learned, section, table


def run() -> str:
    course = Course("two-lane", seed=RECORDING_SEED + 20, traffic="moving")
    lesson, narrow = record_in_memory(course, "teacher", 300), replace(course, road="one-lane")
    sheltered = replace(learned("teacher", 30, "two-lane"), memory=None)
    runs: list[tuple[str, Contestant, Course, float]] = [
        ("Scripted teacher", "teacher", course, 50),
        ("Its net", [alvinn.train(lesson)], course, 50),
        ("Its net, `--no-scan`", [alvinn.train(lesson, scan=False)], course, 10),
        ("A net that saw no traffic, never stopping for doubt", [sheltered], course, 10),
        ("The novice's net", [alvinn.train(record_in_memory(course, "novice", 300))], course, 10),
        ("Scripted teacher", "teacher", narrow, 10),
        ("Its net", [alvinn.train(record_in_memory(narrow, "teacher", 300))], narrow, 10),
    ]
    rows = []
    for name, contestant, where, km in runs:
        score = evaluate(contestant, replace(where, seed=DRIVING_SEED + 100), km, None)
        rates = f"{score.cars_met / km:.1f}", f"{score.speed_mps:.1f}"
        rows.append([where.road, name, km, score.interventions, score.collisions, *rates])
    columns = "Road", "Driver", "km", "Interventions", "Of them, collisions", "Cars met a km", "m/s"
    return section("Traffic", "`moving` traffic, learned from 300 s.", table(columns, rows))
