"""A student's own cost function: the file to start from, and the function made ready to train."""

import math
from importlib.resources import files
from pathlib import Path

import numpy as np

from alvinn import net
from alvinn.errors import AlvinnError
from alvinn.exercise.check import examine, kind_of_net
from alvinn.exercise.code import load_cost
from alvinn.files import whole_file
from alvinn.net import Array, CostFunction, Layers


def write_starter(path: Path) -> None:
    if path.suffix != ".py":
        raise AlvinnError(f"{path} must end in .py, as my_cost.py does.")
    if path.exists():
        raise AlvinnError(f"{path} already exists, and may hold your work. Choose another name.")
    with whole_file(path) as scratch:
        scratch.write_bytes((files("alvinn.exercise") / "starter.py").read_bytes())


def load_checked_cost(spec: str) -> CostFunction:
    """The function in FILE.py:FUNCTION, if it passes the check."""
    theirs = load_cost(spec)
    verdict = examine(theirs)
    if verdict.faults:
        raise AlvinnError(f"{verdict.faults[0]} Run `alvinn gradcheck --cost {spec}` to see more.")

    def for_training(
        theta: Array, layers: Layers, X: Array, Y: Array, lam: float
    ) -> tuple[float, Array]:
        if (kind := kind_of_net(layers)) in verdict.unhandled:
            raise AlvinnError(
                f"{theirs} does not handle a net with {kind}. Train with one hidden layer and "
                f"several outputs, or extend it: `alvinn gradcheck --cost {spec}` says where."
            )
        J, gradient = theirs(theta, layers, X, Y, lam)
        if not np.isfinite(gradient).all():
            raise AlvinnError(
                f"{theirs} returned NaN or infinity in the gradient during training. "
                "Use a smaller --alpha, and do not divide by h or 1 - h, which can reach 0."
            )
        if not math.isfinite(J):
            # The textbook's ln(1 - h) is infinite once h rounds to 1, though the gradient is still
            # right. Line searches need a number, and ours is the same J in a finite form.
            Thetas = net.roll(theta, layers)
            J = net.cost(Thetas, net.forward(Thetas, X), Y, lam)
        return J, gradient.astype(theta.dtype)

    return for_training
