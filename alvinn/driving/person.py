"""A person as a driver. The window says what their hands are doing; this makes that a control."""

from dataclasses import dataclass

from alvinn.driving.loop import Control, Senses
from alvinn_sim.car import Car
from alvinn_sim.keys import KeySteering, pedal_speed, steering_limit

DEVICES = ("keys", "mouse", "gamepad")
DEAD_ZONE = 0.12


def past_dead_zone(axis: float, dead_zone: float = DEAD_ZONE) -> float:
    """A stick at rest is rarely at 0. The rest of its travel is stretched, so there is no jump."""
    travel = max(0.0, min(1.0, abs(axis)) - dead_zone) / (1 - dead_zone)
    return travel if axis > 0 else -travel


@dataclass
class KeyPair:
    """Two keys that pull opposite ways."""

    held: int = 0  # the one that is down: -1, 0 or 1
    tapped: int = 0  # one pressed since the last step, which counts even if already let go

    def read(self) -> int:
        key, self.tapped = self.held or self.tapped, 0
        return key


class Person:
    """With `pedals` they set the speed too. Otherwise the car cruises."""

    def __init__(self, car: Car, pedals: bool = False) -> None:
        self._car, self._wheel, self.pedals = car, KeySteering(), pedals
        self.steering_keys, self.pedal_keys = KeyPair(), KeyPair()
        self.axis: float | None = None  # a mouse or stick, -1 to 1
        self.triggers = 0.0  # a gamepad's pedals, from -1 (brake) to 1

    def control(self, senses: Senses) -> Control:
        key, pedal = self.steering_keys.read(), self.pedal_keys.read() or self.triggers
        if self.axis is None or key:
            self._wheel.step(key, senses.speed_mps)
        else:
            self._wheel.steering = max(-1.0, min(1.0, self.axis)) * steering_limit(senses.speed_mps)
        speed_mps = pedal_speed(pedal, senses.speed_mps) if self.pedals else None
        return Control(self._wheel.steering, speed_mps)

    def reset(self) -> None:
        """Take hold of the wheel where it is."""
        self._wheel.steering = self._car.wheel
