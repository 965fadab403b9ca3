"""Retinas and weights as pictures."""

import math
from functools import lru_cache

import numpy as np

from alvinn.arrays import Frame
from alvinn.net import Array
from alvinn.pilot.range_retina import BRIGHTNESS
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.theme import DARK
from alvinn.ui.widgets.strips import gauge

Shape = tuple[int, int, int]
MOST_UNITS = 32

_DIVERGING = np.column_stack(
    [
        np.interp(np.arange(256), (0, 127.5, 255), band)
        for band in zip(DARK.net, (16, 18, 24), DARK.driver, strict=True)
    ]
).astype(np.uint8)


def _levels(values: Array, shape: Shape, spreads: float) -> Frame:
    """Grey levels with 0 in the middle. Of several bands, the strongest is shown."""
    bands = values.reshape(shape)
    power = np.einsum("ijk,ijk->k", bands, bands) / (shape[0] * shape[1])
    limit = spreads * math.sqrt(power.max()) + 1e-12
    levels = bands[..., power.argmax()] * (127.5 / limit) + 127.5
    return np.asarray(np.clip(levels, 0, 255), dtype=np.uint8)


def retina_image(inputs: Array, shape: Shape) -> Frame:
    return np.repeat(_levels(inputs, shape, 1.8)[..., np.newaxis], 3, axis=2)


def range_image(inputs: Array, shape: Shape) -> Frame:
    """Black where the beams meet nothing."""
    share = np.clip(inputs.reshape(shape) / BRIGHTNESS, 0, 1) ** 0.6
    return np.asarray(share * (130, 255, 200), dtype=np.uint8)


def signed_image(values: Array, shape: Shape) -> Frame:
    """Orange above zero, blue below, dark at zero."""
    return _DIVERGING[_levels(values, shape, 2.6)]


def captioned(canvas: Canvas, box: Box, image: Frame, caption: str, size: float = 14) -> Box:
    label, room = box.cut_bottom(size * 1.3, gap=3)
    canvas.picture(image, room.fit(32 / 30))
    canvas.text(caption, label, size, canvas.theme.muted, "centre")
    return room.fit(32 / 30)


@lru_cache(maxsize=64)
def grid(box: Box, count: int, aspect: float, gap: float = 8) -> list[Box]:
    """So many cells of one shape, as large as they can be."""

    def cells(across: int) -> list[Box]:
        rows = box.rows(*[1] * math.ceil(count / across), gap=gap)
        return [cell for row in rows for cell in row.columns(*[1] * across, gap=gap)]

    best = max(
        range(1, count + 1),
        key=lambda n: min(box.width / n - gap, (box.height / math.ceil(count / n) - gap) * aspect),
    )
    return [cell.fit(aspect) for cell in cells(best)[:count]]


def hidden_units(
    canvas: Canvas, box: Box, Theta: Array, shape: Shape, activity: Array | None = None
) -> list[Box]:
    """Each unit's weights from the retina, laid out like it, over a bar of its activity.

    Returns where each went.
    """
    count = min(len(Theta), MOST_UNITS)
    cells = grid(box, count, 32 / 30 if activity is None else 32 / 35, 8 if count <= 8 else 4)
    for unit, cell in enumerate(cells):
        if activity is not None:
            bar, cell = cell.cut_bottom(cell.height * 0.1, gap=cell.height * 0.04)
            gauge(canvas, bar, float(activity[unit]), canvas.theme.net)
        canvas.picture(signed_image(Theta[unit, 1 : 1 + math.prod(shape)], shape), cell)
    return cells
