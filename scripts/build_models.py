"""Rebuild the bundled road models: python scripts/build_models.py [NAME...]

Each learns from the scripted teacher, with the default settings.
"""

import sys
from dataclasses import replace

import alvinn
from alvinn.driving.drive import record_in_memory
from alvinn.pilot.model_file import BUNDLED
from alvinn_sim.world import Course

ROADS = [Course(road, "mixed") for road in ("one-lane", "two-lane", "dirt")]
ROADS += [Course("highway", "mixed", speed_mps=31.0)]


def everywhere(course: Course) -> list[Course]:
    """In every landscape, in clear weather and in every other."""
    weathers = enumerate(("clear", "mixed", "mixed"))
    return [replace(course, landscape="mixed", weather=name, seed=seed) for seed, name in weathers]


LESSONS: dict[str, list[Course]] = {
    **{course.road: [course] for course in ROADS},
    **{f"{course.road}-anywhere": everywhere(course) for course in ROADS},
    "circuit": [Course("circuit", ("clear", "mixed")[seed % 2], seed) for seed in range(4)],
    "circuit-anywhere": everywhere(Course("circuit")),
    **{
        f"{road}-traffic": everywhere(Course(road, traffic="moving"))
        for road in (*(course.road for course in ROADS), "circuit")
    },
}

if __name__ == "__main__":
    for name in sys.argv[1:] or LESSONS:
        model = alvinn.train([record_in_memory(course, "teacher", 120) for course in LESSONS[name]])
        model.save(BUNDLED / f"{name}.npz", overwrite=True)
        print(name, model.layers)
