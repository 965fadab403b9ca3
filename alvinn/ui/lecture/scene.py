"""What every scene has. Its time passes in ticks, so what it shows never depends on frame rate."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

import pygame

from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.widgets.inputs import Input
from alvinn.ui.widgets.keys import Keys
from alvinn_sim.car import STEPS_PER_SECOND

TICKS_PER_STEP = 4  # of the simulator
TICKS_PER_SECOND = TICKS_PER_STEP * STEPS_PER_SECOND

DOWN_UP = (pygame.K_DOWN, pygame.K_UP)  # the keys of a scene's main slider
J_K = (pygame.K_j, pygame.K_k)  # and of its second


class Scene(ABC):
    title: str
    takeaway: str
    seconds = 10.0  # how long it takes to make its point
    steers = False  # whether Left, Right and Space belong to a driver

    def __init__(self, seed: int) -> None:
        self.seed, self.ticks = seed, 0
        self.inputs: list[Input] = []
        self.tour: Mapping[float, int] = {}  # second: key, for when nobody is there to press it

    @abstractmethod
    def work(self) -> None:
        """One tick's share: a few milliseconds at most."""

    @abstractmethod
    def draw(self, canvas: Canvas, box: Box) -> None: ...

    def tick(self) -> None:
        self.ticks += 1
        self.work()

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

    def handle(self, event: pygame.Event) -> bool:
        """Whether the event was used."""
        return any(each.handle(event) for each in self.inputs)

    def perform(self) -> None:
        """Called before each tick while nobody is at the keys."""
        if key := self.tour.get(self.ticks / TICKS_PER_SECOND):
            self.handle(pygame.Event(pygame.KEYDOWN, key=key))

    def keys(self) -> Keys:
        return [(each.cap, each.purpose) for each in self.inputs]

    def close(self) -> None:  # noqa: B027
        """Called when the scene is reset, and when the lecture ends."""


def signed(value: float, places: int = 2) -> str:
    """With a true minus sign, which can be seen from the back."""
    return f"{value:+z.{places}f}".replace("-", "−")
