"""Draws the `cost` scene."""

import numpy as np

from alvinn.lessons.cost import LAMBDAS, Cost
from alvinn.lessons.material import RETINA
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.theme import mix
from alvinn.ui.widgets.chart import Chart, Pen, legend, mark, ticks
from alvinn.ui.widgets.pictures import hidden_units

FIRST_TERM = (
    r"-\dfrac{1}{m}\,\sum_{i=1}^{m}\;\;\sum_{k=1}^{K}"
    r"\left[y_k^{(i)}\log\,h_k^{(i)}+(1-y_k^{(i)})\,\log(1-h_k^{(i)})\right]"
)
SECOND_TERM = r"\dfrac{\lambda}{2m}\,\sum_l\,\sum_i\;\sum_{j\geq 1}\,(\Theta_{ij}^{(l)})^2"


def draw(canvas: Canvas, scene: Cost, box: Box) -> None:
    formula, rest = box.cut_top(166)
    _formula(canvas, scene, canvas.panel(formula))
    weights, errors = rest.columns(1, 1)
    _weights(canvas, scene, canvas.panel(weights))
    _errors(canvas, scene, canvas.panel(errors))


def _formula(canvas: Canvas, scene: Cost, box: Box) -> None:
    theme, terms = canvas.theme, scene.terms[scene.lam.index]
    floor = terms.fit - terms.training
    misfit = f"misfit {terms.training:.2f} + the soft targets' floor {floor:.2f}"
    parts = (
        (r"J(\Theta)", f"{terms.fit + terms.penalty:.2f}", "cost", theme.text),
        ("=", "=", "", theme.text),
        (FIRST_TERM, f"{terms.fit:.2f}", misfit, theme.net),
        ("+", "+", "", theme.text),
        (SECOND_TERM, f"{terms.penalty:.2f}", "penalty on large weights", theme.extra),
    )
    cells = box.inset(max(0, box.width - 1100) / 2, 0).columns(80, 36, 530, 36, 240, gap=0)
    for (tex, value, meaning, colour), cell in zip(parts, cells, strict=True):
        symbols, figure, words = cell.rows(90, 36, 24, gap=0)
        canvas.formula(tex, symbols, 29, colour)
        canvas.text(value, figure, 28, colour, "centre", bold=True)
        canvas.text(meaning, words, 18, theme.muted, "centre")


def _weights(canvas: Canvas, scene: Cost, box: Box) -> None:
    for index, row in zip((0, scene.lam.index), box.rows(1, 1), strict=True):
        heading, pictures = row.cut_top(28, gap=2)
        Theta = scene.pupils[index].trainer.Thetas[0]
        size = float(np.sqrt(np.mean(Theta[:, 1:] ** 2)))
        canvas.text(f"Weights with λ = {scene.lam.names[index]}", heading, 20, bold=True)
        canvas.text(f"RMS size {size:.2f}", heading, 18, canvas.theme.muted, "right")
        hidden_units(canvas, pictures, Theta, RETINA.shape)


def _errors(canvas: Canvas, scene: Cost, box: Box) -> None:
    theme, now = canvas.theme, scene.terms[scene.lam.index]
    pens = {
        f"training {now.training:.2f}": Pen(theme.net),
        f"held-out {now.held_out:.2f}": Pen(theme.driver, "square"),
    }
    heading, box = box.cut_top(28, gap=2)
    canvas.text("Misfit", heading, 20, bold=True)
    legend(canvas, heading, pens)
    stops = range(len(LAMBDAS))
    names = {float(stop): name for stop, name in enumerate(scene.lam.names)}
    title = "← overfits          λ          underfits →"
    axes = Chart(canvas, box, names, ticks(0, 2, 4, 6, 8), title, (-0.3, len(LAMBDAS) - 0.7))
    x, _ = axes.at(scene.lam.index, 0)
    band = Box(x - 16, axes.box.y, 32, axes.box.height)
    canvas.fill(band, mix(theme.panel, theme.line, 0.6), radius=4)
    curves = zip(*((terms.training, terms.held_out) for terms in scene.terms), strict=True)
    for errors, pen in zip(curves, pens.values(), strict=True):
        axes.line(stops, errors, pen.colour)
        for stop in stops:
            mark(canvas, axes.at(stop, errors[stop]), pen, 9 if stop == scene.lam.index else 5)
