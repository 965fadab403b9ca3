"""The scripted and network drivers, in the form that the loop asks for."""

from collections.abc import Sequence

from alvinn.driving.loop import Control, Senses
from alvinn.errors import AlvinnError
from alvinn.pilot.arbiter import Arbiter
from alvinn.pilot.model import Model
from alvinn_sim.drivers import SCRIPTED
from alvinn_sim.world import World


def check_scripted(name: str) -> None:
    if name not in SCRIPTED:
        raise AlvinnError(f"No scripted driver is called {name!r}. Try {', '.join(SCRIPTED)}.")


class ScriptedDriver:
    def __init__(self, name: str, world: World) -> None:
        check_scripted(name)
        self._wish = SCRIPTED[name](world)

    def control(self, senses: Senses) -> Control:
        return Control(*self._wish())

    def reset(self) -> None:
        """A script carries on as a person would, from whatever it had in mind."""


class NetDriver:
    """It has no way to the world but its senses."""

    def __init__(self, models: Sequence[Model]) -> None:
        self.arbiter = Arbiter(models, roaming=True)

    def control(self, senses: Senses) -> Control:
        steering = self.arbiter(senses.frame, senses.scan)
        return Control(steering, 0.0 if self.arbiter.lost else self.arbiter.speed_mps)

    def reset(self) -> None:
        self.arbiter.reset()
