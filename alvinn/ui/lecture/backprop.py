"""Draws the `backprop` scene."""

from itertools import product

import numpy as np

from alvinn.lessons.backprop import RADIUS, Backprop
from alvinn.lessons.material import RETINA, material
from alvinn.lessons.scene import signed
from alvinn.lessons.worked_example import LAYERS
from alvinn.ui.box import Box, Point
from alvinn.ui.canvas import Canvas
from alvinn.ui.theme import Colour, mix
from alvinn.ui.widgets.pictures import retina_image

FORMULAS = (
    r"a^{(l+1)}=g(\Theta^{(l)}a^{(l)})",
    r"\delta^{(4)}=a^{(4)}-y",
    r"\delta^{(l)}=(\Theta^{(l)})^T\delta^{(l+1)}\odot a^{(l)}\odot(1-a^{(l)})",
    r"\partial J/\partial\Theta_{ij}^{(l)}=a_j^{(l)}\delta_i^{(l+1)}",
)


def draw(canvas: Canvas, scene: Backprop, box: Box) -> None:
    theme = canvas.theme
    formulas, box = box.cut_top(78, gap=8)
    working, diagram = box.cut_bottom(84, gap=8)
    for number, cell in enumerate(formulas.columns(1.2, 0.95, 2.25, 1.35, gap=8)):
        canvas.formula(FORMULAS[number], canvas.panel(cell).inset(0, -4), 27)
        if number == scene.stage.value.formula:
            canvas.outline(cell, _accent(canvas, scene), 4, radius=8)
    lines = scene.lines()
    for line, row in zip(lines, canvas.panel(working).rows(*[1] * len(lines), gap=0), strict=True):
        canvas.text(line, row, 24, theme.text, "centre")
    example, diagram = canvas.panel(diagram).cut_left(0.135 * box.width)
    _example(canvas, scene, example)
    _net(canvas, scene, diagram)


def _accent(canvas: Canvas, scene: Backprop) -> Colour:
    theme = canvas.theme
    colours = {"input": theme.net, "forward": theme.net, "backward": theme.driver}
    return colours.get(scene.stage.value.doing, theme.good)


def _example(canvas: Canvas, scene: Backprop, box: Box) -> None:
    shared, example = material(scene.seed), scene.example
    heading, picture, label, meaning, cost = box.rows(26, 150, 34, 26, 60, gap=4)
    canvas.text("Example", heading, 18, canvas.theme.muted, "centre")
    retina = retina_image(shared.held_out.X[scene.turns[0]], RETINA.shape)
    canvas.picture(retina, picture.fit(32 / 30))
    canvas.text(f"y = {example.y:g}", label, 24, align="centre", bold=True)
    side = "steer right" if example.y else "steer left"
    canvas.text(side, meaning, 18, canvas.theme.muted, "centre")
    if scene.stage.index >= len(LAYERS) - 1:
        J = example.next_J if scene.stage.value.doing == "update" else example.J
        canvas.text(f"J = {J:.3f}", cost, 22, align="centre", bold=True)


def _net(canvas: Canvas, scene: Backprop, box: Box) -> None:
    heading, box = box.cut_top(26, gap=0)
    shown = {"gradient": "gradients", "update": "new weights"}.get(scene.stage.value.doing)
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
        _weights(canvas, scene, layer, places[layer], places[layer + 1])
    for layer in places:
        for unit, place in enumerate(places[layer]):
            _unit(canvas, scene, layer, unit, place)


def _weights(
    canvas: Canvas, scene: Backprop, layer: int, starts: list[Point], ends: list[Point]
) -> None:
    """Each line is labelled with its weight, or for one stage with its gradient."""
    theme, example, (doing, active, _) = canvas.theme, scene.example, scene.stage.value
    shown = {"gradient": example.D, "update": example.next_Thetas}.get(doing, example.Thetas)
    lit = not active or active == (layer if doing == "backward" else layer + 1)
    ink, places = _accent(canvas, scene) if lit else theme.muted, 3 if doing == "gradient" else 2
    labels, half = [], 43 if doing == "gradient" else 35
    for (i, end), (j, start) in product(enumerate(ends), enumerate(starts)):
        line = np.array([start, end])
        canvas.lines(line, ink if lit else theme.line, 3)
        along = (line[1] - line[0]) / np.linalg.norm(line[1] - line[0])
        if lit and active:
            tip, way = (line[0], -along) if doing == "backward" else (line[1], along)
            tip, across = tip - RADIUS * way, 9 * way[::-1] * (1, -1)
            canvas.polygon(np.array([tip, tip - 18 * way + across, tip - 18 * way - across]), ink)
        x, y = line[0] + (0.385 if len(ends) == 2 and i != j else 0.5) * (line[1] - line[0])
        labels.append((signed(shown[layer][i, j + 1], places), Box(x - half, y - 12, 2 * half, 24)))
    for words, plate in labels:
        canvas.fill(plate, theme.background, radius=12)
        canvas.text(words, plate, 18, ink, "centre", bold=lit)
    lit = lit and doing != "backward"  # no error flows back through a bias
    for i, (x, y) in enumerate(ends):
        line_of_text = Box(x - 66, y - 12 + (RADIUS + 18) * (1 if i else -1), 132, 24)
        words = f"bias {signed(shown[layer][i, 0], places)}"
        canvas.text(words, line_of_text, 18, ink if lit else theme.muted, "centre", bold=lit)


def _unit(canvas: Canvas, scene: Backprop, layer: int, unit: int, place: Point) -> None:
    theme, example, (doing, active, _) = canvas.theme, scene.example, scene.stage.value
    has_a = doing not in ("input", "forward") or layer <= active
    has_delta = doing not in ("input", "forward") and layer >= max(2, active)
    accent = _accent(canvas, scene)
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
