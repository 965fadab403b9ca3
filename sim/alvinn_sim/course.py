"""Everything that decides a world. The same course always gives the same world."""

from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import numpy as np

from alvinn_sim.camera import Camera
from alvinn_sim.car import DEFAULT_SPEED, MAX_SPEED
from alvinn_sim.circuit import Circuit
from alvinn_sim.circuit_file import read_layout
from alvinn_sim.kinds import CIRCUIT, ROADS
from alvinn_sim.landscapes import LANDSCAPES
from alvinn_sim.layout import seeded_layout
from alvinn_sim.traffic import TRAFFICS
from alvinn_sim.weather import WEATHERS

MIN_SPEED = 1.0
PACES = (0.3, 1.0)


@dataclass(frozen=True)
class Course:
    road: str = "one-lane"  # a name, or the path of a circuit's file
    weather: str = "clear"
    seed: int = 0
    speed_mps: float = DEFAULT_SPEED
    camera: Camera = field(default_factory=Camera)
    leg: int = 0  # a long drive is cut into legs, each a new road from the same seed
    landscape: str = "meadow"
    traffic: str = "none"
    pace: float = 0.7  # the share of the grip that a scripted driver uses on a circuit

    def __post_init__(self) -> None:
        for what, name, names in (
            ("weather", self.weather, WEATHERS),
            ("landscape", self.landscape, LANDSCAPES),
            ("traffic", self.traffic, TRAFFICS),
        ):
            if name not in names:
                raise ValueError(f"There is no {what} called {name!r}. Choose {', '.join(names)}.")
        if not MIN_SPEED <= self.speed_mps <= MAX_SPEED:
            raise ValueError(f"The speed must be from {MIN_SPEED:g} to {MAX_SPEED:g} m/s.")
        if not PACES[0] <= self.pace <= PACES[1]:
            raise ValueError(f"The pace is a share of the grip, from {PACES[0]} to {PACES[1]:g}.")
        if self.seed < 0:
            raise ValueError("The seed must be 0 or more.")
        object.__setattr__(self, "road", str(self.road))
        if self.road not in ROADS:
            if not (Path(self.road).suffix or Path(self.road).is_file()):
                raise ValueError(
                    f"There is no road called {self.road!r}. "
                    f"Choose {', '.join(ROADS)}, or the file of a circuit."
                )
            self.circuit()  # a bad file is refused before any work starts

    @property
    def road_name(self) -> str:
        return self.road if self.road in ROADS else CIRCUIT.name

    @property
    def circuit_file(self) -> Path | None:
        return None if self.road in ROADS else Path(self.road).expanduser()

    @property
    def on_circuit(self) -> bool:
        return self.road_name == CIRCUIT.name

    @property
    def free(self) -> bool:
        """Whether the driver chooses the speed and the line."""
        return self.on_circuit or self.traffic != "none"

    def rng(self, purpose: str) -> np.random.Generator:
        """A stream for each purpose, so that changing the weather does not change the road."""
        return _rng(self.seed, self.leg, purpose)

    def circuit(self) -> Circuit | None:
        if not (path := self.circuit_file):
            return _seeded_circuit(self.seed, self.leg) if self.on_circuit else None
        return _circuit_from(path.resolve(), path.stat().st_mtime_ns if path.is_file() else 0)


def _rng(seed: int, leg: int, purpose: str) -> np.random.Generator:
    return np.random.default_rng([leg, *purpose.encode(), seed])


@lru_cache(maxsize=8)
def _seeded_circuit(seed: int, leg: int) -> Circuit:
    rng = _rng(seed, leg, "road")
    return Circuit(seeded_layout(rng), CIRCUIT, rng)


@lru_cache(maxsize=2)
def _circuit_from(path: Path, _changed_ns: int) -> Circuit:
    return Circuit(read_layout(path), CIRCUIT, np.random.default_rng(0))
