"""Structured noise: marks on the retina that have nothing to do with where the road goes.

A net that has met false shadows, patches and glare in training is not misled by real ones.
"""

from functools import cache

import numpy as np

from alvinn.net import Array

PATTERNS = 512
STRENGTH = 1.5
GRAIN = 0.05


@cache
def patterns(rows: int, columns: int) -> Array:
    """Each has two soft-edged ellipses, lighter or darker, and a fine grain."""
    rng = np.random.default_rng(0)

    def each(low: float, high: float) -> Array:
        return rng.uniform(low, high, (2, PATTERNS, 1, 1)).astype(np.float32)

    down = np.linspace(0, 1, rows, dtype=np.float32)[:, np.newaxis] - each(0, 1)
    across = np.linspace(0, 1, columns, dtype=np.float32) - each(0, 1)
    slanted = down + each(-0.5, 0.5) * across
    inside = 1 - (across / each(0.08, 0.6)) ** 2 - (slanted / each(0.05, 0.35)) ** 2
    marks = np.sum(np.clip(3 * inside, 0, 1) * each(-STRENGTH, STRENGTH), axis=0)
    return np.asarray(marks + GRAIN * rng.standard_normal(marks.shape, dtype=np.float32))


def spoil(small: Array, rng: np.random.Generator) -> None:
    """Mark a stack of retinas, in place and before they are normalised. Some stay nearly clean."""
    contrast = small[:, 1::4].std(axis=2).mean(axis=(1, 2))
    strength = (3 * contrast * rng.random(len(small)) ** 2).astype(np.float32)
    marks = patterns(*small.shape[1:3])[rng.integers(PATTERNS, size=len(small))]
    small += (strength[:, np.newaxis, np.newaxis] * marks)[..., np.newaxis]
