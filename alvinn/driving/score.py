"""How well a drive went, in the terms of NVIDIA's PilotNet paper."""

import math
from dataclasses import dataclass, fields

LANE_LIMIT_M = 1.0  # further than this from the lane centre is an intervention
INTERVENTION_S = 6.0  # the time that a person is reckoned to spend on each
TEACH_IT = "Record a drive here and train on that, or go on with `alvinn train --from MODEL`."


@dataclass(repr=False)
class Score:
    metres: float = 0.0
    seconds: float = 0.0
    interventions: int = 0  # stops and collisions included
    stops: int = 0
    squared_offset: float = 0.0  # summed over time
    offset_max_m: float = 0.0
    collisions: int = 0
    cars_met: int = 0
    laps: int = 0  # whole ones, and the time that they took
    lapping_s: float = 0.0
    free: bool = False  # the driver chose the line, so an offset is no error
    on_circuit: bool = False

    def count(self, metres: float, seconds: float, offset_m: float) -> None:
        self.metres += metres
        self.seconds += seconds
        self.squared_offset += offset_m * offset_m * seconds
        self.offset_max_m = max(self.offset_max_m, abs(offset_m))

    def __add__(self, other: "Score") -> "Score":
        total = Score()
        for name in (field.name for field in fields(self)):
            both = getattr(self, name), getattr(other, name)
            largest = name in ("offset_max_m", "free", "on_circuit")
            setattr(total, name, max(both) if largest else sum(both))
        return total

    @property
    def km(self) -> float:
        return self.metres / 1000

    @property
    def speed_mps(self) -> float:
        """The mean, with any time spent standing still."""
        return self.metres / self.seconds if self.seconds else 0.0

    @property
    def lap_s(self) -> float | None:
        """The mean of whole laps."""
        return self.lapping_s / self.laps if self.laps else None

    @property
    def offset_rms_m(self) -> float:
        return math.sqrt(self.squared_offset / self.seconds) if self.seconds else 0.0

    @property
    def autonomy_percent(self) -> float:
        """Zero until the car has moved, and below zero if interventions come under 6 s apart."""
        if not (self.metres and self.seconds):
            return 0.0
        return (1 - INTERVENTION_S * self.interventions / self.seconds) * 100

    @property
    def kept_stopping(self) -> bool:
        """Most interventions were stops, and there was more than one a kilometre."""
        return self.stops > max(self.interventions / 2, self.km, 1)

    def report(self) -> dict[str, float | None]:
        facts: dict[str, float | None] = {
            "km": round(self.km, 3),
            "interventions": self.interventions,
            "stops": self.stops,
            "collisions": self.collisions,
            "cars_met": self.cars_met,
            "autonomy_percent": round(self.autonomy_percent, 3),
            "speed_mps": round(self.speed_mps, 3),
            "offset_rms_m": round(self.offset_rms_m, 4),
            "offset_max_m": round(self.offset_max_m, 4),
        }
        if self.on_circuit:
            facts |= {"laps": self.laps, "lap_s": self.lap_s and round(self.lap_s, 3)}
        return facts

    def __str__(self) -> str:
        if not self.seconds:
            return "No score: nothing was driven."
        kinds = (self.stops, "stop"), (self.collisions, "collision")
        some = ", ".join(counted(number, kind) for number, kind in kinds if number)
        words = (
            f"{self.km:.2f} km at {self.speed_mps:.1f} m/s, "
            f"{counted(self.interventions, 'intervention')}{some and f' ({some})'}, "
            f"{self.autonomy_percent:.1f}% autonomy."
        )
        if self.lap_s:
            words += f" Mean of {counted(self.laps, 'whole lap')}: {self.lap_s:.2f} s."
        if self.cars_met:
            words += f" Met {counted(self.cars_met, 'car')}."
        if not self.free:
            words += (
                f" Offset from the lane centre: {self.offset_rms_m:.3f} m RMS, "
                f"{self.offset_max_m:.2f} m at most."
            )
        return words

    def __repr__(self) -> str:
        return f"<Score: {str(self).split('. ')[0].rstrip('.')}>"


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"
