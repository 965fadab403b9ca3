"""Recovery: the same drive teaches two nets, one with shifted views of it and one without."""

import numpy as np

from alvinn.learning.views import View
from alvinn.lessons.dials import Button, Dial
from alvinn.lessons.duel import Duel
from alvinn.lessons.material import CAMERA, LAYERS, material, redrawn
from alvinn.lessons.pupil import Pupil, random_start
from alvinn.lessons.scene import Cue, Job
from alvinn_sim.car import STEPS_PER_SECOND

SHIFTS_M = {f"{shift:g} m": shift for shift in (0, 0.25, 0.5, 0.75, 1, 1.25)}
TURNS_DEG = {f"{turn:g}°": turn for turn in (0.0, 2, 4, 6, 8, 10)}
LESSON_S, VIEWS = 6, 14
STEPS, DECAY = 800, 1e-4  # the decay is lambda / m


class Recovery(Duel):
    title = "Learning to recover"
    names = "Without views", "With views"

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.moments = material(seed).moments[: LESSON_S * STEPS_PER_SECOND]
        self.shift = Dial(
            "Views shifted up to",
            "↓ ↑",
            SHIFTS_M,
            1,
            self.start,
            about="How far to the side each frame is redrawn from.",
        )
        self.turn = Dial(
            "Views turned up to",
            "J K",
            TURNS_DEG,
            6,
            self.start,
            about="How far the car is turned in the redrawn frames.",
        )
        self.inputs = [self.shift, self.turn, Button("Shove both cars", "X", self.shove)]
        shift, turn = self.shift, self.turn
        self.script(
            Cue("The teacher never left the centre. What happens when a net does?", seconds=4),
            Cue("One net also saw each frame redrawn from the side.", reveals="driving", seconds=4),
            Cue("Shove both cars to the same place.", action=self.shove, seconds=4),
            Cue("Views that do not move teach nothing new.", {shift: 0, turn: 0}, seconds=9),
            Cue(
                "A good driver never shows a recovery, so redraw the view.",
                {shift: 1, turn: 6},
                seconds=14,
            ),
        )
        self.start()

    @property
    def held(self) -> bool:
        return not self.shows("driving")

    def teach(self) -> Job:
        shift_m, turn_deg = self.shift.value, self.turn.value
        self.views = [View(CAMERA, side * shift_m, side * turn_deg) for side in (-1, 0, 1)]
        shares, count = np.linspace(-1, 1, VIEWS), len(self.moments)
        turns = np.random.default_rng(self.seed).permutation(shares) * self.turn.value
        added = [View(CAMERA, *pose) for pose in zip(shares * self.shift.value, turns, strict=True)]
        plain = yield from redrawn(self.moments, [[self.views[1]]] * count)
        widened = yield from redrawn(self.moments, [[self.views[1], *added]] * count)
        start = random_start(LAYERS, self.seed)
        self.pupils = [Pupil(start, each, STEPS, DECAY * len(each.X)) for each in (plain, widened)]
