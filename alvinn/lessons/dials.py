"""What can be changed in a scene. Keys go by the names on their caps: "K", "↑", "Space"."""

from collections.abc import Callable, Mapping
from typing import Generic, NamedTuple, TypeVar

Value = TypeVar("Value")


class Button(NamedTuple):
    label: str
    keys: str
    action: Callable[[], None]

    def press(self, key: str) -> None:
        self.action()


class Dial(Generic[Value]):
    """One of a few named values. One key goes round them; two keys, as in "↓ ↑", go down and up.

    `action` is called after each change, and `about` is for whoever points at it.
    """

    def __init__(
        self,
        label: str,
        keys: str,
        options: Mapping[str, Value],
        value: Value,
        action: Callable[[], None] = lambda: None,
        *,
        about: str,
    ) -> None:
        self.label, self.keys, self.about, self._action = label, keys, about, action
        self.names, self.values = list(options), list(options.values())
        self.index = self.values.index(value)

    @property
    def value(self) -> Value:
        return self.values[self.index]

    @property
    def name(self) -> str:
        return self.names[self.index]

    def select(self, index: int) -> None:
        index = min(len(self.values) - 1, max(0, index))
        if index != self.index:
            self.index = index
            self._action()

    def press(self, key: str) -> None:
        if key == self.keys:
            self.select((self.index + 1) % len(self.values))
        else:
            self.select(self.index + (-1 if self.keys.startswith(key) else 1))


def numbers(*values: float) -> dict[str, float]:
    """Options that are named after themselves."""
    return {f"{value:g}".replace("e-0", "e-").replace("-", "−"): value for value in values}


def counts(*values: int) -> dict[str, int]:
    return {str(value): value for value in values}
