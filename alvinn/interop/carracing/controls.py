"""From a steering angle and a target speed to CarRacing's action. Teacher and pilot share it."""

from typing import NamedTuple

import numpy as np

from alvinn.net import Array

WHEELBASE_M = 3.24
FULL_LOCK_RAD = 0.4
GAS_PER_M_S, BRAKE_PER_M_S = 0.115, 0.032  # for each m/s below or above the target
MAX_BRAKE = 0.7  # from 0.9 the wheels lock


class Intent(NamedTuple):
    steering_rad: float  # of the front wheels; positive is right
    target_speed_m_s: float


def action(intent: Intent, speed_m_s: float) -> Array:
    """[steering, gas, brake]: a cruise control that keeps the driven rear wheels from spinning."""
    shortfall_m_s = intent.target_speed_m_s - speed_m_s
    sideways_m_s2 = speed_m_s**2 * abs(intent.steering_rad) / WHEELBASE_M
    # The engine gives constant power, so its push is fiercest at low speed. And grip that is
    # spent on turning is not there for pushing.
    traction = _share(0.39 + speed_m_s / 92) * _share(1.3 - sideways_m_s2 / 265)
    gas = traction * _share(GAS_PER_M_S * shortfall_m_s)
    brake = min(MAX_BRAKE, _share(-BRAKE_PER_M_S * shortfall_m_s))
    return np.array([intent.steering_rad, gas, brake], np.float32)


def _share(value: float) -> float:
    return min(1.0, max(0.0, value))
