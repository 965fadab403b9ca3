"""Running a student's code, so that whatever goes wrong in it becomes one clear line."""

import io
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import FrameType
from typing import NamedTuple

import numpy as np

from alvinn.errors import AlvinnError
from alvinn.net import Array, Layers

NAME, SIGNATURE = "cost_and_gradient", "(theta, layers, X, Y, lam)"
MATMUL_JARGON = ", with gufunc signature (n?,k),(k,m?)->(n?,m?)"
MAX_WORDS = 400  # characters of an error's own text


class Question(NamedTuple):
    """The arguments of one call."""

    theta: Array
    layers: Layers
    X: Array
    Y: Array
    lam: float


class StudentCost:
    """Their function, called in float64 on read-only inputs, with its answer's form checked."""

    def __init__(self, function: Callable[..., object], path: Path | None = None, name: str = ""):
        self.function, self.path = function, path
        self.name = name or str(getattr(function, "__name__", type(function).__name__))
        home = getattr(getattr(function, "__code__", None), "co_filename", "")
        self._folder = path.absolute().parent if path else Path(home).parent
        self._called = False

    def __str__(self) -> str:
        return f"{self.path}:{self.name}" if self.path else self.name

    @property
    def author(self) -> str:
        """The `__author__` of its file or notebook if that is set, and where the function is."""
        where = f"{self.path.name}:{self.name}" if self.path else self.name
        person = getattr(self.function, "__globals__", {}).get("__author__")
        return f"{person} ({where})" if person else where

    def __call__(
        self, theta: Array, layers: Layers, X: Array, Y: Array, lam: float
    ) -> tuple[float, Array]:
        return self.in_form(self.run(Question(theta, layers, X, Y, lam)), theta)

    def run(self, question: Question, frames: list[FrameType] | None = None) -> object:
        """Whatever it returns. Its own frame, which holds its variables, is added to `frames`."""

        def catch_frame(frame: FrameType, event: str, _: object) -> None:
            if event == "call" and frames is not None:
                frames.append(frame)
                sys.setprofile(None)

        theta, layers, X, Y, lam = question
        arguments = _locked(theta), tuple(layers), _locked(X), _locked(Y), lam
        # It is called hundreds of times, and one call's printing is enough to debug with.
        heard, self._called = not self._called, True
        with running(self._folder, self.path or self.name, heard):
            if frames is None or sys.getprofile():
                return self.function(*arguments)
            sys.setprofile(catch_frame)
            try:
                return self.function(*arguments)
            finally:
                sys.setprofile(None)

    def in_form(self, returned: object, theta: Array) -> tuple[float, Array]:
        if not isinstance(returned, tuple | list) or len(returned) != 2:
            raise AlvinnError(
                f"{self} returned {described(returned)}. End it with: return J, gradient"
            )
        J, gradient = map(numbers, returned)
        if J is None or J.size != 1:
            raise AlvinnError(
                f"{self} returned {described(returned[0])} as J. "
                "J comes first, and is one number: sum over the examples and the outputs."
            )
        if gradient is None or gradient.shape != theta.shape:
            raise AlvinnError(
                f"{self} returned {described(returned[1])} as the gradient. It must have theta's "
                f"shape, {theta.shape}: return alvinn.net.unroll of your matrices."
            )
        return float(J.item()), gradient


@contextmanager
def running(folder: Path, what: Path | str, heard: bool) -> Iterator[None]:
    """Their prints go to stderr, clear of --json. A NaN is judged later, so needs no warning."""
    try:
        with redirect_stdout(sys.stderr if heard else _Deaf()), np.errstate(all="ignore"):
            yield
    except AlvinnError:
        raise
    except (Exception, SystemExit) as error:
        raise AlvinnError(_in_one_line(error, folder, what)) from error


class _Deaf(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


def _in_one_line(error: BaseException, folder: Path, what: Path | str) -> str:
    frames = list(traceback.extract_tb(error.__traceback__))
    detail = " ".join(str(error).split())[:MAX_WORDS]
    if isinstance(error, SyntaxError):
        frames.append(traceback.FrameSummary(error.filename or "", error.lineno, ""))
        detail = error.msg
    theirs = [frame for frame in frames if Path(frame.filename).parent == folder]
    where, line = str(what), ""
    if theirs:
        frame = theirs[-1]
        file = what.with_name(Path(frame.filename).name) if isinstance(what, Path) else None
        where = f"{file or (what if '<' in frame.name else frame.name)}, line {frame.lineno}"
        line = f" The line is: {frame.line[:MAX_WORDS]}" if frame.line else ""
    if isinstance(error, NotImplementedError):
        return f"{where}: this part is not written yet. Put your code in place of the raise."
    if isinstance(error, EOFError):
        return f"{where}: this waits for typing, and nobody is there. Take out the input()."
    if isinstance(error, ValueError) and "read-only" in detail:
        return (
            f"{where}: this changes theta, X or Y, which training still needs. "
            f"Slices and reshapes share their memory, so change a .copy().{line}"
        )
    words = f"{where}: {type(error).__name__}: {detail}".rstrip(":. ")
    if isinstance(error, TypeError) and not theirs:  # the call itself failed
        return f"{words}. The function must take {SIGNATURE}."
    if "bitwise_xor" in detail or "for ^" in detail:
        return f"{where}: in Python a square is ** 2, not ^ 2.{line}"
    if isinstance(error, ValueError | IndexError):
        words = words.replace(MATMUL_JARGON, "") + _shapes(error, folder, line)
    return f"{words}.{line}"


def _shapes(error: BaseException, folder: Path, line: str) -> str:
    """Of the arrays that the line names: most beginners' errors are a missing .T or bias."""
    variables: dict[str, object] = {}
    for frame, _ in traceback.walk_tb(error.__traceback__):
        if Path(frame.f_code.co_filename).parent == folder:
            variables |= frame.f_locals
    shapes = {}
    for name in re.findall(r"\w+", line):
        value = variables.get(name)
        members = value[:4] if isinstance(value, list) else [value]
        for number, member in enumerate(members):
            if isinstance(member, np.ndarray):
                shapes[name if member is value else f"{name}[{number}]"] = member.shape
    listed = ", ".join(f"{name} is {shape}" for name, shape in shapes.items())
    return listed and f". Here {listed}"


def _locked(values: Array) -> Array:
    view = np.asarray(values, dtype=np.float64).view()
    view.flags.writeable = False
    return view


def numbers(value: object) -> Array | None:
    """A copy, as the function may reuse its array on the next call."""
    try:
        array = np.asarray(value)
    except (ValueError, TypeError, RuntimeError):  # such as matrices of different shapes
        return None
    return array.astype(np.float64) if array.dtype.kind in "fiu" else None


def described(value: object) -> str:
    if isinstance(value, np.ndarray):
        return f"an array of shape {value.shape}"
    if isinstance(value, tuple | list):
        return f"a {type(value).__name__} of {len(value)} things"
    return "None" if value is None else f"one {type(value).__name__}"
