"""Gathering the scenes that a model remembers, in a batch or on the fly."""

import math
from typing import NamedTuple

import numpy as np

from alvinn.arrays import Frame
from alvinn.learning.examples import Taught
from alvinn.learning.recipe import Recipe
from alvinn.learning.views import random_views
from alvinn.pilot.confidence import COLUMNS, ROWS, SCENES, Memory, thumbnail
from alvinn.pilot.nudges import owed

SCENES_PER_FRAME, FAMILIAR = 3, 0.81


class Glimpse(NamedTuple):
    source: int  # the frame's number
    thumbnail: Frame
    ahead_m: float  # how far ahead the driver was aiming


class Scrapbook:
    def __init__(self, recipe: Recipe, rng: np.random.Generator) -> None:
        self._recipe, self._rng = recipe, rng
        self._glimpses: list[Glimpse] = []
        self.memory = Memory(np.zeros((1, ROWS, COLUMNS, 3), np.uint8), recipe.camera)

    def fill(self, source: int, taught: Taught, share: float) -> None:
        """In a batch: take views of this frame until so much of the memory is full."""
        while len(self._glimpses) < SCENES * share:
            self._add(source, taught)

    def offer(self, source: int, taught: Taught) -> None:
        """On the fly. When full it takes only what is new, or sun would push out the snow."""
        if len(self._glimpses) < SCENES or self.memory.likeness(thumbnail(taught.frame)) < FAMILIAR:
            for _ in range(SCENES_PER_FRAME):
                if len(self._glimpses) >= SCENES:
                    self._glimpses.pop(self._rng.integers(SCENES))
                self._add(source, taught)

    def forget(self, first_source: int) -> None:
        self._glimpses = [seen for seen in self._glimpses if seen.source < first_source]

    def _add(self, source: int, taught: Taught) -> None:
        view = thumbnail(random_views(self._recipe.camera, 1, self._rng)[0].redraw(taught.frame))
        mirrored = taught.mirror and self._rng.random() < 0.5
        self._glimpses.append(
            Glimpse(source, view[:, ::-1] if mirrored else view, math.hypot(*taught.aim))
        )

    def update(self) -> None:
        """Bring `memory` up to date with the scenes."""
        if self._glimpses:
            recipe, start = self._recipe, self._recipe.start
            _, scenes, aims_m = zip(*self._glimpses, strict=True)
            # The further ahead a driver aims, the more gently they answer a nudge.
            due = owed(max(recipe.ahead_m, *aims_m))
            memory = Memory(np.array(scenes), recipe.camera, due, owed(recipe.ahead_m) / due)
            self.memory = memory.beside(start.memory) if start and start.memory else memory
