"""Unrolling: the Theta matrices fly into one long vector, and back."""

import numpy as np
import pygame

from alvinn import net
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.lecture.pupil import random_start
from alvinn.ui.lecture.scene import DOWN_UP, Scene, signed
from alvinn.ui.lecture.worked_example import UPPER
from alvinn.ui.theme import mix
from alvinn.ui.widgets.inputs import Choice, Slider, counts, is_click

NETS = {"10-10-10-1": (10, 10, 10, 1), "3-5-3": (3, 5, 3), "2-2-1": (2, 2, 1)}
COLUMN_TICKS, FLIGHT = 8, 3  # a column sets off so often, and so many are in the air at once


class Unrolling(Scene):
    title = "Unrolling"
    takeaway = "Backprop wants matrices; the optimiser wants one vector."
    seconds = 13.0

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.layers = Choice("Layers", [pygame.K_l], NETS, NETS["10-10-10-1"], self._start)
        self.unrolls = Choice("Direction", [pygame.K_u], {"unroll": True, "reshape": False}, True)
        self.tour = {5.5: pygame.K_u, 11: pygame.K_u}
        self._start()

    def _start(self) -> None:
        layers = self.layers.value
        self.theta = random_start(layers, self.seed)
        count = len(self.theta)
        # Rolling up the numbers 0, 1, 2, ... shows where the real code puts each element.
        self.positions = [M.astype(int) for M in net.roll(np.arange(count, dtype=float), layers)]
        self._columns = [column for M in self.positions for column in M.T]
        self.moved = 0.0  # how many columns have set off
        self._cells: dict[int, tuple[Box, Box]] = {}  # as last drawn: in its matrix, in the vector
        self.element = Slider("Element", DOWN_UP, counts(*range(1, count + 1)), count // 4)
        self.inputs = [self.unrolls, self.element, self.layers]

    def work(self) -> None:
        self._move(1 / COLUMN_TICKS)

    def step(self) -> None:
        self._move(1)

    def _move(self, columns: float) -> None:
        moved = self.moved + (columns if self.unrolls.value else -columns)
        self.moved = min(len(self._columns) + FLIGHT - 1, max(0, moved))

    def handle(self, event: pygame.Event) -> bool:
        if is_click(event):
            for position, cells in self._cells.items():
                if any(cell.holds(event.pos) for cell in cells):
                    self.element.select(position)
        return super().handle(event)

    def chosen_in_words(self) -> str:
        position = self.element.index
        number = next(n for n, M in enumerate(self.positions) if position in M)
        row, column = np.argwhere(self.positions[number] == position)[0]
        value = net.roll(self.theta, self.layers.value)[number][row, column]
        return (
            f"thetaVec({position + 1}) = Theta{number + 1}({row + 1}, {column + 1})"
            f" = {signed(value, 3)}"
        )

    def code(self) -> list[str]:
        """The slides' Octave, for this net."""
        if self.unrolls.value:
            parts = "; ".join(f"Theta{n}(:)" for n in range(1, len(self.positions) + 1))
            return [f"thetaVec = [{parts}]"]
        return [
            f"Theta{n} = reshape(thetaVec({M.min() + 1}:{M.max() + 1}), {len(M)}, {M.shape[1]})"
            for n, M in enumerate(self.positions, 1)
        ]

    def draw(self, canvas: Canvas, box: Box) -> None:
        code, box = box.cut_bottom(98, gap=8)
        lines = self.code()
        for line, row in zip(lines, canvas.panel(code).rows(*[1] * len(lines), gap=0), strict=True):
            canvas.text(line, row, 22 if len(lines) > 1 else 28, align="centre", mono=True)
        titles, matrices, gap, vector, ranges, chosen = (
            canvas.panel(box).inset(8, 0).rows(34, 220, 44, 48, 32, 36, gap=2)
        )
        self._lay_out(canvas, titles, matrices, vector, ranges)
        self._draw_cells(canvas)
        for cell in self._cells[self.element.index]:
            canvas.outline(cell.inset(-3), canvas.theme.text, 3)
        words = self.chosen_in_words()
        canvas.text(words, chosen, 24, align="centre", mono=True, bold=True)
        total = f"{len(self.theta)} values"
        canvas.text(total, gap._replace(y=gap.y + 4), 22, bold=True)

    def _lay_out(
        self, canvas: Canvas, titles: Box, matrices: Box, vector: Box, ranges: Box
    ) -> None:
        theme, count, shares = canvas.theme, len(self.theta), [1] * len(self.positions)
        rooms = zip(titles.columns(*shares), matrices.columns(*shares, gap=30), strict=True)
        rows, columns = np.max([M.shape for M in self.positions], axis=0).tolist()
        slot = vector.width / count
        for number, (M, (title, room)) in enumerate(zip(self.positions, rooms, strict=True), 1):
            name, side = f"Θ⁽{UPPER[number]}⁾", min(room.width / columns, room.height / rows)
            canvas.text(f"{name}: {len(M)} × {M.shape[1]}", title, 24, align="centre", bold=True)
            left = room.centre[0] - side * M.shape[1] / 2
            for (row, column), position in np.ndenumerate(M):
                self._cells[int(position)] = (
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

    def _draw_cells(self, canvas: Canvas) -> None:
        """Orange above zero and blue below. A matrix keeps a faint copy of what has left it."""
        theme, values = canvas.theme, (self.theta / np.abs(self.theta).max()).tolist()
        flying = []
        for number, column in enumerate(self._columns):
            share = min(1.0, max(0.0, (self.moved - number) / FLIGHT))
            eased = share * share * (3 - 2 * share)
            for position in column.tolist():
                value, (home, slot) = values[position], self._cells[position]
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
