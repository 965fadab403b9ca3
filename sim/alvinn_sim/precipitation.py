"""Falling rain and snow, drawn over a finished picture."""

import cv2
import numpy as np

from alvinn_sim.arrays import Frame
from alvinn_sim.weather import Weather

_SPECKS = np.random.default_rng(6).random((320, 3))  # where each starts, and how near it is
_STARTS, _MOTIONS = _SPECKS[:, :2].copy(), (0.6 + _SPECKS[:, 2:]) * (-0.16, 1.0)


def precipitate(frame: Frame, weather: Weather, time_s: float, large: bool) -> None:
    for amount, speed, streak, colour, opacity in (
        (weather.rain, 1.9, 0.07, (178, 186, 198), 0.4),
        (weather.snow, 0.3, 0.0, (255, 255, 255), 0.8),
    ):
        if not amount:
            continue
        height, width = frame.shape[:2]
        count = max(1, round(amount * min(len(_SPECKS), width * 0.6)))
        heads = (_STARTS[:count] + time_s * speed * _MOTIONS[:count]) % 1
        ends = np.concatenate([heads, heads - streak * _MOTIONS[:count]], axis=1)
        lines = (ends * (width, height, width, height)).astype(np.int32).reshape(-1, 2, 2)
        # A speck is smaller than a small camera's pixel, so it only tints it.
        layer = frame if large else frame.copy()
        cv2.polylines(layer, list(lines), False, colour, 1 + width // (1200 if streak else 300))
        if not large:
            cv2.addWeighted(layer, opacity, frame, 1 - opacity, 0, frame)
