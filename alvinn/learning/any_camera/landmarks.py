"""What stays put in a drive's pictures: the point that the road runs to, and the bonnet."""

import cv2
import numpy as np

from alvinn.arrays import Array

STRONGEST = 0.08  # the share of pixels that count as edges
VOTES = 20_000
DISTINCT = 1.2  # clutter votes for a whole row alike; a real meeting point stands out so much
BONNET_CONTRAST = 0.015  # in log brightness per pixel


def vanishing_point(greys: Array) -> tuple[float, float] | None:
    """The column and row at which most slanting edges meet, in frames of straight driving.

    Lines along flat ground meet on the horizon, which may be above the picture.
    """
    _, height, width = greys.shape
    soft = np.array([cv2.GaussianBlur(grey, (0, 0), 0.8) for grey in greys])
    down, across = np.gradient(soft, axis=(1, 2))
    # Level edges and upright ones are the skyline, posts and walls, which point nowhere.
    slanting = (np.abs(down) < 5 * np.abs(across)) & (np.abs(across) < 8 * np.abs(down))
    strength = np.hypot(down, across) * slanting
    edges = np.flatnonzero(strength > np.quantile(strength, 1 - STRONGEST))
    edges = edges[:: len(edges) // VOTES + 1]
    _, row, column = np.unravel_index(edges, greys.shape)
    lean = -down.flat[edges] / across.flat[edges]

    rows, scores = np.arange(-height, 0.7 * height, 0.5), []
    for horizon in rows:
        below = row - horizon
        # A near edge says more than one that is at the horizon already.
        weight = np.clip(below / (height - horizon), 0, 0.5)
        votes, _ = np.histogram(column - lean * below, width, (-0.5, width - 0.5), weights=weight)
        scores.append(votes)
    middle = cv2.GaussianBlur(np.array(scores, float), (13, 1), 2.0)[:, width // 4 : -width // 4]
    central = middle * np.exp(-0.5 * np.linspace(-1, 1, middle.shape[1]) ** 2)
    peaks = central * (middle > DISTINCT * middle.mean(axis=1, keepdims=True))
    if peaks.max() <= 0.93 * central.max():
        return None
    best_row, best_column = np.unravel_index(peaks.argmax(), peaks.shape)
    return float(best_column + width // 4), float(rows[best_row])


def bonnet_row(greys: Array, horizon: float) -> int:
    """The first row that shows the car itself, or else the picture's height.

    A bonnet's outline is an edge across the middle that is the same in nearly every frame.
    """
    _, height, width = greys.shape
    first = max(height // 2, round((horizon + height) / 2))
    steps = np.diff(greys[:, first:, 3 * width // 8 : 5 * width // 8], axis=1)
    low, high = np.quantile(steps, [0.2, 0.8], axis=0)
    fixed = (low > BONNET_CONTRAST) | (high < -BONNET_CONTRAST)
    found = fixed.any(axis=0)
    if found.mean() < 0.7:
        return int(height)
    return int(first + np.quantile(fixed.argmax(axis=0)[found], 0.2))
