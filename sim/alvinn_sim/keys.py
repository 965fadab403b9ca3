"""Steering with two keys, and pedals. A person and the scripted novice both go through these."""

from alvinn_sim.car import BRAKING, DT, FULL_LOCK, GRIP, RACING_ACCELERATION

TOP_SPEED = 28.0  # m/s: the most that the pedal will reach
RAMP_S, CENTRING_S = 0.55, 0.7  # from straight to the limit with a key held, and back with none


def steering_limit(speed_mps: float) -> float:
    """The faster the car, the less lock a person's controls give, as in any driving game."""
    return min(1.0, GRIP / max(speed_mps, 1.0) ** 2 / FULL_LOCK)


def pedal_speed(pedal: float, speed_mps: float) -> float:
    """The speed to make for with the pedals from -1 (brake) to 1. At 0 the car holds its speed."""
    pedal = min(max(pedal, -1.0), 1.0)
    if pedal < 0:
        return max(0.0, speed_mps + pedal * BRAKING * DT)
    return max(speed_mps, min(TOP_SPEED, speed_mps + pedal * RACING_ACCELERATION * DT))


def pedal_for(wanted_mps: float, speed_mps: float) -> float:
    """The pedal that comes nearest to a speed in one step."""
    change = (wanted_mps - speed_mps) / DT
    return max(-1.0, min(1.0, change / (BRAKING if change < 0 else RACING_ACCELERATION)))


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
