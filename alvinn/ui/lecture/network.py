"""Draws the `network` scene."""

import numpy as np

from alvinn.lessons.material import RETINA
from alvinn.lessons.network import Network
from alvinn.lessons.pupil import DEGREES
from alvinn.lessons.sums import signed
from alvinn.net import Array
from alvinn.ui.box import Box, Point
from alvinn.ui.canvas import Canvas
from alvinn.ui.lecture.tiny_net import BIAS
from alvinn.ui.lecture.units import STEERING_ERROR, close_up, unit_picture
from alvinn.ui.theme import DARK, mix
from alvinn.ui.widgets.inputs import Spot
from alvinn.ui.widgets.pictures import retina_image
from alvinn.ui.widgets.road import badge, road_view
from alvinn.ui.widgets.strips import gauge
from alvinn_sim.drivers import teacher_steering

NOTATION = {
    "L": "layers in the net",
    "s(l)": "units in layer l",
    "K": "output units",
    "+1": "a bias unit, not counted",
}
FAINTEST_PULL = 0.4  # with many outputs, fainter lines would only be clutter


def draw(canvas: Canvas, scene: Network, box: Box) -> list[Spot]:
    left, right = box.columns(0.37, 0.63)
    if scene.shows("errors"):
        errors, road = left.cut_bottom(206)
        _errors(canvas, scene, canvas.panel(errors, "Steering error on another road", 18))
        canvas.explain(errors, STEERING_ERROR)
    else:
        key, road = left.cut_bottom(206)
        for name, row in zip(NOTATION, canvas.panel(key).rows(1, 1, 1, 1), strict=True):
            symbol, meaning = row.cut_left(56)
            canvas.text(name, symbol, 26, canvas.theme.net, "centre", bold=True)
            canvas.text(NOTATION[name], meaning, 21)
    road_view(canvas, road, scene.drive.world, scene.lag)
    canvas.explain(road, "A road that the nets did not learn from.")
    line = road.inset(10)._replace(height=34)
    if scene.pupil.done:
        badge(canvas, line, "This net is steering", 20, DARK.net)
    else:
        badge(canvas, line, "Learning from the teacher", 20, DARK.driver)
    return [*_net(canvas, scene, canvas.panel(right)), *close_up(canvas, right, scene)]


def _errors(canvas: Canvas, scene: Network, box: Box) -> None:
    theme, worst = canvas.theme, max(scene.errors_deg.values())
    for (code, error), row in zip(scene.errors_deg.items(), box.rows(*[1] * 5), strict=True):
        (units, hill), chosen = code, code == scene.chosen
        name = "1 output" if units == 1 else f"{units}, {'hill' if hill else 'one-hot'}"
        label, rest = row.cut_left(124, gap=4)
        figure, bar = rest.cut_right(62, gap=4)
        colour = theme.net if chosen else theme.muted
        canvas.text(name, label, 18, colour, bold=chosen)
        gauge(canvas, bar.inset(0, 4), error / worst, colour)
        canvas.text(f"{error:.1f}°", figure, 18, colour, "right", chosen)


def _net(canvas: Canvas, scene: Network, box: Box) -> list[Spot]:
    theme, model, shape = canvas.theme, scene.pupil.model(), RETINA.shape
    x, hidden, h = model.predict(scene.drive.frame).activations
    names, flow = box.cut_left(122, gap=4)
    top, _, middle, _, bottom = flow.rows(132, 30, 100, 62, 190, gap=0)
    for name, size, row in (
        ("1: retina", f"s₁ = {len(x)}", top),
        ("2: hidden", f"s₂ = {len(hidden)}", middle),
        ("L = 3: out", f"s₃ = K = {len(h)}", bottom),
    ):
        label = Box(names.x, row.centre[1] - 30, names.width, 54)
        first, second = label.rows(1, 1, gap=0)
        canvas.text(name, first, 20, bold=True)
        canvas.text(size, second, 20, theme.net)
        canvas.explain(label, "The layer's number, and how many units it has, bias unit apart.")

    top_bias, top = top.cut_left(44)
    middle_bias, middle = middle.cut_left(44)
    retina = top.fit(32 / 30)
    camera = Box(retina.right + 30, top.y, top.right - retina.right - 30, top.height).fit(4 / 3)
    canvas.picture(scene.drive.frame, camera, smooth=True)
    canvas.text("←", Box(retina.right, top.y, 30, top.height), 24, theme.muted, "centre")
    canvas.picture(retina_image(x, shape), retina)

    canvas.explain(camera, "What the camera sees.")
    canvas.explain(retina, "The same, shrunk to 30 × 32 numbers: the net's inputs.")

    spots, plot = [], bottom._replace(height=bottom.height - 68)
    cells = plot.columns(*[1] * len(h), gap=2)
    for unit, cell in enumerate(middle.columns(*[1] * len(hidden))):
        bar, picture = cell.fit(32 / 35).cut_bottom(11, gap=3)
        canvas.lines([retina.at(0.5, 1), picture.at(0.5, 0)], theme.muted, 2)
        _weights(canvas, bar.at(0.5, 1), cells, model.Thetas[1][:, 1 + unit] * hidden[unit])
        canvas.lines([top_bias.at(0.5, 0.8), picture.at(0.3, 0)], theme.line, 1)
        spots.append(unit_picture(canvas, picture, scene, scene.pupil, unit))
        canvas.explain(bar, "How active this unit is now, from 0 to 1.")
        gauge(canvas, bar, float(hidden[unit]), theme.text)
    for cell in cells[:: max(1, len(cells) // 6)]:
        canvas.lines([middle_bias.at(0.5, 0.8), cell.at(0.5, 0)], theme.line, 1)
    for x_and_y in (top_bias.at(0.5, 0.8), middle_bias.at(0.5, 0.8)):
        disc = Box(*x_and_y, 0, 0).inset(-21)
        canvas.circle(disc.centre, 21, theme.text)
        canvas.text("+1", disc, 20, theme.panel, "centre", bold=True)
        canvas.explain(disc, BIAS)
    _outputs(canvas, scene, plot, cells, h)
    canvas.explain(
        plot, "The K outputs (bars), and the targets that the teacher would set (dashes)."
    )
    return spots


def _weights(canvas: Canvas, start: Point, cells: list[Box], pull: Array) -> None:
    """A line to each output that this unit pulls on now: orange for up, blue for down."""
    theme = canvas.theme
    for cell, value in zip(cells, np.tanh(pull / 5).tolist(), strict=True):
        if abs(value) > FAINTEST_PULL or len(cells) < 10:
            colour = mix(theme.line, theme.driver if value > 0 else theme.net, abs(value))
            canvas.lines([start, cell.at(0.5, 0)], colour, 1)


def _outputs(canvas: Canvas, scene: Network, plot: Box, cells: list[Box], h: Array) -> None:
    theme, code = canvas.theme, scene.pupil.code
    wanted, steering = teacher_steering(scene.drive.world), code.decode(h)
    targets = code.encode(np.array([wanted]))[0]
    canvas.fill(plot, theme.background)
    for cell, output, target in zip(cells, h.tolist(), targets.tolist(), strict=True):
        cell = cell.inset(max(0, cell.width - 90) / 2, 0)
        canvas.fill(
            Box(cell.x, cell.at(0, 1 - output)[1], cell.width, cell.height * output), theme.net
        )
        canvas.fill(Box(cell.x, cell.at(0, 1 - target)[1] - 2, cell.width, 4), theme.driver)

    scale = Box(plot.x, plot.bottom + 8, plot.width, 2)
    canvas.fill(scale, theme.line)
    span = scale.inset(cells[0].width / 2 if len(h) > 1 else 0, 0)
    x, y = span.at((steering - code.low) / (code.high - code.low), 0)
    canvas.polygon([(x, y - 4), (x - 10, y + 14), (x + 10, y + 14)], theme.net)
    ends, words = Box(plot.x, y + 14, plot.width, 46).rows(1, 1, gap=0)
    canvas.text("left", ends, 17, theme.muted)
    canvas.text("right", ends, 17, theme.muted, "right")
    ours, theirs = words.columns(1, 1.2)
    canvas.text(f"▮ outputs: {signed(DEGREES * steering, 1)}°", ours, 19, theme.net, bold=True)
    target = f"▬ targets: {signed(DEGREES * wanted, 1)}°"
    canvas.text(target, theirs, 19, theme.driver, "right", bold=True)
