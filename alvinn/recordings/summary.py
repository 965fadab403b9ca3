"""What is in a recording, and in plain words what about it will hurt training."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from alvinn.arrays import Floats
from alvinn.recordings.recording import Recording

STRAIGHT = 0.02  # steering nearer to zero than this is neither left nor right
KEYED_SHARE = 0.85  # of the turning, at just two values
SAMPLED_FRAMES = 48
ENOUGH_SIMULATED, ENOUGH_REAL = 100, 500  # frames; only the simulator's can be redrawn as views
CHOSEN = ("excluded", "deleted")  # reasons for a skip that are not damage


@dataclass(frozen=True)
class Steering:
    mean: float
    deviation: float  # also the error of always answering the mean
    lowest: float
    highest: float
    left_share: float
    straight_share: float
    right_share: float


@dataclass(frozen=True)
class Summary:
    format: str
    read_as: str
    frames: int
    skipped: dict[str, int]
    parked_frames: int  # these and the reversing ones are among `frames`, but are not trained on
    reversing_frames: int
    width: int
    height: int
    seconds: float | None
    stretches: int
    throttle: bool
    scans: bool
    side_cameras: bool
    steering: Steering
    notes: list[str]
    warnings: list[str]


def summarise(recording: Recording) -> Summary:
    labels, (height, width, _) = recording.steering, recording.frame(0).shape
    steering = Steering(
        float(labels.mean()),
        float(labels.std()),
        float(labels.min()),
        float(labels.max()),
        float(np.mean(labels < -STRAIGHT)),
        float(np.mean(np.abs(labels) <= STRAIGHT)),
        float(np.mean(labels > STRAIGHT)),
    )
    step = recording.seconds_per_frame
    return Summary(
        recording.format,
        recording.read_as,
        len(recording),
        dict(recording.skipped),
        0 if recording.parked is None else int(recording.parked.sum()),
        0 if recording.reversing is None else int(recording.reversing.sum()),
        width,
        height,
        None if step is None else round(step * len(recording), 2),
        len(np.unique(recording.stretch)),
        recording.throttle is not None,
        recording.scan is not None,
        any(recording.side_frames(index) for index in spread(recording, 3)),
        steering,
        list(recording.notes),
        [
            *_amount_warnings(recording),
            *_steering_warnings(recording, steering),
            *_picture_warnings(recording),
        ],
    )


def spread(recording: Recording, count: int) -> list[int]:
    """Up to `count` frame numbers, evenly from the first to the last."""
    count = min(count, len(recording))
    return [round(index) for index in np.linspace(0, len(recording) - 1, count)]


def steering_reach(recording: Recording, least: float = 0.1) -> float:
    """How far to each side a chart must go: a highway needs only a little of the wheel."""
    return math.ceil(10 * max(least, float(np.abs(recording.steering).max()))) / 10


def envelope(values: Floats, points: int) -> tuple[NDArray[np.intp], Floats, Floats]:
    """The start, least and greatest of up to `points` equal runs: a trace that keeps its spikes."""
    points = min(points, len(values))
    starts = np.arange(points) * len(values) // points
    return starts, np.minimum.reduceat(values, starts), np.maximum.reduceat(values, starts)


def _amount_warnings(recording: Recording) -> Iterator[str]:
    frames, enough = len(recording), ENOUGH_SIMULATED if recording.rig else ENOUGH_REAL
    if frames < enough:
        yield f"Only {frames} frames: a net will just memorise them. Record at least {enough}."
    lost = sum(count for reason, count in recording.skipped.items() if reason not in CHOSEN)
    if lost > 0.05 * (frames + lost):
        yield (
            f"{lost / (frames + lost):.0%} of the records cannot be used. If images are missing "
            "or damaged, copy the recording again."
        )
    if frames > 10 and np.mean(np.diff(recording.stretch) != 0) > 0.5:
        yield (
            "Most frames do not follow the one before. If the rows were shuffled, held-out "
            "frames will be near copies of trained ones and flatter the net: sort them by time."
        )
    for state, marks in (("parked", recording.parked), ("reversing", recording.reversing)):
        if marks is not None and marks.mean() > 0.01:
            yield (
                f"The car is {state} in {marks.mean():.0%} of the frames ({marks.sum():,}), where "
                "the steering says nothing about the road. Training leaves them out."
            )
    if recording.odometry is not None and (share := recording.odometry.rough.mean()) > 0.1:
        yield f"The car is on the verge in {share:.0%} of the frames. Drive again, more slowly."


def _steering_warnings(recording: Recording, steering: Steering) -> Iterator[str]:
    labels = recording.steering
    if steering.highest == steering.lowest:
        yield (
            f"The steering is always {steering.lowest:zg}, so there is nothing to learn. "
            "Check that the controller was being recorded."
        )
        return
    tapping_hurts = recording.odometry is None  # with odometry, labels come from the path driven
    _, counts = np.unique(labels[np.abs(labels) > STRAIGHT], return_counts=True)
    keyed = len(labels) > 3 and np.sort(counts)[-2:].sum() > KEYED_SHARE * counts.sum()
    if keyed and tapping_hurts:
        yield (
            "Nearly all the steering takes only 3 values, as from a keyboard. Like pictures get "
            "unlike labels, so expect a high error. A gamepad or mouse records better."
        )
    if (share := np.mean(labels == 0)) > 0.5 and tapping_hurts:
        yield (
            f"{share:.0%} of the steering is exactly zero, which teaches a net to go straight "
            "through bends. Record more bends, steering smoothly."
        )
    left, right = steering.left_share, steering.right_share
    if max(left, right) > max(0.1, 4 * min(left, right)):
        yield (
            f"{max(left, right) / (left + right):.0%} of the turning is to the "
            f"{'left' if left > right else 'right'}, which teaches a net to lean that way. "
            "Drive the course in the other direction too, or give --steering-range if 0 is not "
            "straight ahead."
        )
    if not keyed and (share := np.mean(np.abs(labels) > 0.99)) > 0.25:
        yield (
            f"The steering is at full lock in {share:.0%} of the frames, which hides how sharp "
            "each bend is. Steer more gently, or check --steering-range if you gave one."
        )


def _picture_warnings(recording: Recording) -> Iterator[str]:
    blank, dark, frozen = [], [], []
    for index in spread(recording, SAMPLED_FRAMES):
        frame = recording.frame(index)
        pixels = frame[:: len(frame) // 32 + 1].reshape(-1, 3)
        blank.append(pixels.std(axis=0).max() < 2)
        dark.append(pixels.mean() < 20)
        frozen.append(index > 0 and np.array_equal(frame, recording.frame(index - 1)))
    if (share := np.mean(blank)) > 0.1:
        yield f"About {share:.0%} of the pictures are blank. Check the camera and its lens cap."
    elif (share := np.mean(frozen)) > 0.25:
        yield f"About {share:.0%} of the pictures repeat the one before. Check the camera's rate."
    elif (share := np.mean(dark)) > 0.25 and recording.rig is None:
        yield f"About {share:.0%} of the pictures are very dark. Record with more light."
