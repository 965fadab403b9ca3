"""Learning on the fly, as in the lecture's video: the net learns while someone else drives."""

import math
from collections import deque

import numpy as np

from alvinn import net
from alvinn.arrays import Array, Floats, Frame
from alvinn.learning.buffer import Buffer
from alvinn.learning.examples import ALPHA, DECAY, Recipe, Scene
from alvinn.learning.noise import patterns
from alvinn.learning.readiness import Readiness
from alvinn.learning.settings import Settings
from alvinn.learning.trainer import BATCH, Trainer
from alvinn.learning.views import POSES, VIEWS_PER_FRAME, numbered_view
from alvinn.pilot.confidence import COLUMNS, ROWS, SCENES, Memory
from alvinn.pilot.model import Model
from alvinn.recordings.recording import Rig, Sample, from_samples
from alvinn_sim.car import look_ahead_m

CAPACITY = 8000
STEPS_PER_FRAME = 12
FRESH = 8  # of each batch are from the latest frame, so that a correction is learned at once
AVERAGING = 0.1  # the model is a running mean of the weights, which is steadier than any one step
CURVE_POINTS = 2000
SCENES_PER_FRAME, FAMILIAR = 3, 0.955


class LiveLearner:
    """Call `observe` with each sample. Between samples, `practise` spreads out the work."""

    def __init__(
        self, rig: Rig, speed_mps: float, settings: Settings, start: Model | None = None
    ) -> None:
        self.rig = rig
        self.recipe = recipe = Recipe(rig.camera, look_ahead_m(speed_mps), settings)
        self._rng = rng = np.random.default_rng(settings.seed)
        self.buffer = Buffer(CAPACITY, recipe.layers[0], recipe.code, settings.balance, rng)
        self.readiness = Readiness(1 / rig.frames_per_second)
        self._curve, self._stride, self._learned = list[float](), 1, 0
        self.observed = 0
        # Small weights leave every output near 0.5: the even grey that the video starts from.
        self.discarding: str | None = None  # why the driving is not being learned from just now
        theta = net.random_weights(recipe.layers, rng, epsilon=0.05)
        self._trainer = Trainer(
            theta, recipe.layers, self._batch, self._rate, DECAY, settings.cost_function
        )
        self._theta = self._trainer.theta.copy()
        self._waiting: deque[tuple[int, Sample]] = deque()  # for the car to reach their aims
        self._fresh = self.buffer.X[:0], self.buffer.Y[:0]
        self._owed, self._memory_is_due = 0, False
        self._scenes: list[tuple[int, Scene]] = []
        self._memory = Memory(np.zeros((1, ROWS, COLUMNS, 3), np.uint8))
        self._history = deque([(0, self._theta, 0.0)], maxlen=120)  # a second apart, for `forget`
        # Fill the caches of views and noise now, or the first seconds of the drive would stutter.
        for number in range(POSES):
            numbered_view(rig.camera, number)
        patterns(*recipe.retina.shape[:2])

    @property
    def model(self) -> Model:
        notes = {"learned": "on the fly", "frames": self.observed, "road": self.rig.road}
        return self.recipe.model(self._theta, self._memory, np.array(self._curve), notes)

    def observe(self, sample: Sample) -> None:
        self.practise(self._owed)  # so the result is the same however the work was spread
        if self.buffer.size:
            self._theta = self._theta + AVERAGING * (self._trainer.theta - self._theta)
        if sample.speed_mps > 0:
            self._waiting.append((self.observed, sample))
        self.observed += 1
        while self._waiting and self._oldest_has_arrived():
            aims = self.recipe.aims(from_samples([s for _, s in self._waiting], self.rig))
            number, oldest = self._waiting.popleft()
            if aims.usable[0]:
                self._learn(number, oldest.frame, aims.points[0])
        if self.observed % round(self.rig.frames_per_second) == 0:
            self._history.append((self.observed, self._theta, self.readiness.seconds))

    def _oldest_has_arrived(self) -> bool:
        travelled = sum(s.speed_mps for _, s in self._waiting) / self.rig.frames_per_second
        return travelled > self.recipe.ahead_m + 1e-6

    def _learn(self, number: int, frame: Frame, aim: Floats) -> None:
        recipe, rng = self.recipe, self._rng
        mirror = recipe.mirrors(self.rig.road)
        X, steering = recipe.examples(frame, aim, VIEWS_PER_FRAME, mirror, rng)
        Y = recipe.code.encode(steering)
        # The examples are a fair test of the net as long as it has not yet learned them.
        Thetas = net.roll(self._theta, recipe.layers)
        a = net.forward(Thetas, X)
        self.readiness.update(recipe.code.decode_rows(a[-1]), steering)
        self._chart(net.cost(Thetas, a, Y, 0) - net.cost_floor(Y))

        self.buffer.add(X, steering, number)
        self._fresh, self._owed = (X, Y), STEPS_PER_FRAME
        # A full memory takes only what is new to it, or an hour of sun would push out the snow.
        if len(self._scenes) < SCENES or self._memory.confidence(frame) < FAMILIAR:
            for _ in range(SCENES_PER_FRAME):
                if len(self._scenes) >= SCENES:
                    self._scenes.pop(rng.integers(SCENES))
                self._scenes.append((number, recipe.scene(frame, mirror, rng)))
        self._memory_is_due = self._learned % 5 == 1

    def _chart(self, J: float) -> None:
        """Add to a smoothed curve, which is thinned out whenever it gets long."""
        if self._learned % self._stride == 0:
            before = self._curve[-1] if self._curve else J
            self._curve.append(before + 0.2 * (J - before))
        if len(self._curve) > CURVE_POINTS:
            self._curve, self._stride = self._curve[::2], 2 * self._stride
        self._learned += 1

    def _update_memory(self) -> None:
        self._memory_is_due = False
        if self._scenes:
            self._memory = self.recipe.memory([scene for _, scene in self._scenes], self._theta)

    def practise(self, steps: int = math.ceil(STEPS_PER_FRAME / 3)) -> None:
        """Take up to so many of the steps that the last sample earned."""
        steps = min(steps, self._owed)
        self._trainer.learn(steps)
        self._owed -= steps
        if self._memory_is_due and not self._owed:
            self._update_memory()

    def _batch(self) -> tuple[Array, Array]:
        rows = self._rng.integers(self.buffer.size, size=BATCH)
        new = self._rng.integers(len(self._fresh[0]), size=FRESH)
        X, Y = self.buffer.X[rows], self.buffer.Y[rows]
        X[:FRESH], Y[:FRESH] = (column[new] for column in self._fresh)
        return X, Y

    def _rate(self, _: int) -> float:
        """It starts gently, while there is little to learn from, and settles with time."""
        seconds = self.readiness.seconds
        return ALPHA * min(seconds / 4, max(0.25, 8 / (4 + seconds)))

    def forget(self, samples: int) -> None:
        """Unlearn the last so many samples."""
        self.observed = first = max(0, self.observed - samples)
        self.buffer.forget(first)
        self._waiting.clear()
        self._owed = 0
        self._scenes = [(number, scene) for number, scene in self._scenes if number < first]
        while len(self._history) > 1 and self._history[-1][0] > first:
            self._history.pop()
        _, self._theta, seconds = self._history[-1]
        self._trainer.theta = self._theta
        self._update_memory()
        self.readiness.rewind(seconds)
