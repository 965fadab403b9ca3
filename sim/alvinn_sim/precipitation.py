"""Falling rain and snow, drawn over a finished picture."""

import cv2
import numpy as np

from alvinn_sim.arrays import Frame
from alvinn_sim.weather import Weather

_SPECKS = np.random.default_rng(6).random((320, 3))  # where each starts, and how near it is


def precipitate(frame: Frame, weather: Weather, time_s: float, large: bool) -> None:
    for amount, speed, streak, colour, opacity in (
        (weather.rain, 1.9, 0.07, (178, 186, 198), 0.4),
        (weather.snow, 0.3, 0.0, (255, 255, 255), 0.8),
    ):
        if not amount:
            continue
        height, width = frame.shape[:2]
        specks = _SPECKS[: max(1, round(amount * min(len(_SPECKS), width * 0.6)))]
        motion = (0.6 + specks[:, 2:]) * (-0.16, 1.0)
        heads = (specks[:, :2] + time_s * speed * motion) % 1
        ends = np.stack([heads, heads - streak * motion], axis=1) * (width, height)
        # A speck is smaller than a small camera's pixel, so it only tints it.
        layer = frame if large else frame.copy()
        thickness = 1 + width // (1200 if streak else 300)
        cv2.polylines(layer, list(ends.astype(np.int32)), False, colour, thickness)
        if not large:
            cv2.addWeighted(layer, opacity, frame, 1 - opacity, 0, dst=frame)
