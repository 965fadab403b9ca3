"""The gauge that says when a net that is learning on the fly can take the wheel."""

import math

import numpy as np

from alvinn.net import Array
from alvinn_sim.car import FULL_LOCK

LEAST_S, MOST_S = 8.0, 38.0
SECONDS_PER_METRE = 100.0
SKILL = 0.7  # the share of the labels' variance that the net must explain


class Readiness:
    """Judged on examples that the net has not yet learned, with no knowledge of the road.

    What the net cannot predict is mostly the driver's own wobble, and the more of that there is,
    the more driving it takes to average it out.
    """

    def __init__(self, ahead_m: float, dt: float) -> None:
        self._metres_per_steering, self._dt = FULL_LOCK * ahead_m**2 / 2, dt
        self.seconds = 0.0  # of usable driving
        self.level = 0.0  # 1 is ready
        self._error = self._spread = 0.0  # running mean squares

    @property
    def ready(self) -> bool:
        return self.level >= 1

    def update(self, predicted: Array, labels: Array) -> None:
        self.seconds += self._dt
        # The longer the drive, the longer the memory: a lucky second must not pass for skill.
        share = min(1.0, self._dt / (self.seconds / 6))
        self._error += share * (float(np.mean((predicted - labels) ** 2)) - self._error)
        self._spread += share * (float(np.mean(labels**2)) - self._spread)
        miss_m = math.sqrt(self._error) * self._metres_per_steering
        needed_s = min(MOST_S, max(LEAST_S, SECONDS_PER_METRE * miss_m))
        skill = 1 - self._error / max(self._spread, 1e-9)
        if not self.ready:
            self.level = max(0.0, min(1.0, self.seconds / needed_s, skill / SKILL))

    def rewind(self, seconds: float) -> None:
        if seconds < MOST_S:
            self.level *= seconds / max(self.seconds, 1e-9)
        self.seconds = seconds
