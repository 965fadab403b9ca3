"""The shapes within sight of one place on the road, gathered so that one product projects them."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from alvinn_sim import scenery
from alvinn_sim.arrays import Floats
from alvinn_sim.kinds import Surface
from alvinn_sim.road import Road

SHADOW_M = 12  # a tree this far behind can still shade the road ahead
DASH_M, DASH_EVERY_M = 4, 12
SHADOW = np.array([[0.25, 0.97], [2.3, -0.6]])  # a cut-out's (side, up) -> its shadow's (x, y)


class Patch(NamedTuple):
    """Polygons of one surface, each with the same number of corners."""

    surface: Surface
    points: slice
    corners: int


class Outlook:
    def __init__(
        self, road: Road, start: int, stop: int, markings_stop: int, spacing_m: int
    ) -> None:
        self.patches: list[Patch] = []
        parts: list[Floats] = []
        count = 0
        for section in road.sections:
            for band, first_m, rails in section.ribbons:
                low = max(0, start - first_m)
                high = min(len(rails) - 1, (markings_stop if band.marking else stop) - first_m)
                if high <= low:
                    continue
                if band.dashed:
                    at = np.arange(low + -(first_m + low) % DASH_EVERY_M, high, DASH_EVERY_M)
                    ends = np.minimum(at + DASH_M, high)
                    polygons = np.concatenate([rails[at], rails[ends, ::-1]], axis=1)
                else:
                    kept = rails[[*range(low, high, spacing_m), high]]
                    polygons = np.concatenate([kept[:, 0], kept[::-1, 1]])[np.newaxis]
                if len(polygons):
                    parts.append(polygons.reshape(-1, 2))
                    points = slice(count, count := count + len(parts[-1]))
                    self.patches.append(Patch(band.surface, points, polygons.shape[1]))

        self.points = _with_ones(np.concatenate(parts))
        """3 x n: x, y and 1."""

        props = np.concatenate(
            [s.props for s in road.sections if s.start_m < stop and s.end_m > start - SHADOW_M]
        )
        props = props[slice(*props[:, 0].searchsorted((start - SHADOW_M, stop)))]
        self.feet, self.shapes = _with_ones(props[:, 1:3]), props[:, 3].astype(int)
        self.heights = props[:, 4]

    @cached_property
    def shadows(self) -> Floats:
        """3 x n, like `points`: the corners of the shadow of each prop's stem and body."""
        feet = self.feet[:2].T.reshape(-1, 1, 1, 2)
        outlines = scenery.OUTLINES[self.shapes, :2] * self.heights.reshape(-1, 1, 1, 1)
        return _with_ones((feet + outlines @ SHADOW).reshape(-1, 2))


def _with_ones(places: Floats) -> Floats:
    points = np.ones((3, len(places)))
    points[:2] = places.T
    return points
