"""Rebuild the bundled road models: python scripts/build_models.py [NAME...]

Each learns from the scripted teacher, with the default settings.
"""

import sys
from dataclasses import replace
from itertools import product

import alvinn
from alvinn.driving.bundled import bundled_name
from alvinn.driving.drive import record_in_memory
from alvinn.pilot.model_file import BUNDLED
from alvinn_sim.kinds import KINDS
from alvinn_sim.world import Course


def lessons(road: str, traffic: str, landscape: str) -> list[Course]:
    """Two minutes of each."""
    speed = 31.0 if (road, traffic) == ("highway", "none") else 12.0
    course = Course(road, "mixed", speed_mps=speed, landscape=landscape, traffic=traffic)
    if not course.free and landscape == "meadow":
        return [course]
    weathers = ("clear", "mixed") * (3 if course.free else 2)
    return [replace(course, weather=name, seed=seed) for seed, name in enumerate(weathers)]


if __name__ == "__main__":
    for road, traffic, landscape in product(KINDS, ("none", "moving"), ("meadow", "mixed")):
        name = bundled_name(road, landscape, traffic)
        if name in sys.argv[1:] or not sys.argv[1:]:
            courses = lessons(road, traffic, landscape)
            model = alvinn.train([record_in_memory(course, "teacher", 120) for course in courses])
            model.save(BUNDLED / f"{name}.npz", overwrite=True)
            print(name, model.layers, flush=True)
