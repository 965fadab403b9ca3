"""Learning on the fly, as in the lecture's video: the net learns while someone else drives."""

import math
from collections import deque
from dataclasses import replace

import numpy as np

from alvinn import net
from alvinn.arrays import Array
from alvinn.learning import going_on
from alvinn.learning.buffer import Buffer
from alvinn.learning.examples import Taught, examples
from alvinn.learning.plans import course_of, plan_for
from alvinn.learning.readiness import Readiness
from alvinn.learning.recipe import Recipe
from alvinn.learning.remembering import Scrapbook
from alvinn.learning.settings import Settings
from alvinn.learning.trainer import BATCH, Trainer
from alvinn.learning.views import VIEWS_PER_FRAME
from alvinn.learning.waiting import WaitingRoom
from alvinn.pilot.model import Model
from alvinn.recordings.recording import Rig, Sample
from alvinn_sim.car import look_ahead_m

STEPS_PER_FRAME = 12
FRESH = 8  # of each batch are from the latest frame, so that a correction is learned at once
AVERAGING = 0.1  # the model is a running mean of the weights, which is steadier than any one step
CURVE_POINTS = 2000


class LiveLearner:
    """Call `observe` with each sample. Between samples, `practise` spreads out the work.

    Given a `start`, it goes on from that model, and rehearses what that knew.
    """

    def __init__(
        self, rig: Rig, speed_mps: float, settings: Settings, start: Model | None = None
    ) -> None:
        self.observed = 0
        self._rng = np.random.default_rng(settings.seed)
        recipe = Recipe(
            rig.camera, look_ahead_m(speed_mps), settings, plan_for([rig], start), start
        )
        self._begin(rig, recipe)

    def _begin(self, rig: Rig, recipe: Recipe) -> None:
        self.rig, self.recipe, rng, settings = rig, recipe, self._rng, recipe.settings
        layers, plan = recipe.layers, recipe.plan
        self.buffer = Buffer(plan.buffer, layers, recipe.code, settings.balance, rng)
        self.readiness = Readiness(1 / rig.frames_per_second, plan.lesson_s)
        self._curve, self._stride, self._charted = list[float](), 1, 0
        if recipe.start:
            theta = going_on.carried(recipe.start, layers, recipe.codes, rng)
        else:  # small weights leave every output near 0.5: the even grey that the video starts from
            theta = net.random_weights(layers, rng, epsilon=0.05)
        cost_function = settings.cost_function
        self._trainer = Trainer(theta, layers, self._batch, self._rate, plan.decay, cost_function)
        self._theta = self._trainer.theta
        self._waiting = WaitingRoom(rig, recipe)
        self._fresh = self.buffer.X[:0], self.buffer.Y[:0]
        self._owed, self._memory_is_due = 0, False
        self._scrapbook, self._old = Scrapbook(recipe, rng), recipe.rehearsal()
        self._keepsakes: Array | None = None
        self._history = deque([(self.observed, self._theta, 0.0)], maxlen=120)  # a second apart
        recipe.warm_up()

    def follow(self, rig: Rig) -> None:
        """The course has changed. If it needs more of a net, grow into that from what is known."""
        plan = plan_for([self.rig, rig], self.recipe.start)
        if plan != self.recipe.plan:
            start = self.model if self.learned else self.recipe.start
            self._begin(rig, replace(self.recipe, plan=plan, start=start))

    @property
    def learned(self) -> bool:
        """Whether any of this driver's examples have gone into the net."""
        return self.buffer.size > 0

    @property
    def discarding(self) -> str | None:
        """Why the driving is not being learned from just now, if it is not."""
        return self._waiting.discarding

    @property
    def model(self) -> Model:
        if self.recipe.start and not self.learned:
            return self.recipe.start
        notes = {"learned": "on the fly", "frames": self.observed, "course": course_of(self.rig)}
        curve, memory = np.array(self._curve), self._scrapbook.memory
        return self.recipe.model(self._theta, memory, curve, notes, self._keepsakes)

    def observe(self, sample: Sample) -> None:
        self.practise(self._owed)  # so the result is the same however the work was spread
        if self.learned:
            self._theta = self._theta + AVERAGING * (self._trainer.theta - self._theta)
        for source, taught in self._waiting.admit(self.observed, sample):
            self._learn(source, taught)
        self.observed += 1
        if self.observed % round(self.rig.frames_per_second) == 0:
            self._history.append((self.observed, self._theta, self.readiness.seconds))

    def _learn(self, source: int, taught: Taught) -> None:
        recipe, first = self.recipe, not self.learned
        X, Y, steering = examples(recipe, taught, VIEWS_PER_FRAME, self._rng)
        # The examples are a fair test of the net as long as it has not yet learned them.
        Thetas = net.roll(self._theta, recipe.layers)
        a = net.forward(Thetas, X)
        self.readiness.update(recipe.steering(a[-1]), steering)
        self._chart(net.cost(Thetas, a, Y, 0) - net.cost_floor(Y))

        self.buffer.add(X, Y, steering, source)
        self._fresh, self._owed = (X, Y), STEPS_PER_FRAME
        if self._old:
            self._old.give_way(X, source)
        self._scrapbook.offer(source, taught)
        self._memory_is_due |= self._charted % 5 == 2
        if first:
            self._update_memory()

    def _chart(self, J: float) -> None:
        """Add to a smoothed curve, which is thinned out whenever it gets long."""
        if self._charted % self._stride == 0:
            before = self._curve[-1] if self._curve else J
            self._curve.append(before + 0.2 * (J - before))
        if len(self._curve) > CURVE_POINTS:
            self._curve, self._stride = self._curve[::2], 2 * self._stride
        self._charted += 1

    def _update_memory(self) -> None:
        self._memory_is_due = False
        self._scrapbook.update()
        if self.learned:
            self._keepsakes = going_on.keepsakes(self._sample(going_on.KEEPSAKES)[0], self._rng)

    def practise(self, steps: int = math.ceil(STEPS_PER_FRAME / 3)) -> None:
        """Take up to so many of the steps that the last sample earned."""
        steps = min(steps, self._owed)
        self._trainer.learn(steps)
        self._owed -= steps
        if self._memory_is_due and not self._owed:
            self._update_memory()

    def _sample(self, count: int) -> tuple[Array, Array]:
        """So many examples at random, then those that are rehearsed with them."""
        rows = self._rng.integers(self.buffer.size, size=count)
        X, Y = self.buffer.X[rows], self.buffer.Y[rows]
        if self._old is None:
            return X, Y
        old_X, old_Y = self._old.draw(count, self._rng)
        return np.vstack([X, old_X]), np.vstack([Y, old_Y])

    def _batch(self) -> tuple[Array, Array]:
        X, Y = self._sample(BATCH)
        new = self._rng.integers(len(self._fresh[0]), size=FRESH)
        X[:FRESH], Y[:FRESH] = (column[new] for column in self._fresh)
        return X, Y

    def _rate(self, _: int) -> float:
        """It starts gently, while there is little to learn from, and settles with time."""
        seconds = self.readiness.seconds
        return self.recipe.plan.alpha * min(seconds / 4, max(0.25, 8 / (4 + seconds)))

    def forget(self, samples: int) -> None:
        """Unlearn the last so many samples."""
        self.observed = first = max(0, self.observed - samples)
        self.buffer.forget(first)
        self._waiting.clear()
        self._owed = 0
        self._scrapbook.forget(first)
        if self._old:
            self._old.forget(first)
        while len(self._history) > 1 and self._history[-1][0] > first:
            self._history.pop()
        _, self._theta, seconds = self._history[-1]
        self._trainer.theta = self._theta
        self._update_memory()
        self.readiness.rewind(seconds)
