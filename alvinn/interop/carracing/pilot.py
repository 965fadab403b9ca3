"""The pilot: the lecture's net, with one row of outputs for steering and one for speed."""

from dataclasses import dataclass, field

import numpy as np

from alvinn import net
from alvinn.arrays import Frame
from alvinn.errors import AlvinnError
from alvinn.interop.carracing import senses
from alvinn.interop.carracing.controls import Intent, action
from alvinn.net import Array
from alvinn.pilot.output_code import OutputCode

# Both reach past the teacher's extremes, so that a hill there still has two sides.
STEERING = OutputCode(units=30, low=-0.5, high=0.5, hill=4.0)  # radians
SPEED = OutputCode(units=15, low=40.0, high=125.0, hill=3.0)  # m/s
INPUTS, OUTPUTS = senses.ROWS * senses.COLUMNS, STEERING.units + SPEED.units


def targets(steering_rad: Array, target_speed_m_s: Array) -> Array:
    """Y: two hills side by side in each row."""
    return np.hstack([STEERING.encode(steering_rad), SPEED.encode(target_speed_m_s)])


def split(outputs: Array) -> tuple[Array, Array]:
    """The steering units, and the speed units."""
    return outputs[: STEERING.units], outputs[STEERING.units :]


@dataclass(eq=False)
class Pilot:
    """Call `reset()` with the environment's, then `pilot(observation)` once for each step."""

    layers: tuple[int, ...]
    theta: Array  # unrolled, float32
    step: int = field(default=0, init=False)  # all that it remembers, for the opening zoom

    def reset(self) -> None:
        self.step = 0

    def __call__(self, observation: Frame) -> Array:
        """The action: [steering, gas, brake]."""
        steering, speed = split(self.activations(observation)[-1])
        intent = Intent(STEERING.decode(steering), SPEED.decode(speed))
        self.step += 1
        return action(intent, senses.read_speed_m_s(observation))

    def activations(self, observation: Frame) -> list[Array]:
        """Every layer, from the retina to the outputs, for the step about to be taken."""
        if (
            not isinstance(observation, np.ndarray)
            or observation.dtype != np.uint8
            or observation.shape != senses.OBSERVATION_SHAPE
        ):
            raise AlvinnError(
                "The pilot needs CarRacing's own observation, a 96x96x3 uint8 array. "
                "Remove any wrapper that changes it."
            )
        inputs = senses.as_inputs(senses.retina(observation, self.step))
        return net.forward(net.roll(self.theta, self.layers), inputs)
