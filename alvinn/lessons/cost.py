"""The cost: J's two terms, and what lambda does to the weights and to the errors."""

from typing import NamedTuple

import numpy as np

from alvinn import net
from alvinn.lessons.dials import Dial, counts, numbers
from alvinn.lessons.material import LAYERS, Labelled, material
from alvinn.lessons.pupil import Pupil, random_start
from alvinn.lessons.scene import Cue, Job, Scene
from alvinn.lessons.sums import plain

LAMBDAS = (0, 0.01, 0.1, 0.3, 1, 3, 10)
WOBBLE = 0.1  # added to every label, as a person's steering would: something to overfit
STEPS, STEPS_PER_TICK = 900, 25
HEAD_START_STEPS = 200


class Terms(NamedTuple):
    fit: float  # J's first term
    penalty: float  # and its second
    training: float  # the first term above its floor
    held_out: float  # the same, on examples from another road


class Cost(Scene):
    title = "The cost function"

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.lam = Dial(
            "λ =",
            "↓ ↑",
            numbers(*LAMBDAS),
            0,
            about="Lambda: how much large weights add to the cost.",
        )
        self.m = Dial(
            "Noisy examples m",
            "M",
            counts(50, 100, 400),
            100,
            self._start,
            about="How many examples the nets learn from. Each label has noise added.",
        )
        self.inputs = [self.lam, self.m]
        self.script(
            Cue("J adds up the misses of K outputs, and averages over m examples.", seconds=4),
            Cue("λ makes large weights cost too. The pictures grow smoother.", {self.lam: 0.3}),
            Cue("Which λ fits the examples best? Which would you drive with?", {self.lam: 10}),
            Cue(
                "On a new road, λ = 0 does badly: it has learned the noise.",
                {self.lam: 0},
                "held-out",
            ),
            Cue("More examples are harder to overfit.", {self.m: 400}, seconds=5),
            Cue(
                "Too little λ learns the noise; too much forgets the road.",
                {self.lam: 0.3, self.m: 100},
                seconds=5,
            ),
        )
        self._start()

    def _start(self) -> None:
        """A net for every lambda, all at once, so that the slider answers at once."""
        shared, rng = material(self.seed), np.random.default_rng(self.seed)
        self._training, self._held_out = (
            Labelled(X, steering + WOBBLE * rng.standard_normal(len(X)))
            for X, steering in (shared.training.first(self.m.value), shared.held_out)
        )
        first = Pupil(random_start(LAYERS, self.seed), self._training, HEAD_START_STEPS, 0.1)
        self.pupils, self.terms = [first] * len(LAMBDAS), [self._measure(first)] * len(LAMBDAS)
        self.job, self.close_up = self._learn(first), None

    def _learn(self, first: Pupil) -> Job:
        # From a cold start with no penalty, units saturate and learning stalls, which would look
        # like an effect of lambda on the minimum. So all the nets share their first few steps.
        while not first.done:
            first.learn(STEPS_PER_TICK)
            yield None
        self.pupils = [Pupil(first.trainer.theta, self._training, STEPS, lam) for lam in LAMBDAS]
        while not self.pupils[-1].done:
            for number, pupil in enumerate(self.pupils):
                pupil.learn(STEPS_PER_TICK)
                self.terms[number] = self._measure(pupil)
                yield None

    def _measure(self, pupil: Pupil) -> Terms:
        misfit = pupil.misfit(self._training)
        penalty = net.penalty(pupil.trainer.Thetas, pupil.lam, len(pupil.Y))
        return Terms(
            misfit + net.cost_floor(pupil.Y), penalty, misfit, pupil.misfit(self._held_out)
        )

    def sums(self) -> tuple[str, str, str, str]:
        """J, its two terms, and what the first is made of. They add up exactly as shown."""
        terms = self.terms[self.lam.index]
        misfit, floor = round(terms.training, 2), round(terms.fit - terms.training, 2)
        penalty = round(terms.penalty, 2)
        parts = f"misfit {misfit:.2f} + the soft targets' floor {floor:.2f}"
        return plain(misfit + floor + penalty), plain(misfit + floor), plain(penalty), parts
