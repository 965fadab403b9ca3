"""Steering as a band of brightness, as in the lecture's video; and plain gauges."""

import numpy as np

from alvinn.net import Array
from alvinn.pilot.output_code import OutputCode
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.theme import Colour


def strip(
    canvas: Canvas,
    box: Box,
    outputs: Array,
    code: OutputCode,
    steering: float | None,
    colour: Colour,
) -> None:
    """A cell for each output unit, hard left to hard right, with a pointer at `steering`."""
    grey = (np.clip(outputs, 0, 1) * 255).astype(np.uint8)
    canvas.picture(np.repeat(grey[np.newaxis, :, np.newaxis], 3, axis=2), box)
    canvas.outline(box, canvas.theme.line, 1)
    if steering is not None:
        pointer(canvas, box, code, steering, colour)


def pointer(canvas: Canvas, box: Box, code: OutputCode, value: float, colour: Colour) -> None:
    share = min(1.0, max(0.0, (code.share(value) + 1) / 2))
    margin = 0.5 / code.units if code.units > 1 else 0.0  # to the middle of the end cells
    x, tall = box.at(margin + share * (1 - 2 * margin), 0)[0], min(13, box.height * 0.45)
    canvas.polygon([(x, box.bottom - tall), (x - 8, box.bottom), (x + 8, box.bottom)], colour)


def gauge(canvas: Canvas, box: Box, level: float, colour: Colour) -> None:
    """A bar that is filled from 0 to 1."""
    canvas.fill(box, canvas.theme.line, radius=4)
    if level * box.width >= 1:
        canvas.fill(box._replace(width=box.width * min(1.0, level)), colour, radius=4)
