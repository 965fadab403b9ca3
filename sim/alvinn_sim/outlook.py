"""The shapes within sight of one place on the road, gathered so that one product projects them."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from alvinn_sim import scenery
from alvinn_sim.arrays import Floats
from alvinn_sim.dressing import Strip, Tiles, dressed
from alvinn_sim.kinds import Surface
from alvinn_sim.landscapes import Landscape
from alvinn_sim.road import Road
from alvinn_sim.section import Section

SHADOW_M = 12  # a tree this far behind can still shade the road ahead
SHADOW = np.array([[0.25, 0.97], [2.3, -0.6]])  # a cut-out's (side, up) -> its shadow's (x, y)


class Sighting(NamedTuple):
    """Part of a section that is in sight, in metres along the road."""

    section: Section
    start: int
    stop: int
    markings_stop: int


def around(road: Road, along: int, range_m: int) -> Iterator[Sighting]:
    """Every part of a circuit within range of one place on it, the nearest last."""
    place = road.pose_at(along)[:2]
    found = []
    for section in road.lap:
        if math.dist(place, section.poses[0, :2]) < range_m + len(section.poses):
            distances = np.hypot(*(section.poses[:, :2] - place).T)
            if (near := np.flatnonzero(distances < range_m)).size:
                start, stop = (section.start_m + near[[0, -1]]).tolist()
                found.append((distances.min(), Sighting(section, start, stop, stop)))
    for _, sighting in sorted(found, key=lambda each: -each[0]):
        yield sighting


class Outlook:
    def __init__(
        self, sightings: list[Sighting], landscape: Landscape, lap_m: float | None, spacing_m: int
    ) -> None:
        self.buildings = []
        painted: list[tuple[Surface, Floats]] = []
        props = [np.zeros((0, 5))]
        for sighting in sightings:
            dressing = dressed(sighting.section, landscape, lap_m)
            painted += _polygons(dressing.paint, sighting, spacing_m)
            low, high = sighting.start - SHADOW_M, sighting.stop
            props.append(dressing.props[slice(*dressing.props[:, 0].searchsorted((low, high)))])
            self.buildings += [each for each in dressing.buildings if low <= each.along < high]

        places = np.concatenate([np.zeros((0, 2)), *(each.reshape(-1, 2) for _, each in painted)])
        self.points = _with_ones(places)
        """3 x n: x, y and 1."""
        self.corners = np.empty(places.shape, np.int32)
        """For the renderer to fill in, with the place of each point in the picture."""
        self.patches = []
        """Each surface, with its polygons as views of `corners`."""
        rest = self.corners
        for surface, polygons in painted:
            count = polygons.size // 2
            self.patches.append((surface, list(rest[:count].reshape(polygons.shape))))
            rest = rest[count:]

        standing = np.concatenate(props)
        self.feet, self.shapes = _with_ones(standing[:, 1:3]), standing[:, 3].astype(int)
        self.heights = standing[:, 4]

    @cached_property
    def shadows(self) -> Floats:
        """3 x n, like `points`: the corners of the shadow of each prop's stem and body."""
        feet = self.feet[:2].T.reshape(-1, 1, 1, 2)
        outlines = scenery.OUTLINES[self.shapes, :2] * self.heights.reshape(-1, 1, 1, 1)
        return _with_ones((feet + outlines @ SHADOW).reshape(-1, 2))


def _polygons(
    paint: list[Strip | Tiles], sighting: Sighting, spacing_m: int
) -> Iterator[tuple[Surface, Floats]]:
    _, start, stop, markings_stop = sighting
    for each in paint:
        if isinstance(each, Tiles):
            low, high = each.along.searchsorted((start, markings_stop))
            if high > low:
                yield each.surface, each.corners[low:high]
            continue
        low = max(0, start - each.start_m)
        high = min(len(each.rails) - 1, (markings_stop if each.marking else stop) - each.start_m)
        if high > low:
            kept, last = each.rails[low:high:spacing_m], each.rails[high]
            yield each.surface, np.concatenate([kept[:, 0], last, kept[::-1, 1]])[np.newaxis]


def _with_ones(places: Floats) -> Floats:
    points = np.ones((3, len(places)))
    points[:2] = places.T
    return points
