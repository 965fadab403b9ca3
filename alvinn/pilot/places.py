"""Is a real car in the place where it learned?

Two rooms can have their light and dark in the same places, so pictures that correlate prove
little. What tells places apart, from any spot in them, is their make-up: how coloured, how busy
and how streaked the picture is at each height.
"""

import numpy as np

from alvinn.arrays import Array, Frame
from alvinn.pilot.road_retina import LOG_LEVEL, OPPONENTS

STRIP_ROWS = 4
STEADY = 0.07  # a measure that varies less than this at home is taken to vary this much
UNKNOWN = 1.5  # and this much, if only one scene is known
FOLDS, MARGIN = 5, 1.15
LIMITS = 1.15, 1.8  # the least and the most distance from home that can count as home
GROUND_ONLY = 0.8  # version 1 thumbnails show no walls, and so differ less
# Exposure changes brightness from moment to moment, and white balance changes tint a little.
_DISCOUNT = np.array([1, 0.5, 0.5], np.float32)


def make_up(scenes: Frame) -> Array:
    """For each thumbnail, four measures of each strip of rows, in brightness and two tints."""
    levels = LOG_LEVEL[scenes] @ OPPONENTS.T
    count, rows, columns, _ = levels.shape
    strips = levels.reshape(count, rows // STRIP_ROWS, STRIP_ROWS, columns, 3)
    means = strips.mean(axis=(2, 3))
    across, down = (np.abs(np.diff(strips, axis=axis)).mean(axis=(2, 3)) for axis in (3, 2))
    measures = [
        means - _DISCOUNT * means.mean(axis=1, keepdims=True),
        np.log(across + 0.01),
        np.log(down + 0.01),
        np.log(strips.std(axis=(2, 3)) + 0.02),
    ]
    return np.concatenate(measures, axis=1).reshape(count, -1)


class Spread:
    """Distances from some rows of measures, in units of how much those rows vary themselves."""

    def __init__(self, known: Array) -> None:
        variances, axes = np.linalg.eigh(np.cov(known.T, bias=True))
        variances += STEADY**2 + (UNKNOWN / len(known)) ** 2
        self._scale = axes / np.sqrt(variances * len(variances))
        self._known = known @ self._scale
        self._squares = (self._known**2).sum(axis=1)

    def distances(self, measures: Array) -> Array:
        """A row for each row of measures, and a column for each known one."""
        scaled = measures @ self._scale
        squares = (scaled**2).sum(axis=1, keepdims=True) - 2 * scaled @ self._known.T
        return np.asarray(np.sqrt(np.maximum(squares + self._squares, 0)))


class Place:
    """The place shown by some thumbnails, which are in the order that they were driven."""

    def __init__(self, scenes: Frame) -> None:
        known = make_up(scenes)
        least, most = np.multiply(LIMITS, 1.0 if scenes.shape[1] > 12 else GROUND_ONLY).tolist()
        self._spread, self.limit = Spread(known), most
        if len(known) >= 2 * FOLDS:
            # Each place sets its own limit: how far one part of the drive strays from the rest.
            strays = [
                Spread(np.delete(known, part, axis=0)).distances(known[part]).min(axis=1)
                for part in np.array_split(np.arange(len(known)), FOLDS)
            ]
            usual = np.median([np.quantile(each, 0.9) for each in strays])
            self.limit = float(np.clip(MARGIN * usual, least, most))

    def nearest(self, scene: Frame) -> tuple[int, float]:
        """The closest known thumbnail, and its distance as a share of the limit."""
        distances = self._spread.distances(make_up(scene[np.newaxis]))[0]
        closest = int(distances.argmin())
        return closest, float(distances[closest]) / self.limit
