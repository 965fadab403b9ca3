"""On the fly, a frame cannot be labelled until the car has reached what it was aiming at."""

import math
from collections import deque

import numpy as np

from alvinn.learning.examples import Taught
from alvinn.learning.labels import HANDS_OFF_S, STANDSTILL_MPS
from alvinn.learning.pace import Pace, floored, wanted_speeds
from alvinn.learning.recipe import Recipe
from alvinn.recordings.recording import Rig, Sample, from_samples
from alvinn_sim.car import look_ahead_m

PACE_FRAMES = 2000  # the latest so many show how this driver drives
MOST_AT_ONCE = 2  # a queue is worked off a little at a time, so that no picture is late


class WaitingRoom:
    def __init__(self, rig: Rig, recipe: Recipe) -> None:
        self.discarding: str | None = None  # why frames are being turned away
        self._rig, self._recipe, self._dt = rig, recipe, 1 / rig.frames_per_second
        self._samples: deque[tuple[int, Sample]] = deque()
        self._motion: deque[tuple[float, float]] = deque(maxlen=PACE_FRAMES)
        self._pace: Pace | None = None
        self._steering, self._untouched_s = 0.0, math.inf

    def admit(self, number: int, sample: Sample) -> list[tuple[int, Taught]]:
        """Take in the latest sample, and give back any earlier ones that now have their labels."""
        self._untouched_s = 0 if sample.steering != self._steering else self._untouched_s + self._dt
        self._steering = sample.steering
        self.discarding = self._fault(sample)
        if self._untouched_s > HANDS_OFF_S:
            self.clear()
        elif sample.speed_mps > 0:
            self._samples.append((number, sample))
            self._motion.append((sample.speed_mps, sample.turn_rad_s))
            if self._recipe.plan.racing and (self._pace is None or number % 15 == 0):
                self._pace = Pace.of(*np.array(self._motion).T)

        taught = []
        for _ in range(MOST_AT_ONCE):
            if not self._oldest_is_due():
                break
            window = from_samples([waiting for _, waiting in self._samples], self._rig)
            assert window.odometry
            aims = self._recipe.aims(window)
            speed_mps = float(wanted_speeds(window.odometry.speed_mps, self._dt)[0])
            source, oldest = self._samples.popleft()
            if aims.usable[0]:
                labels = aims.points[0], speed_mps, self._recipe.mirrors(self._rig), self._pace
                taught.append((source, Taught(oldest.frame, oldest.scan, *labels)))
            elif len(set(window.stretch)) == 1 and window.odometry.speed_mps[0] > STANDSTILL_MPS:
                self.discarding = self.discarding or "swerving"
        return taught

    def clear(self) -> None:
        self._samples.clear()

    def _fault(self, sample: Sample) -> str | None:
        if sample.rough:
            return "off the road"
        if sample.speed_mps <= STANDSTILL_MPS:
            return "standing still"
        return "not steering" if self._untouched_s > HANDS_OFF_S else None

    def _oldest_is_due(self) -> bool:
        speeds = np.array([sample.speed_mps for _, sample in self._samples])
        if not len(speeds) or speeds.sum() * self._dt <= look_ahead_m(speeds[0]) + 1e-6:
            return False
        # While the pedal is to the floor, nobody can tell what speed the driver wants.
        return not (self._recipe.plan.speed and floored(speeds, self._dt)[2:-1].all())
