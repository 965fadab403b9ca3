"""From screened logs to one `Recording`."""

from collections import Counter
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from alvinn.arrays import Floats, Frame
from alvinn.errors import AlvinnError
from alvinn.recordings.exclusions import SIDECAR
from alvinn.recordings.folder import Folder
from alvinn.recordings.images import ImageChecker, Size, UnusableImage, decode
from alvinn.recordings.limits import MAX_IMAGE_BYTES, MAX_IMAGE_SIDE
from alvinn.recordings.log import DAMAGED, Entry, Log
from alvinn.recordings.recording import Odometry, Origin, Recording

PARKED_MPS = 0.05
PAUSE_FRAMES, PAUSE_S = 5, 0.5  # a gap in the clock longer than both is a break in the drive
COPY_AGAIN = "Check that it was copied whole, with the images inside its folder."
FIXES = {
    "excluded": f"Restore some in alvinn replay, or delete {SIDECAR}.",
    "deleted": "Restore some in Donkeycar.",
    "autopilot was steering": "Record a drive in user mode.",
    "steering not a number": "Check that the steering is in the log, under that name.",
    "image too large": f"Shrink the images to at most {MAX_IMAGE_SIDE} pixels a side.",
    DAMAGED: "Check that every row or record is complete.",
}


def assemble(path: Path, logs: list[Log], sizes: Counter[Size]) -> Recording:
    skipped = Counter(entry.skip for log in logs for entry in log.entries if entry.skip)
    notes = list(dict.fromkeys(note for log in logs for note in log.notes))
    entries = [entry for log in logs for entry in log.entries if not entry.skip]
    if not entries:
        reasons = ", ".join(f"{reason}: {count:,}" for reason, count in skipped.most_common())
        fix = FIXES.get(max(skipped, key=lambda reason: skipped[reason], default=""), COPY_AGAIN)
        raise AlvinnError(
            " ".join([f"{path} has no usable frames ({reasons or 'it is empty'}).", *notes, fix])
        )
    rig = logs[0].rig
    size = (rig.camera.width, rig.camera.height) if rig else sizes.most_common(1)[0][0]
    if others := sizes.total() - sizes[size]:
        notes.append(f"{others:,} images of other sizes are resized to {size[0]}x{size[1]}.")
    folders = [log.folder for log in logs for entry in log.entries if not entry.skip]
    store = _Store(folders, entries, size)

    throttle = np.array([entry.throttle for entry in entries])
    speed, odometry = np.array([entry.speed for entry in entries]), None
    step = _usual_step(_steps([entry.time for entry in entries])) if logs[0].in_seconds else 0
    if rig:
        turn = np.array([entry.turn_rad_s for entry in entries])
        odometry = Odometry(speed, turn, np.array([entry.rough for entry in entries]))
        step = 1 / rig.frames_per_second
    return Recording(
        path,
        "+".join(dict.fromkeys(log.format for log in logs)),
        np.array([entry.steering for entry in entries]),
        np.cumsum(np.concatenate([_starts(log) for log in logs]), dtype=np.int64) - 1,
        store.frame,
        store.side_frames,
        dict(skipped.most_common()),
        tuple(notes),
        rig,
        odometry,
        parked=None if np.isnan(speed).all() else np.abs(speed) < PARKED_MPS,
        seconds_per_frame=step or None,
        origin=store.origin,
        scan=(lambda i: np.array(entries[i].scan.split(), np.float32) / 1000)
        if entries[0].scan
        else None,
        throttle=None if np.isnan(throttle).any() else throttle,
    )


def _starts(log: Log) -> NDArray[np.bool_]:
    """For each usable frame: does it begin a stretch?"""
    places = [place for place, entry in enumerate(log.entries) if not entry.skip]
    entries = [log.entries[place] for place in places]
    starts = np.ones(len(entries), dtype=bool)
    new_drive = np.array([a.session != b.session for a, b in pairwise(entries)], dtype=bool)
    starts[1:] = new_drive | (np.diff(places) > 1)

    counts = _steps([entry.number for entry in entries])
    usual = 1 if log.states_range else _usual_step(counts)
    # A table's images may be numbered in ones, or by a clock, or with numbers that mean nothing.
    if log.states_range or 2 * np.sum(counts > 0) > len(counts):
        starts[1:] |= (counts <= 0) | (counts > (1 if usual == 1 else PAUSE_FRAMES * usual))
    times = _steps([entry.time for entry in entries])
    pause = max(PAUSE_S if log.in_seconds else 0, PAUSE_FRAMES * _usual_step(times))
    starts[1:] |= (times < 0) | (times > pause)
    return starts


def _steps(values: list[float]) -> Floats:
    return np.asarray(np.diff(np.clip(values, -1e30, 1e30)), dtype=np.float64)


def _usual_step(steps: Floats) -> float:
    forward = steps[steps > 0]
    return float(np.median(forward)) if len(forward) else 0.0


class _Store:
    """Loads frames on demand, all at one size."""

    def __init__(self, folders: list[Folder], entries: list[Entry], size: Size) -> None:
        self._folders, self._size = folders, size
        self._images = [entry.image for entry in entries]
        self._sides = [entry.sides for entry in entries]
        self._checker = ImageChecker()

    def frame(self, index: int) -> Frame:
        folder, image = self._folders[index], self._images[index]
        try:
            return self._fit(decode(folder.read(image, MAX_IMAGE_BYTES)))
        except (UnusableImage, OSError, cv2.error):
            raise AlvinnError(
                f"{folder.path / image} is damaged or has gone since the recording was opened. "
                "Remove it if it is there, and try again."
            ) from None

    def side_frames(self, index: int) -> tuple[Frame, Frame] | None:
        """Checked only now, as many uses of a recording never ask for them."""
        if (sides := self._sides[index]) is None:
            return None
        try:
            left, right = (self._folders[index].read(side, MAX_IMAGE_BYTES) for side in sides)
            self._checker.size(left)
            self._checker.size(right)
            return self._fit(decode(left)), self._fit(decode(right))
        except (UnusableImage, OSError, AlvinnError):
            return None

    def origin(self, index: int) -> Origin:
        return Origin(self._folders[index].path, self._images[index])

    def _fit(self, frame: Frame) -> Frame:
        if frame.shape[1::-1] == self._size:
            return frame
        return np.asarray(cv2.resize(frame, self._size, interpolation=cv2.INTER_AREA), np.uint8)
