"""What every recording looks like once opened, whichever format it came in."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from alvinn.arrays import Array, Floats, Frame, Indexes, Mask
from alvinn.errors import AlvinnError
from alvinn.frames import Size, resize
from alvinn_sim.camera import Camera


@dataclass(frozen=True)
class Sample:
    """One moment of a drive in the simulator: only what a real car could know of itself."""

    frame: Frame
    steering: float  # what the driver asked for on seeing the frame
    speed_mps: float  # this and the turn are measured on the way to the next frame
    turn_rad_s: float
    rough: bool  # the wheels are rumbling over the verge
    stretch: int  # changes when the car is moved by hand or someone else steers for a while
    scan: Array | None = None  # the range finder's, taken with the frame; only in traffic


@dataclass(frozen=True)
class Rig:
    """How a recording from the simulator was made."""

    camera: Camera
    frames_per_second: float
    road: str
    weather: str
    driver: str
    seed: int
    landscape: str = "meadow"
    traffic: str = "none"
    speed_mps: float | None = None  # the cruising speed, if known
    free: bool = False  # the driver chose the speed and the line: on a circuit, or in traffic


@dataclass(frozen=True)
class Odometry:
    """The fields of `Sample` with the same names, for every frame."""

    speed_mps: Floats
    turn_rad_s: Floats
    rough: Mask


@dataclass(frozen=True)
class Origin:
    """Where a frame is stored."""

    folder: Path  # of the log that lists it
    image: str  # the file, from that folder


@dataclass(frozen=True)
class StoredFrames:
    """`Recording.frame` for frames on disk, which cost less to load at a smaller size."""

    load: Callable[[int, Size], Frame]
    indexes: Sequence[int]
    size: Size

    def __call__(self, index: int) -> Frame:
        return self.load(self.indexes[index], self.size)


@dataclass(frozen=True)
class Recording:
    """The usable frames of a drive, in order, with their steering. Images load on demand."""

    path: Path
    format: str
    steering: Floats  # -1 (left) to 1 (right)
    stretch: NDArray[np.int64]  # equal for frames that follow each other with no break
    frame: Callable[[int], Frame]  # frame(i): RGB uint8
    side_frames: Callable[[int], tuple[Frame, Frame] | None] = lambda _: None  # left, right
    skipped: Mapping[str, int] = field(default_factory=dict)  # a count for each reason
    notes: tuple[str, ...] = ()  # oddities that cost no frames
    rig: Rig | None = None  # this and odometry: only from our own simulator
    odometry: Odometry | None = None
    parked: Mask | None = None  # this and reversing: only for an outside log
    seconds_per_frame: float | None = None  # only where the log has a clock
    origin: Callable[[int], Origin] | None = None  # only for a recording on disk
    scan: Callable[[int], Array] | None = None  # scan(i): only where the car had a range finder
    throttle: Floats | None = None  # -1 to 1, positive forward; only where the log has it
    throttle_sign: int = 1  # -1 if forward was negative in the log
    reversing: Mask | None = None
    read_as: str = ""  # the format in words, with the columns that were used

    def __len__(self) -> int:
        return len(self.steering)

    def __repr__(self) -> str:
        return f"<Recording {self.path}: {self.format}, {len(self):,} frames>"

    def part(self, start: int, stop: int) -> "Recording":
        """The frames from `start` up to but not including `stop`."""
        return self._only(np.arange(len(self))[start:stop])

    def resized(self, size: Size) -> "Recording":
        """With every frame at this width and height."""

        def sides(index: int) -> tuple[Frame, Frame] | None:
            pair = self.side_frames(index)
            return None if pair is None else (resize(pair[0], size), resize(pair[1], size))

        if isinstance(self.frame, StoredFrames):
            return replace(self, frame=replace(self.frame, size=size), side_frames=sides)
        return replace(self, frame=lambda i: resize(self.frame(i), size), side_frames=sides)

    def moving(self) -> "Recording":
        """Without the parked and reversing frames, which are counted in `skipped`."""
        states = {"parked": self.parked, "reversing": self.reversing}
        idle = {name: marks for name, marks in states.items() if marks is not None and marks.any()}
        if not idle:
            return self
        kept = np.flatnonzero(~np.any(list(idle.values()), axis=0))
        moving = self._only(kept)
        return replace(
            moving,
            stretch=moving.stretch + np.cumsum(np.diff(kept, prepend=kept[:1]) > 1),
            skipped={**self.skipped, **{reason: int(idle[reason].sum()) for reason in idle}},
        )

    def save(self, path: str | PathLike[str]) -> None:
        """Write a drive from our simulator in a new folder."""
        from alvinn.recordings.writer import RecordingWriter  # which imports this module

        if not (self.rig and (motion := self.odometry)):
            raise AlvinnError("Only a drive in our simulator can be saved. Use alvinn.export.")
        columns = self.steering, motion.speed_mps, motion.turn_rad_s, motion.rough, self.stretch
        with RecordingWriter(Path(path).expanduser(), self.rig) as writer:
            for i in range(len(self)):
                sample = Sample(self.frame(i), *(column[i].item() for column in columns))
                writer.append(replace(sample, scan=self.scan(i)) if self.scan else sample)

    def account(self) -> list[str]:
        """What was read as what, and what was left out: lines for every command to show."""
        lines = [f"{self.path}: {len(self):,} frames, read as {self.read_as or self.format}."]
        if self.skipped:
            counts = ", ".join(f"{count:,} {reason}" for reason, count in self.skipped.items())
            lines.append(f"Left out: {counts}.")
        return [*lines, *self.notes]

    def _only(self, kept: Indexes) -> "Recording":
        motion, origin, scan, index = self.odometry, self.origin, self.scan, kept.tolist()
        if motion is not None:
            motion = Odometry(motion.speed_mps[kept], motion.turn_rad_s[kept], motion.rough[kept])
        return replace(
            self,
            steering=self.steering[kept],
            stretch=self.stretch[kept],
            frame=replace(self.frame, indexes=[self.frame.indexes[i] for i in index])
            if isinstance(self.frame, StoredFrames)
            else lambda i: self.frame(index[i]),
            side_frames=lambda i: self.side_frames(index[i]),
            odometry=motion,
            parked=None if self.parked is None else self.parked[kept],
            reversing=None if self.reversing is None else self.reversing[kept],
            origin=None if origin is None else lambda i: origin(index[i]),
            scan=None if scan is None else lambda i: scan(index[i]),
            throttle=None if self.throttle is None else self.throttle[kept],
        )


def from_samples(samples: list[Sample], rig: Rig) -> Recording:
    """A recording that lives in memory only."""
    scans = [sample.scan for sample in samples if sample.scan is not None]
    return Recording(
        Path("memory"),
        "alvinn",
        np.array([sample.steering for sample in samples]),
        np.array([sample.stretch for sample in samples], dtype=np.int64),
        lambda i: samples[i].frame,
        rig=rig,
        read_as="an ALVINN recording",
        scan=scans.__getitem__ if scans else None,
        seconds_per_frame=1 / rig.frames_per_second,
        odometry=Odometry(
            np.array([sample.speed_mps for sample in samples]),
            np.array([sample.turn_rad_s for sample in samples]),
            np.array([sample.rough for sample in samples], dtype=bool),
        ),
    )
