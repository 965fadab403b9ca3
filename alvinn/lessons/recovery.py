"""Recovery: the same drive teaches two nets, one with shifted views of it and one without."""

import numpy as np

from alvinn.driving.drivers import NetDriver
from alvinn.learning.views import View
from alvinn.lessons.dials import Button, Dial
from alvinn.lessons.duel import Runner, shove
from alvinn.lessons.material import CAMERA, LAYERS, material, redrawn, unseen_course
from alvinn.lessons.pupil import Pupil, random_start
from alvinn.lessons.scene import Job, Scene
from alvinn_sim.car import STEPS_PER_SECOND

NAMES = "Without views", "With views"
SHIFTS_M = {f"{shift:g} m": shift for shift in (0, 0.25, 0.5, 0.75, 1, 1.25)}
TURNS_DEG = {f"{turn:g}°": turn for turn in (0.0, 2, 4, 6, 8, 10)}
LESSON_S, VIEWS = 6, 14
STEPS, STEPS_PER_TICK, DECAY = 800, 10, 1e-4  # the decay is lambda / m


class Recovery(Scene):
    title = "Learning to recover"
    takeaway = "A good driver never shows a recovery, so redraw the view."
    seconds = 16.0  # a second after the last shove

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.moments = material(seed).moments[: LESSON_S * STEPS_PER_SECOND]
        self.shift = Dial("Views shifted up to", "↓ ↑", SHIFTS_M, 1, self._start)
        self.turn = Dial("Views turned up to", "J K", TURNS_DEG, 6, self._start)
        self.inputs = [self.shift, self.turn, Button("Shove both cars", "X", self._shove)]
        self.tour = dict.fromkeys((5, 10, 15), "X")
        self._start()

    def _start(self) -> None:
        shift_m, turn_deg = self.shift.value, self.turn.value
        self.views = [View(CAMERA, side * shift_m, side * turn_deg) for side in (-1, 0, 1)]
        self.pupils: list[Pupil] = []
        self.cars: list[Runner] = []
        self.job = self._learn_and_drive()

    def _shove(self) -> None:
        shove(*(car.drive for car in self.cars))

    def _learn_and_drive(self) -> Job:
        shares, count = np.linspace(-1, 1, VIEWS), len(self.moments)
        turns = np.random.default_rng(self.seed).permutation(shares) * self.turn.value
        added = [View(CAMERA, *pose) for pose in zip(shares * self.shift.value, turns, strict=True)]
        plain = yield from redrawn(self.moments, [[self.views[1]]] * count)
        widened = yield from redrawn(self.moments, [[self.views[1], *added]] * count)
        start = random_start(LAYERS, self.seed)
        self.pupils = [Pupil(start, each, STEPS, DECAY * len(each.X)) for each in (plain, widened)]
        while not self.pupils[0].done:
            for pupil in self.pupils:
                pupil.learn(STEPS_PER_TICK)
            yield None
        self.cars = [
            Runner(name, NetDriver([pupil.model]), unseen_course(self.seed))
            for name, pupil in zip(NAMES, self.pupils, strict=True)
        ]

    def tick(self) -> None:
        super().tick()
        for car in self.cars if self.car_steps else ():
            car.step()
