"""Several recordings as one numbered line of moments, and how it is split for validation."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from alvinn.arrays import Floats, Frame
from alvinn.recordings.recording import Recording

Indexes = NDArray[np.intp]
Mask = NDArray[np.bool_]

FOLDS, BLOCKS = 3, 6
GUARD = 10  # frames on each side of a validation block that are too like it to learn from
SMOOTHING = (1, 2, 3, 2, 1)


class Moments:
    def __init__(self, recordings: Sequence[Recording]) -> None:
        self._recordings = recordings
        self._source = np.repeat(np.arange(len(recordings)), [len(r) for r in recordings])
        self._index = np.concatenate([np.arange(len(r)) for r in recordings])
        self.steering = np.concatenate([r.steering for r in recordings])
        self.smoothed = np.concatenate([smooth(r) for r in recordings])

    def __len__(self) -> int:
        return len(self.steering)

    def frame(self, moment: int) -> Frame:
        return self._recordings[int(self._source[moment])].frame(int(self._index[moment]))

    def side_frames(self, moment: int) -> tuple[Frame, Frame] | None:
        return self._recordings[int(self._source[moment])].side_frames(int(self._index[moment]))

    def spread(self, most: int) -> Indexes:
        """At most this many moments, evenly spaced. Neighbours are near copies anyway."""
        return evenly(len(self), most)

    def folds(self, moments: Indexes) -> Iterator[tuple[Mask, Mask]]:
        """For each fold, which of `moments` to learn from and which to check on.

        The checks are long unbroken blocks. With frames picked at random, each would have a near
        copy among those learned, and the best memoriser would win.
        """
        guard = min(GUARD, len(self) // (4 * BLOCKS))

        def fold_of(moment: Indexes) -> Indexes:
            return np.clip(moment, 0, len(self) - 1) * BLOCKS // len(self) % FOLDS

        for fold in range(FOLDS):
            learn = (fold_of(moments - guard) != fold) & (fold_of(moments + guard) != fold)
            yield learn, fold_of(moments) == fold


def evenly(count: int, most: int) -> Indexes:
    return np.arange(min(count, most)) * count // min(count, most)


def smooth(recording: Recording) -> Floats:
    """Each label averaged with its neighbours in the same stretch: taps become what they meant."""
    here = np.arange(len(recording))
    total, weight = np.zeros(len(here)), np.zeros(len(here))
    for offset, share in enumerate(SMOOTHING, start=-(len(SMOOTHING) // 2)):
        there = np.clip(here + offset, 0, len(here) - 1)
        counts = share * (recording.stretch[there] == recording.stretch)
        total += counts * recording.steering[there]
        weight += counts
    return total / weight
