"""A section of road as one landscape dresses it: what is painted on it, and what stands by."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alvinn_sim import scenery
from alvinn_sim.arrays import Floats
from alvinn_sim.car import Pose
from alvinn_sim.kinds import WHITE, Surface
from alvinn_sim.landscapes import ROADWAYS, Landscape
from alvinn_sim.section import Section
from alvinn_sim.solids import placing

DASH_M, DASH_EVERY_M = 4, 12
KERB_RED = Surface((214, 44, 40), 0.2, 0.05)
KERB_WHITE = Surface((240, 240, 240), 0.2, 0.05)
CHEQUER_BLACK = Surface((26, 26, 30), 0.1, 0.05)
KERB_M, KERB_RADIUS_M = 0.7, 90  # kerbs are this wide, on bends tighter than this
CLEARANCE_M = 1.6  # between the road and anything solid


class Strip(NamedTuple):
    """Paint that runs along the road without a break."""

    surface: Surface
    start_m: int
    rails: Floats  # for each metre, the left and right (x, y)
    marking: bool


class Tiles(NamedTuple):
    """Separate four-cornered pieces of paint: dashes, kerbstones, the start line's squares."""

    surface: Surface
    along: NDArray[np.intp]  # where each starts, in order
    corners: Floats


class Building(NamedTuple):
    along: float
    place: tuple[float, float]
    corners: Floats  # these four are a Solid's, in the world's coordinates
    planes: Floats
    colours: Floats
    glows: Floats


class Dressing:
    def __init__(self, section: Section, landscape: Landscape, lap_m: float | None) -> None:
        self.paint: list[Strip | Tiles] = []  # in painting order
        lined = any(band.surface == WHITE for band, _, _ in section.ribbons)
        for band, start_m, rails in section.ribbons:
            is_line = band.marking and band.surface not in ROADWAYS
            if is_line and landscape.line_m:
                rails = _line(rails, 0.5, landscape.line_m)
            if is_line or landscape.paved:
                self._add(band.surface, start_m, rails, band.marking, band.dashed)

        _, start_m, road = [each for each in section.ribbons if not each.band.marking][-1]
        for surface, across, dashed in () if lined else landscape.stripes:
            rails = _line(road, across, landscape.line_m or 0.14)
            self._add(surface, start_m, rails, landscape.paved, dashed)
        if lap_m:
            self._add_kerbs(section, road[section.start_m - start_m :])
            self._add_start_line(start_m, road, lap_m)

        self.props, self.buildings = _furnish(section, landscape)
        """A row for each cut-out, in order: along, x, y, shape, height."""

    def _add(
        self, surface: Surface, start_m: int, rails: Floats, marking: bool, dashed: bool
    ) -> None:
        if dashed:
            at = np.arange(-start_m % DASH_EVERY_M, len(rails) - 1, DASH_EVERY_M)
            self.paint.append(Tiles(surface, start_m + at, _pieces(rails, at, DASH_M)))
        else:
            self.paint.append(Strip(surface, start_m, rails, marking))

    def _add_kerbs(self, section: Section, road: Floats) -> None:
        at = np.flatnonzero(np.abs(np.diff(section.poses[:, 2])) > 1 / KERB_RADIUS_M)
        at = at[(section.start_m + at) % 2 == 0]
        red = (section.start_m + at) % 4 == 0
        for across, outward in ((0, -1), (1, 1)):
            rails = _line(road, across, KERB_M, outward * KERB_M / 2)
            for surface, stones in ((KERB_WHITE, at[~red]), (KERB_RED, at[red])):
                along = section.start_m + stones
                self.paint.append(Tiles(surface, along, _pieces(rails, stones, 2)))

    def _add_start_line(self, start_m: int, road: Floats, lap_m: float) -> None:
        first = round(math.ceil(start_m / lap_m) * lap_m) - start_m
        rows = road[first : first + 4]
        if len(rows) < 2:
            return
        squares = max(4, round(math.dist(*rows[0])))
        grid = np.linspace(rows[:, 0], rows[:, 1], squares + 1, axis=1)
        corners = np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], axis=2)
        black = np.indices(corners.shape[:2]).sum(axis=0) % 2 == 1
        for surface, chosen in ((KERB_WHITE, corners[~black]), (CHEQUER_BLACK, corners[black])):
            self.paint.append(Tiles(surface, np.full(len(chosen), start_m + first), chosen))


dressed = lru_cache(maxsize=128)(Dressing)


def _line(rails: Floats, across: float, width_m: float, aside_m: float = 0.0) -> Floats:
    """Rails `width_m` apart, centred a share of the way across others, and `aside_m` further."""
    span = rails[:, 1:] - rails[:, :1]
    right = span / np.maximum(np.linalg.norm(span, axis=2, keepdims=True), 1e-9)
    sides = np.array([[aside_m - width_m / 2], [aside_m + width_m / 2]])
    return np.asarray(rails[:, :1] + across * span + sides * right)


def _pieces(rails: Floats, at: NDArray[np.intp], length_m: int) -> Floats:
    ends = np.minimum(at + length_m, len(rails) - 1)
    return np.concatenate([rails[at], rails[ends, ::-1]], axis=1)


def _furnish(section: Section, landscape: Landscape) -> tuple[Floats, list[Building]]:
    """Put the landscape's own things where the section has the meadow's."""
    props = section.props[:, :5].copy()
    planted = props[:, 3].astype(int)
    shapes = np.array([scenery.SHAPES.index(name) for name in landscape.props])[planted]
    props[:, 3] = shapes
    props[:, 4] *= scenery.HEIGHTS_M[shapes] / scenery.HEIGHTS_M[planted]

    buildings: list[Building] = []
    free = np.full(len(props), np.inf)  # from each prop to the nearest building
    for i in np.flatnonzero(planted != scenery.POST) if landscape.solids else ():
        along, x, y, _, height, heading, room_m = section.props[i].tolist()
        room_m = min(room_m - CLEARANCE_M, free[i], along - section.start_m, section.end_m - along)
        fitting = [solid for solid in landscape.solids if solid.radius_m < room_m]
        dice = int(height * 1e6)  # as good as a random number, and the same on every lap
        if not fitting or dice % 100 >= 100 * landscape.built:
            continue
        solid = fitting[dice // 100 % min(3, len(fitting))]
        colours = solid.painted(solid.paints[dice // 300 % len(solid.paints)])
        move = placing(Pose(x, y, heading))
        corners, planes = solid.corners @ move.T, solid.planes @ np.linalg.inv(move)
        buildings.append(Building(along, (x, y), corners, planes, colours, solid.glows))
        free = np.minimum(free, np.hypot(*(props[:, 1:3] - (x, y)).T) - solid.radius_m)
        props[i, 3:] = scenery.BLOCK, solid.height_m
    return props[(free > 0) | (props[:, 3] == scenery.BLOCK)], buildings
