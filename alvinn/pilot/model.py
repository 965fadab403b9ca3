"""A trained pilot: everything needed to turn what a car senses into its controls."""

import warnings
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from types import EllipsisType
from typing import Any

import numpy as np

from alvinn.arrays import Array, Frame
from alvinn.errors import AlvinnError
from alvinn.frames import resize, same_shape
from alvinn.net import forward, roll
from alvinn.pilot.archive import write_archive
from alvinn.pilot.confidence import STRANGE, Memory
from alvinn.pilot.nudges import FEWEST_COLUMNS, HAIRPIN, Nudges, nudges_for, owed, slides
from alvinn.pilot.output_code import OutputCode, split
from alvinn.pilot.range_retina import RangeRetina
from alvinn.pilot.retina import Retina
from alvinn.pilot.road_retina import RoadRetina
from alvinn_sim.car import look_ahead_m


@dataclass(frozen=True, repr=False)
class Prediction:
    values: dict[str, float]  # what each group of outputs says
    groups: dict[str, Array]  # each group's output units
    activations: list[Array]  # every layer, from the retina to the outputs
    ability: float = 1.0  # whether the net can drive here, from 0 to 1
    likeness: Callable[[], float] = lambda: 1.0  # of the frame to what it learned from

    @cached_property
    def confidence(self) -> float:
        """From 0 (lost) to 1: its ability, and a little less if the scene is strange to it."""
        return self.ability * (STRANGE + (1 - STRANGE) * self.likeness())

    @property
    def steering(self) -> float:
        """From -1 (left) to 1 (right)."""
        return self.values["steering"]

    @property
    def outputs(self) -> Array:
        """The K steering units."""
        return self.groups["steering"]

    @property
    def speed(self) -> float | None:
        """The speed to make for, in m/s, if the net was taught one."""
        return self.values.get("speed")

    @property
    def throttle(self) -> float | None:
        """From -1 to 1, if the net was taught one."""
        return self.values.get("throttle")

    def __repr__(self) -> str:
        shown = {**self.values, "confidence": self.confidence}
        return f"Prediction({', '.join(f'{name}={value:.3f}' for name, value in shown.items())})"


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    frame_size: tuple[int, int]  # width and height of the camera that it learned from
    retina: Retina
    codes: Mapping[str, OutputCode]  # the groups of output units, in order; steering is first
    layers: tuple[int, ...]
    theta: Array  # unrolled, float32
    memory: Memory | None = None  # without one, it is always confident
    curve: Array = field(default_factory=lambda: np.zeros(0))  # J above its floor, in training
    notes: dict[str, Any] = field(default_factory=dict)  # how it was trained; plain JSON values
    range_retina: RangeRetina | None = None  # its inputs follow the camera's
    keepsakes: Array | None = None  # some inputs that it learned from, to rehearse if it goes on
    snapshot: Frame | None = None  # one small frame, to show what was measured of its camera
    path: Path | None = None  # the file that it came from, or that training saved it in

    @property
    def code(self) -> OutputCode:
        """Steering's."""
        return self.codes["steering"]

    @cached_property
    def Thetas(self) -> list[Array]:
        return roll(self.theta, self.layers)

    def predict(self, frame: Frame, scan: Array | EllipsisType | None = ...) -> Prediction:
        """The net's opinion of one RGB uint8 frame, and a range scan if it has a retina for one.

        It depends on nothing else. A scan of None says that there is nothing in range.
        """
        frame = self.fitted(frame)
        inputs = self.retina(frame)
        if self.range_retina:
            if scan is ...:
                warnings.warn(
                    "This net needs predict(frame, scan) to see other cars.", stacklevel=2
                )
                scan = None
            inputs = np.concatenate([inputs, self.range_retina(scan)])
        if not (memory := self.memory):
            return Prediction(*self._read(forward(self.Thetas, inputs)))
        ability, likeness = 0.0, partial(_likeness, memory, frame.copy())  # cameras reuse buffers
        if nudges := self._nudges:
            three = forward(self.Thetas, nudges.views(inputs))
            values, groups, activations = self._read([layer[0] for layer in three])
            steerings = [
                values["steering"],
                *map(self.code.decode, three[-1][1:, : self.code.units]),
            ]
            speed = values.get("speed")
            due = memory.due if speed is None else owed(look_ahead_m(speed))
            ability = nudges.ability(inputs, steerings, due, memory.spread, free=speed is not None)
            if speed is not None and ability < 1 and abs(values["steering"]) > HAIRPIN:
                ability = max(ability, likeness())
        else:
            values, groups, activations = self._read(forward(self.Thetas, inputs))
        if memory.camera and nudges:  # likeness is slow to work out, and seldom asked for
            return Prediction(values, groups, activations, ability, likeness)
        # Where the test is rough, as on a real road, or cannot be made, being at home is enough.
        at_home = likeness()
        return Prediction(
            values, groups, activations, max(ability, at_home), partial(float, at_home)
        )

    @cached_property
    def _nudges(self) -> Nudges | None:
        memory, retina = self.memory, self.retina
        if not (memory and memory.due) or retina.shape[1] < FEWEST_COLUMNS:
            return None
        if memory.camera and isinstance(retina, RoadRetina):
            return nudges_for(retina.shape, slides(memory.camera, retina), self.layers[0])
        return nudges_for(retina.shape, (1.0,) * retina.shape[0], self.layers[0])

    def _read(self, a: list[Array]) -> tuple[dict[str, float], dict[str, Array], list[Array]]:
        groups = split(self.codes, a[-1])
        return {name: code.decode(groups[name]) for name, code in self.codes.items()}, groups, a

    def fitted(self, frame: Frame) -> Frame:
        """The frame at the size that the model learned from. Another shape is refused."""
        if not isinstance(frame, np.ndarray) or frame.dtype != np.uint8 or frame.shape[2:] != (3,):
            raise AlvinnError("A frame must be a uint8 array of rows x columns x RGB.")
        size = frame.shape[1::-1]
        if not same_shape(size, self.frame_size):
            raise AlvinnError(
                "This model learned from a {}x{} camera, but this frame is {}x{}, another shape. "
                "Train a model on recordings from this camera.".format(*self.frame_size, *size)
            )
        return resize(frame, self.frame_size)

    def save(self, path: str | PathLike[str], overwrite: bool = False) -> None:
        """Write the model file. An existing file is an error unless `overwrite` is set."""
        memory, arrays = self.memory.stored() if self.memory else (None, {})
        header: dict[str, Any] = {
            "frame_size": self.frame_size,
            "retina": {"kind": self.retina.kind, **asdict(self.retina)},
            "range_retina": self.range_retina and asdict(self.range_retina),
            "outputs": {name: asdict(code) for name, code in self.codes.items()},
            "layers": self.layers,
            "memory": memory,
            "notes": self.notes,
        }
        arrays |= {f"Theta{l}": Theta for l, Theta in enumerate(self.Thetas, start=1)}
        if self.keepsakes is not None:
            header["keepsake_step"] = step = max(float(np.abs(self.keepsakes).max()), 1e-6) / 31
            arrays["keepsakes"] = np.round(self.keepsakes / step).astype(np.int8)
        if self.snapshot is not None:
            arrays["snapshot"] = self.snapshot
        write_archive(Path(path), header, {**arrays, "curve": self.curve}, overwrite)

    def __repr__(self) -> str:
        shape, camera = "-".join(map(str, self.layers)), "{}x{}".format(*self.frame_size)
        return f"<Model: a {shape} net for {' and '.join(self.codes)}, from a {camera} camera>"


def _likeness(memory: Memory, frame: Frame) -> float:
    return memory.likeness(memory.glance(frame))
