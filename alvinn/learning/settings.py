"""What can be chosen about training."""

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Literal, get_args

import numpy as np

from alvinn.errors import AlvinnError
from alvinn.net import CostFunction
from alvinn.pilot.output_code import OutputCode

Optimiser = Literal["adam", "descent", "lbfgs", "cg"]

MAX_LAYERS, MAX_HIDDEN = 8, 1024


@dataclass(frozen=True)
class Settings:
    """None leaves the choice to training, which knows what suits the camera."""

    seed: int = 0
    hidden: tuple[int, ...] | None = None  # units in each hidden layer
    outputs: int = 30
    retina: tuple[int, int] | None = None  # its rows and columns
    bands: str | None = None  # what it sees: one of road_retina.BANDS
    lam: float | None = None  # the lecture's lambda
    alpha: float | None = None  # the learning rate
    optimiser: Optimiser = "adam"
    steps: int | None = None  # of the optimiser
    views: bool = True  # add shifted and rotated views, or a recording's side cameras
    mirror: bool = True  # where the road allows it
    balance: bool = True  # even out how often each steering is shown
    path_labels: bool = True  # label from the path driven, not from the wheel
    noise: bool = True  # spoil the retinas, so that weather and dirt do not surprise the net
    scan: bool = True  # in traffic, add a retina for the range finder
    cost_function: CostFunction | None = None  # a student's own, in place of ours

    def __post_init__(self) -> None:
        counts = self.seed, self.outputs, 1 if self.steps is None else self.steps
        if not all(isinstance(count, Integral) for count in counts):
            raise AlvinnError("The seed, outputs and steps must be whole numbers.")
        if not all(isinstance(value, Real | None) for value in (self.lam, self.alpha)):
            raise AlvinnError("Lambda and alpha must be numbers.")
        for name, value in vars(self).items():
            if isinstance(value, np.generic):  # a model's notes hold these, as JSON
                object.__setattr__(self, name, value.item())
        OutputCode(self.outputs)
        hidden = self.hidden or ()
        if len(hidden) > MAX_LAYERS or not all(1 <= units <= MAX_HIDDEN for units in hidden):
            raise AlvinnError(f"Use at most {MAX_LAYERS} hidden layers of 1 to {MAX_HIDDEN} units.")
        if self.seed < 0:
            raise AlvinnError("The seed must be 0 or more.")
        if self.lam is not None and not 0 <= self.lam <= 1e9:
            raise AlvinnError("Lambda must be from 0 to 1e9.")
        if self.alpha is not None and not 0 < self.alpha <= 1e9:
            raise AlvinnError("The learning rate must be above 0 and at most 1e9.")
        if self.steps is not None and not 1 <= self.steps <= 10_000_000:
            raise AlvinnError("Steps must be from 1 to 10,000,000.")
        if self.optimiser not in get_args(Optimiser):
            raise AlvinnError(f"The optimiser is one of {', '.join(get_args(Optimiser))}.")
