"""A net that learns from fixed examples a few steps at a time, so that a scene can watch it."""

import math
from dataclasses import dataclass

import numpy as np

from alvinn import net
from alvinn.arrays import Array
from alvinn.learning.trainer import Trainer, misfit
from alvinn.lessons.material import CAMERA, CODE, LAYERS, RETINA, Labelled
from alvinn.pilot.model import Model
from alvinn.pilot.output_code import OutputCode
from alvinn.pilot.road_retina import RoadRetina
from alvinn_sim.car import FULL_LOCK, WHEELBASE_M

DEGREES = math.degrees(FULL_LOCK * WHEELBASE_M)  # of the front wheels, per unit of gentle steering


def steering_error_deg(Thetas: list[Array], examples: Labelled, code: OutputCode = CODE) -> float:
    """The root mean square of the net's steering less the label."""
    steering = code.decode_rows(net.forward(Thetas, examples.X)[-1])
    return DEGREES * float(np.sqrt(np.mean((steering - examples.steering) ** 2)))


def random_start(layers: net.Layers, seed: int) -> Array:
    """Nets that are compared all start from the same seed."""
    return net.random_weights(layers, np.random.default_rng(seed))


@dataclass(eq=False)
class Pupil:
    start: Array
    examples: Labelled
    steps: int
    lam: float
    layers: tuple[int, ...] = LAYERS
    code: OutputCode = CODE
    retina: RoadRetina = RETINA
    alpha: float = 0.04  # Adam's learning rate

    def __post_init__(self) -> None:
        self.silenced: set[int] = set()  # hidden units that the outputs do not hear
        X, self.Y = self.examples.X, self.code.encode(self.examples.steering)
        self.trainer = Trainer.on(
            self.start, self.layers, X, self.Y, steps=self.steps, alpha=self.alpha, lam=self.lam
        )

    def model(self) -> Model:
        """It has no confidence to lose, so it never stops: the room sees all that it gets wrong."""
        size, codes = (CAMERA.width, CAMERA.height), {"steering": self.code}
        theta = self.trainer.theta.copy()
        net.roll(theta, self.layers)[-1][:, [1 + unit for unit in self.silenced]] = 0
        return Model(size, self.retina, codes, self.layers, theta)

    def silence(self, unit: int) -> None:
        """Or, if it is silent, let it be heard again."""
        self.silenced ^= {unit}

    @property
    def done(self) -> bool:
        return self.trainer.steps >= self.steps

    def learn(self, steps: int) -> None:
        self.trainer.learn(min(steps, self.steps - self.trainer.steps))

    def misfit(self, examples: Labelled) -> float:
        return misfit(self.trainer.Thetas, examples.X, self.code.encode(examples.steering))

    def error_deg(self, examples: Labelled) -> float:
        return steering_error_deg(self.model().Thetas, examples, self.code)
