"""A closed circuit: its road, lap after lap, and the line and speed that a good driver takes."""

import math
from collections.abc import Iterator
from itertools import count, pairwise

import numpy as np

from alvinn_sim.arrays import Floats
from alvinn_sim.car import GRIP
from alvinn_sim.kinds import Kind
from alvinn_sim.layout import Layout, bearings, blurred
from alvinn_sim.road import Road
from alvinn_sim.section import Section, beside

SECTION_M = 150
CLEAR_M = 0.8  # nothing stands nearer than this to any part of the lap
SIGHT_M = 36  # the car's small camera can make out a bend this far away
SLOWING = 7.5  # m/s^2, when all the grip is used
BLIND_RADIUS_M = 7.0  # a careful driver can slow for a bend this tight as soon as it is seen
EDGE_M, SWING_M = 2.2, 2.5  # the line keeps this far from the edges, and this near the middle


class Circuit:
    """It never changes, so that many cars can share one."""

    def __init__(self, layout: Layout, kind: Kind, rng: np.random.Generator) -> None:
        from scipy.spatial import KDTree  # slow to import, and only circuits need it

        points, self.widths = layout
        headings, curvatures = bearings(points)
        self.poses = np.column_stack([points, headings])
        self.length_m = len(points)
        line = _racing_line(curvatures, self.widths)
        self._line: list[float] = line.tolist()
        self._speeds: list[float] = _speeds(bearings(beside(self.poses, line))[1]).tolist()

        ends = np.linspace(0, self.length_m, max(4, self.length_m // SECTION_M) + 1).astype(int)
        self.lap: list[Section] = []
        nearest = KDTree(points)
        for start, end in pairwise(ends.tolist()):
            metres = np.arange(start, end + 1) % self.length_m
            poses = np.column_stack([points[metres], np.unwrap(headings[metres])])
            section = Section(kind, start, poses, self.widths[metres], kind, kind, rng)
            distance, metre = nearest.query(section.props[:, 1:3])
            section.props[:, 6] = distance - self.widths[metre] / 2
            section.props = section.props[section.props[:, 6] >= CLEAR_M]
            self.lap.append(section)

    def road(self) -> Road:
        """The lap, over and over. Only the road near the car counts, so it may cross itself."""
        return Road(self._laps(), self.lap)

    def _laps(self) -> Iterator[Section]:
        for number in count(-1):
            yield from (section.later(number * self.length_m) for section in self.lap)

    def line_m(self, along: float) -> float:
        """How far right of the middle the racing line is."""
        metre, share = divmod(along, 1)
        here, then = (self._line[(int(metre) + i) % self.length_m] for i in (0, 1))
        return here + share * (then - here)

    def speed_mps(self, along: float, pace: float) -> float:
        """The speed at which a driver uses that share of the grip, given what is in sight."""
        return self._speeds[round(along) % self.length_m] * math.sqrt(pace)


def _racing_line(curvatures: Floats, widths: Floats) -> Floats:
    """Towards the outside before and after a bend, and the inside at its apex."""
    swing = np.clip(blurred(widths, 5) / 2 - EDGE_M, 0.01, SWING_M)
    inward = 130 * blurred(curvatures, 9) - 120 * blurred(curvatures, 15)
    return np.asarray(swing * np.tanh(inward / swing))


def _speeds(curvatures: Floats) -> Floats:
    """With all the grip: v^2 = grip x radius in a bend, plus 2 x slowing x distance before it."""
    in_bends = GRIP / np.maximum(np.abs(blurred(curvatures, 2)), 1e-6)
    squared = np.full(len(in_bends), GRIP * BLIND_RADIUS_M + 2 * SLOWING * SIGHT_M)
    for ahead in range(SIGHT_M + 1):
        squared = np.minimum(squared, np.roll(in_bends, -ahead) + 2 * SLOWING * ahead)
    return np.asarray(np.sqrt(squared))
