"""The shape of a circuit: a closed centre line and a width, from a seed or from points."""

import math
from typing import NamedTuple

import numpy as np

from alvinn_sim.arrays import Floats
from alvinn_sim.car import Pose
from alvinn_sim.kinds import CIRCUIT
from alvinn_sim.section import trace

HAIRPIN_DEG, HAIRPIN_RADIUS_M = (140, 180), (9, 16)
CORNER_DEG, CORNER_RADIUS_M = (30, 120), (12, 90)
STRAIGHT_M, MAIN_STRAIGHT_M, LAP_M = (15, 90), (120, 180), (800, 1200)
EASING_M = 8  # a bend tightens over this distance
APART_M = 26  # the least distance between two parts of a seeded circuit


class Layout(NamedTuple):
    """One row for each metre of the lap. The last joins the first."""

    points: Floats  # x, y
    widths: Floats


def seeded_layout(rng: np.random.Generator) -> Layout:
    """Draw bends and straights at random until they make a lap that does not touch itself."""
    while (points := _attempt(rng)) is None:
        pass
    turns = np.linspace(0, math.tau, len(points), endpoint=False)[:, np.newaxis]
    wander = np.sin(turns * (2, 5) + rng.uniform(0, math.tau, 2)).mean(axis=1)
    return by_the_metre(points, np.interp(wander, (-1, 1), CIRCUIT.lane_width_m))


def _attempt(rng: np.random.Generator) -> Floats | None:
    # Two hairpins and some corners, whose angles add up to one full turn.
    count = int(rng.integers(8, 12))
    hairpin = rng.permutation(count) < 2
    degrees = np.where(hairpin, rng.uniform(*HAIRPIN_DEG, count), rng.uniform(*CORNER_DEG, count))
    angles = np.radians(degrees) * rng.choice((-1, 1), count)
    missing = math.copysign(math.tau, angles.sum()) - angles.sum()
    if abs(missing) > 1.5:
        return None
    angles[~hairpin] += missing / (count - 2)
    radii = np.where(
        hairpin,
        rng.uniform(*HAIRPIN_RADIUS_M, count),
        np.exp(rng.uniform(math.log(CORNER_RADIUS_M[0]), math.log(CORNER_RADIUS_M[1]), count)),
    )
    bends = []
    for angle, radius in zip(angles, radii, strict=True):
        metres = math.ceil(abs(angle) * radius)
        bends.append(np.convolve(np.full(metres, angle / metres), np.ones(EASING_M) / EASING_M))

    def path(straights: Floats) -> Floats:
        pieces = [p for m, b in zip(straights, bends, strict=True) for p in (np.zeros(round(m)), b)]
        return trace(Pose(0, 0, 0), np.concatenate(pieces))[:, :2]

    # Stretch the straights, as little as will do, so that the end meets the start.
    straights = np.array([rng.uniform(*MAIN_STRAIGHT_M), *rng.uniform(*STRAIGHT_M, count - 1)])
    headings = np.cumsum(angles) - angles
    straights -= np.linalg.pinv([np.sin(headings), np.cos(headings)]) @ path(straights)[-1]
    if straights.min() < STRAIGHT_M[0] or straights[0] < MAIN_STRAIGHT_M[0]:
        return None
    points = path(straights)
    points = (points - np.linspace(0, 1, len(points))[:, np.newaxis] * points[-1])[:-1]
    if not LAP_M[0] <= len(points) <= LAP_M[1] or _touches_itself(points):
        return None
    start = round(straights[0] / 3)  # on the main straight
    return np.asarray(np.roll(points, -start, axis=0))


def _touches_itself(points: Floats) -> bool:
    metres = np.arange(0, len(points), 6)
    places = points[metres] @ (1, 1j)
    by_road = np.abs(metres[:, np.newaxis] - metres)
    by_road = np.minimum(by_road, len(points) - by_road)
    return bool(np.any((np.abs(places[:, np.newaxis] - places) < APART_M) & (by_road > 110)))


def by_the_metre(points: Floats, widths: Floats) -> Layout:
    """The same closed line, with its points a metre apart."""
    rows = np.column_stack([points, widths])
    rows = np.vstack([rows, rows[:1]])
    along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(rows[:, :2], axis=0).T))])
    metres = np.linspace(0, along[-1], round(along[-1]), endpoint=False)
    x, y, widths = (np.interp(metres, along, column) for column in rows.T)
    return Layout(np.column_stack([x, y]), widths)


def blurred(values: Floats, metres: float) -> Floats:
    """A Gaussian average, round the lap, of one value for each metre."""
    reach = math.ceil(3 * metres)
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / metres) ** 2)
    return np.convolve(np.pad(values, reach, mode="wrap"), weights / weights.sum(), "valid")


def bearings(points: Floats) -> tuple[Floats, Floats]:
    """The heading and the curvature at each point of a closed line."""
    onward = np.roll(points @ (1j, 1), -1) - points @ (1j, 1)  # north is real, east imaginary
    before = np.roll(onward, 1)
    curvatures = np.angle(onward * before.conj()) / ((np.abs(onward) + np.abs(before)) / 2)
    return np.unwrap(np.angle(onward + before)), curvatures
