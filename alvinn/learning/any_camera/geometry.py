"""What is measured of an unknown camera and car, and the labels that follow from it.

Nothing here is in metres or seconds, which a recording does not give away. Lengths are pixels of
the retina's 80x60 picture, and times are frames.
"""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from alvinn.arrays import Array, Floats, Indexes
from alvinn.learning.any_camera.footage import Footage, evenly
from alvinn.learning.any_camera.landmarks import bonnet_row, vanishing_point
from alvinn.learning.any_camera.motion import Pairs, explain, lagged
from alvinn.pilot.edge_retina import HEIGHT, WIDTH

PAIRS, FEWEST_PAIRS = 600, 30
SPREADS = np.geomspace(0.02, 1.5, 18)  # the strides tried, as stride x rows of ground
CLEARLY = 0.04  # a horizon must match the frames better by this much to overrule the road's edges
WELL_EXPLAINED = 0.4  # the share of the slides that the steering accounts for
LEAST_SLIDE = 0.3  # pixels a frame at full lock


@dataclass(frozen=True)
class Geometry:
    column: float = (WIDTH - 1) / 2  # of the point that the car drives towards
    horizon: float = HEIGHT / 3  # its row
    horizon_seen: bool = False
    bottom: int = HEIGHT  # the first row of the bonnet
    stride: float = 0.0  # each frame takes this off 1 / (rows below the horizon)
    slide: float | None = None  # pixels that the picture moves right in a frame at steering 1
    lag: float = 0.0  # from the steering to the turn

    @property
    def ground(self) -> float:
        """Rows from the horizon to the bonnet."""
        return self.bottom - self.horizon

    @property
    def moving(self) -> bool:
        """Whether the ground was seen to go by."""
        return bool(self.stride * self.ground > 1.01 * SPREADS[0])

    @property
    def ahead(self) -> float:
        """How many frames ahead to aim: about halfway up the ground, but well beyond the lag."""
        to_halfway = 2 / max(self.stride * self.ground, 1e-6)
        # A far aim cuts corners, so where halfway is far off it is brought nearer.
        frames = min(to_halfway, max(8, 0.65 * to_halfway))
        return float(np.clip(frames, max(5, 3 * self.lag), max(15, 4 * self.lag)))

    @property
    def aim_row(self) -> float:
        """How far below the horizon the aim is seen."""
        below = 1 / max(self.stride * self.ahead, 1e-6)
        return float(np.clip(below, 0.25 * self.ground, 0.8 * self.ground))

    def steering_towards(self, pixels: Array) -> Array:
        """What to add to the steering if the aim moves so far to the right.

        This is pure pursuit: on a circle, the car turns by twice the bearing of the aim.
        """
        return -2 * pixels / (self.slide * self.ahead) if self.slide else 0 * pixels

    def path_labels(self, steering: Floats, stretch: Indexes) -> Floats:
        """The steady steering that would have reached the place where the car went on to be.

        A turn moves that place in proportion to the distance that is still to go.
        """
        wheel, here = lagged(steering, self.lag), np.arange(len(steering))
        total, weight = np.zeros((2, len(here)))
        for later in range(round(self.ahead)):
            there = np.minimum(here + later, here[-1])
            share = (self.ahead - later - 0.5) * (stretch[there] == stretch)
            total += share * wheel[there]
            weight += share
        return np.asarray(total / weight)


def measure(footage: Footage) -> Geometry:
    """Whatever cannot be measured keeps its default. Without a `slide`, no views can be drawn."""
    joined = np.flatnonzero(np.diff(footage.stretch) == 0)
    if len(joined) < FEWEST_PAIRS:
        return Geometry()
    at = joined[evenly(len(joined), PAIRS)]
    before, after = _greys(footage, at), _greys(footage, at + 1)

    found = Geometry()
    bends = np.abs(np.convolve(footage.steering, np.ones(15), "same"))[at]
    if point := vanishing_point(before[np.argsort(bends, kind="stable")[: len(at) // 3 : 2]]):
        found = Geometry(*point, horizon_seen=True)
    found = replace(found, bottom=bonnet_row(before, found.horizon))
    before, after = before[:, : found.bottom], after[:, : found.bottom]

    few = evenly(len(at), 48)
    found = _with_stride(found, Pairs(before[few], after[few]))
    slides = Pairs(before, after).match(found.column, found.horizon, found.stride).slides
    slide, lag, explained = explain(slides, footage.steering, at)
    by_luck = 9 / len(at) + (0 if found.moving else 0.1)
    if explained < by_luck or abs(slide) < LEAST_SLIDE:
        return found
    # On a nearly straight road, much of the steering only cancels wind and camber. It then seems
    # weaker than it is, and a net taught so would overreact.
    slide *= 1.6 - 0.6 * min(1, explained / WELL_EXPLAINED)
    return replace(found, slide=slide, lag=lag)


def _with_stride(found: Geometry, pairs: Pairs) -> Geometry:
    """The stride that best matches the pairs, and another horizon if that does clearly better."""

    def best(guess: Geometry) -> tuple[float, Geometry]:
        strides = SPREADS / guess.ground
        scores = np.array([pairs.match(guess.column, guess.horizon, s).likeness for s in strides])
        # Lane lines and reflections look the same in the next frame, so standing still always
        # scores well. Only a peak shows the ground moving.
        peaks = 1 + np.flatnonzero((scores[1:-1] > scores[:-2]) & (scores[1:-1] > scores[2:]))
        chosen = peaks[scores[peaks].argmax()] if len(peaks) else 0
        return float(scores[chosen]), replace(guess, stride=float(strides[chosen]))

    score, found = best(found)
    rows = [row for row in (-30, -12, 0, 8, 15, 21, 27, 33) if row < found.bottom - 14]
    rivals = [
        best(replace(found, column=Geometry.column, horizon=row, horizon_seen=True)) for row in rows
    ]
    moving = [pair for pair in rivals if pair[1].moving]
    score = score if found.moving else score - CLEARLY
    return max([(score + CLEARLY, found), *moving], key=lambda pair: pair[0])[1]


def _greys(footage: Footage, at: Indexes) -> Array:
    small = [
        cv2.resize(f, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA) for f in footage.frames[at]
    ]
    return np.asarray(np.log(np.array(small) @ np.full(3, 1 / 3, np.float32) + 16))
