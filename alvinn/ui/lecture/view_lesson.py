"""Two nets learn from the same frames, in slices. One is also shown shifted and turned views."""

from collections.abc import Iterator

import numpy as np

from alvinn.learning.labels import steering_for
from alvinn.learning.views import VIEWS_PER_FRAME, View
from alvinn.ui.lecture.material import Examples, material
from alvinn.ui.lecture.pupil import Pupil, random_start
from alvinn_sim.car import STEPS_PER_SECOND

LESSON_S = 6
LESSON_FRAMES = LESSON_S * STEPS_PER_SECOND
STEPS, STEPS_PER_SLICE, DECAY = 800, 12, 1e-4  # the decay is lambda / m
FRAMES_PER_SLICE = 3


def view_lesson(seed: int, shift_m: float, turn_deg: float) -> Iterator[list[Pupil]]:
    """After each slice: the net without views, and the net with views up to this shift and turn.

    There are no nets until the views have been drawn.
    """
    shared, rng = material(seed), np.random.default_rng(seed)
    recipe, moments = shared.recipe, shared.moments[:LESSON_FRAMES]
    shares = np.linspace(-1, 1, VIEWS_PER_FRAME)
    views = [View(recipe.camera, 0, 0)]
    for shift, turn in zip(shares * shift_m, rng.permutation(shares) * turn_deg, strict=True):
        views.append(View(recipe.camera, shift, turn))
    yield []

    X = np.empty((len(moments), len(views), recipe.layers[0]), np.float32)
    steering = np.empty(X.shape[:2])
    for i, (frame, aim) in enumerate(moments):
        X[i] = [recipe.retina(view.redraw(frame)) for view in views]
        steering[i] = steering_for(np.array([view.aim(aim) for view in views]))
        if i % FRAMES_PER_SLICE == 0:
            yield []

    order, start = rng.permutation(steering.size), random_start(recipe.layers, seed)
    plain = Examples(X[:, 0].copy(), steering[:, 0])
    widened = Examples(X.reshape(len(order), -1)[order], steering.ravel()[order])
    pupils = [
        Pupil(start, recipe.layers, recipe.code, examples, STEPS, DECAY * len(examples.X))
        for examples in (plain, widened)
    ]
    while not pupils[0].done:
        for pupil in pupils:
            pupil.learn(STEPS_PER_SLICE)
        yield pupils
