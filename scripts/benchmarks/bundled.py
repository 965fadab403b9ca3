"""The nets that come with the package, on every kind of course."""

from alvinn.driving.bundled import bundled_for
from alvinn.driving.evaluation import evaluate
from alvinn.parallel import for_each_seed
from alvinn_sim.kinds import ROADS
from alvinn_sim.world import Course

from .common import DRIVING_SEED, section, table

KM = 5
SETTINGS = {
    "Mixed weather": ("mixed", "meadow", "none"),
    "Mixed landscapes": ("clear", "mixed", "none"),
    "Moving traffic": ("clear", "meadow", "moving"),
    "All three": ("mixed", "mixed", "moving"),
}


def run() -> str:
    return section(
        "The bundled nets",
        f"Interventions in {KM} km of each course.",
        table(["Road", *SETTINGS], for_each_seed(_row, ROADS)),
    )


def _row(road: str) -> list[object]:
    row: list[object] = [road]
    for weather, landscape, traffic in SETTINGS.values():
        course = Course(road, weather, DRIVING_SEED, landscape=landscape, traffic=traffic)
        score = evaluate([model for _, model in bundled_for(road, landscape, traffic)], course, KM)
        row.append(f"{score.interventions}" + f" ({score.stops} stops)" * bool(score.stops))
    return row
