"""Gathering the scenes that a model's confidence rests on, in a batch or on the fly."""

from typing import NamedTuple

import numpy as np

from alvinn.arrays import Array, Frame
from alvinn.learning.examples import Taught
from alvinn.learning.recipe import Recipe
from alvinn.learning.views import random_views
from alvinn.net import forward, roll
from alvinn.pilot.confidence import COLUMNS, ROWS, SCENES, Memory, thumbnail

SCENES_PER_FRAME, FAMILIAR = 3, 0.955


class Glimpse(NamedTuple):
    source: int  # the frame's number
    thumbnail: Frame
    inputs: Array


class Scrapbook:
    def __init__(self, recipe: Recipe, rng: np.random.Generator) -> None:
        self._recipe, self._rng = recipe, rng
        self._glimpses: list[Glimpse] = []
        self.memory = Memory(np.zeros((1, ROWS, COLUMNS, 3), np.uint8))

    def fill(self, source: int, taught: Taught, share: float) -> None:
        """In a batch: take views of this frame until so much of the memory is full."""
        while len(self._glimpses) < SCENES * share:
            self._add(source, taught)

    def offer(self, source: int, taught: Taught) -> None:
        """On the fly. When full it takes only what is new, or sun would push out the snow."""
        if len(self._glimpses) < SCENES or self.memory.confidence(taught.frame) < FAMILIAR:
            for _ in range(SCENES_PER_FRAME):
                if len(self._glimpses) >= SCENES:
                    self._glimpses.pop(self._rng.integers(SCENES))
                self._add(source, taught)

    def forget(self, first_source: int) -> None:
        self._glimpses = [seen for seen in self._glimpses if seen.source < first_source]

    def _add(self, source: int, taught: Taught) -> None:
        recipe, rng = self._recipe, self._rng
        view = random_views(recipe.camera, 1, rng)[0].redraw(taught.frame)
        if taught.mirror and rng.random() < 0.5:
            view = np.ascontiguousarray(view[:, ::-1])
        inputs = recipe.retina(view)
        if recipe.range_retina:
            inputs = np.concatenate([inputs, recipe.range_retina(None)])
        self._glimpses.append(Glimpse(source, thumbnail(view), inputs))

    def update(self, theta: Array) -> None:
        """Bring `memory` up to date with the scenes, and with how these weights steer on each."""
        if not self._glimpses:
            return
        recipe, start = self._recipe, self._recipe.start
        _, thumbnails, inputs = map(np.array, zip(*self._glimpses, strict=True))
        steering = recipe.steering(forward(roll(theta, recipe.layers), inputs)[-1])
        memory = Memory(thumbnails, steering=recipe.code.share(steering).astype(np.float32))
        self.memory = memory.beside(start.memory) if start and start.memory else memory
