"""A scene's buttons and dials, each with its key. A dial with two keys is drawn as a slider."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from alvinn.lessons.dials import Button, Dial
from alvinn.ui.box import Box, Point
from alvinn.ui.canvas import Canvas
from alvinn.ui.theme import mix
from alvinn.ui.widgets.keys import key_cap

SIZE, KNOB = 18, 11


class Spot(NamedTuple):
    """Somewhere to click. One that `drags` goes on following the mouse until it is let go."""

    box: Box
    action: Callable[[Point], None]
    drags: bool = False


def spot(box: Box, action: Callable[..., object], *arguments: object) -> Spot:
    def act(place: Point) -> None:
        action(*arguments)

    return Spot(box, act)


def inert(box: Box) -> Spot:
    """A click here does nothing: in particular, it does not snatch the wheel."""
    return Spot(box, lambda place: None)


def input_row(
    canvas: Canvas,
    box: Box,
    inputs: Sequence[Button | Dial[Any]],
    first: Callable[[], None] = lambda: None,
    gap: float = 22,
) -> list[Spot]:
    """Side by side, in the middle of the box. `first` is called before any of them acts."""
    widths = [_width(canvas, each) for each in inputs]
    spare = box.width - sum(widths) - gap * (len(inputs) - 1)
    spots = []
    for each, cell in zip(
        inputs, box.inset(max(0, spare) / 2, 0).columns(*widths, gap=gap), strict=True
    ):
        if isinstance(each, Button):
            spots.append(_button(canvas, cell.inset(0, max(0, cell.height - 44) / 2), each))
        else:
            canvas.explain(cell, each.about)
            spots += (_slider if " " in each.keys else _choice)(canvas, cell, each)

    def act(action: Callable[[Point], None], place: Point) -> None:
        first()
        action(place)

    return [each._replace(action=partial(act, each.action)) for each in spots]


def _cap_width(canvas: Canvas, keys: str) -> float:
    return canvas.text_width(keys, 16, bold=True) + 12 if keys else 0


def _width(canvas: Canvas, each: Button | Dial[Any]) -> float:
    caption = _cap_width(canvas, each.keys) + canvas.text_width(each.label, SIZE)
    if isinstance(each, Button):
        return caption + 26
    if " " in each.keys:
        return max(220, caption + canvas.text_width(max(each.names, key=len), SIZE) + 26)
    return max(caption + 9, sum(9.6 * len(name) + 32 for name in each.names))


def _caption(canvas: Canvas, line: Box, keys: str, words: str) -> None:
    cap, rest = line.cut_left(_cap_width(canvas, keys), gap=7)
    key_cap(canvas, cap, keys, 16)
    canvas.text(words, rest, SIZE)


def _button(canvas: Canvas, box: Box, button: Button) -> Spot:
    canvas.fill(box, canvas.theme.panel, radius=8)
    canvas.outline(box, canvas.theme.line, 2, radius=8)
    if button.keys:
        _caption(canvas, box.inset(8, box.height / 2 - 12), button.keys, button.label)
    else:
        canvas.text(button.label, box, SIZE, align="centre")
    return spot(box, button.action)


def _choice(canvas: Canvas, box: Box, dial: Dial[Any]) -> list[Spot]:
    theme, (line, box) = canvas.theme, box.cut_top(24, gap=4)
    _caption(canvas, line, dial.keys, dial.label)
    cells = box.columns(*(len(name) + 3 for name in dial.names), gap=3)
    for name, cell in zip(dial.names, cells, strict=True):
        chosen = name == dial.name
        canvas.fill(cell, theme.net if chosen else theme.panel, radius=6)
        canvas.outline(cell, theme.net if chosen else theme.line, 1, radius=6)
        canvas.text(name, cell, SIZE, theme.panel if chosen else theme.text, "centre", chosen)
    return [spot(cell, dial.select, index) for index, cell in enumerate(cells)]


def _slider(canvas: Canvas, box: Box, dial: Dial[Any]) -> list[Spot]:
    theme, (line, box) = canvas.theme, box.cut_top(24, gap=4)
    _caption(canvas, line, dial.keys, f"{dial.label} {dial.name}")
    track, last = box.inset(KNOB, box.height / 2 - 3), len(dial.values) - 1
    canvas.fill(track, theme.line, radius=3)
    for stop in range(last + 1 if last < 20 else 0):
        canvas.circle(track.at(stop / last, 0.5), 5, mix(theme.line, theme.muted, 0.5))
    canvas.circle(track.at(dial.index / last, 0.5), KNOB, theme.net)
    return [Spot(box, lambda at: dial.select(round((at[0] - track.x) / track.width * last)), True)]
