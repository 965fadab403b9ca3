"""A student's own cost function: the file to start from, and the function made ready to train."""

import math
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import numpy as np

from alvinn import net
from alvinn.errors import AlvinnError
from alvinn.exercise.check import examine, kind_of_net
from alvinn.exercise.code import StudentCost
from alvinn.exercise.loading import Cost, load_cost
from alvinn.exercise.verdict import Verdict
from alvinn.files import quoted, whole_file
from alvinn.net import Array, Layers


def starter_text() -> str:
    return (files("alvinn.exercise") / "starter.py").read_text(encoding="utf-8")


def write_starter(path: Path) -> None:
    if path.suffix != ".py":
        raise AlvinnError(f"{path} must end in .py, as my_cost.py does.")
    if path.exists():
        raise AlvinnError(f"{path} already exists, and may hold your work. Choose another name.")
    with whole_file(path) as scratch:
        scratch.write_text(starter_text().replace("THIS_FILE.py", path.name), encoding="utf-8")


@dataclass(frozen=True)
class CheckedCost:
    """A function that has passed the check, as a CostFunction to train with."""

    theirs: StudentCost
    verdict: Verdict

    @property
    def author(self) -> str:
        return self.theirs.author

    def __call__(
        self, theta: Array, layers: Layers, X: Array, Y: Array, lam: float
    ) -> tuple[float, Array]:
        if (kind := kind_of_net(layers)) in self.verdict.unhandled:
            raise AlvinnError(
                f"{self.theirs} does not handle a net with {kind}. Train with one hidden layer and "
                f"several outputs, or extend it: {_checking(self.theirs)} says where."
            )
        J, gradient = self.theirs(theta, layers, X, Y, lam)
        if not np.isfinite(gradient).all():
            raise AlvinnError(
                f"{self.theirs} returned NaN or infinity in the gradient during training. "
                "Use a smaller alpha, and do not divide by h or 1 - h, which can reach 0."
            )
        if not math.isfinite(J):
            # The textbook's ln(1 - h) is infinite once h rounds to 1, though the gradient is still
            # right. Line searches need a number, and ours is the same J in a finite form.
            Thetas = net.roll(theta, layers)
            J = net.cost(Thetas, net.forward(Thetas, X), Y, lam)
        return J, gradient.astype(theta.dtype)


def load_checked_cost(cost: Cost) -> CheckedCost:
    """A function, or the one in FILE.py:FUNCTION, if it passes the check."""
    theirs = load_cost(cost)
    verdict = examine(theirs)
    if verdict.error:
        raise AlvinnError(verdict.error)
    if not verdict.passed:
        raise AlvinnError(
            f"{theirs} is not ready to train with. {verdict.faults[0]} "
            f"Run {_checking(theirs)} to see more."
        )
    return CheckedCost(theirs, verdict)


def _checking(theirs: StudentCost) -> str:
    command = f"alvinn gradcheck --cost {quoted(str(theirs))}"
    return f"`{command if theirs.path else f'alvinn.gradcheck({theirs})'}`"
