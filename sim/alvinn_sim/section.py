"""A few hundred metres of one kind of road: its line, what is painted on it, and what stands by."""

import math
from copy import copy
from typing import NamedTuple

import numpy as np

from alvinn_sim.arrays import Floats
from alvinn_sim.car import Pose
from alvinn_sim.kinds import TWO_LANE, Across, Band, Kind
from alvinn_sim.scenery import plant

ARM_M, ARM_RADIUS_M = 70, 28.0  # where a small road meets a two-lane road, its other arm
TAPER_M = 16  # a two-lane road loses its left lane over this distance


class Ribbon(NamedTuple):
    band: Band
    start_m: int
    rails: Floats  # for each metre, the left and right (x, y)


def trace(start: Pose, curvatures: Floats, step_m: float = 1.0) -> Floats:
    """(x, y, heading) at each step along a path, from the start to the end inclusive."""
    heading = start.heading + np.concatenate([[0], np.cumsum(curvatures)]) * step_m
    midway = (heading[:-1] + heading[1:]) / 2
    x = start.x + np.concatenate([[0], np.cumsum(np.sin(midway))]) * step_m
    y = start.y + np.concatenate([[0], np.cumsum(np.cos(midway))]) * step_m
    return np.column_stack([x, y, heading])


def beside(poses: Floats, offsets: Floats) -> Floats:
    """(x, y) of the points so far to the right of each pose."""
    right = np.column_stack([np.cos(poses[:, 2]), -np.sin(poses[:, 2])])
    return np.asarray(poses[:, :2] + right * offsets[:, np.newaxis])


class Section:
    def __init__(
        self,
        kind: Kind,
        start_m: int,
        poses: Floats,
        widths: Floats,
        before: Kind,
        after: Kind,
        rng: np.random.Generator,
    ) -> None:
        self.kind, self.after, self.poses = kind, after, poses
        self.start_m, self.end_m = start_m, start_m + len(poses) - 1
        self._poses: list[list[float]] = poses.tolist()  # quicker than NumPy, one at a time

        # What is painted may begin earlier than the lane does, out on the other arm.
        arm_m = ARM_M if kind is TWO_LANE and before is not TWO_LANE else 0
        arm_curvature = np.where(np.arange(arm_m) < 36, -1 / ARM_RADIUS_M, 0)
        arm = trace(Pose(*self._poses[0]), arm_curvature, step_m=-1)
        painted = np.concatenate([arm[:0:-1], poses])
        widths = np.pad(widths, (arm_m, 0), mode="edge")
        left_lane = np.ones(len(painted))
        if kind is TWO_LANE and after is not TWO_LANE:
            left_lane[-TAPER_M:] = np.linspace(1, 0, TAPER_M)

        # Inside a bend that is tighter than the road is wide, the edge would loop over itself.
        curvatures = np.gradient(painted[:, 2])
        limits = -0.95 / np.maximum(-curvatures, 1e-6), 0.95 / np.maximum(curvatures, 1e-6)

        def offsets(place: Across) -> Floats:
            beyond = min(0.0, place.lanes + 0.5)  # the part that lies left of the car's lane
            lanes = place.lanes - beyond + beyond * left_lane
            return np.asarray(np.clip(widths * lanes + place.metres, *limits))

        self.ribbons = []
        for band in kind.bands:
            ragged = rng.normal(0, kind.ragged_m / (3 if band.marking else 1), (2, len(painted)))
            left, right = offsets(band.left) + ragged[0], offsets(band.right) + ragged[1]
            rails = np.stack([beside(painted, left), beside(painted, right)], axis=1)
            first = arm_m if band.marking and band.left.lanes > 0 else 0  # a gap to drive in by
            self.ribbons.append(Ribbon(band, start_m - arm_m + first, rails[first:]))

        edges = np.column_stack([offsets(kind.left_edge), offsets(kind.right_edge)])[arm_m:]
        self._edges: list[list[float]] = edges.tolist()
        clear_left_m = ARM_M if after is TWO_LANE and kind is not TWO_LANE else 0
        metre, offset, shape, height = plant(edges, clear_left_m, rng)
        room = np.maximum(edges[metre, 0] - offset, offset - edges[metre, 1])
        self.props = np.column_stack(
            [start_m + metre, beside(poses[metre], offset), shape, height, poses[metre, 2], room]
        )
        """A row for each tree, bush and post, in order: along, x, y, shape, height, the heading
        of the road beside it, and its distance from the road."""

    def later(self, metres: int) -> "Section":
        """The same piece of a circuit, some laps on."""
        again = copy(self)
        again.start_m, again.end_m = self.start_m + metres, self.end_m + metres
        again.ribbons = [r._replace(start_m=r.start_m + metres) for r in self.ribbons]
        again.props = self.props.copy()
        again.props[:, 0] += metres
        return again

    def metres(self, start: float, stop: float) -> slice:
        return slice(max(0, int(start) - self.start_m), max(0, int(stop) - self.start_m))

    def _metre(self, along: float) -> int:
        if self.start_m <= along < self.end_m:
            return math.floor(along) - self.start_m
        return 0 if along < self.start_m else len(self._poses) - 2

    def pose_at(self, along: float) -> Pose:
        metre = self._metre(along)
        (x0, y0, h0), (x1, y1, h1) = self._poses[metre], self._poses[metre + 1]
        t = along - self.start_m - metre
        return Pose(x0 + t * (x1 - x0), y0 + t * (y1 - y0), h0 + t * (h1 - h0))

    def curvature_at(self, along: float) -> float:
        metre = self._metre(along)
        return self._poses[metre + 1][2] - self._poses[metre][2]

    def edges_at(self, along: float) -> list[float]:
        """The offsets of the road's left and right edges."""
        return self._edges[self._metre(along)]

    def beyond_edge_m(self, along: float, offset: float) -> float:
        """How far off the road a place is. Negative on the road."""
        left, right = self.edges_at(along)
        return max(left - offset, offset - right)
