"""A trained pilot: everything needed to turn one camera frame into steering."""

from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from alvinn.arrays import Frame
from alvinn.errors import AlvinnError
from alvinn.net import Array, forward, roll
from alvinn.pilot.confidence import Memory
from alvinn.pilot.output_code import OutputCode
from alvinn.pilot.retina import Retina


@dataclass(frozen=True)
class Prediction:
    steering: float  # -1 (left) to 1 (right)
    confidence: float  # 0 (lost) to 1 (at home)
    activations: list[Array]  # every layer, from the retina to the outputs

    @property
    def outputs(self) -> Array:
        return self.activations[-1]


@dataclass(frozen=True, eq=False)
class Model:
    frame_size: tuple[int, int]  # width and height of the camera that it learned from
    retina: Retina
    code: OutputCode
    layers: tuple[int, ...]
    theta: Array  # unrolled, float32
    memory: Memory
    curve: Array = field(default_factory=lambda: np.zeros(0))  # J above its floor, in training
    notes: dict[str, Any] = field(default_factory=dict)  # how it was trained; plain JSON values

    @cached_property
    def Thetas(self) -> list[Array]:
        return roll(self.theta, self.layers)

    def predict(self, frame: Frame) -> Prediction:
        """The net's opinion of one RGB uint8 frame. It depends on nothing else."""
        self.check_frame(frame)
        activations = forward(self.Thetas, self.retina(frame))
        steering = self.code.decode(activations[-1])
        confidence = self.memory.confidence(frame, self.code.share(steering))
        return Prediction(steering, confidence, activations)

    def check_frame(self, frame: Frame) -> None:
        if not isinstance(frame, np.ndarray) or frame.dtype != np.uint8 or frame.shape[2:] != (3,):
            raise AlvinnError("A frame must be a uint8 array of rows x columns x RGB.")
        if frame.shape[1::-1] != self.frame_size:
            raise AlvinnError(
                "This model learned from a {}x{} camera, but this frame is {}x{}. "
                "Train a model on recordings from this camera.".format(
                    *self.frame_size, *frame.shape[1::-1]
                )
            )

    def save(self, path: str | PathLike[str], overwrite: bool = False) -> None:
        """Write the model file. An existing file is an error unless `overwrite` is set."""
        from alvinn.pilot.model_file import write_model

        write_model(self, Path(path), overwrite)
