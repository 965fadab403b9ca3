"""The scripted teacher. Unlike the pilot, it knows the whole track and where the car is."""

import numpy as np
from scipy.ndimage import gaussian_filter1d

from alvinn.arrays import Array
from alvinn.driving.loop import Control, Senses
from alvinn.interop.carracing.world import WHEELBASE_M, CarRacing, Points, Stance

FULL_LOCK_RAD = 0.4
TILE_M = 3.5
MAX_CUT_M = 5.0  # from the centre line. The edge is at 6.7 m, and a tile counts if a wheel is on it
BLUR_TILES, BLUR_ROUNDS = 2.4, 6
GRIP_MPS2, BRAKING_MPS2 = 220.0, 150.0  # CarRacing's tyres really are this good
TOP_SPEED_MPS = 110.0  # above the car's 100, so that the gas stays down on a straight
BRAKING_TILES = 9  # enough to slow from top speed for the tightest bend
AIM_TILES, SPEED_LEAD_TILES = 4.0, 2.6
STEERING_GAIN = 1.4  # at speed the tyres slip, and the car turns less than its wheels


class TrackTeacher:
    """Pure pursuit of a line that cuts the corners, at the speed that the line allows."""

    def __init__(self, world: CarRacing) -> None:
        self._world, self.line = world, racing_line(world.centre_line)
        self.speeds_mps = speed_plan(self.line)

    def control(self, senses: Senses) -> Control:
        return self.advice(self._world.stance)

    def reset(self) -> None:
        """It remembers nothing."""

    def advice(self, stance: Stance) -> Control:
        tile = self._tile_beside(stance.position)
        aim = (_between(self.line, tile + AIM_TILES) - stance.position) / stance.right
        curvature = 2 * aim.real / abs(aim) ** 2  # of the arc from the car to the aim
        steering_rad = STEERING_GAIN * WHEELBASE_M * curvature
        return Control(
            min(FULL_LOCK_RAD, max(-FULL_LOCK_RAD, steering_rad)),
            _between(self.speeds_mps, tile + SPEED_LEAD_TILES).real,
        )

    def _tile_beside(self, position: complex) -> float:
        """How far along the line the car is, in tiles and a fraction."""
        nearest = int(np.abs(self.line - position).argmin())
        one_tile = (self.line[(nearest + 1) % len(self.line)] - self.line[nearest - 1]) / 2
        return nearest + float(((position - self.line[nearest]) / one_tile).real)


def racing_line(centre: Points) -> Points:
    """Round off the centre line again and again, each time pulling it back on to the road."""
    along = np.roll(centre, -1) - np.roll(centre, 1)
    sideways, line = 1j * along / np.abs(along), centre
    for _ in range(BLUR_ROUNDS):
        blurred = gaussian_filter1d(line, BLUR_TILES, mode="wrap")
        # A blur only pulls inward. Undoing part of a second one swings wide before and after.
        line = 1.5 * blurred - 0.5 * gaussian_filter1d(blurred, BLUR_TILES, mode="wrap")
        line = centre + sideways * np.clip(((line - centre) / sideways).real, -MAX_CUT_M, MAX_CUT_M)
    return line


def speed_plan(line: Points) -> Array:
    """At each tile, the most from which the car can still brake for every bend ahead."""
    steps = np.roll(line, -1) - line
    turn_per_m = np.angle(steps / np.roll(steps, 1)) / np.abs(steps)
    curvature = np.abs(gaussian_filter1d(turn_per_m, 1, mode="wrap"))
    bend_speed_squared = GRIP_MPS2 / np.maximum(curvature, GRIP_MPS2 / TOP_SPEED_MPS**2)
    limits = [
        np.roll(bend_speed_squared, -tiles) + 2 * BRAKING_MPS2 * TILE_M * tiles
        for tiles in range(BRAKING_TILES)
    ]
    speeds_mps: Array = np.sqrt(np.min(limits, axis=0))
    return speeds_mps


def _between(values: Points | Array, tile: float) -> complex:
    """Interpolate round a closed loop."""
    whole, part = divmod(tile, 1)
    before, after = values.take([int(whole), int(whole) + 1], mode="wrap")
    return complex(before + part * (after - before))
