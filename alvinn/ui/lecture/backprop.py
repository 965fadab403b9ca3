"""Backpropagation: one example forward, then its deltas backward, a layer at a time."""

from itertools import product
from typing import NamedTuple

import numpy as np
import pygame

from alvinn.ui.box import Box, Point
from alvinn.ui.canvas import Canvas
from alvinn.ui.lecture.material import material, toy_examples
from alvinn.ui.lecture.scene import DOWN_UP, J_K, TICKS_PER_SECOND, Scene, signed
from alvinn.ui.lecture.worked_example import LAYERS, WorkedExample, legible_weights
from alvinn.ui.theme import Colour, mix
from alvinn.ui.widgets.inputs import Button, Slider, numbers
from alvinn.ui.widgets.pictures import retina_image

STAGE_TICKS, RADIUS = 2 * TICKS_PER_SECOND, 50
FORMULAS = (
    r"a^{(l+1)}=g(\Theta^{(l)}a^{(l)})",
    r"\delta^{(4)}=a^{(4)}-y",
    r"\delta^{(l)}=(\Theta^{(l)})^T\delta^{(l+1)}\odot a^{(l)}\odot(1-a^{(l)})",
    r"\partial J/\partial\Theta_{ij}^{(l)}=a_j^{(l)}\delta_i^{(l+1)}",
)


class Stage(NamedTuple):
    doing: str
    layer: int = 0  # the one being worked out
    formula: int | None = None


STAGES = {
    "the example": Stage("input", 1),
    **{f"forward to layer {layer}": Stage("forward", layer, 0) for layer in (2, 3, 4)},
    "the output's error": Stage("backward", 4, 1),
    **{f"back to layer {layer}": Stage("backward", layer, 2) for layer in (3, 2)},
    "the gradient": Stage("gradient", formula=3),
    "one step downhill": Stage("update"),
}


class Backprop(Scene):
    title = "Backpropagation"
    takeaway = "Activations flow forward, errors flow back: gradient = a × δ."
    seconds = 15.5  # into the gradient

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        examples = material(seed).held_out
        self._X, self._Y = toy_examples(examples)
        self._turns = np.flatnonzero(np.abs(examples.steering) > 0.3).tolist()  # clear cases
        self.theta = legible_weights(self._X[self._turns[0]], self._Y[self._turns[0], 0], seed)
        self._waited = 0
        self.stage = Slider("Stage:", DOWN_UP, STAGES, Stage("input", 1), self._linger)
        self.alpha = Slider("Learning rate α =", J_K, numbers(0.1, 0.3, 1, 3, 10), 1, self._solve)
        self.inputs = [self.stage, self.alpha, Button("New example", pygame.K_e, self._new_example)]
        self._solve()

    def _solve(self) -> None:
        x, y = self._X[self._turns[0]], float(self._Y[self._turns[0], 0])
        self.example = WorkedExample(self.theta, x, y, self.alpha.value)

    def _new_example(self) -> None:
        self._turns.append(self._turns.pop(0))
        self._solve()

    def _linger(self) -> None:
        self._waited = 0

    def work(self) -> None:
        self._waited += 1
        if self._waited >= STAGE_TICKS:
            self.step()

    def step(self) -> None:
        if self.stage.value.doing == "update":
            self.theta = self.example.next_theta
            self._solve()
        self.stage.select((self.stage.index + 1) % len(STAGES))

    def lines(self) -> list[str]:
        example, (doing, layer, _) = self.example, self.stage.value
        match doing:
            case "input":
                return example.input_lines()
            case "forward":
                return example.forward_lines(layer)
            case "backward":
                return example.backward_lines(layer)
            case "gradient":
                return example.gradient_lines()
        return example.update_lines()

    def draw(self, canvas: Canvas, box: Box) -> None:
        theme = canvas.theme
        formulas, box = box.cut_top(78, gap=8)
        working, diagram = box.cut_bottom(84, gap=8)
        for number, cell in enumerate(formulas.columns(1.2, 0.95, 2.25, 1.35, gap=8)):
            canvas.formula(FORMULAS[number], canvas.panel(cell).inset(0, -4), 27)
            if number == self.stage.value.formula:
                canvas.outline(cell, self._accent(canvas), 4, radius=8)
        lines = self.lines()
        for line, row in zip(
            lines, canvas.panel(working).rows(*[1] * len(lines), gap=0), strict=True
        ):
            canvas.text(line, row, 24, theme.text, "centre")
        example, diagram = canvas.panel(diagram).cut_left(0.135 * box.width)
        self._draw_example(canvas, example)
        self._draw_net(canvas, diagram)

    def _accent(self, canvas: Canvas) -> Colour:
        theme = canvas.theme
        colours = {"input": theme.net, "forward": theme.net, "backward": theme.driver}
        return colours.get(self.stage.value.doing, theme.good)

    def _draw_example(self, canvas: Canvas, box: Box) -> None:
        shared, example = material(self.seed), self.example
        heading, picture, label, meaning, cost = box.rows(26, 150, 34, 26, 60, gap=4)
        canvas.text("Example", heading, 18, canvas.theme.muted, "centre")
        retina = retina_image(shared.held_out.X[self._turns[0]], shared.recipe.retina.shape)
        canvas.picture(retina, picture.fit(32 / 30))
        canvas.text(f"y = {example.y:g}", label, 24, align="centre", bold=True)
        side = "steer right" if example.y else "steer left"
        canvas.text(side, meaning, 18, canvas.theme.muted, "centre")
        if self.stage.index >= len(LAYERS) - 1:
            J = example.next_J if self.stage.value.doing == "update" else example.J
            canvas.text(f"J = {J:.3f}", cost, 22, align="centre", bold=True)

    def _draw_net(self, canvas: Canvas, box: Box) -> None:
        heading, box = box.cut_top(26, gap=0)
        shown = {"gradient": "gradients", "update": "new weights"}.get(self.stage.value.doing)
        key, _ = box.cut_bottom(26)[0].cut_right(0.27 * box.width)
        canvas.text(f"Lines: {shown or 'weights'}", key, 18, canvas.theme.muted, "right")
        room = box.inset(RADIUS + 16, RADIUS + 34)
        places = {
            layer: [room.at((layer - 1) / 3, y) for y in ((0, 1) if units == 2 else (0.5,))]
            for layer, units in enumerate(LAYERS, 1)
        }
        for layer in places:
            title = Box(places[layer][0][0] - 60, heading.y, 120, heading.height)
            canvas.text(f"Layer {layer}", title, 18, canvas.theme.muted, "centre")
        for layer in range(1, len(LAYERS)):
            self._draw_weights(canvas, layer, places[layer], places[layer + 1])
        for layer in places:
            for unit, place in enumerate(places[layer]):
                self._draw_unit(canvas, layer, unit, place)

    def _draw_weights(
        self, canvas: Canvas, layer: int, starts: list[Point], ends: list[Point]
    ) -> None:
        """Each line is labelled with its weight, or for one stage with its gradient."""
        theme, example, (doing, active, _) = canvas.theme, self.example, self.stage.value
        shown = {"gradient": example.D, "update": example.next_Thetas}.get(doing, example.Thetas)
        lit = not active or active == (layer if doing == "backward" else layer + 1)
        ink, places = self._accent(canvas) if lit else theme.muted, 3 if doing == "gradient" else 2
        labels, half = [], 43 if doing == "gradient" else 35
        for (i, end), (j, start) in product(enumerate(ends), enumerate(starts)):
            line = np.array([start, end])
            canvas.lines(line, ink if lit else theme.line, 3)
            along = (line[1] - line[0]) / np.linalg.norm(line[1] - line[0])
            if lit and active:
                tip, way = (line[0], -along) if doing == "backward" else (line[1], along)
                tip, across = tip - RADIUS * way, 9 * way[::-1] * (1, -1)
                canvas.polygon(
                    np.array([tip, tip - 18 * way + across, tip - 18 * way - across]), ink
                )
            x, y = line[0] + (0.385 if len(ends) == 2 and i != j else 0.5) * (line[1] - line[0])
            labels.append(
                (signed(shown[layer][i, j + 1], places), Box(x - half, y - 12, 2 * half, 24))
            )
        for words, plate in labels:
            canvas.fill(plate, theme.background, radius=12)
            canvas.text(words, plate, 18, ink, "centre", bold=lit)
        lit = lit and doing != "backward"  # no error flows back through a bias
        for i, (x, y) in enumerate(ends):
            line_of_text = Box(x - 66, y - 12 + (RADIUS + 18) * (1 if i else -1), 132, 24)
            words = f"bias {signed(shown[layer][i, 0], places)}"
            canvas.text(words, line_of_text, 18, ink if lit else theme.muted, "centre", bold=lit)

    def _draw_unit(self, canvas: Canvas, layer: int, unit: int, place: Point) -> None:
        theme, example, (doing, active, _) = canvas.theme, self.example, self.stage.value
        has_a = doing not in ("input", "forward") or layer <= active
        has_delta = doing not in ("input", "forward") and layer >= max(2, active)
        accent = self._accent(canvas)
        canvas.circle(place, RADIUS, mix(theme.background, accent, 0.12 * (layer == active)))
        canvas.circle(place, RADIUS, accent if layer == active else theme.line, 4)
        upper = Box(place[0] - RADIUS, place[1] - (26 if has_delta else 13), 2 * RADIUS, 26)
        if has_a:
            a = example.a[layer][unit]
            words = f"x {signed(a)}" if layer == 1 else f"a {a:.2f}"
            canvas.text(words, upper, 21, theme.net, "centre", bold=True)
        if has_delta:
            lower = upper._replace(y=place[1] - 1)
            words = f"δ {signed(example.delta[layer][unit], 3)}"
            canvas.text(words, lower, 17, theme.driver, "centre", bold=True)
