"""The hidden units of the net at the wheel: click one to see it large, or to silence it."""

import math

import numpy as np
import pygame

from alvinn.driving.session import Session
from alvinn.pilot.model import Model
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.theme import BLACK, WHITE
from alvinn.ui.widgets.pictures import captioned, grid, hidden_units, signed_image
from alvinn.ui.widgets.strips import gauge, strip

WEIGHTS = (
    "laid out like the retina. A bright pixel raises it where orange, and lowers it where blue."
)


class UnitsPanel:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.chosen: int | None = None  # the unit that is shown large
        self._cells: list[Box] = []
        self._large = self._button = Box(0, 0, 0, 0)

    @property
    def _model(self) -> Model:
        return self.session.models[self.session.arbiter.leader]

    @property
    def _count(self) -> int:
        return self._model.layers[1] if len(self._model.layers) > 2 else 0

    def handle(self, event: pygame.Event) -> bool:
        """Whether the event was for this."""
        if event.type == pygame.KEYDOWN and pygame.K_1 <= event.key <= pygame.K_9:
            self._silence(event.key - pygame.K_1)
            return True
        if event.type != pygame.MOUSEBUTTONDOWN or event.button not in (1, 3):
            return False
        unit = next((i for i, cell in enumerate(self._cells) if cell.holds(event.pos)), None)
        if self.chosen is not None and self._large.holds(event.pos):
            if self._button.holds(event.pos):
                self._silence(self.chosen)
            else:
                self.chosen = None
        elif unit is None:
            return False
        elif event.button == 3:
            self._silence(unit)
        else:
            self.chosen = unit
        return True

    def _silence(self, unit: int) -> None:
        if unit < self._count:
            self.session.silence(self.session.arbiter.leader, unit)

    def draw(self, canvas: Canvas, box: Box, size: float) -> None:
        model, arbiter = self._model, self.session.arbiter
        activations, shape = arbiter.predictions[arbiter.leader].activations, model.retina.shape
        if not self._count:
            self._cells = []
            room = canvas.panel(box, "No hidden layer: four outputs' own weights", size + 1)
            some = np.linspace(0, model.code.units - 1, 6)[1:-1].round().astype(int)
            hidden_units(canvas, room, model.Thetas[0][some], shape, activations[1][some])
            canvas.explain(room, f"Each output's weights, from left to right, {WEIGHTS}")
            return
        title = "Hidden units: weights and activity"
        if self._count > (shown := min(self._count, 32)):
            title = f"Hidden units: the first {shown} of {self._count}"
        room = canvas.panel(box, title, size + 1)
        if deeper := activations[2:-1]:
            bands, room = room.cut_bottom(min(12 * len(deeper), 40), gap=5)
            for layer, band in zip(deeper, bands.rows(*[1] * len(deeper), gap=2), strict=True):
                grey = (layer * 255).astype(np.uint8)
                canvas.picture(np.repeat(grey[np.newaxis, :, np.newaxis], 3, axis=2), band)
            canvas.explain(bands, "The activity of each later hidden layer, a cell for each unit.")
        self._cells = hidden_units(canvas, room, model.Thetas[0], shape, activations[1])
        for unit, cell in enumerate(self._cells):
            if unit in self.session.silenced[arbiter.leader]:
                canvas.fill(cell, BLACK, opacity=0.7)
                canvas.lines([cell.at(0.1, 0.1), cell.at(0.9, 0.9)], WHITE)
                canvas.lines([cell.at(0.9, 0.1), cell.at(0.1, 0.9)], WHITE)
            canvas.explain(
                cell,
                f"Hidden unit {unit + 1}: its weights, {WEIGHTS} The bar is its activity now. "
                "Click to see it large, or right-click to silence it.",
            )

    def draw_large(self, canvas: Canvas, box: Box, size: float) -> bool:
        """The chosen unit, if there is one."""
        if self.chosen is None or self.chosen >= self._count:
            self.chosen = None
            return False
        model, arbiter, unit, theme = self._model, self.session.arbiter, self.chosen, canvas.theme
        silent = unit in self.session.silenced[arbiter.leader]
        self._large = box
        room = canvas.panel(box, f"Hidden unit {unit + 1} of {self._count}", size + 3)
        buttons, room = room.cut_bottom(36)
        self._button, back = buttons.columns(1, 1)
        for place, words in ((self._button, "Wake it" if silent else "Silence it"), (back, "Back")):
            lit = silent and place is self._button
            canvas.fill(place, theme.bad if lit else theme.line, radius=6)
            canvas.text(words, place, size + 3, align="centre", bold=True)
        canvas.explain(self._button, "Drive as if its activity were 0. No saved net is changed.")

        def labelled(words: str, height: float) -> Box:
            nonlocal room
            line, room = room.cut_bottom(height, gap=6)
            label, rest = line.cut_left(6.5 * size)
            canvas.text(words, label, size, theme.muted)
            return rest

        if len(model.layers) == 3:
            votes = model.Thetas[1][: model.code.units, 1 + unit]
            band = labelled("votes for", 26)
            strip(
                canvas, band, (votes - votes.min()) / (np.ptp(votes) or 1), model.code, None, WHITE
            )
            canvas.explain(band, "Its weights to the steering outputs, from left to right.")
        activity = float(arbiter.predictions[arbiter.leader].activations[1][unit])
        level = 0.0 if silent else activity
        gauge(canvas, labelled(f"activity {level:.2f}", 20).inset(0, 3), level, theme.net)

        rows, columns, bands = shape = model.retina.shape
        camera, ranges = np.split(model.Thetas[0][unit, 1:], [math.prod(shape)])
        pictures = {
            f"band {band + 1}" if bands > 1 else "weights from the retina": signed_image(
                camera[band::bands], (rows, columns, 1)
            )
            for band in range(bands)
        }
        if model.range_retina:
            pictures["from the range retina"] = signed_image(ranges, model.range_retina.shape)
        for cell, (caption, image) in zip(
            grid(room, len(pictures), 32 / 33), pictures.items(), strict=True
        ):
            captioned(canvas, cell, image, caption, size)
        canvas.explain(room, f"This unit's weights, {WEIGHTS}")
        return True
