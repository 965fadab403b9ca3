"""What delta is: the slope of the cost by a unit's z, and a weighted sum of the deltas after it."""

import math
import operator

import numpy as np

from alvinn import net
from alvinn.lessons.dials import Button, Dial, numbers
from alvinn.lessons.scene import Cue, Scene
from alvinn.lessons.sums import symbol, worked
from alvinn.lessons.worked_example import TINY, WorkedExample, legible_weights

UNITS = {symbol("z", l, unit + 1): (l, unit) for l in (4, 3, 2) for unit in range(TINY[l - 1])}
REACH = np.linspace(-2.2, 2.2, 23)


class Intuition(Scene):
    title = "What δ means"

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._theta, self._number = legible_weights(seed), 0
        self.unit = unit = Dial(
            "Unit",
            "U",
            UNITS,
            (4, 0),
            self._solve,
            about="The unit whose z is nudged. You can also click one.",
        )
        sizes = numbers(-2, -1, -0.5, -0.1, -0.01, 0, 0.01, 0.1, 0.5, 1, 2)
        self.nudge = nudge = Dial(
            "Nudge z by",
            "↓ ↑",
            sizes,
            0,
            self._move,
            about="Added to the unit's weighted sum z, before g is applied.",
        )
        self.inputs = [unit, nudge, Button("Example", "E", self._new_example)]
        self._solve()
        self.script(
            Cue("Nudge the output's z by 0.1. How far will the cost move?"),
            Cue("By very nearly δ times the nudge.", {nudge: 0.1}, "slope"),
            Cue(
                "A large nudge misses: δ is the slope just here.",
                {nudge: 2 if self.delta < 0 else -2},
            ),
            Cue("Now a hidden unit. Does its δ still tell?", {unit: (3, 0), nudge: 0}),
            Cue("It does. The nudge reaches the cost by way of the output.", {nudge: 0.5}),
            Cue("This unit reaches the cost by two ways. What is its δ?", {unit: (2, 0), nudge: 0}),
            Cue("Add up both ways: each weight times the δ at its end.", {nudge: 0.5}, "sum"),
            Cue("δ is the slope of the cost by z: a weighted sum of the δs after it."),
        )

    def _new_example(self) -> None:
        self._number += 1
        self._solve()

    def _nudged(self, by: float) -> WorkedExample:
        """Adding to a unit's bias adds just that to its z, and touches nothing before it."""
        (layer, unit), theta = self.unit.value, self._theta.copy()
        net.roll(theta, TINY)[layer - 2][unit, 0] += by
        return WorkedExample(self.seed, self._number, theta)

    def _solve(self) -> None:
        self.example = self._nudged(0)
        self.costs = np.array([self._nudged(by).J for by in REACH])
        self._move()

    def _move(self) -> None:
        self.moved = self._nudged(self.nudge.value)

    @property
    def delta(self) -> float:
        layer, unit = self.unit.value
        return float(self.example.delta[layer][unit])

    def lines(self) -> tuple[str, str]:
        """What delta foretells, and what the cost did."""
        by, before, after = self.nudge.value, self.example.J, self.moved.J
        places = 3 - min(0, math.ceil(math.log10(abs(by) or 1) - 1e-9))
        foretold = worked("{} × {}", operator.mul, [self.delta, by], self.delta * by, places)
        found = worked("{} − {}", operator.sub, [after, before], after - before, places)
        return f"δ × nudge = {foretold}", f"J's move = {found}"
