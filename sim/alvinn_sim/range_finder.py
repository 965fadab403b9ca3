"""A noisy laser that sweeps all round the car, level with the bodies of other cars.

It gives a distance along each beam, and nothing else: it cannot see the road or its lanes.
"""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from alvinn_sim.arrays import Floats
from alvinn_sim.car import FRONT_M, REAR_M, WIDTH_M, Pose

Scan = NDArray[np.float32]

ANGLES = np.radians(np.arange(-180, 180, 2.0))  # 0 is ahead; positive is to the right
RANGE_M = 50.0  # also the reading of a beam that meets nothing
NOISE_M, NOISE_SHARE = 0.05, 0.01  # the deviation of a reading: this, plus this share of it
MISSED, SPURIOUS = 0.05, 0.002  # the shares of beams that are lost, and that meet dust

_BEAMS = np.column_stack([np.sin(ANGLES), np.cos(ANGLES)])


def sweep(pose: Pose, others: Iterable[Pose], rng: np.random.Generator) -> Scan:
    ranges = np.full(len(ANGLES), np.inf)
    for other in others:
        if math.hypot(other.x - pose.x, other.y - pose.y) < RANGE_M + FRONT_M:
            ranges = np.minimum(ranges, _to_body(pose, other))
    luck, noise = rng.random(len(ANGLES)), rng.standard_normal(len(ANGLES))
    ranges = ranges + noise * (NOISE_M + NOISE_SHARE * np.minimum(ranges, RANGE_M))
    ranges[luck > 1 - MISSED] = RANGE_M
    dust = luck < SPURIOUS
    ranges[dust] = RANGE_M * luck[dust] / SPURIOUS
    return np.asarray(np.clip(ranges, 0, RANGE_M), np.float32)


def _to_body(pose: Pose, other: Pose) -> Floats:
    """A beam is inside a rectangle while it is both between its sides and between its ends."""
    right, ahead = other.sees(pose.x, pose.y)
    angles = ANGLES + (pose.heading - other.heading + 1e-9)  # none exactly along a side
    sides = np.array([[-WIDTH_M / 2 - right], [WIDTH_M / 2 - right]]) / np.sin(angles)
    ends = np.array([[-REAR_M - ahead], [FRONT_M - ahead]]) / np.cos(angles)
    enters = np.maximum(np.minimum(*sides), np.minimum(*ends))
    leaves = np.minimum(np.maximum(*sides), np.maximum(*ends))
    return np.where((enters <= leaves) & (leaves > 0), enters, np.inf)


def points(scan: NDArray[np.floating]) -> Floats:
    """(right, ahead) in metres from the car, for each beam that met something."""
    met = scan < RANGE_M
    return np.asarray(_BEAMS[met] * scan[met, np.newaxis])
