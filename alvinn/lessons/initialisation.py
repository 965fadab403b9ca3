"""Initialisation: a net that starts at zero and one that starts at random learn side by side."""

from dataclasses import dataclass, field

import numpy as np

from alvinn import net
from alvinn.lessons.dials import Button, Dial, counts, numbers
from alvinn.lessons.material import LAYERS, material
from alvinn.lessons.pupil import Pupil
from alvinn.lessons.scene import Cue, Scene

STEPS, STEPS_PER_TICK, LAMBDA = 1200, 3, 0.3


@dataclass
class Beginning:
    name: str
    pupil: Pupil
    error_deg: float = 0.0
    curve: list[tuple[int, float]] = field(default_factory=list)  # steps, and J above its floor

    @property
    def spread(self) -> float:
        """The largest difference between two hidden units' weights from the same pixel."""
        return float(np.ptp(self.pupil.trainer.Thetas[0], axis=0).max())


class Initialisation(Scene):
    title = "Initialisation"

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.material, self._draws = material(seed), 0
        self.units = Dial(
            "Hidden units",
            "U",
            counts(2, 4, 8),
            4,
            self._start,
            about="How many units the hidden layer has. The net learns again.",
        )
        sizes = numbers(0, 1e-4, 0.01, 0.1, 1, 10)
        self.epsilon = Dial(
            "Random within ±",
            "↓ ↑",
            sizes,
            0.1,
            self._start,
            about="The range that each starting weight is drawn from.",
        )
        self.inputs = [self.units, self.epsilon, Button("Draw again", "D", self._draw_again)]
        self.script(
            Cue(
                "Starting at zero works for logistic regression. Will it here?", action=self._start
            ),
            Cue(
                "From zero, every hidden unit gets the same gradient, for ever.",
                {},
                "learning",
                seconds=7,
            ),
            Cue("More units do not help: they are all one unit.", {self.units: 8}, seconds=7),
            Cue(
                "Even a tiny random start breaks the tie.",
                {self.units: 4, self.epsilon: 1e-4},
                seconds=7,
            ),
            Cue("Units that start alike stay alike: start at random.", seconds=1),
        )
        self._start()

    def _draw_again(self) -> None:
        self._draws += 1
        self._start()

    def _start(self) -> None:
        rng = np.random.default_rng([self.seed, self._draws])
        layers = LAYERS[0], self.units.value, LAYERS[-1]
        thetas = {
            "zero": net.zero_weights(layers),
            "random": net.random_weights(layers, rng, self.epsilon.value),
        }
        self.close_up = None
        self.starts = [
            Beginning(name, Pupil(theta, self.material.training, STEPS, LAMBDA, layers))
            for name, theta in thetas.items()
        ]
        for start in self.starts:
            self._measure(start)

    def _measure(self, start: Beginning) -> None:
        pupil = start.pupil
        start.curve.append((pupil.trainer.steps, pupil.misfit(pupil.examples.first(256))))
        start.error_deg = pupil.error_deg(self.material.held_out)

    def tick(self) -> None:
        super().tick()
        start = self.starts[self.ticks % 2]
        if self.shows("learning") and not start.pupil.done:
            start.pupil.learn(2 * STEPS_PER_TICK)
            self._measure(start)
