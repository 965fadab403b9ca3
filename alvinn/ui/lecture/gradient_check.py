"""Draws the `gradient-check` scene."""

import numpy as np

from alvinn.lessons.gradient_check import (
    NAMES,
    NUDGES,
    GradientChecking,
)
from alvinn.lessons.sums import signed
from alvinn.net.gradient_check import EPSILON
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.theme import mix
from alvinn.ui.widgets.chart import Chart, Pen, keyed, mark
from alvinn.ui.widgets.inputs import Spot, spot
from alvinn.ui.widgets.strips import gauge

SECANT = (
    r"\dfrac{\partial J}{\partial\theta}\approx"
    r"\dfrac{J(\theta+\epsilon)-J(\theta-\epsilon)}{2\epsilon}"
)


def draw(canvas: Canvas, scene: GradientChecking, box: Box) -> list[Spot]:
    if scene.shows("timing"):
        timing, box = box.cut_bottom(100, gap=8)
        _timing(canvas, scene, canvas.panel(timing))
    secant, table = box.columns(1, 1)
    _secant(canvas, scene, canvas.panel(secant if scene.shows("table") else box))
    return _table(canvas, scene, canvas.panel(table)) if scene.shows("table") else []


def _secant(canvas: Canvas, scene: GradientChecking, box: Box) -> None:
    theme, epsilon, curve = canvas.theme, scene.epsilon.value, scene.curve
    formula, box = box.cut_top(62, gap=0)
    canvas.formula(SECANT, formula, 27)
    figures, box = box.cut_bottom(90, gap=0)
    margin = 0.15 * float(np.ptp(curve))
    low, high = float(curve.min()) - margin, float(curve.max()) + margin
    across = {0.0: NAMES[scene.weight]}
    if epsilon >= 1:
        across |= {-epsilon: "−ε", epsilon: "+ε"}
    ends = {low: f"{low:.2f}", (low + high) / 2: "J", high: f"{high:.2f}"}
    axes = Chart(canvas, box, across, ends, x_range=(NUDGES[0], NUDGES[-1]))
    canvas.explain(box, "J as one weight changes. The secant joins its values at −ε and +ε.")
    axes.line(NUDGES, curve, theme.text, 4)

    slope, secant = float(scene.check.backprop[scene.weight]), scene.secant_slope
    here, left, right = scene.J(0), scene.J(-epsilon), scene.J(epsilon)
    by_backprop, by_secant = Pen(theme.net), Pen(theme.driver, "square")
    x = np.linspace(NUDGES[0], NUDGES[-1], 200)
    for y, pen in (
        (here + slope * x, by_backprop),
        ((left + right) / 2 + secant * x, by_secant),
    ):
        inside = (low <= y) & (y <= high)
        axes.line(x[inside], y[inside], pen.colour, 2.5)
    for nudge, J in ((-epsilon, left), (epsilon, right)):
        canvas.lines([axes.at(nudge, J), axes.at(nudge, low)], theme.muted, 1)
        mark(canvas, axes.at(nudge, J), by_secant, 8)
    mark(canvas, axes.at(0, here), by_backprop)

    rows = [row.inset(max(0, row.width - 440) / 2, 0) for row in figures.rows(1, 1, 1, gap=0)]
    keyed(canvas, rows[0], "secant's slope", by_secant, 22)
    keyed(canvas, rows[1], "backprop's slope", by_backprop, 22)
    canvas.text("difference", rows[2].inset(25, 0), 22, theme.muted)
    values = signed(secant, 6), signed(slope, 6), signed(round(secant, 6) - round(slope, 6), 6)
    for row, value in zip(rows, values, strict=True):
        canvas.text(value, row, 24, align="right", mono=True)


def _table(canvas: Canvas, scene: GradientChecking, box: Box) -> list[Spot]:
    theme, check = canvas.theme, scene.check
    verdict, box = box.cut_bottom(76, gap=6)
    heading, *rows = box.rows(*[1] * (1 + len(NAMES)), gap=0)
    shares = 0.75, 1.3, 1.3, 0.35
    titles = ("weight", "backprop", "numerical")
    for title, cell in zip(titles, heading.columns(*shares), strict=False):
        canvas.text(title, cell, 22, theme.muted, "centre")
    for weight, (row, wrong) in enumerate(zip(rows, scene.wrong, strict=True)):
        if weight == scene.weight:
            canvas.fill(row, mix(theme.panel, theme.line, 0.55), radius=5)
        canvas.explain(row, "J's slope by this weight, found both ways. Click to see its secant.")
        name, ours, numerical, sign = row.columns(*shares)
        canvas.text(NAMES[weight], name, 26, align="centre")
        colour = theme.bad if wrong else theme.text
        canvas.text(signed(check.backprop[weight], 4), ours, 28, colour, "centre", wrong, True)
        canvas.text(signed(check.numerical[weight], 4), numerical, 28, None, "centre", mono=True)
        canvas.text("✗" if wrong else "✓", sign, 28, theme.bad if wrong else theme.good)
    colour = theme.good if check.passed else theme.bad
    canvas.outline(verdict, colour, 3, radius=8)
    canvas.explain(verdict, "The length of the two gradients' difference, over that of their sum.")
    first, second = verdict.inset(8, 5).rows(1.2, 1, gap=0)
    words = "✓ The gradient is right" if check.passed else "✗ Bug caught"
    canvas.text(words, first, 28, colour, "centre", bold=True)
    words = f"relative difference {check.relative_difference:.1g} at ε = {EPSILON:g}"
    canvas.text(words, second, 19, align="centre")
    return [spot(row, scene.choose, weight) for weight, row in enumerate(rows)]


def _timing(canvas: Canvas, scene: GradientChecking, box: Box) -> None:
    theme, timing = canvas.theme, scene.timing
    heading, *rows = box.rows(1, 1, 1, gap=2)
    title = f"One gradient of the driving net's {timing.weights:,} weights, timed here and now"
    canvas.text(title, heading, 18, theme.muted)
    if timing.checked:
        slower = f"{timing.check_ms / timing.backprop_ms:,.0f}× slower"
        canvas.text(slower, heading, 22, theme.driver, "right", bold=True)
    canvas.explain(box, "Both ways of finding one gradient, timed on this computer.")
    methods = (
        ("backprop: 1 pass", 1, timing.backprop_ms, theme.net),
        (
            f"check: {2 * timing.checked:,} passes",
            2 * timing.checked,
            timing.check_ms,
            theme.driver,
        ),
    )
    for (name, passes, ms, colour), row in zip(methods, rows, strict=True):
        label, row = row.cut_left(230)
        figure, bar = row.cut_right(130)
        canvas.text(name, label, 19, colour, bold=True)
        gauge(canvas, bar.inset(0, 6), max(0.004, passes / (2 * timing.weights)), colour)
        canvas.text(f"{ms:,.{0 if passes > 1 else 3}f} ms", figure, 19, align="right")
