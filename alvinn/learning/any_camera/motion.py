"""How the picture moves from one frame to the next, and how the steering explains that.

A turn slides everything sideways. Driving ahead spreads the ground away from the vanishing point:
a spot y rows below the horizon is at a distance of 1 / y, and each frame takes a `stride` off that.
"""

from typing import NamedTuple

import cv2
import numpy as np

from alvinn.arrays import Array, Floats, Indexes

FINE = 4  # slides are found to a quarter of a pixel, and then between those
LAGS = (0, 0.5, 1, 1.5, 2, 3, 4, 6, 8, 12)  # in frames
USUAL_LAG, LAG_COST = 1.5, 0.04


class Match(NamedTuple):
    likeness: float  # the mean correlation of the pairs, once moved
    slides: Floats  # pixels to the right, for each pair


class Pairs:
    """Frames, each with the one that followed it."""

    def __init__(self, before: Array, after: Array) -> None:
        self._before = np.ascontiguousarray(np.moveaxis(_detail(before), 0, -1))
        self._after = self._spectra(_detail(after))

    def match(self, column: float, horizon: float, stride: float) -> Match:
        """Move each first frame ahead, and find the slide that lays it best on the second."""
        height, width, _ = self._before.shape
        below = np.arange(height)[:, np.newaxis] - horizon
        shrink = 1 / (1 + stride * np.maximum(below, 0))
        rows, columns = horizon + below * shrink, column + (np.arange(width) - column) * shrink
        moved = np.moveaxis(_sample(self._before, rows, columns), -1, 0)
        cross = (self._after * self._spectra(moved).conj()).sum(axis=1)
        reach = FINE * width // 5
        curves = (
            np.roll(np.fft.irfft(cross, FINE * width), reach, axis=1)[:, : 2 * reach + 1] * FINE
        )
        best, pair = curves[:, 1:-1].argmax(axis=1) + 1, np.arange(len(curves))
        left, peak, right = (curves[pair, best + side] for side in (-1, 0, 1))
        between = np.clip((right - left) / np.maximum(2 * (2 * peak - left - right), 1e-9), -1, 1)
        return Match(float(peak.mean()), (best + between - reach) / FINE)

    @staticmethod
    def _spectra(pictures: Array) -> Array:
        """Each row's Fourier transform, in which trying every slide is one product."""
        width = pictures.shape[-1]
        faded = pictures * np.minimum(1, 4 * np.hanning(width), dtype=np.float32)
        faded /= np.sqrt(np.einsum("pij,pij->p", faded, faded) + 1e-6)[:, np.newaxis, np.newaxis]
        return np.asarray(np.fft.rfft(faded))


def lagged(steering: Floats, lag: float) -> Floats:
    """Where the wheels are on the way to the next frame: half of the lag is a plain delay."""
    frames, keep = np.arange(len(steering)), lag / (2 + lag)
    late = np.interp(frames - lag / 2, frames, steering)
    fading = keep ** np.arange(4 * lag + 1)
    return np.convolve(np.pad(late, (len(fading) - 1, 0), "edge"), fading / fading.sum(), "valid")


def explain(slides: Floats, steering: Floats, at: Indexes) -> tuple[float, float, float]:
    """The slide at full lock, the steering's lag, and the share of the slides that they explain."""
    fits, spread = [], float(np.abs(slides - np.median(slides)).mean()) + 1e-6
    for lag in LAGS:
        wheel, trust = lagged(steering, lag)[at], np.ones(len(at))
        terms = np.column_stack([wheel, np.ones(len(at))])
        for _ in range(5):  # false matches are trusted less each time round
            line = np.linalg.lstsq(terms * trust[:, np.newaxis], slides * trust)[0]
            miss = np.abs(slides - terms @ line)
            trust = 1 / np.hypot(1, miss / (2 * np.median(miss) + 1e-6))
        fits.append((float(line[0]), lag, 1 - float(miss.mean()) / spread))
    # Smooth steering looks alike at every lag, so an unusual one has to earn its place.
    return max(fits, key=lambda fit: fit[2] * (1 - LAG_COST * abs(fit[1] - USUAL_LAG)))


def _detail(greys: Array) -> Array:
    """Marks at an even contrast, so that faint gravel has as much say as a painted line."""
    details = []
    for grey in greys:
        soft = cv2.GaussianBlur(grey, (0, 0), 0.7)
        marks = soft - cv2.blur(soft, (9, 1))
        details.append(marks / np.sqrt(cv2.blur(marks * marks, (9, 5)) + 0.01**2))
    return np.array(details)


def _sample(stack: Array, rows: Floats, columns: Floats) -> Array:
    """Rows x columns x pictures, read between its pixels. A row stays a row."""
    height, width, _ = stack.shape
    top = np.clip(rows[:, 0], 0, height - 2).astype(int)
    lower = np.clip(rows - top[:, np.newaxis], 0, 1).astype(np.float32)[..., np.newaxis]
    lines = (stack[top] * (1 - lower) + stack[top + 1] * lower) * (rows >= 0)[..., np.newaxis]
    left, row = np.clip(columns, 0, width - 2).astype(int), np.arange(height)[:, np.newaxis]
    right = (columns - left).astype(np.float32)[..., np.newaxis]
    return np.asarray(lines[row, left] * (1 - right) + lines[row, left + 1] * right)
