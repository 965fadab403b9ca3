"""Steering with two keys. A person and the scripted novice both go through this."""

from alvinn_sim.car import DT, FULL_LOCK

GRIP = 9.0  # m/s^2: the hardest that a person's controls will corner
RAMP_S, CENTRING_S = 0.55, 0.7  # from straight to that limit with a key held, and back with none


def steering_limit(speed_mps: float) -> float:
    """The faster the car, the less lock a person's controls give, as in any driving game."""
    return min(1.0, GRIP / max(speed_mps, 1.0) ** 2 / FULL_LOCK)


class KeySteering:
    def __init__(self) -> None:
        self.steering = 0.0

    def step(self, key: int, speed_mps: float) -> float:
        """`key` is -1 (left), 0 (neither) or 1 (right)."""
        limit, wheel = steering_limit(speed_mps), self.steering
        centring = min(abs(wheel), limit * DT / CENTRING_S)
        if key * wheel <= 0:  # the spring also helps a key that pulls back towards the centre
            wheel -= centring if wheel > 0 else -centring
        wheel += key * limit * DT / RAMP_S
        self.steering = max(-limit, min(limit, wheel))
        return self.steering
