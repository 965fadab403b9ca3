"""Backpropagation: one example forward, then its deltas backward, a layer at a time."""

from typing import NamedTuple

from alvinn import net
from alvinn.lessons.dials import Button, Dial, numbers
from alvinn.lessons.scene import Cue, Scene
from alvinn.lessons.sums import plain, symbol, worked
from alvinn.lessons.worked_example import TINY, WorkedExample, legible_weights


class Phase(NamedTuple):
    doing: str
    layer: int  # the one being worked out, if any
    words: str


PHASES = (
    Phase("input", 1, "One example, and a net small enough to work by hand."),
    Phase("forward", 2, "Forward: weigh the inputs, add the bias, and squash with g."),
    Phase("forward", 3, "The same again. Can you work out the output?"),
    Phase("forward", 4, "That is the net's answer, h. How wrong is it?"),
    Phase("backward", 4, "The output's error. How much is each unit in layer 3 to blame?"),
    Phase("backward", 3, "The error flows back along the same weights. Now layer 2?"),
    Phase("backward", 2, "The inputs have no δ. What is the slope of J by one weight?"),
    Phase("gradient", 0, "For each weight: the a at its start, times the δ at its end."),
    Phase("update", 0, "Every weight takes a step against its slope."),
    Phase("gradient", 0, "Activations flow forward, errors flow back: gradient = a × δ."),
)


class Backprop(Scene):
    title = "Backpropagation"

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.script(*(Cue(phase.words) for phase in PHASES))
        self.theta, self._number = legible_weights(seed), 0
        self.alpha = Dial(
            "Learning rate α =",
            "J K",
            numbers(0.1, 0.3, 1, 3, 10),
            1,
            self._solve,
            about="Each weight moves by α times its slope.",
        )
        again = Button("Go round again", "G", self._go_round)
        self.inputs = [self.place, self.alpha, Button("Example", "E", self._new_example), again]
        self._solve()

    @property
    def phase(self) -> Phase:
        return PHASES[self.place.index]

    def _solve(self) -> None:
        self.example = WorkedExample(self.seed, self._number, self.theta)
        downhill = self.theta - self.alpha.value * net.unroll(list(self.example.D.values()))
        self.after = WorkedExample(self.seed, self._number, downhill)

    def _new_example(self) -> None:
        self._number += 1
        self._solve()

    def _go_round(self) -> None:
        """From the start, with the weights that the step downhill gave."""
        self.theta = self.after.theta
        self._solve()
        self.place.select(0)

    def step(self) -> None:
        self.place.select(self.place.index + 1)

    def lines(self) -> list[str]:
        example, (doing, layer, _) = self.example, self.phase
        units = range(TINY[layer - 1])
        match doing:
            case "input":
                return [example.input_line(unit) for unit in units]
            case "forward":
                return [example.forward_line(layer, unit) for unit in units]
            case "backward":
                return [example.backward_line(layer, unit) for unit in units]
            case "gradient":
                return [
                    f"∂J/∂{symbol('Θ', l, 1, column)} = {example.gradient_line(l, column)}"
                    for l, column in ((3, 1), (1, 0))
                ]
        values = example.Thetas[3][0, 1], self.alpha.value, example.D[3][0, 1]
        new = self.after.Thetas[3][0, 1]
        update = worked("{} − ({} × {})", lambda w, alpha, D: w - alpha * D, values, new, 2)
        return [
            f"{symbol('Θ', 3, 1, 1)} := {update},  and so for every weight",
            f"J goes from {plain(example.J, 3)} to {plain(self.after.J, 3)}",
        ]
