"""Draws the `backprop` scene. A line has the colour of its row in the matrix beneath it."""

from itertools import product

from alvinn.lessons.backprop import Backprop
from alvinn.lessons.sums import plain, symbol
from alvinn.lessons.worked_example import TINY
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.lecture.tiny_net import Diagram, example_picture, matrix, working
from alvinn.ui.theme import mix

FORMULAS = {
    r"a^{(l+1)}=g(\Theta^{(l)}a^{(l)})": "Each layer's activations, from the layer before.",
    r"\delta^{(4)}=a^{(4)}-y": "The error of the last layer, L = 4.",
    r"\delta^{(l)}=(\Theta^{(l)})^T\delta^{(l+1)}\odot a^{(l)}\odot(1-a^{(l)})": (
        "Each layer's errors, from the layer after. ⊙ multiplies unit by unit."
    ),
    r"\partial J/\partial\Theta_{ij}^{(l)}=a_j^{(l)}\delta_i^{(l+1)}": "The slope by one weight.",
}


def draw(canvas: Canvas, scene: Backprop, box: Box) -> None:
    theme, (doing, active, _) = canvas.theme, scene.phase
    formulas, box = box.cut_top(60, gap=8)
    sums, box = box.cut_bottom(80, gap=8)
    accent = {"input": theme.net, "forward": theme.net, "backward": theme.driver}.get(doing)
    used = {"forward": 0, "backward": 1 if active == len(TINY) else 2, "gradient": 3}.get(doing)
    cells = formulas.columns(1.2, 0.95, 2.25, 1.35, gap=8)
    for number, (tex, cell) in enumerate(zip(FORMULAS, cells, strict=True)):
        canvas.formula(tex, canvas.panel(cell).inset(0, -6), 27)
        canvas.explain(cell, FORMULAS[tex])
        if number == used:
            canvas.outline(cell, accent or theme.good, 4, radius=8)
    working(canvas, sums, scene.lines())

    side, box = canvas.panel(box).cut_left(124, gap=0)
    heading, picture, cost = side.rows(1, 2.6, 1.6, gap=4)
    canvas.text(f"L = {len(TINY)} layers", heading._replace(height=26), 19, theme.muted, "centre")
    example_picture(canvas, picture.fit(124 / 146), scene.example)
    if scene.place.index >= len(TINY):
        J = scene.after.J if doing == "update" else scene.example.J
        canvas.text(f"J = {plain(J, 3)}", cost, 22, align="centre", bold=True)
        canvas.explain(cost, "The cost of this one example.")

    matrices, box = box.cut_bottom(100, gap=2)
    diagram = Diagram(canvas, box)
    for layer, cell in enumerate(matrices.inset(12, 0).columns(1, 1, 1), 1):
        _weights(canvas, scene, diagram, layer, cell)
    for layer, unit in diagram.places:
        has_a = doing not in ("input", "forward") or layer <= active
        has_delta = doing not in ("input", "forward") and layer >= max(2, active) and unit
        a = scene.example.a[layer][unit - 1] if has_a else None
        delta = scene.example.delta[layer][unit - 1] if has_delta else None
        diagram.unit(layer, unit, a, delta, accent if layer == active and unit else None)


def _weights(canvas: Canvas, scene: Backprop, diagram: Diagram, layer: int, box: Box) -> None:
    theme, example, (doing, active, _) = canvas.theme, scene.example, scene.phase
    shown = {"gradient": example.D, "update": scene.after.Thetas}.get(doing, example.Thetas)[layer]
    lit = not active or active == (layer if doing == "backward" else layer + 1)
    inks = [theme.good, theme.extra]
    way = {"forward": 1, "backward": -1}.get(doing, 0) * lit
    for start, row in product(range(3), range(len(shown))):
        idle = not lit or (doing == "backward" and not start)  # no error flows into a bias unit
        ink = mix(theme.panel, inks[row], 0.3 if idle else 1)
        diagram.line(layer, start, row + 1, ink, 0 if idle else way)

    title, sources, rows = box.inset(max(3, box.width / 2 - 120), 0).rows(25, 21, 54, gap=0)
    Theta = symbol("Θ", layer)
    name = {"gradient": f"slopes ∂J/∂{Theta}", "update": f"new weights {Theta}"}
    canvas.text(name.get(doing, f"weights {Theta}"), title, 19, align="centre", bold=lit)
    letter = "x" if layer == 1 else "a"
    for words, cell in zip(
        ("from +1", f"{letter}₁", f"{letter}₂"), sources.columns(1, 1, 1, gap=0), strict=True
    ):
        canvas.text(words, cell.inset(3, 0), 17, theme.muted, "right")
    rows = rows._replace(height=27 * len(shown))
    cells = matrix(canvas, rows, shown, 3 if doing == "gradient" else 2, inks, 20)
    for row, column in product(range(len(shown)), range(3)):
        source = f"unit {column}" if column else "the bias unit"
        about = f"the weight from {source} of layer {layer} to unit {row + 1} of layer {layer + 1}."
        what = "The slope of J by" if doing == "gradient" else "This is"
        canvas.explain(cells[row][column], f"{what} {symbol('Θ', layer, row + 1, column)}, {about}")
