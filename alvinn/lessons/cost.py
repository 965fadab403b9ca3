"""The cost: J's two terms, and what lambda does to the weights and to the errors."""

from typing import NamedTuple

import numpy as np

from alvinn import net
from alvinn.lessons.dials import Dial, counts, numbers
from alvinn.lessons.material import LAYERS, Labelled, material
from alvinn.lessons.pupil import Pupil, random_start
from alvinn.lessons.scene import Scene

LAMBDAS = (0, 0.01, 0.1, 0.3, 1, 3, 10)
WOBBLE = 0.1  # added to every label, as a person's steering would: something to overfit
STEPS, STEPS_PER_TICK = 900, 4
HEAD_START_STEPS = 200


class Terms(NamedTuple):
    fit: float  # J's first term
    penalty: float  # and its second
    training: float  # the first term above its floor
    held_out: float  # the same, on examples from another road


class Cost(Scene):
    title = "The cost function"
    takeaway = "Too little λ learns the noise; too much forgets the road."
    seconds = 12.0

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.lam = Dial("λ =", "↓ ↑", numbers(*LAMBDAS), 0.3)
        self.m = Dial("Noisy examples m", "M", counts(50, 100, 400), 100, self._start)
        self.inputs = [self.lam, self.m]
        self.tour = {5: "↑", 6: "↑", 7: "↑", 9: "↓", 9.5: "↓", 10: "↓"}
        self._start()

    def _start(self) -> None:
        """A net for every lambda, all at once, so that the slider answers at once."""
        shared, rng = material(self.seed), np.random.default_rng(self.seed)
        self._training, self._held_out = (
            Labelled(X, steering + WOBBLE * rng.standard_normal(len(X)))
            for X, steering in (shared.training.first(self.m.value), shared.held_out)
        )
        # From a cold start with no penalty, units saturate and learning stalls, which would look
        # like an effect of lambda on the minimum. So all the nets share their first few steps.
        first = Pupil(random_start(LAYERS, self.seed), self._training, HEAD_START_STEPS, 0.1)
        first.learn(HEAD_START_STEPS)
        self.pupils = [Pupil(first.trainer.theta, self._training, STEPS, lam) for lam in LAMBDAS]
        self.terms = [self._measure(pupil) for pupil in self.pupils]

    def _measure(self, pupil: Pupil) -> Terms:
        misfit = pupil.misfit(self._training)
        penalty = net.penalty(pupil.trainer.Thetas, pupil.lam, len(pupil.Y))
        return Terms(
            misfit + net.cost_floor(pupil.Y), penalty, misfit, pupil.misfit(self._held_out)
        )

    def tick(self) -> None:
        super().tick()
        turn = self.ticks % len(LAMBDAS)
        if not self.pupils[turn].done:
            self.pupils[turn].learn(STEPS_PER_TICK * len(LAMBDAS))
            self.terms[turn] = self._measure(self.pupils[turn])
