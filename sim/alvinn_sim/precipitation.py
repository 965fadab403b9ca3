"""Falling rain and snow, drawn over a finished picture."""

import cv2
import numpy as np

from alvinn_sim.camera import Frame
from alvinn_sim.weather import Weather

_SPECKS = np.random.default_rng(6).random((320, 3))  # where each starts, and how near it is


def precipitate(frame: Frame, weather: Weather, time_s: float) -> None:
    if weather.rain:
        _fall(frame, weather.rain, time_s * 1.9, streak=0.07, colour=(200, 208, 220), opacity=0.3)
    if weather.snow:
        _fall(frame, weather.snow, time_s * 0.3, streak=0.0, colour=(255, 255, 255), opacity=0.8)


def _fall(
    frame: Frame,
    amount: float,
    fallen: float,
    streak: float,
    colour: tuple[int, int, int],
    opacity: float,
) -> None:
    height, width = frame.shape[:2]
    specks = _SPECKS[: max(1, round(amount * min(len(_SPECKS), width * 0.6)))]
    motion = (0.6 + specks[:, 2:]) * (-0.16, 1.0)
    heads = (specks[:, :2] + fallen * motion) % 1
    lines = (np.stack([heads, heads - streak * motion], axis=1) * (width, height)).astype(np.int32)
    wet = frame.copy()
    thickness = 1 + width // (1200 if streak else 300)
    cv2.polylines(wet, list(lines), False, colour, thickness)
    cv2.addWeighted(wet, opacity, frame, 1 - opacity, 0, dst=frame)
