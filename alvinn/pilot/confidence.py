"""Confidence: how like the scenes that the net learned from is this frame?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from alvinn.net import Array
from alvinn_sim.camera import Frame


@dataclass(frozen=True)
class Memory:
    scenes: Array

    def confidence(self, frame: Frame) -> float:
        raise NotImplementedError


def remember(frames: Sequence[Frame], rng: np.random.Generator) -> Memory:
    return Memory(np.zeros((1, 1), np.float32))
