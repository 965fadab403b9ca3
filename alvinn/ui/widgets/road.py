"""The road from behind the car, and from above."""

from functools import lru_cache

import numpy as np

from alvinn.ui.box import Box
from alvinn.ui.canvas import Align, Canvas
from alvinn.ui.theme import BLACK, DARK, WHITE, Colour
from alvinn_sim.chase import PAINT, ChaseView
from alvinn_sim.world import World

MOST_PIXELS = 700_000  # a larger view is drawn at this size and stretched, to keep the frame rate
MAP_M = 240


@lru_cache(maxsize=4)
def _view(width: int, height: int, slot: int) -> ChaseView:
    return ChaseView(width, height)


def road_view(
    canvas: Canvas,
    box: Box,
    world: World,
    lag: float = 0.0,
    paint: tuple[float, float, float] = PAINT,
    slot: int = 0,
) -> None:
    """Views of different worlds that are shown together each need their own `slot`."""
    width, height = canvas.rect(box).size
    shrink = min(1.0, (MOST_PIXELS / (width * height)) ** 0.5, 4096 / max(width, height))
    view = _view(max(16, round(width * shrink)), max(16, round(height * shrink)), slot)
    canvas.picture(view.render(world, lag, paint), box, smooth=True)


def badge(
    canvas: Canvas, line: Box, text: str, size: float, colour: Colour = WHITE, align: Align = "left"
) -> None:
    """Words over the road view. They sit on dark glass in either theme, so use DARK's colours."""
    width = min(line.width, canvas.text_width(text, size, bold=True) + size)
    x = line.x + {"left": 0, "centre": 0.5, "right": 1}[align] * (line.width - width)
    plate = Box(x, line.y, width, line.height)
    canvas.fill(plate, BLACK, radius=7, opacity=0.68)
    canvas.text(text, plate.inset(size / 2 - 1, 0), size, colour, "centre", bold=True)


def road_map(canvas: Canvas, box: Box, world: World) -> None:
    """The road round the car, with straight ahead upward."""
    canvas.fill(box, BLACK, radius=7, opacity=0.55)
    pose, inside = world.car.pose, box.inset(5)
    cos, sin = np.cos(pose.heading), np.sin(pose.heading)
    line = world.road.centre_line(world.along_m - 55, world.along_m + 0.75 * MAP_M)
    x, y = inside.at(0.5, 0.76)
    points = (line - pose[:2]) @ [[cos, -sin], [-sin, -cos]] * (inside.height / MAP_M) + (x, y)
    seen = ((points > inside[:2]) & (points < (inside.right, inside.bottom))).all(axis=1)
    for part in np.split(np.arange(len(points)), np.flatnonzero(np.diff(seen)) + 1):
        if len(part) and seen[part[0]]:
            canvas.lines(points[part[::3]], (214, 220, 230), 3)
    canvas.polygon([(x, y - 8), (x - 6, y + 6), (x + 6, y + 6)], DARK.bad)
