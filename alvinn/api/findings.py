"""What `inspect`, `replay` and `export` return."""

import html
from collections.abc import Callable
from typing import Any


class Findings:
    """Its attributes are the command's JSON keys, and `print` gives the command's words.

    Both are worked out when asked for, as a replay lives on in a notebook.
    """

    def __init__(self, facts: Callable[[], dict[str, Any]], words: Callable[[], str]) -> None:
        self.report, self._words = facts, words

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in (facts := self.report()):
            raise AttributeError(f"There is no {name!r} among these findings. See .report().")
        return facts[name]

    def __dir__(self) -> list[str]:
        return ["report", *self.report()]

    def __str__(self) -> str:
        return self._words()

    def __repr__(self) -> str:
        plain = [f"{k}={v!r}" for k, v in self.report().items() if isinstance(v, int | float | str)]
        return f"Findings({', '.join(item for item in plain[:6] if len(item) < 40)}, ...)"

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(str(self))}</pre>"
