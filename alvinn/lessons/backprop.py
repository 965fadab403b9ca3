"""Backpropagation: one example forward, then its deltas backward, a layer at a time."""

from typing import NamedTuple

import numpy as np

from alvinn.lessons.dials import Button, Dial, numbers
from alvinn.lessons.material import material, toy_examples
from alvinn.lessons.scene import TICKS_PER_SECOND, Scene
from alvinn.lessons.worked_example import WorkedExample, legible_weights

STAGE_TICKS, RADIUS = 2 * TICKS_PER_SECOND, 50


class Phase(NamedTuple):
    doing: str
    layer: int = 0  # the one being worked out
    formula: int | None = None


STAGES = {
    "the example": Phase("input", 1),
    **{f"forward to layer {layer}": Phase("forward", layer, 0) for layer in (2, 3, 4)},
    "the output's error": Phase("backward", 4, 1),
    **{f"back to layer {layer}": Phase("backward", layer, 2) for layer in (3, 2)},
    "the gradient": Phase("gradient", formula=3),
    "one step downhill": Phase("update"),
}


class Backprop(Scene):
    title = "Backpropagation"
    takeaway = "Activations flow forward, errors flow back: gradient = a × δ."
    seconds = 15.5  # into the gradient

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        examples = material(seed).held_out
        self._X, self._Y = toy_examples(examples)
        self.turns = np.flatnonzero(np.abs(examples.steering) > 0.3).tolist()  # clear cases
        self.theta = legible_weights(self._X[self.turns[0]], self._Y[self.turns[0], 0], seed)
        self._waited = 0
        self.stage = Dial("Stage:", "↓ ↑", STAGES, Phase("input", 1), self._linger)
        self.alpha = Dial("Learning rate α =", "J K", numbers(0.1, 0.3, 1, 3, 10), 1, self._solve)
        self.inputs = [self.stage, self.alpha, Button("New example", "E", self._new_example)]
        self._solve()

    def _solve(self) -> None:
        x, y = self._X[self.turns[0]], float(self._Y[self.turns[0], 0])
        self.example = WorkedExample(self.theta, x, y, self.alpha.value)

    def _new_example(self) -> None:
        self.turns.append(self.turns.pop(0))
        self._solve()

    def _linger(self) -> None:
        self._waited = 0

    def tick(self) -> None:
        super().tick()
        self._waited += 1
        if self._waited >= STAGE_TICKS:
            self.step()

    def step(self) -> None:
        if self.stage.value.doing == "update":
            self.theta = self.example.next_theta
            self._solve()
        self.stage.select((self.stage.index + 1) % len(STAGES))

    def lines(self) -> list[str]:
        example, (doing, layer, _) = self.example, self.stage.value
        match doing:
            case "input":
                return example.input_lines()
            case "forward":
                return example.forward_lines(layer)
            case "backward":
                return example.backward_lines(layer)
            case "gradient":
                return example.gradient_lines()
        return example.update_lines()
