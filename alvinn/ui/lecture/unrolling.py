"""Draws the `unrolling` scene."""

import numpy as np

from alvinn.lessons.sums import LOWER, UPPER
from alvinn.lessons.unrolling import FLIGHT, Unrolling
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.theme import mix
from alvinn.ui.widgets.inputs import Spot, spot

Places = dict[int, tuple[Box, Box]]  # each element's, in its matrix and in the vector


def draw(canvas: Canvas, scene: Unrolling, box: Box) -> list[Spot]:
    code, box = box.cut_bottom(98, gap=8)
    lines = scene.code() if scene.shows("flight") else ["thetaVec = ?"]
    canvas.explain(code, "The slide's Octave. (:) reads a matrix column by column.")
    for line, row in zip(lines, canvas.panel(code).rows(*[1] * len(lines), gap=0), strict=True):
        canvas.text(line, row, 22 if len(lines) > 1 else 28, align="centre", mono=True)
    titles, matrices, gap, vector, ranges, chosen = (
        canvas.panel(box).inset(8, 0).rows(34, 220, 44, 48, 32, 36, gap=2)
    )
    cells = _lay_out(canvas, scene, titles, matrices, vector, ranges)
    _cells(canvas, scene, cells)
    for cell in cells[scene.element.index][: 1 if scene.asking else 2]:
        canvas.outline(cell.inset(-3), canvas.theme.text, 3)
    words = scene.chosen_in_words()
    canvas.text(words, chosen, 24, align="centre", mono=True, bold=True)
    sizes = ", ".join(f"s{LOWER[l]} = {size}" for l, size in enumerate(scene.layers.value, 1))
    total = f"L = {len(scene.layers.value)}:  {sizes}"
    canvas.text(total, gap._replace(y=gap.y + 4), 20, canvas.theme.muted, "right")
    total = f"{len(scene.theta)} values"
    canvas.text(total, gap._replace(y=gap.y + 4), 22, bold=True)
    return [spot(cell, scene.element.select, at) for at, both in cells.items() for cell in both]


def _lay_out(
    canvas: Canvas, scene: Unrolling, titles: Box, matrices: Box, vector: Box, ranges: Box
) -> Places:
    cells: Places = {}
    theme, count, shares = canvas.theme, len(scene.theta), [1] * len(scene.positions)
    rooms = zip(titles.columns(*shares), matrices.columns(*shares, gap=30), strict=True)
    rows, columns = np.max([M.shape for M in scene.positions], axis=0).tolist()
    slot = vector.width / count
    for number, (M, (title, room)) in enumerate(zip(scene.positions, rooms, strict=True), 1):
        name, side = f"Θ⁽{UPPER[number]}⁾", min(room.width / columns, room.height / rows)
        canvas.text(f"{name}: {len(M)} × {M.shape[1]}", title, 24, align="centre", bold=True)
        canvas.explain(
            room,
            f"A row for each of layer {number + 1}'s units. Column 1 is the +1 bias unit's.",
        )
        left = room.centre[0] - side * M.shape[1] / 2
        for (row, column), position in np.ndenumerate(M):
            cells[int(position)] = (
                Box(left + column * side, room.y + row * side, side - 1.5, side - 1.5),
                Box(vector.x + position * slot, vector.y, slot - (slot > 8), vector.height),
            )
        canvas.fill(
            Box(left - 2, room.y - 2, side * M.shape[1] + 2.5, side * len(M) + 2.5),
            theme.background,
        )
        span = Box(vector.x + M.min() * slot, ranges.y + 2, M.size * slot, ranges.height - 2)
        canvas.fill(span.inset(2, 0)._replace(height=3), theme.muted)
        label, _ = span.cut_right(max(span.width, 116))  # a short span's label juts out left
        canvas.text(f"{M.min() + 1} to {M.max() + 1}", label, 20, align="centre")
    canvas.fill(vector, theme.background)
    canvas.explain(vector, "Every weight in one vector. Click a cell to find it in both forms.")
    return cells


def _cells(canvas: Canvas, scene: Unrolling, cells: Places) -> None:
    """Orange above zero and blue below. A matrix keeps a faint copy of what has left it."""
    theme, values = canvas.theme, (scene.theta / np.abs(scene.theta).max()).tolist()
    flying = []
    for number, column in enumerate(scene.columns):
        share = min(1.0, max(0.0, (scene.moved - number) / FLIGHT))
        eased = share * share * (3 - 2 * share)
        for position in column.tolist():
            value, (home, slot) = values[position], cells[position]
            colour = mix(
                theme.line, theme.driver if value > 0 else theme.net, min(1, 1.8 * abs(value))
            )
            if share:
                canvas.fill(home, mix(theme.background, colour, 0.3))
            now = Box(*(a + (b - a) * eased for a, b in zip(home, slot, strict=True)))
            if 0 < share < 1:
                flying.append((now, colour))
            else:
                canvas.fill(now, colour)
    for cell, colour in flying:
        canvas.fill(cell, colour)
