"""Where a hidden layer earns its place, and where it does not."""

from dataclasses import replace

import alvinn
from alvinn.driving.drive import record_in_memory
from alvinn.driving.evaluation import evaluate
from alvinn.parallel import for_each_seed
from alvinn_sim.landscapes import NAMED
from alvinn_sim.world import Course

from .common import DRIVING_SEED, RECORDING_SEED, section, table

KM = 5
LESSONS = {
    **{road: (Course(road), 30) for road in ("one-lane", "two-lane", "dirt")},
    "highway, 31 m/s": (Course("highway", speed_mps=31), 30),
    "junction, one net": (Course("junction"), 120),
    "mixed weather": (Course(weather="mixed"), 120),
    **{name: (Course(landscape=name), 30) for name in NAMED if name != "meadow"},
    "mixed landscapes": (Course(landscape="mixed"), 120),
    "circuit": (Course("circuit"), 180),
    "two-lane, parked cars": (Course("two-lane", traffic="parked"), 300),
    "two-lane, moving traffic": (Course("two-lane", traffic="moving"), 300),
}


def run() -> str:
    return section(
        "With no hidden layer",
        f"The teacher's recording of each course, trained twice and driven for {KM} km, never "
        "stopping for doubt. The second figure is the RMS offset, or the mean speed where the "
        "driver chooses the line.",
        table(
            ["Course", "Seconds", "Hidden units", "Interventions", "`--hidden 0`"],
            for_each_seed(_row, list(LESSONS)),
        ),
    )


def _row(name: str) -> list[object]:
    course, seconds = LESSONS[name]
    lesson = record_in_memory(replace(course, seed=RECORDING_SEED), "teacher", seconds)
    models = [replace(alvinn.train(lesson, hidden=units), memory=None) for units in (None, 0)]
    scores = [evaluate([model], replace(course, seed=DRIVING_SEED), KM) for model in models]
    shown = [
        f"{s.interventions} / "
        + (f"{s.speed_mps:.1f} m/s" if s.free else f"{s.offset_rms_m:.3f} m")
        for s in scores
    ]
    return [name, seconds, models[0].layers[1], *shown]
