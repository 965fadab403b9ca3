"""Weather as a handful of numbers, so that one can turn smoothly into the next."""

from typing import NamedTuple

import numpy as np

from alvinn_sim.kinds import Colour


class Weather(NamedTuple):
    zenith: Colour = (74, 134, 214)
    horizon: Colour = (198, 220, 236)  # also the colour of haze
    cloud: Colour = (250, 250, 252)
    light: Colour = (1.0, 1.0, 1.0)  # what daylight multiplies each band by
    haze: float = 1 / 420  # per metre
    shadows: float = 0.0  # this and the next three run from 0 to 1
    headlights: float = 0.0
    rain: float = 0.0
    snow: float = 0.0
    sensor_noise: float = 2.0  # standard deviation, in grey levels


STEADY = {
    "clear": Weather(),
    "shadows": Weather(zenith=(58, 120, 210), light=(1.12, 1.08, 1.0), shadows=1),
    "dusk": Weather(
        (52, 52, 110), (244, 152, 96), (226, 120, 122), (0.66, 0.48, 0.46), 1 / 330, sensor_noise=3
    ),
    "night": Weather(
        (4, 6, 20), (16, 22, 44), (24, 28, 48), (0.08, 0.09, 0.15), 1 / 200, 0, 1, sensor_noise=4
    ),
    "rain": Weather(
        (86, 94, 106), (140, 148, 158), (108, 114, 126), (0.72, 0.75, 0.8), 1 / 90, 0, 0, 1, 0, 3
    ),
    "fog": Weather((196, 200, 204), (206, 209, 212), (200, 203, 207), (0.9, 0.9, 0.92), 1 / 16),
    "snow": Weather(
        (160, 172, 192), (216, 221, 230), (202, 208, 220), (0.96, 0.97, 1.0), 1 / 110, snow=1
    ),
}
WEATHERS = (*STEADY, "mixed")

SPELL_S, CHANGE_S, CHANGE_STEPS = 15.0, 3.0, 20


class Forecast:
    """The weather at any time. "mixed" goes through every kind, in a seeded order, in 105 s."""

    def __init__(self, name: str, rng: np.random.Generator) -> None:
        self._order: list[Weather] = [STEADY[kind] for kind in rng.permutation(list(STEADY))]
        self.name = name

    def at(self, time_s: float) -> Weather:
        if self.name != "mixed":
            return STEADY[self.name]
        spell, into = divmod(time_s, SPELL_S)
        now, then = (self._order[int(spell + i) % len(self._order)] for i in (0, 1))
        # Changing in steps lets the renderer reuse its lighting from frame to frame.
        t = round((into - SPELL_S + CHANGE_S) / CHANGE_S * CHANGE_STEPS) / CHANGE_STEPS
        if t <= 0:
            return now
        mixed = (np.array(a) * (1 - t) + np.array(b) * t for a, b in zip(now, then, strict=True))
        return Weather._make(tuple(v.tolist()) if v.ndim else float(v) for v in mixed)
