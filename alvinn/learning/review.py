"""What a replay knows of its recording: what is excluded, and what the net makes of each frame."""

import math
import time
from functools import cached_property

import numpy as np

from alvinn.arrays import Floats, Mask
from alvinn.errors import AlvinnError
from alvinn.learning.assessment import Assessment, no_better_than_constant, opinion
from alvinn.pilot.attention import Attention
from alvinn.pilot.model import Model
from alvinn.progress import Progress, Work
from alvinn.recordings import exclusions
from alvinn.recordings.recording import Recording
from alvinn.recordings.summary import spread, steering_reach

USUAL_FRAME_RATE = 20.0  # Donkeycar's
CAMERA_RATES = (1.0, 125.0)  # outside these, a log's clock timed something else, such as a copy
NEARBY = 79  # frames on each side of the one shown, which the traces need first
SAMPLE = 24  # frames, spread out, that tell whether the model knows this camera and place
WORST, APART_S = 10, 2.0


class Review:
    """Open the recording with its excluded frames, so that excluding renumbers nothing."""

    def __init__(self, recording: Recording, model: Model | None = None) -> None:
        self.recording, self.model = recording, model
        rate = 1 / (recording.seconds_per_frame or math.inf)
        self.frame_rate = rate if CAMERA_RATES[0] <= rate <= CAMERA_RATES[1] else USUAL_FRAME_RATE
        self.excluded = exclusions.excluded(recording)
        self.steering, self.confidence = np.full((2, len(recording)), np.nan)  # NaN: not yet known
        self.waiting = len(recording) if model else 0  # frames that the net has still to see
        self.worst: list[int] = []  # this and the assessment are as of the last `take_stock`
        self.assessment: Assessment | None = None
        self._next = 0
        for index in spread(recording, SAMPLE):
            self._ask(index)
        self.unfamiliar = model is not None and self._assess(~np.isnan(self.steering)).unfamiliar
        self.reach = steering_reach(recording, model.code.high if model else 0.1)
        self.take_stock()

    def __len__(self) -> int:
        return len(self.recording)

    @cached_property
    def attention(self) -> Attention | None:
        return Attention(self.model) if self.model else None

    @property
    def errors(self) -> Floats:
        """How far the net is from the driver, or 0 where it has not looked yet."""
        return np.asarray(np.fmax(np.abs(self.steering - self.recording.steering), 0))

    def nearby(self, index: int) -> range:
        return range(max(0, index - NEARBY), min(len(self), index + NEARBY + 1))

    def work(self, index: int, budget_s: float) -> None:
        """Show the net more frames for about this long, starting with those round `index`."""
        deadline, near = time.perf_counter() + budget_s, self.nearby(index)
        unknown = near.start + np.flatnonzero(np.isnan(self.steering[near.start : near.stop]))
        urgent = sorted(unknown.tolist(), key=lambda other: -abs(other - index))
        while self.waiting:
            if urgent:
                self._ask(urgent.pop())
            else:
                self._ask(self._next)
                self._next += 1
            if time.perf_counter() >= deadline:
                break

    def work_nearby(self, index: int) -> None:
        """All that the traces need at this frame, however long that takes."""
        for other in self.nearby(index):
            self._ask(other)

    def finishing(self) -> Work[None]:
        while self.waiting:
            self.work(0, budget_s=0.1)
            yield Progress("Asking the net", 1 - self.waiting / len(self))

    def _ask(self, index: int) -> None:
        if self.model and math.isnan(self.steering[index]):
            prediction = opinion(self.model, self.recording, index)
            self.steering[index] = prediction.steering
            self.confidence[index] = prediction.confidence
            self.waiting -= 1
            if not self.waiting:
                self.take_stock()

    def take_stock(self) -> None:
        counted = ~self.excluded & ~np.isnan(self.steering)
        self.assessment = self._assess(counted) if counted.any() else None
        self.worst = worst_moments(self.errors * counted, math.ceil(APART_S * self.frame_rate))

    def _assess(self, frames: Mask) -> Assessment:
        labels = self.recording.steering[frames]
        constant = float(labels.mean())  # the best one for this recording
        return Assessment(labels, self.steering[frames], self.confidence[frames], constant)

    @property
    def warning(self) -> str:
        """Why the net's steering should not be trusted here, if there is a reason."""
        if self.unfamiliar:
            return "This model seems to come from a different camera or place."
        # In the simulator a net learns the path driven, and is meant to differ from a shaky wheel.
        scored = None if self.waiting or self.recording.rig else self.assessment
        if scored and no_better_than_constant(scored.rmse, scored.constant_rmse):
            return "No better than a constant here: is the model from another camera?"
        return ""

    def set_excluded(self, frames: range, out: bool) -> None:
        """Exclude or restore these frames, on disk at once."""
        change = exclusions.exclude if out else exclusions.restore
        try:
            change(self.recording, frames.start, frames.stop)
        except (AlvinnError, OSError) as error:
            if self.recording.origin is None:
                raise
            raise AlvinnError(
                f"Cannot write in {self.recording.path}: it is read-only or full. "
                "Work on a copy of the recording."
            ) from error
        finally:  # some tubs of several may have changed; and a damaged list says so here
            self.excluded = exclusions.excluded(self.recording)
            self.take_stock()

    def excluded_stretches(self) -> list[range]:
        edges = np.flatnonzero(np.diff(self.excluded, prepend=False, append=False))
        return [range(start, stop) for start, stop in edges.reshape(-1, 2).tolist()]


def worst_moments(errors: Floats, apart: int) -> list[int]:
    """The frames with the largest errors, worst first, and only one from each bad moment.

    A moment lasts while the error stays above half its peak, and `apart` frames more each way.
    """
    left, moments = errors.copy(), list[int]()
    while len(moments) < WORST and left[peak := int(left.argmax())] > 0:
        moments.append(peak)
        over = np.concatenate([[True], left < left[peak] / 2, [True]])
        start, stop = peak + 1 - over[peak::-1].argmax(), peak + over[peak + 1 :].argmax()
        left[max(0, start - 1 - apart) : stop + apart] = 0
    return moments
