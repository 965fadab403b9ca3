"""The one loop: see, steer, advance. It is handed a world and a driver, and knows neither."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from alvinn.arrays import Array, Frame


class Senses(NamedTuple):
    """All that a car can know, and so all that a net is given."""

    frame: Frame
    speed_mps: float
    scan: Array | None = None  # metres along each beam, where the car has a range finder


class Control(NamedTuple):
    steering: float  # -1 (left) to 1 (right)
    speed_mps: float | None = None  # to make for: 0 brakes, and None leaves it to the world


class Driver(Protocol):
    def control(self, senses: Senses) -> Control:
        """Called once for each step."""

    def reset(self) -> None:
        """The car has been put back on the road."""


class World(Protocol):
    @property
    def over(self) -> bool: ...

    def senses(self) -> Senses: ...

    def advance(self, control: Control) -> bool:
        """Move on by one fixed step. True if the car then had to be put back on the road."""


def step(world: World, driver: Driver) -> Control:
    control = driver.control(world.senses())
    if world.advance(control):
        driver.reset()
    return control


def steps(world: World, driver: Driver) -> Iterator[Control]:
    """Drive for as long as the world lasts, pausing after each step."""
    while not world.over:
        yield step(world, driver)
