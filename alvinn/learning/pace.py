"""The speeds that a net is taught, from those that the car itself measured."""

from typing import NamedTuple, Self

import numpy as np

from alvinn.arrays import Floats, Mask
from alvinn_sim.car import ACCELERATION, FULL_LOCK

LEAD_S = 0.13  # the pedals take about this long to show in the speed
IN_A_PINCH = 1.2  # m/s^2: a driver who is off line corners this much harder than usual
BUMPER_M, FOLLOWING_M, PATH_M = 5.0, 16.0, 1.0  # the ends of the path ahead, and its half-width
GENTLEST = 3.0  # m/s^2: assumed of one who has not yet met a bend


def floored(speed_mps: Floats, dt: float) -> Mask:
    """Whether the car was gaining speed as fast as it can, on the way to the next frame."""
    return np.diff(speed_mps, append=0) > 0.9 * ACCELERATION * dt


def wanted_speeds(speed_mps: Floats, dt: float) -> Floats:
    """The speed that the driver was making for.

    With the pedal to the floor that is not the speed so far, but the one at which it came up.
    """
    frames = np.arange(len(speed_mps))
    soon = np.minimum(frames + round(LEAD_S / dt), frames[-1])
    lifted = np.flatnonzero(~floored(speed_mps, dt))
    return np.asarray(speed_mps[lifted[np.searchsorted(lifted, soon)]])


def tailgating(points: Floats, aim: Floats, luck: Floats) -> tuple[Floats, Floats]:
    """Views from nearer to a car that is being followed: metres nearer, and shares of the speed.

    A good driver never shows what to do when too close, any more than when off centre. So half of
    the views close the gap, and are taught to slow down in proportion.
    """
    right, ahead = points.T
    path = aim[0] * (ahead / aim[1]) ** 2
    in_path = ahead[(np.abs(right - path) < PATH_M) & (ahead > BUMPER_M) & (ahead < FOLLOWING_M)]
    if len(in_path) < 3:  # fewer may be dust
        return np.zeros(len(luck)), np.ones(len(luck))
    closed = np.maximum(0, 2 * luck - 1)
    return closed * (np.median(in_path) - BUMPER_M), 1 - closed


class Pace(NamedTuple):
    """How fast a driver goes on a straight, and how hard they corner."""

    top_mps: float
    cornering_mps2: float

    @classmethod
    def of(cls, speed_mps: Floats, turn_rad_s: Floats) -> Self:
        top, sideways = np.quantile([speed_mps, np.abs(speed_mps * turn_rad_s)], 0.95, axis=1)
        return cls(float(top), max(GENTLEST, float(sideways) + IN_A_PINCH))

    def in_views(self, speed_mps: float, zoom: Floats, steering: Floats) -> Floats:
        """The speed that this driver would choose in each view of a frame.

        Both follow from speed^2 = cornering x radius: a bend drawn larger can be taken faster,
        and a view that needs hard steering must be taken slowly.
        """
        on_a_straight = speed_mps >= 0.95 * self.top_mps
        zoomed = speed_mps if on_a_straight else np.minimum(speed_mps * zoom**0.5, self.top_mps)
        radius_m = 1 / (FULL_LOCK * np.abs(steering) + 1e-6)
        return np.asarray(np.minimum(zoomed, np.sqrt(self.cornering_mps2 * radius_m)))
