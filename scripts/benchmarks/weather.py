"""One net in every weather, with and without having seen it."""

from alvinn.driving.bundled import bundled_for
from alvinn_sim.kinds import ROADS
from alvinn_sim.weather import STEADY

from .common import SCORE_COLUMNS, cells, driven, learned, section, table


def run() -> str:
    mixed, fair = learned("teacher", 120, weather="mixed"), learned("teacher", 10)
    rows = []
    for name in STEADY:
        seen, unseen = driven([mixed], 50, weather=name), driven([fair], 20, weather=name)
        stops = f", {unseen.stops} stops" if unseen.stops else ""
        autonomy = f"{unseen.autonomy_percent:.1f}%{stops}"
        rows.append([name, seen.interventions, f"{seen.offset_rms_m:.3f}", autonomy])
    bundled = [
        [road, *cells(driven([model for _, model in bundled_for(road)], 20, road, "mixed"))]
        for road in ROADS
    ]
    return section(
        "Weather",
        "On one-lane roads. One net learned from 120 s of the teacher in mixed weather, and drives "
        "50 km in each (target: at most one intervention). The other saw 10 s of clear weather, "
        "and drives 20 km in each (target: 99% autonomy in shadows and dusk).",
        table(
            ["Weather", "Mixed net: interventions", "RMS offset, m", "Clear net: autonomy"], rows
        ),
        "The bundled models in mixed weather, at 12 m/s.",
        table(["Road", *SCORE_COLUMNS], bundled),
    )
