"""Getting hold of a student's function: from a cell, a file or a saved notebook."""

import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

from alvinn.errors import AlvinnError
from alvinn.exercise.code import NAME, SIGNATURE, StudentCost, described, running
from alvinn.exercise.source import code_for

Cost = Callable[..., object] | str
"""A function, or where to find one: FILE.py:FUNCTION or FILE.ipynb:FUNCTION."""

_lent: list[str] = []  # the folder that was put on sys.path for the latest file


def load_cost(cost: Cost) -> StudentCost:
    if callable(cost):
        return StudentCost(cost)
    if not isinstance(cost, str | Path):
        raise AlvinnError(
            f"The cost must be a function, not {described(cost)}. "
            f"Give its name with no brackets after it: {NAME}."
        )
    file, _, name = str(cost).rpartition(":")  # the last colon: a Windows path has one of its own
    if not file or not name.isidentifier():
        raise AlvinnError(
            f"Give the cost as FILE.py:FUNCTION, such as my_cost.py:{NAME}, not {cost}."
        )
    path = Path(file).expanduser()
    if not path.is_file():
        raise AlvinnError(
            f"There is no file {path}. Check the path, or start one with "
            "`alvinn gradcheck --starter my_cost.py`."
        )
    _look_for_helpers_in(str(path.absolute().parent))
    return read_cost(path, name, scripts_whole=True)


def read_cost(
    path: Path, name: str = NAME, scripts_whole: bool = False, forgiving: bool = False
) -> StudentCost:
    """See `code_for` for the options."""
    # Not an import, whose cache can miss an edit made within a second of the last.
    module = ModuleType("alvinn_student")
    module.__file__ = str(path.absolute())
    sys.modules[module.__name__] = module  # dataclasses look for their module there
    with running(path.absolute().parent, path, heard=True):
        for code in code_for(name, path, scripts_whole, forgiving):
            exec(code, vars(module))
    if not callable(function := vars(module).get(name)):
        theirs = [
            key
            for key, value in vars(module).items()
            if callable(value) and getattr(value, "__module__", None) == module.__name__
        ]
        fix = f"It has: {', '.join(theirs)}." if theirs else f"Write def {name}{SIGNATURE}."
        raise AlvinnError(f"{path} has no function called {name}. {fix}")
    return StudentCost(function, path, name)


def _look_for_helpers_in(folder: str) -> None:
    """The course keeps sigmoid in a file of its own. One student must not be given another's."""
    while _lent:
        earlier = _lent.pop()
        sys.path[:] = [place for place in sys.path if place != earlier]
        for name, module in list(sys.modules.items()):
            if Path(getattr(module, "__dict__", {}).get("__file__") or "").parent == Path(earlier):
                del sys.modules[name]
    if folder not in sys.path:
        sys.path.append(folder)
        _lent.append(folder)
