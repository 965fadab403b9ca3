"""What a model remembers of the scenes that it learned from, and how like them a frame is.

Whether a net can drive is tested on the net itself, in nudges.py. Likeness chooses between nets
that can, and keeps a real car to the place where it learned, as places.py judges it.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, Self

import cv2
import numpy as np
from numpy.typing import NDArray

from alvinn.arrays import Array, Frame
from alvinn.pilot.places import Place
from alvinn.pilot.road_retina import LOG_LEVEL
from alvinn_sim.camera import Camera

UNSURE = 0.75  # a confidence below this is doubt
STRANGE = 0.78  # the confidence of a net that can drive a road like none that it knows
SCENES, ROWS, COLUMNS = 400, 12, 24
WHOLE = 24, 32  # the rows and columns of a real camera's thumbnails, which show walls too
USUAL = 0.95  # the correlation of a familiar road in the simulator
BLANK = 8  # grey levels; pure noise averages out to less
FAINT = 0.02  # a picture with less contrast than this is blank, and is like nothing

# From log RGB: a little brightness, blue against green, and red against green.
_OPPONENTS = np.array([[0.1, 0.1, 0.1], [0, -1, 1], [1.5, -1.5, 0]], np.float32)
_LESS_ROW_MEAN = np.kron(np.eye(COLUMNS) - 1 / COLUMNS, _OPPONENTS.T).astype(np.float32)


def thumbnail(frame: Frame, shape: tuple[int, ...] = (ROWS, COLUMNS)) -> Frame:
    """The frame very small: its lower two thirds, which is the ground, or else the WHOLE."""
    part = frame if shape == WHOLE else frame[len(frame) // 3 :]
    return np.asarray(cv2.resize(part, shape[::-1], interpolation=cv2.INTER_AREA), np.uint8)


def is_blank(frame: Frame) -> bool:
    """Whether there is nothing large in the picture: not even sky against ground."""
    coarse = cv2.resize(frame, (8, 6), interpolation=cv2.INTER_AREA)
    return bool(cv2.meanStdDev(coarse)[1].max() < BLANK)


def signatures(thumbnails: Frame) -> Array:
    """A vector for each thumbnail, such that the dot product of two is their correlation.

    Light multiplies each band, so in logarithms it only adds, and a row's mean takes it away.
    """
    levels = cv2.LUT(thumbnails.reshape(-1, COLUMNS * 3), LOG_LEVEL)
    contrast = (levels @ _LESS_ROW_MEAN).reshape(-1, ROWS * COLUMNS * 3)
    length = np.sqrt((contrast * contrast).sum(axis=1, keepdims=True))
    return np.asarray(contrast / np.maximum(length, FAINT * contrast.shape[1] ** 0.5))


@dataclass(frozen=True, eq=False)
class Memory:
    scenes: Frame  # thumbnails: n x rows x columns x RGB
    camera: Camera | None = None  # the simulator's, if it learned there
    due: float = 0.0  # the steering that should answer a nudge; 0 if that is not known
    spread: float = 1.0  # taught at several speeds, up to so many times that is right at the lowest

    def stored(self) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
        """Its part of the model file's header, and its arrays."""
        camera = asdict(self.camera) if self.camera else None
        return {"camera": camera, "due": self.due, "spread": self.spread}, {"scenes": self.scenes}

    @classmethod
    def from_stored(cls, header: dict[str, Any], arrays: dict[str, NDArray[Any]]) -> Self:
        scenes, due, spread = arrays["scenes"], header["due"], header["spread"]
        camera = Camera(**header["camera"]) if header["camera"] else None
        shapes = [(ROWS, COLUMNS, 3)] if camera else [(ROWS, COLUMNS, 3), (*WHOLE, 3)]
        testable = (due == 0 or 1e-6 < abs(due) < 1e6) and 1 <= spread < 1e6
        fitting = scenes.dtype == np.uint8 and scenes.shape[1:] in shapes
        if not (fitting and 1 <= len(scenes) <= 10 * SCENES and testable):
            raise ValueError("inconsistent memory")
        return cls(scenes, camera, due, spread)

    def beside(self, older: "Memory") -> "Memory":
        """For a net that goes on from another: these scenes, and as many of that one's."""
        kept = np.linspace(0, len(older.scenes) - 1, min(SCENES, len(older.scenes)), dtype=int)
        scenes = [*self.scenes, *older.scenes[kept]]
        if self.scenes.shape[1:] != older.scenes.shape[1:]:
            scenes = [thumbnail(each) if each.shape[:2] == WHOLE else each for each in scenes]
        if not (self.camera and older.camera):
            return replace(self, scenes=np.array(scenes))
        due = min(self.due, older.due)
        most = max(self.due * self.spread, older.due * older.spread)
        return Memory(np.array(scenes), self.camera, due, most / due if due else 1.0)

    @cached_property
    def _signatures(self) -> Array:
        return signatures(self.scenes)

    @cached_property
    def _place(self) -> Place:
        return Place(self.scenes)

    def glance(self, frame: Frame) -> Frame:
        """A thumbnail like those that it holds."""
        return thumbnail(frame, self.scenes.shape[1:3])

    def closest(self, glance: Frame) -> tuple[int, float]:
        """The scene most like a glance, and their likeness, from 0 to 1."""
        if self.camera is None:
            scene, distance = self._place.nearest(glance)
            return scene, min(1.0, max(0.0, UNSURE + 3 * (1 - distance)))
        correlations = self._signatures.dot(signatures(glance)[0])
        scene = int(correlations.argmax())
        return scene, min(1.0, max(0.0, float(correlations[scene]) / USUAL)) ** 2

    def likeness(self, glance: Frame) -> float:
        return self.closest(glance)[1]

    def recall(self, frame: Frame) -> Frame:
        """What the model takes the frame for: the closest scene that it knows."""
        return np.asarray(self.scenes[self.closest(self.glance(frame))[0]])


def remember(frames: Sequence[Frame], rng: np.random.Generator, due: float = 0.0) -> Memory:
    """A memory of a real camera's frames, which are in the order that they were driven.

    `due` is the steering to add when the road moves right by one column of the retina.
    """
    kept = np.sort(rng.permutation(len(frames))[:SCENES])
    return Memory(np.array([thumbnail(frames[i], WHOLE) for i in kept]), None, due)
