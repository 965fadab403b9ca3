"""A person as a driver. The window says what their hands are doing; this turns it into steering."""

from alvinn.driving.loop import Control, Senses
from alvinn_sim.car import Car
from alvinn_sim.keys import KeySteering, steering_limit

DEVICES = ("keys", "mouse", "gamepad")
DEAD_ZONE = 0.12


def past_dead_zone(axis: float) -> float:
    """A stick at rest is rarely at 0. The rest of its travel is stretched, so there is no jump."""
    travel = max(0.0, min(1.0, abs(axis)) - DEAD_ZONE) / (1 - DEAD_ZONE)
    return travel if axis > 0 else -travel


class Person:
    def __init__(self, car: Car) -> None:
        self._car, self._keys = car, KeySteering()
        self.held = 0  # the key that is down: -1, 0 or 1
        self.tapped = 0  # one pressed since the last step, which counts even if already let go
        self.axis: float | None = None  # a mouse or stick, -1 to 1

    def control(self, senses: Senses) -> Control:
        key, self.tapped = self.held or self.tapped, 0
        if self.axis is None or key:
            return Control(self._keys.step(key, self._car.speed_mps))
        self._keys.steering = self.axis * steering_limit(self._car.speed_mps)
        return Control(self._keys.steering)

    def reset(self) -> None:
        """Take hold of the wheel where it is."""
        self._keys.steering = self._car.wheel
