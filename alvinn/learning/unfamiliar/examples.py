"""The frames as the chosen retina sees them, each decoded once."""

import math
from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from alvinn.learning.settings import Settings
from alvinn.learning.unfamiliar.moments import Indexes, Moments, evenly
from alvinn.net import Array
from alvinn.pilot.camera_retina import CameraRetina
from alvinn.progress import Progress

MOST_VALUES = 25_000_000  # 100 MB; a longer recording is thinned evenly to fit
SIDE_STEERING = 0.2  # the left camera sees a car too far left, which should steer right


@dataclass(frozen=True)
class Examples:
    retina: CameraRetina
    inputs: Array  # a row for each picture
    moment: Indexes  # when it was taken
    correction: Array  # added to the steering: 0, except for a side camera

    def spread(self, most: int) -> Indexes:
        """The rows of at most this many moments, evenly spaced."""
        moments = np.unique(self.moment)
        return np.flatnonzero(np.isin(self.moment, moments[evenly(len(moments), most)]))


def see(
    moments: Moments, retina: CameraRetina, settings: Settings
) -> Generator[Progress, None, Examples]:
    side_cameras = settings.views and any(moments.side_frames(m) for m in moments.spread(50))
    cameras, size = 3 if side_cameras else 1, math.prod(retina.shape)
    units = size + 2 * (sum(settings.hidden or ()) + settings.outputs)
    kept = moments.spread(MOST_VALUES // (cameras * units))
    inputs = np.empty((cameras * len(kept), size), np.float32)
    when, corrections = list[int](), list[float]()
    for number, moment in enumerate(kept.tolist()):
        if number % 100 == 0:
            yield Progress("Reading frames", number / len(kept))
        pictures = [(moments.frame(moment), 0.0)]
        if side_cameras and (sides := moments.side_frames(moment)):
            pictures += [(sides[0], SIDE_STEERING), (sides[1], -SIDE_STEERING)]
        for frame, correction in pictures:
            inputs[len(when)] = retina(frame)
            when.append(moment)
            corrections.append(correction)
    return Examples(retina, inputs[: len(when)], np.array(when), np.array(corrections))
