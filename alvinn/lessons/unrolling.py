"""Unrolling: the Theta matrices fly into one long vector, and back."""

import numpy as np

from alvinn import net
from alvinn.lessons.dials import Dial
from alvinn.lessons.pupil import random_start
from alvinn.lessons.scene import Cue, Scene
from alvinn.lessons.sums import signed

NETS = {"10-10-10-1": (10, 10, 10, 1), "3-5-3": (3, 5, 3), "2-2-1": (2, 2, 1)}
COLUMN_TICKS, FLIGHT = 8, 3  # a column sets off so often, and so many are in the air at once


class Unrolling(Scene):
    title = "Unrolling"

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.layers = Dial(
            "Layers",
            "L",
            NETS,
            NETS["10-10-10-1"],
            self._start,
            about="The units in each layer, bias units apart.",
        )
        self.unrolls = Dial(
            "Direction",
            "U",
            {"unroll": True, "reshape": False},
            True,
            about="From the matrices to the vector, or back.",
        )
        self.script(
            Cue(
                "Three matrices of weights. How would you make one vector?",
                {self.layers: self.layers.value},
            ),
            Cue("Column by column, one matrix after another.", reveals="flight", seconds=5),
            Cue("Row 1, column 2: where is it in the vector?", {}, "question", self._ask),
            Cue("Eleventh, after the whole first column: the biases.", {}, "answer", self._ask),
            Cue("Backprop needs its matrices back: reshape.", {self.unrolls: False}, seconds=5),
            Cue(
                "Backprop wants matrices; the optimiser wants one vector.",
                {self.unrolls: True},
                seconds=5,
            ),
        )
        self._start()

    def _ask(self) -> None:
        self.element.select(10)

    def _start(self) -> None:
        layers = self.layers.value
        self.theta = random_start(layers, self.seed)
        count = len(self.theta)
        # Rolling up the numbers 0, 1, 2, ... shows where the real code puts each element.
        self.positions = [M.astype(int) for M in net.roll(np.arange(count, dtype=float), layers)]
        self.columns = [column for M in self.positions for column in M.T]
        self.moved = 0.0  # how many columns have set off
        names = {
            f"Theta{number}({row + 1}, {column + 1})": int(M[row, column])
            for number, M in enumerate(self.positions, 1)
            for column, row in np.ndindex(M.T.shape)
        }
        self.element = Dial("Element", "↓ ↑", names, 0, about="One weight, outlined in both forms.")
        self.inputs = [self.unrolls, self.element, self.layers]

    def tick(self) -> None:
        super().tick()
        self._move(1 / COLUMN_TICKS)

    def step(self) -> None:
        self.tinkered = True
        self._move(1)

    def _move(self, columns: float) -> None:
        moved = self.moved + (columns if self.unrolls.value and self.shows("flight") else -columns)
        self.moved = min(len(self.columns) + FLIGHT - 1, max(0, moved))

    @property
    def asking(self) -> bool:
        return self.shows("question") and not self.shows("answer")

    def chosen_in_words(self) -> str:
        position = self.element.value
        place = "?" if self.asking else position + 1
        return f"thetaVec({place}) = {self.element.name} = {signed(self.theta[position], 3)}"

    def code(self) -> list[str]:
        """The slides' Octave, for this net."""
        if self.unrolls.value:
            parts = "; ".join(f"Theta{n}(:)" for n in range(1, len(self.positions) + 1))
            return [f"thetaVec = [{parts}]"]
        return [
            f"Theta{n} = reshape(thetaVec({M.min() + 1}:{M.max() + 1}), {len(M)}, {M.shape[1]})"
            for n, M in enumerate(self.positions, 1)
        ]
