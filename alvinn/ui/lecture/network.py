"""Draws the `network` scene."""

import numpy as np

from alvinn.lessons.material import RETINA
from alvinn.lessons.network import Network
from alvinn.lessons.pupil import DEGREES
from alvinn.lessons.scene import signed
from alvinn.net import Array
from alvinn.ui.box import Box, Point
from alvinn.ui.canvas import Canvas
from alvinn.ui.theme import DARK, mix
from alvinn.ui.widgets.pictures import retina_image, signed_image
from alvinn.ui.widgets.road import badge, road_view
from alvinn.ui.widgets.strips import gauge
from alvinn_sim.drivers import teacher_steering

FAINTEST_PULL = 0.4  # with many outputs, fainter lines would only be clutter


def draw(canvas: Canvas, scene: Network, box: Box) -> None:
    left, right = box.columns(0.37, 0.63)
    errors, road = left.cut_bottom(206)
    road_view(canvas, road, scene.drive.world, scene.lag)
    line = road.inset(10)._replace(height=34)
    if scene.pupil.done:
        badge(canvas, line, "This net is steering", 20, DARK.net)
    else:
        badge(canvas, line, "Learning from the teacher", 20, DARK.driver)
    _errors(canvas, scene, canvas.panel(errors, "Steering error on another road", 18))
    _net(canvas, scene, canvas.panel(right))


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


def _net(canvas: Canvas, scene: Network, box: Box) -> None:
    theme, model, shape = canvas.theme, scene.pupil.model, RETINA.shape
    x, hidden, h = model.predict(scene.drive.frame).activations
    Theta1, Theta2 = model.Thetas
    names, flow = box.cut_left(104)
    top, _, middle, _, bottom = flow.rows(132, 26, 100, 62, 190, gap=0)
    outputs = f"{len(h)} output{'s' * (len(h) > 1)}"
    for name, size, row in (
        ("Retina", f"{len(x)} inputs", top),
        ("Hidden", f"{len(hidden)} units", middle),
        ("Steering", outputs, bottom),
    ):
        first, second = Box(names.x, row.centre[1] - 30, names.width, 52).rows(1, 1, gap=0)
        canvas.text(name, first, 20, bold=True)
        canvas.text(size, second, 18, theme.muted)

    retina = top.fit(32 / 30)
    camera = Box(top.x, top.y, retina.x - top.x - 30, top.height).fit(4 / 3)
    canvas.picture(scene.drive.frame, camera, smooth=True)
    canvas.text("→", Box(retina.x - 30, top.y, 30, top.height), 24, theme.muted, "centre")
    canvas.picture(retina_image(x, shape), retina)

    plot = bottom._replace(height=bottom.height - 68)
    cells = plot.columns(*[1] * len(h), gap=2)
    for unit, cell in enumerate(middle.columns(*[1] * len(hidden))):
        bar, picture = cell.fit(32 / 35).cut_bottom(11, gap=3)
        canvas.lines([retina.at(0.5, 1), picture.at(0.5, 0)], theme.muted, 2)
        _weights(canvas, bar.at(0.5, 1), cells, Theta2[:, 1 + unit] * hidden[unit])
        canvas.picture(signed_image(Theta1[unit, 1:], shape), picture)
        gauge(canvas, bar, float(hidden[unit]), theme.text)
    _outputs(canvas, scene, plot, cells, h)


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
