"""A road, built a section at a time and forgotten behind the car.

Places are in lane coordinates: `along` the centre of the car's lane, and `offset` to its right.
"""

import math
from collections import deque
from collections.abc import Iterator, Sequence

import numpy as np

from alvinn_sim.arrays import Floats
from alvinn_sim.car import Pose
from alvinn_sim.kinds import JUNCTION_KINDS, KINDS, ONE_LANE, TWO_LANE, Kind
from alvinn_sim.section import Section, trace

BEHIND_M, AHEAD_M = 80, 260  # how much road exists round the car
SECTION_M = 220  # a section ends at the first straight after this distance
MAX_HEADING = math.radians(80)  # always gaining ground northward, the road cannot cross itself


class Road:
    def __init__(self, source: Iterator[Section], lap: Sequence[Section] = ()) -> None:
        self._source = source
        self.lap, self.lap_m = list(lap), lap[-1].end_m if lap else None  # only on a circuit
        self.sections = deque([next(self._source)])
        self.keep_near(0.0)

    def keep_near(self, along: float) -> None:
        while self.sections[-1].end_m < along + AHEAD_M:
            self.sections.append(next(self._source))
        while self.sections[0].end_m < along - BEHIND_M:
            self.sections.popleft()

    def section_at(self, along: float) -> Section:
        for section in self.sections:
            if along < section.end_m:
                return section
        return self.sections[-1]

    def pose_at(self, along: float) -> Pose:
        return self.section_at(along).pose_at(along)

    def locate(self, pose: Pose, guess: float) -> tuple[float, float]:
        """(along, offset) of the nearest place to `guess` that is level with the pose."""
        along, offset = guess, 0.0
        for _ in range(2):
            offset, ahead = self.pose_at(along).sees(pose.x, pose.y)
            if self.lap:  # well inside a hairpin, a metre driven passes several of its middle
                bend = self.section_at(along).curvature_at(along)
                ahead /= max(0.3, 1 - bend * offset)
            along += ahead
        return along, offset

    def centre_line(self, start: float, stop: float) -> Floats:
        """(x, y) for each metre, as far as the road exists."""
        parts = [section.poses[section.metres(start, stop), :2] for section in self.sections]
        return np.concatenate(parts)


def endless(name: str, rng: np.random.Generator) -> Iterator[Section]:
    """The sections of a seeded road that never ends."""
    kind, before = KINDS.get(name, ONE_LANE), None
    start_m, pose = -30, Pose(0, -30, 0)  # some road behind the car, for the view from behind it
    width_phases = rng.uniform(0, math.tau, 2)
    while True:
        after = kind
        if name == "junction":  # the first change is the one in the lecture's video
            others = [other for other in JUNCTION_KINDS if other is not kind]
            after = TWO_LANE if before is None else others[rng.integers(2)]
        lead_in = 40 if before is None else 15
        poses = trace(pose, _curvatures(kind, pose.heading, lead_in, rng))
        along = start_m + np.arange(len(poses))
        wander = np.sin(along[:, np.newaxis] / [17.0, 47.0] + width_phases).mean(axis=1)
        widths = np.interp(wander, (-1, 1), kind.lane_width_m)
        section = Section(kind, start_m, poses, widths, before or kind, after, rng)
        yield section
        start_m, pose = section.end_m, Pose(*poses[-1].tolist())
        before, kind = kind, after


def _curvatures(kind: Kind, heading: float, lead_in: int, rng: np.random.Generator) -> Floats:
    """The curvature of each metre of a section: bends and S-bends, with straights between."""
    pieces: list[Floats] = [np.zeros(lead_in)]
    while True:
        side = float(rng.choice((-1, 1)))
        for _ in range(rng.integers(1, 3)):  # two in a row make an S-bend
            angle = math.radians(rng.uniform(*kind.bend_deg))
            if MAX_HEADING - side * heading < math.radians(kind.bend_deg[0]):
                side = -side
            angle = min(angle, MAX_HEADING - side * heading)
            pieces.append(side * _bend(kind, angle, rng))
            heading, side = heading + float(pieces[-1].sum()), -side
        pieces.append(np.zeros(round(rng.uniform(*kind.straight_m))))
        if sum(map(len, pieces)) > SECTION_M:
            return np.concatenate(pieces)


def _bend(kind: Kind, angle: float, rng: np.random.Generator) -> Floats:
    tightest, widest = kind.radius_m
    # One bend in ten is at the very limit.
    radius = tightest * (widest / tightest) ** max(0.0, rng.uniform(-0.1, 1))
    arc = np.full(int(angle * radius), 1 / radius)
    return np.convolve(arc, np.full(kind.easing_m, 1 / kind.easing_m))
