"""Rebuild the bundled road models: python scripts/build_models.py

Each learns from the scripted teacher in mixed weather, with the default settings.
"""

import alvinn
from alvinn.driving.drive import record_in_memory
from alvinn.pilot.model_file import BUNDLED
from alvinn_sim.car import DEFAULT_SPEED
from alvinn_sim.kinds import KINDS
from alvinn_sim.world import Course

SECONDS, HIGHWAY_SPEED = 120, 31.0

if __name__ == "__main__":
    for road in KINDS:
        course = Course(road, "mixed", 0, HIGHWAY_SPEED if road == "highway" else DEFAULT_SPEED)
        model = alvinn.train([record_in_memory(course, "teacher", SECONDS)], seed=0)
        model.save(BUNDLED / f"{road}.npz", overwrite=True)
        print(road, model.layers)
