"""Confidence: is this frame like the scenes that the net learned from, and is it steering likewise?

A model remembers a few hundred thumbnails, and how it steers on each. Doubt grows as the frame
correlates less with the closest of them, in colours that daylight and shadow hardly change, and
grows faster if the net steers differently here than it does there. docs/confidence.md compares
this with ALVINN's own method, which rebuilds the retina from the hidden units.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import cv2
import numpy as np
from numpy.typing import NDArray

from alvinn.arrays import Frame
from alvinn.net import Array
from alvinn.pilot.road_retina import LOG_LEVEL

SCENES, ROWS, COLUMNS = 400, 12, 24
USUAL = 0.95  # the correlation of a familiar road in the simulator
LEAST_USUAL = 0.7  # any lower, and unrelated places would pass for familiar
VOTING = 0.2  # scenes about this close to the best match have a say in the second opinion
FAINT = 0.02  # a picture with less contrast than this is blank, and is like nothing

# From log RGB: a little brightness, blue against green, and red against green.
_OPPONENTS = np.array([[0.1, 0.1, 0.1], [0, -1, 1], [1.5, -1.5, 0]], np.float32)
_LESS_ROW_MEAN = np.kron(np.eye(COLUMNS) - 1 / COLUMNS, _OPPONENTS.T).astype(np.float32)


def thumbnail(frame: Frame) -> Frame:
    """The lower two thirds of the frame, which is the ground, very small."""
    small = cv2.resize(frame[len(frame) // 3 :], (COLUMNS, ROWS), interpolation=cv2.INTER_AREA)
    return np.asarray(small, dtype=np.uint8)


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
    scenes: Frame  # n x ROWS x COLUMNS x RGB
    usual: float = USUAL  # a correlation this high leaves no doubt
    steering: Array | None = None  # the net's on each scene, as a share of its outputs' range

    def stored(self) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
        """Its part of the model file's header, and its arrays."""
        opinions = {} if self.steering is None else {"scene_steering": self.steering}
        return {"usual": self.usual}, {"scenes": self.scenes, **opinions}

    @classmethod
    def from_stored(cls, header: dict[str, Any], arrays: dict[str, NDArray[Any]]) -> Self:
        scenes, usual, steering = arrays["scenes"], header["usual"], arrays.get("scene_steering")
        if not (
            scenes.dtype == np.uint8
            and scenes.shape[1:] == (ROWS, COLUMNS, 3)
            and 1 <= len(scenes) <= 10 * SCENES
            and (steering is None or (steering.shape == (len(scenes),) and abs(steering).max() < 2))
            and 0.01 < usual <= 1
        ):
            raise ValueError("inconsistent memory")
        return cls(scenes, usual, steering)

    def beside(self, older: "Memory") -> "Memory":
        """For a net that goes on from another: these scenes, and as many of that one's."""
        kept = np.linspace(0, len(older.scenes) - 1, min(SCENES, len(older.scenes)), dtype=int)
        steering = None
        if self.steering is not None and older.steering is not None:
            steering = np.concatenate([self.steering, older.steering[kept]])
        scenes = np.concatenate([self.scenes, older.scenes[kept]])
        return Memory(scenes, min(self.usual, older.usual), steering)

    @cached_property
    def _signatures(self) -> Array:
        return signatures(self.scenes)

    def _correlations(self, frame: Frame) -> Array:
        correlations: Array = self._signatures.dot(signatures(thumbnail(frame))[0])
        return correlations

    def confidence(self, frame: Frame, steering: float | None = None) -> float:
        """From 0 to 1. `steering` is the net's on this frame, as a share of its outputs' range."""
        correlations = self._correlations(frame)
        best = float(correlations.max())
        strangeness = 2 * max(0.0, 1 - best / self.usual)  # 2 for a frame that is like nothing
        doubt = 0.17 + 0.25 * strangeness
        if strangeness and steering is not None and self.steering is not None:
            votes = np.exp((correlations - best) / VOTING)
            second_opinion = float(votes.dot(self.steering) / votes.sum())
            doubt += 7 * (steering - second_opinion) ** 2
        return max(0.0, 1 - strangeness * doubt)

    def recall(self, frame: Frame) -> Frame:
        """What the model takes the frame for: the closest scene that it knows."""
        return np.asarray(self.scenes[self._correlations(frame).argmax()])


def remember(frames: Sequence[Frame], rng: np.random.Generator) -> Memory:
    """A memory of these frames, which are in the order that they were driven.

    It holds no steering: on a real track, scenes that look alike are too rarely steered alike.
    """
    kept = np.sort(rng.permutation(len(frames))[:SCENES])
    scenes = np.array([thumbnail(frames[i]) for i in kept])
    # A real camera's scenes are less alike than the simulator's, so each model sets its own
    # standard: how well most scenes match another that is not their neighbour in time.
    vectors, index = signatures(scenes), np.arange(len(scenes))
    apart = np.abs(index - index[:, np.newaxis]) > len(scenes) // 20
    matches = np.max(vectors @ vectors.T * apart, axis=1)
    return Memory(scenes, float(np.clip(1.08 * np.median(matches), LEAST_USUAL, USUAL)))
