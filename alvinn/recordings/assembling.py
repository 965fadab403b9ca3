"""From screened logs to one `Recording`."""

from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np

from alvinn.arrays import Array, Floats, Frame, Mask
from alvinn.errors import AlvinnError
from alvinn.frames import Size, resize, same_shape
from alvinn.recordings.exclusions import SIDECAR, read_exclusions
from alvinn.recordings.images import ImageChecker, UnusableImage, decode, shrinkage
from alvinn.recordings.limits import MAX_IMAGE_BYTES, MAX_IMAGE_SIDE
from alvinn.recordings.log import DAMAGED, Entry, Log, some
from alvinn.recordings.motion import filled, forward_throttle, idle_frames
from alvinn.recordings.recording import Odometry, Origin, Recording, StoredFrames

PAUSE_FRAMES = 5  # a longer gap in the clock is a break in the drive
MOST_STRETCH = 0.05  # of a stray image's proportions, rather than lose its frame
COPY_AGAIN = "Check that it was copied whole, with the images inside its folder."
FIXES = {
    "excluded": f"Restore some in alvinn replay, or delete {SIDECAR}.",
    "deleted": "Restore some in Donkeycar.",
    "autopilot was steering": "Record a drive in user mode.",
    "steering not a number": "Name the right column with --steering-column.",
    "image too large": f"Shrink the images to at most {MAX_IMAGE_SIDE} pixels a side.",
    DAMAGED: "Check that every row or record is complete.",
}


def assemble(path: Path, logs: list[Log], include_excluded: bool) -> Recording:
    size = _settle_size(logs)
    for log in () if include_excluded else logs:  # now, so that excluding cannot change the size
        excluded = read_exclusions(log.folder)
        for entry in log.usable():
            entry.skip = "excluded" if entry.image in excluded else ""
    skipped = Counter(entry.skip for log in logs for entry in log.entries if entry.skip)
    usable = [(log, entry) for log in logs for entry in log.usable()]
    if not usable:
        reasons = ", ".join(f"{reason}: {count:,}" for reason, count in skipped.most_common())
        trouble = f"{path} has no usable frames ({reasons or 'it is empty'})."
        fix = FIXES.get(max(skipped, key=lambda reason: skipped[reason], default=""), COPY_AGAIN)
        raise AlvinnError(" ".join([trouble, *_notes(logs), fix]))
    entries, rig = [entry for _, entry in usable], logs[0].rig
    store = _Store(usable, (rig.camera.width, rig.camera.height) if rig else size)
    odometry = throttle = parked = reversing = None
    if rig:
        motion = np.array([(entry.speed, entry.turn_rad_s, entry.rough) for entry in entries]).T
        odometry, step = Odometry(motion[0], motion[1], motion[2] != 0), 1 / rig.frames_per_second
    else:
        step = _usual_step(_steps([entry.time for entry in entries])) if logs[0].in_seconds else 0
        pedals = list(map(forward_throttle, logs))
        throttle = filled(np.concatenate(pedals))
        parked, reversing = np.hstack(list(map(idle_frames, logs, pedals)))
    return Recording(
        path,
        "+".join(dict.fromkeys(log.format for log in logs)),
        np.array([entry.steering for entry in entries]),
        np.cumsum(np.concatenate([_starts(log) for log in logs]), dtype=np.int64) - 1,
        StoredFrames(store.frame, range(len(entries)), store.size),
        store.side_frames,
        dict(skipped.most_common()),
        _notes(logs),
        rig,
        odometry,
        parked=parked,
        reversing=reversing,
        seconds_per_frame=step or None,
        origin=store.origin,
        scan=store.scan if entries[0].scan else None,
        throttle=throttle,
        throttle_sign=usable[-1][0].throttle_sign,
        read_as=" and ".join(dict.fromkeys(log.read_as for log in logs if log.entries)),
    )


def _notes(logs: list[Log]) -> tuple[str, ...]:
    if len(logs) == 1:
        return tuple(dict.fromkeys(logs[0].notes))
    places = [log.folder.path.name for log in logs if log.entries]
    merged = f"{len(places)} recordings are read as one, from {some([*dict.fromkeys(places)], 6)}."
    notes = (f"{log.folder.path.name}: {note}" for log in logs for note in log.notes)
    return merged, *dict.fromkeys(notes)


def _settle_size(logs: list[Log]) -> Size:
    """The newest size if it has lasted, as the car has that camera now. Else the commonest."""
    entries = [entry for log in logs for entry in log.usable()]
    sizes = Counter(entry.size for entry in entries)
    if len(sizes) <= 1:
        return next(iter(sizes), (0, 0))
    size = entries[-1].size
    if sizes[size] < max(5, len(entries) / 10):
        size = sizes.most_common(1)[0][0]
    for entry in entries:
        if not same_shape(entry.size, size, within=MOST_STRETCH):
            entry.skip = "image of another shape"
    for log in logs:
        if others := sum(entry.size != size for entry in log.usable()):
            log.notes.append(
                f"{others:,} images of other sizes are resized to {size[0]}x{size[1]}."
            )
    return size


def _starts(log: Log) -> Mask:
    """For each usable frame: does it begin a stretch?"""
    places = [place for place, entry in enumerate(log.entries) if not entry.skip]
    entries = [log.entries[place] for place in places]
    starts = np.ones(len(entries), dtype=bool)
    new_drive = np.array([a.session != b.session for a, b in pairwise(entries)], dtype=bool)
    starts[1:] = new_drive | (np.diff(places) > 1)

    counts = _steps([entry.number for entry in entries])
    counted = log.format.startswith(("alvinn", "donkeycar"))
    usual = 1 if counted else _usual_step(counts)
    # A table's images may be numbered in ones or tens, or with numbers that mean nothing.
    if counted or 2 * np.sum(counts > 0) > len(counts):
        starts[1:] |= (counts <= 0) | (counts > (1 if usual == 1 else PAUSE_FRAMES * usual))
    times = _steps([entry.time for entry in entries])
    pause = max(log.least_pause, PAUSE_FRAMES * _usual_step(times))
    starts[1:] |= (times < 0) | (times > pause)
    return starts


def _steps(values: list[float]) -> Floats:
    return np.asarray(np.diff(np.clip(values, -1e30, 1e30)), dtype=np.float64)


def _usual_step(steps: Floats) -> float:
    forward = steps[steps > 0]
    return float(np.median(forward)) if len(forward) else 0.0


class _Store:
    """Loads frames on demand."""

    def __init__(self, usable: list[tuple[Log, Entry]], size: Size) -> None:
        self._usable, self.size = usable, size
        self._checker = ImageChecker()

    def frame(self, index: int, size: Size) -> Frame:
        log, entry = self._usable[index]
        try:
            if log.video:
                return resize(log.video(int(entry.number)), size)
            data = log.folder.read(entry.image, MAX_IMAGE_BYTES)
            return resize(decode(data, shrinkage(entry.size, size)), size)
        except (UnusableImage, OSError):
            raise AlvinnError(
                f"{log.folder.path / entry.image} is damaged or has gone since the recording was "
                "opened. Remove it if it is there, and try again."
            ) from None

    def side_frames(self, index: int) -> tuple[Frame, Frame] | None:
        """Checked only now, as many uses of a recording never ask for them."""
        log, entry = self._usable[index]
        if entry.sides is None:
            return None
        try:
            left, right = (log.folder.read(side, MAX_IMAGE_BYTES) for side in entry.sides)
            self._checker.size(left)
            self._checker.size(right)
            return resize(decode(left), self.size), resize(decode(right), self.size)
        except (UnusableImage, OSError, AlvinnError):
            return None

    def scan(self, index: int) -> Array:
        return np.array(self._usable[index][1].scan.split(), np.float32) / 1000

    def origin(self, index: int) -> Origin:
        log, entry = self._usable[index]
        return Origin(log.folder.path, entry.image)
