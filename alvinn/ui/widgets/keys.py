"""Telling people which keys do what."""

import math

from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas

Keys = list[tuple[str, str]]


def key_cap(canvas: Canvas, box: Box, key: str, size: float) -> None:
    canvas.fill(box, canvas.theme.line, radius=5)
    canvas.text(key, box, size, align="centre", bold=True)


def key_bar(canvas: Canvas, box: Box, keys: Keys, size: float = 15) -> None:
    """As many as fit in one line, and always the way to the rest."""

    def widths(key: str, action: str) -> tuple[float, float]:
        return canvas.text_width(key, size, bold=True) + 12, canvas.text_width(action, size)

    last, x = ("H", "help"), box.x
    room = box.right - sum(widths(*last)) - 6
    for key, action in [*keys, last]:
        cap, words = widths(key, action)
        if (key, action) == last or x + cap + words + 22 <= room:
            key_cap(canvas, Box(x, box.y, cap, box.height), key, size)
            canvas.text(
                action, Box(x + cap + 6, box.y, words, box.height), size, canvas.theme.muted
            )
            x += cap + words + 22


def help_overlay(canvas: Canvas, keys: Keys) -> None:
    canvas.fill(canvas.area, canvas.theme.background)
    heading, body = canvas.panel(canvas.area.fit(4 / 3).inset(12)).inset(14).cut_top(46)
    canvas.written.clear()  # nothing beneath can be seen
    canvas.explained.clear()
    canvas.text("Keys", heading, 30, bold=True)
    rows = max(10, math.ceil(len(keys) / 2))
    cells = [
        cell for column in body.columns(1, 1, gap=20) for cell in column.rows(*[1] * rows, gap=4)
    ]
    for (key, action), cell in zip(keys, cells, strict=False):
        cap, words = cell.inset(0, max(0, cell.height - 34) / 2).cut_left(120)
        key_cap(canvas, cap, key, 18)
        canvas.text(action, words, 20)
