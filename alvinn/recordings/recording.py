"""What every recording looks like once opened, whichever format it came in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from alvinn_sim.camera import Camera, Floats, Frame


@dataclass(frozen=True)
class Sample:
    """One moment of a drive in the simulator: only what a real car could know of itself."""

    frame: Frame
    steering: float  # what the driver asked for on seeing the frame
    speed_mps: float  # this and the turn are measured on the way to the next frame
    turn_rad_s: float
    rough: bool  # the wheels are rumbling over the verge
    stretch: int  # changes when the car is moved by hand or someone else steers for a while


@dataclass(frozen=True)
class Rig:
    """How a recording from the simulator was made."""

    camera: Camera
    frames_per_second: float
    road: str
    weather: str
    driver: str
    seed: int


@dataclass(frozen=True)
class Odometry:
    """The fields of `Sample` with the same names, for every frame."""

    speed_mps: Floats
    turn_rad_s: Floats
    rough: NDArray[np.bool_]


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

    def __len__(self) -> int:
        return len(self.steering)

    def part(self, start: int, stop: int) -> "Recording":
        """The frames from `start` up to but not including `stop`."""
        kept, window, motion = range(len(self))[start:stop], slice(start, stop), self.odometry
        if motion is not None:
            motion = Odometry(
                motion.speed_mps[window], motion.turn_rad_s[window], motion.rough[window]
            )
        return Recording(
            self.path,
            self.format,
            self.steering[window],
            self.stretch[window],
            lambda i: self.frame(kept[i]),
            lambda i: self.side_frames(kept[i]),
            self.skipped,
            self.notes,
            self.rig,
            motion,
        )


def from_samples(samples: list[Sample], rig: Rig) -> Recording:
    """A recording that lives in memory only."""
    return Recording(
        Path("memory"),
        "alvinn",
        np.array([sample.steering for sample in samples]),
        np.array([sample.stretch for sample in samples], dtype=np.int64),
        lambda i: samples[i].frame,
        rig=rig,
        odometry=Odometry(
            np.array([sample.speed_mps for sample in samples]),
            np.array([sample.turn_rad_s for sample in samples]),
            np.array([sample.rough for sample in samples], dtype=bool),
        ),
    )
