"""Several recordings as one line of small frames in memory, each decoded once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from alvinn.arrays import Floats, Frame, Indexes, Mask
from alvinn.progress import Progress, Work
from alvinn.recordings.recording import Recording

MOST_BYTES = 120_000_000  # of frames; from longer recordings, evenly spaced runs are kept
RUN = 150  # frames
FOLDS, BLOCKS = 3, 6
GUARD = 10  # frames on each side of a held-out block that are too like it to learn from


@dataclass(frozen=True)
class Footage:
    frames: Frame  # a stack
    steering: Floats
    throttle: Floats | None
    stretch: Indexes  # equal for frames that follow each other with no break
    sources: list[tuple[Recording, int]]

    def __len__(self) -> int:
        return len(self.steering)

    def spread(self, most: int) -> Indexes:
        return evenly(len(self), most)

    def fold(self, number: int) -> tuple[Mask, Mask]:
        """Which frames to learn from, and which to hold out.

        The held-out frames are long unbroken blocks. Picked at random, each would have a near
        copy among those learned, and the best memoriser would win.
        """
        guard = min(GUARD, len(self) // (4 * BLOCKS))
        before, held, after = (
            np.clip(np.arange(len(self)) + step, 0, len(self) - 1) * BLOCKS // len(self) % FOLDS
            == number
            for step in (-guard, 0, guard)
        )
        return ~before & ~after, held


def read(recordings: Sequence[Recording], size: tuple[int, int]) -> Work[Footage]:
    """`size` is a width and a height."""
    small = [recording.resized(size) for recording in recordings]
    source = np.repeat(np.arange(len(small)), [len(r) for r in small])
    index = np.concatenate([np.arange(len(r)) for r in small])
    runs = -(-len(index) // RUN)
    chosen = evenly(runs, max(1, MOST_BYTES // (RUN * 3 * size[0] * size[1])))
    kept = np.flatnonzero(np.isin(np.arange(len(index)) // RUN, chosen))

    sources = [(small[source[i]], int(index[i])) for i in kept]
    frames = np.empty((len(kept), *size[::-1], 3), np.uint8)
    for done, (recording, i) in enumerate(sources):
        frames[done] = recording.frame(i)
        if done % 100 == 0:
            yield Progress("Reading frames", done / len(kept))

    stretch = np.concatenate([r.stretch for r in small])[kept]
    breaks = (np.diff(stretch) != 0) | (np.diff(source[kept]) != 0) | (np.diff(kept) > 1)
    steering, throttle = np.concatenate([r.steering for r in small])[kept], _throttle(small)
    return Footage(
        frames,
        steering,
        None if throttle is None else throttle[kept],
        np.cumsum([0, *breaks]),
        sources,
    )


def _throttle(recordings: Sequence[Recording]) -> Floats | None:
    """A recording with no throttle, or one that is always 0, counts as the mean of the others."""
    pedals = [
        r.throttle if r.throttle is not None and r.throttle.any() else None for r in recordings
    ]
    if not (known := [pedal for pedal in pedals if pedal is not None]):
        return None
    usual = np.concatenate(known).mean()
    pairs = zip(recordings, pedals, strict=True)
    return np.concatenate([np.full(len(r), usual) if p is None else p for r, p in pairs])


def evenly(count: int, most: int) -> Indexes:
    """At most so many of the numbers below `count`, evenly spaced."""
    return np.arange(min(count, most)) * count // max(1, min(count, most))
