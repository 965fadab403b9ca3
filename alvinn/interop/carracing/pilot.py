"""A Model at CarRacing's wheel: a driver for our loop, and a policy for anybody else's."""

from dataclasses import replace
from os import PathLike

import numpy as np

from alvinn.arrays import Array, Frame
from alvinn.driving.loop import Control, Senses
from alvinn.errors import AlvinnError
from alvinn.interop.carracing.world import action, retina_at, sensed
from alvinn.pilot.model import Model, Prediction
from alvinn.pilot.model_file import load_bundled, load_model
from alvinn.pilot.overhead_retina import FRAME_SIZE, OverheadRetina


class CarRacingDriver:
    """Call `reset()` with the environment's, then `pilot(observation)` once for each step."""

    def __init__(self, model: Model) -> None:
        if not isinstance(model.retina, OverheadRetina) or "speed" not in model.codes:
            raise AlvinnError(
                "This model did not learn in CarRacing. Train one: alvinn carracing --out FILE"
            )
        self.model = model
        self.reset()

    def reset(self) -> None:
        self._step = 0  # all that it remembers, for the opening zoom

    def predict(self, frame: Frame) -> Prediction:
        return replace(self.model, retina=retina_at(self._step)).predict(frame)

    def control(self, senses: Senses) -> Control:
        prediction = self.predict(senses.frame)
        self._step += 1
        return Control(prediction.steering, prediction.speed)

    def __call__(self, observation: Frame) -> Array:
        """The action: [steering, gas, brake]."""
        if np.shape(observation) != (*FRAME_SIZE, 3):
            raise AlvinnError(
                "The pilot needs CarRacing's own observation, a 96x96x3 uint8 array. "
                "Remove any wrapper that changes it."
            )
        senses = sensed(np.asarray(observation))
        return action(self.control(senses), senses.speed_mps)


def load_pilot(model: Model | str | PathLike[str] | None = None) -> CarRacingDriver:
    """A pilot from a model or its file, or by default the bundled one."""
    model = load_bundled("carracing") if model is None else model
    return CarRacingDriver(model if isinstance(model, Model) else load_model(model))
