"""Buttons, choices and sliders. Each works by key and by mouse, and shows its key."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

import pygame

from alvinn.ui.box import Box, Point
from alvinn.ui.canvas import Canvas
from alvinn.ui.theme import mix
from alvinn.ui.widgets.keys import key_cap

SIZE, SPACING = 18, 22
NOWHERE = Box(0, 0, 0, 0)
CAPS = {pygame.K_UP: "↑", pygame.K_DOWN: "↓", pygame.K_SPACE: "Space", pygame.K_RETURN: "Enter"}

Value = TypeVar("Value")


class Input(ABC):
    def __init__(self, label: str, keys: Sequence[int], action: Callable[[], None]) -> None:
        self.label, self.keys, self._action = label, keys, action
        self.cap = " ".join(CAPS.get(key) or chr(key).upper() for key in keys)
        self.box = NOWHERE  # where the mouse finds it, once it has been drawn

    @property
    def purpose(self) -> str:
        """For a list of keys."""
        return self.label[0].lower() + self.label[1:].rstrip(" =:")

    def handle(self, event: pygame.Event) -> bool:
        """Whether the event was meant for this input."""
        if event.type == pygame.KEYDOWN and event.key in self.keys:
            self._press(event.key)
        elif is_click(event) and self.box.holds(event.pos):
            self._point(event.pos)
        else:
            return False
        return True

    @abstractmethod
    def _press(self, key: int) -> None: ...

    @abstractmethod
    def _point(self, place: Point) -> None: ...

    @abstractmethod
    def width(self, canvas: Canvas) -> float: ...

    @abstractmethod
    def draw(self, canvas: Canvas, box: Box) -> None: ...

    def _cap_width(self, canvas: Canvas) -> float:
        return canvas.text_width(self.cap, 16, bold=True) + 12 if self.cap else 0

    def _caption(self, canvas: Canvas, line: Box, words: str) -> None:
        cap, rest = line.cut_left(self._cap_width(canvas), gap=7)
        key_cap(canvas, cap, self.cap, 16)
        canvas.text(words, rest, SIZE)


def is_click(event: pygame.Event) -> bool:
    return event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT


class Button(Input):
    def __init__(self, label: str, key: int | None, action: Callable[[], None]) -> None:
        super().__init__(label, [] if key is None else [key], action)

    def _press(self, key: int) -> None:
        self._action()

    def _point(self, place: Point) -> None:
        self._action()

    def width(self, canvas: Canvas) -> float:
        return self._cap_width(canvas) + canvas.text_width(self.label, SIZE) + 26

    def draw(self, canvas: Canvas, box: Box) -> None:
        self.box = box = box.inset(0, max(0, box.height - 44) / 2)
        canvas.fill(box, canvas.theme.panel, radius=8)
        canvas.outline(box, canvas.theme.line, 2, radius=8)
        if self.cap:
            self._caption(canvas, box.inset(8, box.height / 2 - 12), self.label)
        else:
            canvas.text(self.label, box, SIZE, align="centre")


class Selector(Input, Generic[Value]):
    """One of a few named values. `action` is called after each change."""

    def __init__(
        self,
        label: str,
        keys: Sequence[int],
        options: Mapping[str, Value],
        value: Value,
        action: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__(label, keys, action)
        self.names, self.values = list(options), list(options.values())
        self.index = self.values.index(value)

    @property
    def value(self) -> Value:
        return self.values[self.index]

    @property
    def name(self) -> str:
        return self.names[self.index]

    @property
    def purpose(self) -> str:
        return f"{super().purpose} ({self.name})"

    def select(self, index: int) -> None:
        index = min(len(self.values) - 1, max(0, index))
        if index != self.index:
            self.index = index
            self._action()


class Choice(Selector[Value]):
    """All the options side by side. Its key goes round them."""

    def _press(self, key: int) -> None:
        self.select((self.index + 1) % len(self.values))

    def _point(self, place: Point) -> None:
        self.select(sum(cell.right <= place[0] for cell in self._cells()))

    def _cells(self) -> list[Box]:
        return self.box.columns(*(len(name) + 3 for name in self.names), gap=3)

    def width(self, canvas: Canvas) -> float:
        letters = sum(len(name) + 3 for name in self.names)
        caption = self._cap_width(canvas) + canvas.text_width(self.label, SIZE) + 9
        return max(caption, letters * 9.6 + 3 * len(self.names))

    def draw(self, canvas: Canvas, box: Box) -> None:
        theme, (line, self.box) = canvas.theme, box.cut_top(24, gap=4)
        self._caption(canvas, line, self.label)
        for index, (name, cell) in enumerate(zip(self.names, self._cells(), strict=True)):
            chosen = index == self.index
            canvas.fill(cell, theme.net if chosen else theme.panel, radius=6)
            if not chosen:
                canvas.outline(cell, theme.line, 1, radius=6)
            canvas.text(name, cell, SIZE, theme.panel if chosen else theme.text, "centre", chosen)


class Slider(Selector[Value]):
    """Its two keys move it down and up by one stop."""

    KNOB = 11
    _held = False

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONUP:
            self._held = False
        elif event.type == pygame.MOUSEMOTION and self._held:
            self._point(event.pos)
            return True
        return super().handle(event)

    def _press(self, key: int) -> None:
        self.select(self.index + (-1 if key == self.keys[0] else 1))

    def _point(self, place: Point) -> None:
        self._held, track = True, self.box.inset(self.KNOB, 0)
        self.select(round((place[0] - track.x) / track.width * (len(self.values) - 1)))

    def width(self, canvas: Canvas) -> float:
        words = canvas.text_width(f"{self.label} {max(self.names, key=len)}", SIZE)
        return max(250, self._cap_width(canvas) + words + 20)

    def draw(self, canvas: Canvas, box: Box) -> None:
        theme, (line, self.box) = canvas.theme, box.cut_top(24, gap=4)
        self._caption(canvas, line, f"{self.label} {self.name}")
        track, last = self.box.inset(self.KNOB, self.box.height / 2 - 3), len(self.values) - 1
        canvas.fill(track, theme.line, radius=3)
        for stop in range(last + 1 if last < 20 else 0):
            canvas.circle(track.at(stop / last, 0.5), 5, mix(theme.line, theme.muted, 0.5))
        canvas.circle(track.at(self.index / last, 0.5), self.KNOB, theme.net)


def numbers(*values: float) -> dict[str, float]:
    """Options that are named after themselves."""
    return {f"{value:g}".replace("e-0", "e-"): value for value in values}


def counts(*values: int) -> dict[str, int]:
    return {str(value): value for value in values}


def input_row(canvas: Canvas, box: Box, inputs: Sequence[Input], gap: float = SPACING) -> None:
    """Side by side, in the middle of the box."""
    widths = [each.width(canvas) for each in inputs]
    spare = box.width - sum(widths) - gap * (len(inputs) - 1)
    cells = box.inset(max(0, spare) / 2, 0).columns(*widths, gap=gap)
    for each, cell in zip(inputs, cells, strict=True):
        each.draw(canvas, cell)
