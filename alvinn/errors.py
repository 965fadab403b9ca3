"""The one kind of error that is the user's to fix."""

import sys
from contextlib import suppress
from importlib.util import find_spec


class AlvinnError(ValueError):
    """Bad input. The message is one line that names the cause and the fix."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows."""
        return [f"Error: {self}"]


class KeywordError(AlvinnError, TypeError):
    """A function was given an option that it does not have, or words for a number."""


def warn(message: str) -> None:
    with suppress(OSError):  # the terminal may have been closed
        print(message, file=sys.stderr, flush=True)


def require_extra(extra: str, *modules: str) -> None:
    """Stop with the install command unless an optional extra's modules are present."""
    for module in modules:
        if find_spec(module) is None:
            raise AlvinnError(
                f'This needs {module}. In the project folder, run: pip install ".[{extra}]" '
                f"(or with uv: uv run --extra {extra} alvinn ...)"
            )
