"""One net in every weather, with and without having seen it."""

from alvinn_sim.weather import STEADY

from .common import driven, learned, section, table


def run() -> str:
    mixed, fair = learned("teacher", 120, weather="mixed"), learned("teacher", 10)
    rows = []
    for name in STEADY:
        seen, unseen = driven([mixed], 20, weather=name), driven([fair], 5, weather=name)
        stops = f", {unseen.stops} stops" if unseen.stops else ""
        autonomy = f"{unseen.autonomy_percent:.1f}%{stops}"
        rows.append([name, seen.interventions, f"{seen.offset_rms_m:.3f}", autonomy])
    return section(
        "Weather",
        "On one-lane roads. One net learned from 120 s of the teacher in mixed weather, and drives "
        "20 km in each. The other saw 10 s of clear weather, "
        "and drives 5 km in each.",
        table(
            ["Weather", "Mixed net: interventions", "RMS offset, m", "Clear net: autonomy"], rows
        ),
    )
