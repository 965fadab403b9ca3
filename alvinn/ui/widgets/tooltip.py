"""The words for whatever the mouse points at."""

from alvinn.ui import lettering
from alvinn.ui.box import Box, Point
from alvinn.ui.canvas import Canvas

WIDTH, SIZE = 400, 19


def tooltip(canvas: Canvas, pointer: Point) -> None:
    under = [(box, words) for box, words in canvas.explained if box.holds(pointer)]
    if not under:
        return
    box, words = min(reversed(under), key=lambda found: found[0].width * found[0].height)
    lines = lettering.wrapped(words, round(SIZE * canvas.scale), round(WIDTH * canvas.scale))
    width = max(canvas.text_width(line, SIZE) for line in lines) + 24
    height = len(lines) * SIZE * 1.3 + 18
    # Clear of the thing itself, unless that is large.
    top, bottom = (box.y, box.bottom) if box.height < 200 else (pointer[1] - 8, pointer[1] + 20)
    x = max(4, min(pointer[0] - width / 2, canvas.area.right - width - 4))
    y = bottom + 6 if bottom + height + 10 < canvas.area.bottom else max(4, top - height - 6)
    plate = Box(x, y, width, height)
    canvas.fill(plate, canvas.theme.text, radius=7)
    for line, row in zip(lines, plate.inset(12, 9).rows(*[1] * len(lines), gap=0), strict=True):
        canvas.text(line, row, SIZE, canvas.theme.background)
