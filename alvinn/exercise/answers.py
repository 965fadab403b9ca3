"""What a student's function gave in one call, or as far as it got.

Its variables are looked at too, so that a step counts before the next is written, and still
counts if a later line raises an error.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import FrameType

import numpy as np

from alvinn.errors import AlvinnError
from alvinn.exercise.code import Question, StudentCost, numbers
from alvinn.net import Array, unroll

MAX_OUTPUTS = 10


@dataclass(frozen=True)
class Answer:
    J: float | None = None
    gradient: Array | None = None
    outputs: list[Array] = field(default_factory=list)  # its variables that could be h
    error: str = ""

    @classmethod
    def of(
        cls, question: Question, J: object, gradient: object, outputs: list[object], error: str
    ) -> "Answer":
        """Keeps only finite numbers of the right shapes, whatever it is given."""
        cost, hs = _finite(J, 1), (_finite(h, question.Y.size) for h in outputs[:MAX_OUTPUTS])
        return cls(
            None if cost is None else float(cost[0]),
            _finite(gradient, len(question.theta)),
            [h.reshape(question.Y.shape) for h in hs if h is not None],
            error,
        )


def ask(theirs: StudentCost, question: Question) -> Answer:
    frames: list[FrameType] = []
    returned, error = None, ""
    try:
        returned = theirs.run(question, frames)
        J, gradient = theirs.in_form(returned, question.theta)
        if not np.isfinite(np.append(gradient, J)).all():
            raise AlvinnError(
                f"{theirs} returned NaN or infinity in "
                f"{'the gradient' if np.isfinite(J) else 'J'}, on a small net at lambda "
                f"{question.lam:g}. Look for a division by 0, or the log of 0 or less."
            )
    except AlvinnError as trouble:
        error = str(trouble)
    variables = dict(frames[0].f_locals) if frames else {}
    if not (isinstance(returned, tuple | list) and len(returned) == 2 and np.isscalar(returned[0])):
        returned = (variables.get("J"), variables.get("Ds")) if error else (J, gradient)
    cost, Ds = returned
    if isinstance(Ds, list | tuple) and Ds and all(isinstance(D, np.ndarray) for D in Ds):
        Ds = unroll(Ds)
    outputs = _possible_outputs(variables, question.Y)
    return Answer.of(question, cost, Ds, outputs, error)


def _possible_outputs(variables: Mapping[str, object], Y: Array) -> list[object]:
    """Arrays of Y's shape, or its transpose's, that a sigmoid could have made."""
    found: list[object] = []
    for value in variables.values():
        layers = list(value.values()) if isinstance(value, dict) else value
        last = layers[-1] if isinstance(layers, list) and layers else layers
        if isinstance(last, np.ndarray) and last.shape in (Y.shape, Y.shape[::-1]):
            h = numbers(last if last.shape == Y.shape else last.T)
            if h is not None and np.all((h > 0) & (h < 1) & (h != Y) & (h != 1 - Y)):
                found.append(h)
    return found


def _finite(value: object, size: int) -> Array | None:
    array = numbers(value)
    usable = array is not None and array.size == size and np.isfinite(array).all()
    return array.ravel() if array is not None and usable else None
