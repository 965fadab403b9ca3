"""The road from behind the car, and from above."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from alvinn.arrays import Floats
from alvinn.ui.box import Box
from alvinn.ui.canvas import Align, Canvas
from alvinn.ui.theme import BLACK, DARK, WHITE, Colour
from alvinn_sim.bodywork import Body
from alvinn_sim.chase import PAINT, ChaseView
from alvinn_sim.world import COVER_COLOUR, World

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
    others: Sequence[Body] = (),
) -> None:
    """Views of different worlds that are shown together each need their own `slot`."""
    width, height = canvas.rect(box).size
    shrink = min(1.0, (MOST_PIXELS / (width * height)) ** 0.5, 4096 / max(width, height))
    view = _view(max(16, round(width * shrink)), max(16, round(height * shrink)), slot)
    canvas.picture(view.render(world, lag, paint, others), box, smooth=True)


def badge(
    canvas: Canvas, line: Box, text: str, size: float, colour: Colour = WHITE, align: Align = "left"
) -> Box:
    """Words over the road view. They sit on dark glass in either theme, so use DARK's colours."""
    width = min(line.width, canvas.text_width(text, size, bold=True) + size)
    x = line.x + {"left": 0, "centre": 0.5, "right": 1}[align] * (line.width - width)
    plate = Box(x, line.y, width, line.height)
    canvas.fill(plate, BLACK, radius=7, opacity=0.68)
    canvas.text(text, plate.inset(size / 2 - 1, 0), size, colour, "centre", bold=True)
    return plate


def camera_cover(canvas: Canvas, box: Box, world: World) -> None:
    """Over a road view: as much of it as the camera has lost."""
    if world.covered:
        hidden = box._replace(width=box.width * world.covered)
        canvas.fill(hidden, COVER_COLOUR, opacity=0.9)
        line = Box(hidden.x + 6, hidden.at(0, 0.4)[1], hidden.width - 12, 30)
        canvas.text("camera covered", line, 22, WHITE, "centre", bold=True)


def road_map(canvas: Canvas, box: Box, world: World, others: Sequence[Body] = ()) -> None:
    """The whole of a circuit, with north upward; or the road round the car, with ahead upward."""
    canvas.fill(box, BLACK, radius=7, opacity=0.55)
    pose, inside = world.car.pose, box.inset(9 if world.circuit else 5)
    if world.circuit:
        line = world.circuit.poses[:: 1 + len(world.circuit.poses) // 240, :2]
        line, low, high = np.vstack([line, line[:1]]), line.min(axis=0), line.max(axis=0)
        origin, up, middle = (low + high) / 2, 0.0, inside.centre
        scale = inside.height / max(high - low)
    else:
        line = world.road.centre_line(world.along_m - 55, world.along_m + 0.75 * MAP_M)[::3]
        origin, up, middle = np.array(pose[:2]), pose.heading, inside.at(0.5, 0.76)
        scale = inside.height / MAP_M

    def turned(angle: float) -> Floats:
        return np.array([[np.cos(angle), -np.sin(angle)], [-np.sin(angle), -np.cos(angle)]])

    def placed(points: ArrayLike) -> Floats:
        return np.asarray((points - origin) @ turned(up) * scale + middle)

    points = placed(line)
    seen = np.abs(points - inside.centre).max(axis=1) < inside.height / 2 + 1
    for part in np.split(np.arange(len(points)), np.flatnonzero(np.diff(seen)) + 1):
        if len(part) and seen[part[0]]:
            canvas.lines(points[part], (214, 220, 230), 3)
    if world.circuit:
        canvas.circle(tuple(points[0]), 4, DARK.good)  # the start
    for body in (*world.bodies(), *others):
        if inside.inset(-2).holds(place := tuple(placed(body.pose[:2]))):
            red, green, blue = map(round, body.paint)
            canvas.circle(place, 4, (red, green, blue))
    arrow = np.array([(0, 8), (-6, -6), (6, -6)]) @ turned(up - pose.heading)
    canvas.polygon(placed(pose[:2]) + arrow, DARK.bad)
