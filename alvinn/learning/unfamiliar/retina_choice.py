"""Choosing the retina's colour, crop and size, by how well each predicts unseen blocks.

Training a net for each candidate would be slow. Kernel ridge regression stands in for it: it has
a closed form, and it likes the same inputs. Only the choice is kept.
"""

from collections.abc import Generator
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from alvinn.learning.settings import Progress
from alvinn.learning.unfamiliar.moments import Mask, Moments
from alvinn.net import Array
from alvinn.pilot.camera_retina import CameraRetina

SAMPLE = 600  # frames
RIDGE = 1.0
MARGIN = 0.99  # a change must cut the error to this share, or it may be only luck

CHANGES: tuple[dict[str, Any], ...] = (
    {"colour": "colour"},
    {"colour": "tint"},
    {"top": 0.0},
    {"top": 0.4},
    {"top": 0.55},
    {"bottom": 0.85},
    {"bottom": 0.7},
    {"rows": 6, "columns": 6},
    {"rows": 10, "columns": 16},
)


def choose_retina(moments: Moments, mirror: bool) -> Generator[Progress, None, CameraRetina]:
    """Start from the default retina, and keep each change that helps."""
    sample = moments.spread(SAMPLE)
    steering, folds = moments.steering[sample], list(moments.folds(sample))

    @lru_cache
    def bands(colour: str) -> Array:
        retina = CameraRetina(colour=colour)
        return np.stack([retina.bands(moments.frame(moment)) for moment in sample])

    def error(retina: CameraRetina) -> float:
        X = retina.pool(bands(retina.colour))
        likeness = _likeness(X, X)
        if mirror:  # a hint, not a rule, that a mirrored scene needs the opposite steering
            likeness -= _likeness(X, X[:, retina.mirror_order()]) / 2
        return _ridge_error(likeness, steering, folds)

    best = CameraRetina()
    least = error(best)
    for number, change in enumerate(CHANGES):
        yield Progress("Choosing a retina", number / len(CHANGES))
        candidate = replace(best, **change)
        e = error(candidate)
        if e < MARGIN * least:
            best, least = candidate, e
    return best


def _likeness(A: Array, B: Array) -> Array:
    """A Gaussian kernel, as wide as the scenes are varied: 1 for equal rows, 0 for far ones."""
    centre = A.mean(axis=0)
    A, B = A - centre, B - centre
    a, b = (A * A).sum(axis=1), (B * B).sum(axis=1)
    distance = np.maximum(a[:, np.newaxis] + b - 2 * A @ B.T, 0)
    return np.asarray(np.exp(-distance / (a.mean() + b.mean() + 1e-6)), np.float32)


def _ridge_error(likeness: Array, steering: Array, folds: list[tuple[Mask, Mask]]) -> float:
    errors = []
    for learn, check in folds:
        known = likeness[np.ix_(learn, learn)] + RIDGE * np.eye(learn.sum())
        answers = likeness[np.ix_(check, learn)] @ np.linalg.solve(known, steering[learn])
        errors.append(np.sqrt(np.mean((answers - steering[check]) ** 2)))
    return float(np.mean(errors))
