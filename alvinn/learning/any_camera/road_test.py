"""A drive with no car: recorded frames, each redrawn from where the net has steered itself to.

The net starts to one side of the driver. Whenever it steers otherwise than the driver did, it
turns away from their path and then drifts from it, as the measured geometry says that it would.
"""

from collections.abc import Callable

import numpy as np

from alvinn.arrays import Array, Floats, Mask
from alvinn.learning.any_camera.footage import Footage, evenly
from alvinn.learning.any_camera.geometry import Geometry
from alvinn.learning.any_camera.motion import lagged
from alvinn.learning.any_camera.redrawing import PoolingRetina, look, patched, redraw

STARTS = 10
SHORTEST, LONGEST = 2, 5  # a run's length, in times the distance to the aim
ASIDE = 7.0  # pixels at the aim: about 0.7 m for a real car
FEWEST_RUNS, LIKELY = 12, 0.9  # the share of the runs that must recover
NEAR, TOGETHER = 14.0, 4.0
LOST = 25.0  # so far from the driver's path, the frame no longer shows the road ahead


def road_test(
    steer: Callable[[Array], Array],
    footage: Footage,
    held_out: Mask,
    geometry: Geometry,
    retina: PoolingRetina,
) -> Floats:
    """2 x runs: how far from the driver's path each run ends, from the left and from the right."""
    piece = np.cumsum(~held_out) + footage.stretch
    room = 0.7 * np.bincount(piece).max()
    length = round(np.clip(room, SHORTEST * geometry.ahead, LONGEST * geometry.ahead))
    starts = np.flatnonzero(held_out[:-length] & (piece[:-length] == piece[length:]))
    if not (geometry.slide and len(starts)):
        return np.zeros((2, 0))
    starts = np.tile(starts[evenly(len(starts), STARTS)], 2)
    usual = look(retina, footage.frames[footage.spread(64)]).mean(axis=0)

    driver = lagged(footage.steering, geometry.lag)
    poses, wheel = np.zeros((len(starts), 3)), driver[starts]
    shift, turn, _ = poses.T
    shift[:] = np.repeat([ASIDE, -ASIDE], len(starts) // 2)
    lost = np.zeros(len(starts), bool)
    for at in starts + np.arange(length)[:, np.newaxis]:
        inputs = look(retina, redraw(footage.frames[at], poses, geometry))
        wanted = steer(patched(inputs, usual, poses, geometry, retina))
        wheel = wheel + (wanted - wheel) / (1 + geometry.lag)
        change = geometry.slide * (wheel - driver[at])
        shift += (turn + change / 2) / geometry.ahead
        turn += change
        lost |= np.abs(shift) >= LOST
        np.clip(poses, -LOST, LOST, out=poses)
    return np.where(lost, LOST, shift).reshape(2, -1)


def tally(ends: Floats) -> tuple[int, int]:
    """How many runs there were, and how many recovered.

    A run has recovered if it ends near the driver's path, and near its twin from the other side.
    The twin is the stricter test, because a driver who weaves is not where the net should be.
    """
    recovered = (np.abs(ends) < NEAR) & (np.abs(ends[0] - ends[1]) < TOGETHER)
    return ends.size, int(recovered.sum())


def passed(runs: int, recovered: int) -> bool:
    return runs >= FEWEST_RUNS and recovered >= LIKELY * runs
