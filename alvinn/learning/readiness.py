"""The gauge that says when a net that is learning on the fly can take the wheel."""

import math

import numpy as np

from alvinn.net import Array

# A miss is the net's RMS error as a share of the labels' own RMS.
STEADY_MISS = 0.17  # so steady a driver need be watched only for the shortest lesson
WOBBLY_MISS, WOBBLY_S = 0.3, 24.5  # and one this wobbly for so much longer
WORST_MISS = 0.6  # past this the net is never ready


class Readiness:
    """Judged on examples that the net has not yet learned, with no knowledge of the road.

    What the net cannot predict is mostly the driver's own wobble, and the more of that there is,
    the more driving it takes to average it out.
    """

    def __init__(self, dt: float, lesson_s: float) -> None:
        self._dt, self._needed_s = dt, (lesson_s, lesson_s + WOBBLY_S)
        self.seconds = 0.0  # of usable driving
        self.level = 0.0  # 1 is ready
        self._error = self._spread = 0.0  # running mean squares

    @property
    def ready(self) -> bool:
        return self.level >= 1

    @property
    def miss(self) -> float:
        return math.sqrt(self._error / max(self._spread, 1e-12))

    def update(self, predicted: Array, labels: Array) -> None:
        self.seconds += self._dt
        # The longer the drive, the longer the memory: a lucky second must not pass for skill.
        share = min(1.0, self._dt / (0.15 * self.seconds + 0.01 * self.seconds**2))
        self._error += share * (float(np.mean((predicted - labels) ** 2)) - self._error)
        self._spread += share * (float(np.mean(labels**2)) - self._spread)
        needed_s = float(np.interp(self.miss, (STEADY_MISS, WOBBLY_MISS), self._needed_s))
        if not self.ready:
            self.level = min(1.0, self.seconds / needed_s, WORST_MISS / max(self.miss, 1e-9))

    def rewind(self, seconds: float) -> None:
        if seconds < self._needed_s[1]:
            self.level *= seconds / max(self.seconds, 1e-9)
        self.seconds = seconds
