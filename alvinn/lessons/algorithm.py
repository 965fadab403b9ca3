"""The slide's algorithm: a loop over the examples adds up Delta, and lambda then makes it D."""

from typing import NamedTuple

import numpy as np

from alvinn.arrays import Array
from alvinn.lessons.dials import Button, Dial, numbers
from alvinn.lessons.scene import Cue, Scene
from alvinn.lessons.sums import plain, rounded, symbol, worked
from alvinn.lessons.worked_example import WorkedExample, legible_weights

SMALL, M, PLACES = (2, 2, 1), 4, 3


class Turn(NamedTuple):
    doing: str
    i: int  # the example in hand, or the last one added, from 1
    words: str


TURNS = (
    Turn("start", 0, "Δ has a place for every weight, and starts at zero."),
    Turn("forward", 1, "Take the first example forward."),
    Turn("backward", 1, "Take its error backward."),
    Turn("add", 1, "Add its a × δ to Δ, for every weight."),
    Turn("add", 2, "The same for the next. The weights have not moved."),
    Turn("add", 3, "Examples may pull a weight opposite ways."),
    Turn("add", 4, "That was the last of the m examples."),
    Turn("divide", 4, "Divide by m, for the mean. What will λ add in the first column?"),
    Turn("penalise", 4, "Nothing: λ pulls on every weight but the biases."),
    Turn("penalise", 4, "J's gradient D is the mean of a × δ, plus λ's pull."),
)


class Ledger(NamedTuple):
    """left + middle = right. Each has Theta(1)'s rows, then Theta(2)'s; and each a name."""

    names: tuple[str, str, str]
    left: Array
    middle: Array | None  # None divides by m
    right: Array


class Algorithm(Scene):
    title = "The algorithm"

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.script(*(Cue(turn.words) for turn in TURNS))
        self.theta, self._first = legible_weights(seed, SMALL), -M
        self.lam = Dial(
            "λ =",
            "J K",
            numbers(0, 0.1, 0.3, 1, 3, 10),
            1,
            about="Lambda: how much large weights add to the cost.",
        )
        self.inputs = [self.place, self.lam, Button("Other examples", "E", self._new_examples)]
        self._new_examples()

    @property
    def turn(self) -> Turn:
        return TURNS[self.place.index]

    def _new_examples(self) -> None:
        self._first += M
        self.examples = [
            WorkedExample(self.seed, self._first + i, self.theta, SMALL) for i in range(M)
        ]

    def step(self) -> None:
        self.place.select(self.place.index + 1)

    def ledger(self) -> Ledger:
        """It is kept to three places, as on paper, so that it adds up exactly as shown."""
        doing, i, _ = self.turn
        shares = [rounded(np.vstack(list(each.D.values())), PLACES) for each in self.examples]
        Delta = np.cumsum([0 * shares[0], *shares], axis=0)
        mean = rounded(Delta[M] / M, PLACES)
        if doing == "divide":
            return Ledger(("Δ", "", "Δ / m"), Delta[M], None, mean)
        if doing == "penalise":
            Thetas = np.vstack(list(self.examples[0].Thetas.values()))
            pull = rounded(self.lam.value / M * Thetas, PLACES)
            pull[:, 0] = 0
            return Ledger(("Δ / m", "(λ / m) Θ", "D"), mean, pull, mean + pull)
        if doing == "add":
            names = "Δ so far", f"example {i}'s a × δ", "Δ now"
            return Ledger(names, Delta[i - 1], shares[i - 1], Delta[i])
        return Ledger(("Δ", "", ""), Delta[0], None, Delta[0])

    def passes(self) -> tuple[list[str], list[str]]:
        """The first example's activations and errors, as far as they have been worked out."""

        def listed(letter: str, layers: dict[int, Array], places: int) -> list[str]:
            rows = {l: ",  ".join(plain(value, places) for value in layers[l]) for l in layers}
            return [f"{symbol(letter, l)} = {row}" for l, row in rows.items()]

        doing, example = self.turn.doing, self.examples[0]
        a = listed("a", example.a, 2) if doing != "start" else []
        a[:-1] = [line.replace("= ", "= +1,  ") for line in a[:-1]]  # the bias units
        return a, ["", *listed("δ", example.delta, 3)] if doing == "backward" else []

    def line(self) -> str:
        """The working for one weight, Theta(1)'s from the first input to the first hidden unit."""
        doing, i, _ = self.turn
        example, ledger = self.examples[i - 1], self.ledger()
        match doing:
            case "start":
                return f"L = {len(SMALL)} layers, of 2, 2 and K = 1 units;  m = {M} examples"
            case "forward":
                return example.forward_line(2, 0)
            case "backward":
                return example.backward_line(2, 0)
            case "add":
                return example.gradient_line(1, 1)
            case "divide":
                total, mean = (plain(each[0, 1], PLACES) for each in (ledger.left, ledger.right))
                return f"{symbol('Δ', 1, 1, 1)} / m = {total} ÷ {M} = {mean}"
        values = self.lam.value, M, example.Thetas[1][0, 1]
        answer = values[0] / M * values[2]
        pull = worked("{} ÷ {} × {}", lambda lam, m, w: lam / m * w, values, answer, PLACES)
        return f"(λ / m) {symbol('Θ', 1, 1, 1)} = {pull}"
