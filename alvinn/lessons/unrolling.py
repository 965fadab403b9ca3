"""Unrolling: the Theta matrices fly into one long vector, and back."""

import numpy as np

from alvinn import net
from alvinn.lessons.dials import Dial, counts
from alvinn.lessons.pupil import random_start
from alvinn.lessons.scene import Scene, signed

NETS = {"10-10-10-1": (10, 10, 10, 1), "3-5-3": (3, 5, 3), "2-2-1": (2, 2, 1)}
COLUMN_TICKS, FLIGHT = 8, 3  # a column sets off so often, and so many are in the air at once


class Unrolling(Scene):
    title = "Unrolling"
    takeaway = "Backprop wants matrices; the optimiser wants one vector."
    seconds = 13.0

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.layers = Dial("Layers", "L", NETS, NETS["10-10-10-1"], self._start)
        self.unrolls = Dial("Direction", "U", {"unroll": True, "reshape": False}, True)
        self.tour = {5.5: "U", 11: "U"}
        self._start()

    def _start(self) -> None:
        layers = self.layers.value
        self.theta = random_start(layers, self.seed)
        count = len(self.theta)
        # Rolling up the numbers 0, 1, 2, ... shows where the real code puts each element.
        self.positions = [M.astype(int) for M in net.roll(np.arange(count, dtype=float), layers)]
        self.columns = [column for M in self.positions for column in M.T]
        self.moved = 0.0  # how many columns have set off
        self.element = Dial("Element", "↓ ↑", counts(*range(1, count + 1)), count // 4)
        self.inputs = [self.unrolls, self.element, self.layers]

    def tick(self) -> None:
        super().tick()
        self._move(1 / COLUMN_TICKS)

    def step(self) -> None:
        self._move(1)

    def _move(self, columns: float) -> None:
        moved = self.moved + (columns if self.unrolls.value else -columns)
        self.moved = min(len(self.columns) + FLIGHT - 1, max(0, moved))

    def chosen_in_words(self) -> str:
        position = self.element.index
        number = next(n for n, M in enumerate(self.positions) if position in M)
        row, column = np.argwhere(self.positions[number] == position)[0]
        value = net.roll(self.theta, self.layers.value)[number][row, column]
        return (
            f"thetaVec({position + 1}) = Theta{number + 1}({row + 1}, {column + 1})"
            f" = {signed(value, 3)}"
        )

    def code(self) -> list[str]:
        """The slides' Octave, for this net."""
        if self.unrolls.value:
            parts = "; ".join(f"Theta{n}(:)" for n in range(1, len(self.positions) + 1))
            return [f"thetaVec = [{parts}]"]
        return [
            f"Theta{n} = reshape(thetaVec({M.min() + 1}:{M.max() + 1}), {len(M)}, {M.shape[1]})"
            for n, M in enumerate(self.positions, 1)
        ]
