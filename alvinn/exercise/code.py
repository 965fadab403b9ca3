"""Running a student's code, so that whatever goes wrong in it becomes one clear line."""

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

import numpy as np

from alvinn.errors import AlvinnError
from alvinn.net import Array, Layers

SIGNATURE = "(theta, layers, X, Y, lam)"


@dataclass(frozen=True)
class StudentCost:
    """Their function, called in float64 on read-only inputs, with its answer's form checked."""

    path: Path
    name: str
    function: Callable[..., object]

    def __str__(self) -> str:
        return f"{self.path}:{self.name}"

    def __call__(
        self, theta: Array, layers: Layers, X: Array, Y: Array, lam: float
    ) -> tuple[float, Array]:
        with _running(self.path):
            answer = self.function(_locked(theta), tuple(layers), _locked(X), _locked(Y), lam)
        if not isinstance(answer, tuple | list) or len(answer) != 2:
            raise AlvinnError(
                f"{self} returned {_described(answer)}. End it with: return J, gradient"
            )
        J, gradient = map(_numbers, answer)
        if J is None or J.size != 1:
            raise AlvinnError(
                f"{self} returned {_described(answer[0])} as J. "
                "J comes first, and is one number: sum over the examples and the outputs."
            )
        if gradient is None or gradient.shape != theta.shape:
            raise AlvinnError(
                f"{self} returned {_described(answer[1])} as the gradient. It must have theta's "
                f"shape, {theta.shape}: return alvinn.net.unroll of your matrices."
            )
        return float(J.item()), gradient


def load_cost(spec: str) -> StudentCost:
    """Run the file in FILE.py:FUNCTION, as Python would, and take the function from it."""
    file, _, name = spec.rpartition(":")  # the last colon: a Windows path has one of its own
    if not file or not name.isidentifier():
        raise AlvinnError(
            f"Give --cost as FILE.py:FUNCTION, such as my_cost.py:cost_and_gradient, not {spec}."
        )
    path = Path(file)
    if not path.is_file():
        raise AlvinnError(
            f"There is no file {path}. Check the path, or start one with "
            "`alvinn gradcheck --starter my_cost.py`."
        )
    # Not an import, whose cache can miss an edit made within a second of the last.
    source, module = path.read_bytes(), ModuleType("alvinn_student")
    module.__file__ = str(path.absolute())
    sys.modules[module.__name__] = module  # dataclasses look for their module there
    sys.path.append(str(path.absolute().parent))  # the course keeps sigmoid in a file of its own
    with _running(path):
        exec(compile(source, module.__file__, "exec"), vars(module))
    if not callable(function := vars(module).get(name)):
        theirs = [
            key
            for key, value in vars(module).items()
            if callable(value) and getattr(value, "__module__", None) == module.__name__
        ]
        fix = f"It has: {', '.join(theirs)}." if theirs else f"Write def {name}{SIGNATURE}."
        raise AlvinnError(f"{path} has no function called {name}. {fix}")
    return StudentCost(path, name, function)


@contextmanager
def _running(path: Path) -> Iterator[None]:
    """Their prints go to stderr, clear of --json. A NaN is judged later, so needs no warning."""
    try:
        with redirect_stdout(sys.stderr), np.errstate(all="ignore"):
            yield
    except (Exception, SystemExit) as error:
        raise AlvinnError(_in_one_line(error, path)) from error


def _in_one_line(error: BaseException, path: Path) -> str:
    places = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
    detail = " ".join(str(error).split())
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
        detail = error.msg
    theirs = [
        f"{path.with_name(Path(file).name)}, line {line}"
        for file, line in places
        if Path(file).parent == path.absolute().parent
    ]
    where = theirs[-1] if theirs else path
    if isinstance(error, NotImplementedError):
        return f"{where}: this part is not written yet. Put your code in place of the raise."
    if isinstance(error, ValueError) and "read-only" in detail:
        return (
            f"{where}: this changes theta, X or Y, which training still needs. "
            "Slices and reshapes share their memory, so change a .copy()."
        )
    words = f"{where}: {type(error).__name__}: {detail}".rstrip(":. ")
    if isinstance(error, TypeError) and not theirs:  # the call itself failed
        return f"{words}. The function must take {SIGNATURE}."
    return f"{words}."


def _locked(values: Array) -> Array:
    view = np.asarray(values, dtype=np.float64).view()
    view.flags.writeable = False
    return view


def _numbers(value: object) -> Array | None:
    """A copy, as the function may reuse its array on the next call."""
    try:
        array = np.asarray(value)
    except (ValueError, TypeError, RuntimeError):  # such as matrices of different shapes
        return None
    return array.astype(np.float64) if array.dtype.kind in "fiu" else None


def _described(value: object) -> str:
    if isinstance(value, np.ndarray):
        return f"an array of shape {value.shape}"
    if isinstance(value, tuple | list):
        return f"a {type(value).__name__} of {len(value)} things"
    return "None" if value is None else f"one {type(value).__name__}"
