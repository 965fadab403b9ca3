"""alvinn.gradcheck: our backprop, or a student's, beside the lecture's and the numerical one."""

from collections.abc import Sequence
from pathlib import Path
from typing import overload

from alvinn import net
from alvinn.api.options import as_path, checked
from alvinn.errors import AlvinnError
from alvinn.exercise.check import examine
from alvinn.exercise.loading import Cost, load_cost
from alvinn.exercise.student import write_starter
from alvinn.exercise.verdict import Verdict, Verdicts


@overload
def gradcheck(cost: Cost | None = None) -> Verdict: ...  # type: ignore[overload-overlap]
@overload
def gradcheck(cost: Sequence[Cost]) -> Verdicts: ...
@overload
def gradcheck(*, starter: str | Path) -> Path: ...
@checked
def gradcheck(
    cost: Cost | Sequence[Cost] | None = None, *, starter: str | Path | None = None
) -> Verdict | Verdicts | Path:
    """Check each of the five steps of a function `(theta, layers, X, Y, lam) -> (J, gradient)`.

    `cost` is the function, or "FILE.py:FUNCTION", or a list of either; by default it is ours.
    The result has `.passed`, and prints as the diagnosis. `starter` makes a new file to fill in.
    """
    if starter:
        if cost is not None:
            raise AlvinnError("Give a starter to write or a cost to check, not both.")
        write_starter(as_path(starter))
        return as_path(starter)
    if (
        isinstance(cost, list | tuple)
        and cost
        and all(callable(c) or isinstance(c, str) for c in cost)
    ):
        return Verdicts([_one_of_many(each) for each in cost])
    return examine(load_cost(net.cost_and_gradient if cost is None else cost))  # type: ignore[arg-type]


def _one_of_many(cost: Cost) -> Verdict:
    try:
        return examine(load_cost(cost))
    except AlvinnError as error:  # one that will not load must not stop the others
        return Verdict(str(cost), error=str(error))
