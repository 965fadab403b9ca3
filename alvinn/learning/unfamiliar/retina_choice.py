"""Choosing the retina's colour, crop and size, by how well each predicts unseen blocks.

Training a net for each candidate would be slow. Kernel ridge regression stands in for it: it has
a closed form, and it likes the same inputs. Only the choice is kept.
"""

from collections.abc import Generator
from dataclasses import replace
from typing import Any

import numpy as np

from alvinn.learning.unfamiliar.moments import Mask, Moments
from alvinn.net import Array
from alvinn.pilot.camera_bands import opponent_planes
from alvinn.pilot.camera_retina import COLOURS, CameraRetina
from alvinn.progress import Progress

STAGE = "Choosing a retina"
SAMPLE = 600  # frames
RIDGE = 1.0
MARGIN = 0.98  # a change must cut the error to this share, or it may be only luck

CHANGES: tuple[dict[str, Any], ...] = (
    {"colour": "edges"},
    {"colour": "tints"},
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

    seen = {kind: list[Array]() for kinds in COLOURS.values() for kind in kinds}
    for number, moment in enumerate(sample):
        if number % 50 == 0:
            yield Progress(STAGE, number / len(sample) / 2)
        planes = opponent_planes(moments.frame(moment))
        for kind, bands in seen.items():
            bands.append(kind(planes))

    def error(retina: CameraRetina) -> float:
        X = retina.pool(np.concatenate([seen[kind] for kind in retina.kinds], axis=1))
        likeness = _likeness(X, X)
        if mirror:  # a hint, not a rule, that a mirrored scene needs the opposite steering
            likeness -= _likeness(X, X[:, retina.mirror_order()]) / 2
        return _ridge_error(likeness, steering, folds)

    best = CameraRetina()
    least = error(best)
    for number, change in enumerate(CHANGES):
        yield Progress(STAGE, (1 + number / len(CHANGES)) / 2)
        candidate = replace(best, **change)
        if (new := error(candidate)) < MARGIN * least:
            best, least = candidate, new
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
