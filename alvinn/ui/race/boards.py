"""Lists of names, large enough for the back of a hall. Those that do not fit take turns."""

import math
from collections.abc import Sequence
from typing import TypeVar

from alvinn.driving.race import Entrant, Heat, ranks
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.theme import BLACK, Colour
from alvinn_sim.bodywork import PAINTS

SIZE, ROW = 28, 42
TOP, PAGE_S = 10, 4.0  # so many places always show; the rest turn over this often
MEDALS: tuple[Colour, ...] = ((240, 196, 48), (196, 204, 214), (208, 140, 84))

Item = TypeVar("Item")


def paint(entrant: Entrant) -> Colour:
    red, green, blue = map(round, PAINTS[entrant.number % len(PAINTS)])
    return red, green, blue


def short(name: str, letters: int) -> str:
    """The middle goes, because names from a course site often differ only at one end."""
    return name if len(name) <= letters else f"{name[: letters - 4]}…{name[-3:]}"


def _page(items: Sequence[Item], length: int, time_s: float) -> Sequence[Item]:
    start = length * (int(time_s / PAGE_S) % max(1, math.ceil(len(items) / length)))
    return items[start : start + length]


def _cells(box: Box, columns: int, rows: int) -> list[Box]:
    return [
        c for part in box.columns(*[1] * columns, gap=24) for c in part.rows(*[1] * rows, gap=2)
    ]


def _row(canvas: Canvas, box: Box, entrant: Entrant, rank: int = 0, note: str = "") -> None:
    if rank:
        place, box = box.cut_left(max(42, canvas.text_width(str(rank), SIZE, bold=True)), gap=8)
        canvas.text(str(rank), place, SIZE, align="right", bold=True)
    swatch, box = box.cut_left(16, gap=8)
    canvas.fill(swatch.inset(0, max(0, box.height - 30) / 2), paint(entrant), radius=4)
    if note:
        end, box = box.cut_right(canvas.text_width(note, SIZE - 4), gap=8)
        colour = canvas.theme.bad if note == "off" else canvas.theme.muted
        canvas.text(note, end, SIZE - 4, colour, "right")
    canvas.text(short(entrant.name, max(7, int(box.width / (0.52 * SIZE)))), box, SIZE)


def _result(entrant: Entrant) -> str:
    return f"{entrant.finish_s:.2f} s" if entrant.finish_s else f"{entrant.along_m:,.0f} m"


def standings(
    canvas: Canvas, box: Box, heat: Heat, order: list[Entrant], followed: Entrant
) -> None:
    inside = canvas.panel(box)
    lines = inside.rows(*[1] * max(TOP + 1, int(inside.height / ROW)), gap=2)
    places = list(zip(ranks(order), order, strict=True))
    if len(places) > len(lines):
        places[TOP:] = _page(places[TOP:], len(lines) - TOP, heat.clock_s)
        canvas.fill(Box(inside.x, lines[TOP].y - 2, inside.width, 2), canvas.theme.muted)
    for line, (rank, entrant) in zip(lines, places, strict=False):
        if entrant is followed:
            canvas.fill(line, canvas.theme.line, radius=6)
        gap_m = order[0].at(heat.clock_s)[1] - entrant.at(heat.clock_s)[1]
        note = f"{max(0, gap_m):,.{int(gap_m < 10)}f} m" if rank > 1 else ""
        note = "off" if entrant.waiting else note
        _row(
            canvas, line.inset(4, 0), entrant, rank, _result(entrant) if entrant.finish_s else note
        )


def roll_call(canvas: Canvas, box: Box, entrants: list[Entrant]) -> None:
    cells = _cells(canvas.panel(box).inset(14), math.ceil(len(entrants) / TOP), TOP)
    for cell, entrant in zip(cells, entrants, strict=False):
        _row(canvas, cell, entrant)


def qualifying(canvas: Canvas, box: Box, heat: Heat, best: list[Entrant]) -> None:
    titles = "This heat", "In the final, so far"
    for part, title, order in zip(box.columns(1, 1), titles, (heat.standings(), best), strict=True):
        cells = _cells(canvas.panel(part, title, SIZE).inset(8, 0), 1, TOP)
        for cell, rank, entrant in zip(cells, ranks(order), order, strict=False):
            _row(canvas, cell, entrant, rank, _result(entrant))


def podium(canvas: Canvas, box: Box, order: list[Entrant], time_s: float) -> None:
    places = list(zip(ranks(order), order, strict=True))
    if len(places) > 3:
        rest, box = box.cut_bottom(4 * ROW + 16)
        cells = _cells(canvas.panel(rest), 3 if rest.width > 1200 else 2, 4)
        for cell, (rank, entrant) in zip(
            cells, _page(places[3:], len(cells), time_s), strict=False
        ):
            _row(canvas, cell, entrant, rank, _result(entrant))
    second, first, third = box.inset(20, 0).columns(1, 1, 1)
    for step, (rank, entrant) in zip((first, second, third), places, strict=False):
        block, above = step.cut_bottom((box.height - 100) * (1.2 - 0.22 * rank), gap=4)
        canvas.fill(block, MEDALS[rank - 1], radius=10)
        number, time = block.inset(8).rows(3, 2, gap=0)
        canvas.text(str(rank), number, min(100, number.height), BLACK, "centre", bold=True)
        canvas.text(_result(entrant), time, 36, BLACK, "centre")
        stripe, above = above.cut_bottom(14, gap=4)
        canvas.fill(stripe.inset(stripe.width / 3, 0), paint(entrant), radius=7)
        name, _ = above.cut_bottom(64)
        canvas.text(short(entrant.name, 16), name.inset(10, 0), 50, align="centre", bold=True)


def sitting_out(canvas: Canvas, box: Box, names: list[str], time_s: float) -> None:
    shown = ", ".join(short(name, 16) for name in _page(names, 3, time_s))
    count = f" ({len(names)})" if len(names) > 3 else ""
    canvas.text(f"Sitting out{count}: {shown}", box, SIZE - 2, canvas.theme.bad, "centre")
