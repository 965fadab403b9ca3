"""What every scene has. Its time passes in ticks, so what it shows never depends on frame rate."""

from collections.abc import Iterator, Mapping
from typing import Any

from alvinn.driving.session import Session
from alvinn.lessons.dials import Button, Dial
from alvinn_sim.car import STEPS_PER_SECOND

TICKS_PER_STEP = 4  # of the simulator
TICKS_PER_SECOND = TICKS_PER_STEP * STEPS_PER_SECOND

Job = Iterator[object]
"""Work that pauses every few milliseconds. It is given one slice in each tick."""


class Scene:
    title: str
    takeaway: str
    seconds = 10.0  # how long it takes to make its point

    def __init__(self, seed: int) -> None:
        self.seed, self.ticks = seed, 0
        self.inputs: list[Button | Dial[Any]] = []
        self.tour: Mapping[float, str] = {}  # second: key, for when nobody is there to press it
        self.job: Job = iter(())

    def tick(self) -> None:
        self.ticks += 1
        next(self.job, None)

    def step(self) -> None:
        """The single step of a paused lecture."""
        for _ in range(TICKS_PER_STEP):
            self.tick()

    @property
    def car_steps(self) -> bool:
        """Whether the simulator is due a step in this tick."""
        return self.ticks % TICKS_PER_STEP == 0

    @property
    def lag(self) -> float:
        """How far a smooth picture should be behind the latest step, as a share of one."""
        return 1 - self.ticks % TICKS_PER_STEP / TICKS_PER_STEP

    def press(self, key: str) -> bool:
        """Whether the key is one of this scene's."""
        found = [each for each in self.inputs if key in each.keys.split()]
        for each in found:
            each.press(key)
        return bool(found)

    def perform(self) -> None:
        """Called before each tick while nobody is at the keys."""
        self.press(self.tour.get(self.ticks / TICKS_PER_SECOND, ""))


class AtTheWheel(Scene):
    """A scene in which anyone can steer."""

    session: Session

    def tick(self) -> None:
        super().tick()
        self.session.advance(1 / TICKS_PER_SECOND)


def signed(value: float, places: int = 2) -> str:
    """With a true minus sign, which can be seen from the back."""
    return f"{value:+z.{places}f}".replace("-", "−")
