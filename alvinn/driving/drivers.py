"""What the loop asks of a driver, and the scripted and network drivers in that form."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from alvinn.errors import AlvinnError
from alvinn.pilot.arbiter import Arbiter
from alvinn.pilot.model import Model
from alvinn_sim.camera import Frame
from alvinn_sim.drivers import SCRIPTED
from alvinn_sim.world import World


class Control(NamedTuple):
    steering: float
    brake: bool = False


class Driver(Protocol):
    def control(self, frame: Frame) -> Control:
        """Called once for each step, with what the camera sees."""

    def reset(self) -> None:
        """The car has been put back on the road."""


def check_scripted(name: str) -> None:
    if name not in SCRIPTED:
        raise AlvinnError(f"No scripted driver is called {name!r}. Try {', '.join(SCRIPTED)}.")


class ScriptedDriver:
    def __init__(self, name: str, world: World) -> None:
        check_scripted(name)
        self._steer = SCRIPTED[name](world)

    def control(self, frame: Frame) -> Control:
        return Control(self._steer())

    def reset(self) -> None:
        """A script carries on as a person would, from whatever it had in mind."""


class NetDriver:
    """It has no way to the world but the frame."""

    def __init__(self, models: Sequence[Model]) -> None:
        self.arbiter = Arbiter(models)

    def control(self, frame: Frame) -> Control:
        return Control(self.arbiter(frame), brake=self.arbiter.lost)

    def reset(self) -> None:
        self.arbiter.reset()
