"""How well a drive went, in the terms of NVIDIA's PilotNet paper."""

import math
from dataclasses import dataclass

LANE_LIMIT_M = 1.0  # further than this from the lane centre is an intervention
INTERVENTION_S = 6.0  # the time that a person is reckoned to spend on each


@dataclass
class Score:
    metres: float = 0.0
    seconds: float = 0.0
    interventions: int = 0  # stops included
    stops: int = 0
    squared_offset: float = 0.0  # summed over time
    offset_max_m: float = 0.0

    def count(self, metres: float, seconds: float, offset_m: float) -> None:
        self.metres += metres
        self.seconds += seconds
        self.squared_offset += offset_m * offset_m * seconds
        self.offset_max_m = max(self.offset_max_m, abs(offset_m))

    def __add__(self, other: "Score") -> "Score":
        return Score(
            self.metres + other.metres,
            self.seconds + other.seconds,
            self.interventions + other.interventions,
            self.stops + other.stops,
            self.squared_offset + other.squared_offset,
            max(self.offset_max_m, other.offset_max_m),
        )

    @property
    def offset_rms_m(self) -> float:
        return math.sqrt(self.squared_offset / self.seconds) if self.seconds else 0.0

    @property
    def autonomy_percent(self) -> float:
        """Below zero if interventions come less than six seconds apart."""
        lost = INTERVENTION_S * self.interventions / self.seconds if self.seconds else 0.0
        return (1 - lost) * 100

    def report(self) -> dict[str, float]:
        return {
            "km": round(self.metres / 1000, 3),
            "interventions": self.interventions,
            "stops": self.stops,
            "autonomy_percent": round(self.autonomy_percent, 3),
            "offset_rms_m": round(self.offset_rms_m, 4),
            "offset_max_m": round(self.offset_max_m, 4),
        }
