"""One control as K output units, such as steering from hard left to hard right, and back."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeVar

import numpy as np

from alvinn.errors import AlvinnError
from alvinn.net import Array

MAX_UNITS = 1000

Steering = TypeVar("Steering", float, Array)


@dataclass(frozen=True)
class OutputCode:
    """With one unit, its activation alone runs from `low` (0) to `high` (1)."""

    units: int = 30
    low: float = -1.0  # the value that the first unit stands for
    high: float = 1.0  # and the last
    hill: float = 10.0  # a unit d units from the truth has target exp(-d^2 / hill); 0 is one-hot
    readout: Literal["peak", "mean"] = "peak"

    def __post_init__(self) -> None:
        if not 1 <= self.units <= MAX_UNITS:
            raise AlvinnError(f"A net has 1 to {MAX_UNITS} outputs, not {self.units}.")
        if not (-1e6 < self.low < self.high < 1e6 and 0 <= self.hill < 1e6):
            raise AlvinnError("An output code needs low below high, and a hill of 0 or more.")
        if self.readout not in ("peak", "mean"):
            raise AlvinnError(f"The readout is peak or mean, not {self.readout!r}.")

    @cached_property
    def values(self) -> Array:
        """The value that each unit stands for."""
        return np.linspace(self.low, self.high, self.units, dtype=np.float32)

    @cached_property
    def reach(self) -> int:
        """How many units on each side of the peak the peak readout takes in."""
        return max(1, round(2 * self.hill**0.5))

    def share(self, steering: Steering) -> Steering:
        """From -1 at the first unit to 1 at the last."""
        return (2 * steering - self.low - self.high) / (self.high - self.low)

    def encode(self, steering: Array) -> Array:
        """Targets Y: a row of K for each steering value."""
        share = np.clip((self.share(steering) + 1) / 2, 0, 1)[:, np.newaxis]
        if self.units == 1:
            return share.astype(np.float32)
        unit, units = share * (self.units - 1), np.arange(self.units)
        if self.hill == 0:
            return np.asarray(units == np.round(unit), dtype=np.float32)
        # The cap keeps far units clear of the tiny floats that processors are slow at.
        return np.asarray(np.exp(-np.minimum((units - unit) ** 2 / self.hill, 30)), np.float32)

    def decode(self, outputs: Array) -> float:
        """The centre of mass of the outputs, which is finer than one unit.

        "peak" weighs only the hill round the most active unit, so a second opinion elsewhere is
        ignored. "mean" weighs them all, which does better when the labels were noisy.
        """
        if self.units == 1:
            return self.low + float(outputs[0]) * (self.high - self.low)
        values = self.values
        if self.readout == "peak":
            peak = int(outputs.argmax())
            hill = slice(max(0, peak - self.reach), peak + self.reach + 1)
            outputs, values = outputs[hill], values[hill]
        return float(outputs.dot(values)) / max(float(outputs.sum()), 1e-12)

    def decode_rows(self, outputs: Array) -> Array:
        """`decode` for each row."""
        if self.units == 1:
            return self.low + outputs[:, 0] * (self.high - self.low)
        if self.readout == "peak":
            from_peak = np.arange(self.units) - outputs.argmax(axis=1, keepdims=True)
            outputs = outputs * (np.abs(from_peak) <= self.reach)
        return np.asarray(outputs @ self.values / np.maximum(outputs.sum(axis=1), 1e-12))


def split(codes: Mapping[str, OutputCode], outputs: Array) -> dict[str, Array]:
    """Each group's units, from one example's outputs or from a row for each."""
    groups, start = {}, 0
    for name, code in codes.items():
        groups[name] = outputs[..., start : (start := start + code.units)]
    return groups


def targets(codes: Mapping[str, OutputCode], labels: Mapping[str, Array]) -> Array:
    """Y: the groups' hills, side by side in each row."""
    return np.hstack([code.encode(labels[name]) for name, code in codes.items()])
