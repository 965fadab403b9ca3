"""A net that learns from fixed examples a few steps at a time, so that a scene can watch it."""

import math

import numpy as np

from alvinn import net
from alvinn.arrays import Frame
from alvinn.driving.loop import Control, Senses
from alvinn.learning.trainer import Trainer
from alvinn.net import Array
from alvinn.pilot.output_code import OutputCode
from alvinn.pilot.retina import Retina
from alvinn.ui.lecture.material import Examples
from alvinn_sim.car import FULL_LOCK, WHEELBASE_M

ALPHA = 0.04  # Adam's learning rate
DEGREES = math.degrees(FULL_LOCK * WHEELBASE_M)  # of the front wheels, per unit of gentle steering


def steering_error_deg(Thetas: list[Array], code: OutputCode, examples: Examples) -> float:
    """The root mean square of the net's steering less the label."""
    steering = code.decode_rows(net.forward(Thetas, examples.X)[-1])
    return DEGREES * float(np.sqrt(np.mean((steering - examples.steering) ** 2)))


def random_start(layers: net.Layers, seed: int) -> Array:
    """Nets that are compared all start from the same seed."""
    return net.random_weights(layers, np.random.default_rng(seed))


class Pupil:
    def __init__(
        self,
        theta: Array,
        layers: net.Layers,
        code: OutputCode,
        examples: Examples,
        steps: int,
        lam: float = 0.0,
    ) -> None:
        self.code, self.examples, self.steps, self.lam = code, examples, steps, lam
        self.Y = code.encode(examples.steering)
        self._trainer = Trainer.on(
            theta, layers, examples.X, self.Y, steps=steps, alpha=ALPHA, lam=lam
        )

    @property
    def theta(self) -> Array:
        return self._trainer.theta

    @property
    def Thetas(self) -> list[Array]:
        return self._trainer.Thetas

    @property
    def taken(self) -> int:
        return self._trainer.steps

    @property
    def done(self) -> bool:
        return self.taken >= self.steps

    def learn(self, steps: int) -> None:
        self._trainer.learn(min(steps, self.steps - self.taken))

    def misfit(self, examples: Examples) -> float:
        """J's first term on these examples, less the floor that soft targets give it."""
        Y = self.code.encode(examples.steering)
        return net.cost(self.Thetas, net.forward(self.Thetas, examples.X), Y, 0) - net.cost_floor(Y)

    def error_deg(self, examples: Examples) -> float:
        return steering_error_deg(self.Thetas, self.code, examples)


class PupilDriver:
    """It has no confidence to lose, so it never stops: the room sees all that it gets wrong."""

    def __init__(self, pupil: Pupil, retina: Retina) -> None:
        self.pupil, self._retina = pupil, retina

    def activations(self, frame: Frame) -> list[Array]:
        return net.forward(self.pupil.Thetas, self._retina(frame))

    def control(self, senses: Senses) -> Control:
        return Control(self.pupil.code.decode(self.activations(senses.frame)[-1]))

    def reset(self) -> None:
        """It remembers nothing from frame to frame."""
