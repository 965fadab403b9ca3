"""What the net is taught for each frame: a point on the ground to aim at.

A person's wheel is a poor teacher: it is late, and on a keyboard it is zero through half of every
bend. Where the car went on to be is a much better one, and its own odometry can tell that.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from alvinn.arrays import Floats, Mask
from alvinn.recordings.recording import Odometry
from alvinn_sim.car import FULL_LOCK, look_ahead_m

STANDSTILL_MPS = 0.5
HANDS_OFF_S = 6.0  # with the wheel untouched for this long, nobody is driving
FEWEST_MOVES = 30  # frames in which the wheel moved: about three taps
HOPELESS = 0.6  # steering; a path that swerves harder than this is no example to follow


@dataclass(frozen=True)
class Aims:
    """For each frame, a point so many metres to the right and ahead, if the frame is usable."""

    points: Floats
    usable: Mask


def look_aheads_m(speed_mps: Floats) -> Floats:
    """One for each frame: aiming as near at 31 m/s as at 12 would make the car weave."""
    return np.array([look_ahead_m(speed) for speed in speed_mps.tolist()])


def path_aims(
    odometry: Odometry,
    stretch: NDArray[np.int64],
    dt: float,
    ahead_m: float | Floats,
    hopeless: float = HOPELESS,
) -> Aims:
    """Aim at where the car was once it had gone `ahead_m` further."""
    distance, turn = odometry.speed_mps * dt, odometry.turn_rad_s * dt
    along, heading = _running_total(distance), _running_total(turn)
    # As complex numbers, ahead is real and right is imaginary, and turning is multiplying.
    place = np.concatenate([[0], np.cumsum(distance * np.exp(1j * (heading[:-1] + turn / 2)))])
    reached = along[:-1] + ahead_m
    seen = (np.interp(reached, along, place) - place[:-1]) * np.exp(-1j * heading[:-1])
    points = np.column_stack([seen.imag, seen.real])

    # The whole way to the aim must be one unbroken stretch, on the road.
    frames = np.arange(len(distance))
    last = np.minimum(np.searchsorted(along, reached) - 1, frames[-1])
    breaks = _running_total(np.diff(stretch) != 0)
    rumbles = _running_total(odometry.rough)
    usable = (
        (reached <= along[-1])
        & (breaks[last] == breaks[frames])
        & (rumbles[last + 1] == rumbles[frames])
        & (odometry.speed_mps > STANDSTILL_MPS)
        & (np.abs(steering_for(points)) < hopeless)
    )
    return Aims(points, usable)


def wheel_aims(steering: Floats, ahead_m: float | Floats) -> Aims:
    """Aim `ahead_m` along the circle that the driver's steering would follow."""
    turn = steering * FULL_LOCK * ahead_m
    chord = ahead_m * np.sinc(turn / 2 / np.pi)
    points = np.column_stack([chord * np.sin(turn / 2), chord * np.cos(turn / 2)])
    return Aims(points, np.ones(len(steering), dtype=bool))


def hands_on(steering: Floats, dt: float) -> Mask:
    """Whether the driver had lately moved the wheel. A rolling car shows no path to copy."""
    times_s = np.arange(len(steering)) * dt
    moved_s = np.where(np.diff(steering, prepend=0) != 0, times_s, -np.inf)
    return np.asarray(times_s - np.maximum.accumulate(moved_s) <= HANDS_OFF_S)


def was_steered(steering: Floats) -> bool:
    """Whether there was a driver at all. A tap or two in a whole drive does not make one."""
    moves = np.count_nonzero(np.diff(steering, prepend=steering[0]))
    return bool(moves >= min(FEWEST_MOVES, 0.05 * len(steering)))


def steering_for(points: Floats) -> Floats:
    """The steering that reaches each (right, ahead): its circle has curvature 2x / (x^2 + y^2)."""
    squared = np.maximum(np.sum(points * points, axis=-1), 1e-9)
    return np.asarray(2 * points[..., 0] / squared / FULL_LOCK)


def _running_total(values: Floats | Mask) -> Floats:
    return np.concatenate([[0.0], np.cumsum(values)])
