"""Draws the `cost` scene."""

import numpy as np

from alvinn.lessons.cost import LAMBDAS, Cost
from alvinn.lessons.material import LAYERS
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.lecture.units import close_up, unit_pictures
from alvinn.ui.theme import mix
from alvinn.ui.widgets.chart import Chart, Pen, legend, mark, ticks
from alvinn.ui.widgets.inputs import Spot

FIRST_TERM = (
    r"-\dfrac{1}{m}\,\sum_{i=1}^{m}\;\;\sum_{k=1}^{K}"
    r"\left[y_k^{(i)}\log\,h_k^{(i)}+(1-y_k^{(i)})\,\log(1-h_k^{(i)})\right]"
)
SECOND_TERM = (
    r"\dfrac{\lambda}{2m}\,\sum_{l=1}^{L-1}\;\sum_{i=1}^{s_{l+1}}\;\sum_{j=1}^{s_l}\,"
    r"(\Theta_{ij}^{(l)})^2"
)


def draw(canvas: Canvas, scene: Cost, box: Box) -> list[Spot]:
    formula, rest = box.cut_top(194)
    _formula(canvas, scene, canvas.panel(formula))
    weights, errors = rest.columns(1, 1)
    _errors(canvas, scene, canvas.panel(errors))
    return [*_weights(canvas, scene, canvas.panel(weights)), *close_up(canvas, weights, scene)]


def _formula(canvas: Canvas, scene: Cost, box: Box) -> None:
    theme, (J, fit, penalty, misfit) = canvas.theme, scene.sums()
    parts = (
        (r"J(\Theta)", J, "cost", theme.text),
        ("=", "=", "", theme.text),
        (FIRST_TERM, fit, misfit, theme.net),
        ("+", "+", "", theme.text),
        (SECOND_TERM, penalty, "penalty on large weights", theme.extra),
    )
    key, box = box.cut_bottom(24, gap=4)
    cells = box.inset(max(0, box.width - 1100) / 2, 0).columns(88, 34, 505, 30, 275, gap=0)
    for (tex, value, meaning, colour), cell in zip(parts, cells, strict=True):
        symbols, figure, words = cell.rows(90, 36, 24, gap=0)
        canvas.formula(tex, symbols, 29, colour)
        canvas.text(value, figure, 28, colour, "centre", bold=True)
        canvas.text(meaning, words, 18, theme.muted, "centre")
    sizes = f"m = {scene.m.value} examples,  K = {LAYERS[-1]} outputs,  L = {len(LAYERS)} layers:"
    canvas.text(f"{sizes}  s₁ = {LAYERS[0]},  s₂ = {LAYERS[1]},  s₃ = K", key, 19, align="centre")
    canvas.explain(
        cells[2],
        "How far the outputs h are from the targets y. Soft targets give it a floor.",
    )
    canvas.explain(cells[4], "Every weight squared, but for the biases: j starts at 1.")


def _weights(canvas: Canvas, scene: Cost, box: Box) -> list[Spot]:
    spots = []
    for index, row in zip((0, scene.lam.index), box.rows(1, 1), strict=True):
        heading, pictures = row.cut_top(28, gap=2)
        Theta = scene.pupils[index].trainer.Thetas[0]
        size = float(np.sqrt(np.mean(Theta[:, 1:] ** 2)))
        canvas.text(f"Weights with λ = {scene.lam.names[index]}", heading, 20, bold=True)
        canvas.text(f"RMS size {size:.2f}", heading, 18, canvas.theme.muted, "right")
        spots += unit_pictures(canvas, pictures, scene, scene.pupils[index])
    return spots


def _errors(canvas: Canvas, scene: Cost, box: Box) -> None:
    theme, now = canvas.theme, scene.terms[scene.lam.index]
    pens = {
        f"training {now.training:.2f}": Pen(theme.net),
    }
    if told := scene.shows("held-out"):
        pens[f"new road {now.held_out:.2f}"] = Pen(theme.driver, "square")
    canvas.explain(box, "J's first term above its floor: on the examples, and on a new road.")
    heading, box = box.cut_top(28, gap=2)
    canvas.text("Misfit", heading, 20, bold=True)
    legend(canvas, heading, pens)
    stops = range(len(LAMBDAS))
    names = {float(stop): name for stop, name in enumerate(scene.lam.names)}
    title = "← overfits          λ          underfits →" if told else "λ"
    axes = Chart(canvas, box, names, ticks(0, 2, 4, 6, 8), title, (-0.3, len(LAMBDAS) - 0.7))
    x, _ = axes.at(scene.lam.index, 0)
    band = Box(x - 16, axes.box.y, 32, axes.box.height)
    canvas.fill(band, mix(theme.panel, theme.line, 0.6), radius=4)
    curves = zip(*((terms.training, terms.held_out) for terms in scene.terms), strict=True)
    for errors, pen in zip(curves, pens.values(), strict=False):
        axes.line(stops, errors, pen.colour)
        for stop in stops:
            mark(canvas, axes.at(stop, errors[stop]), pen, 9 if stop == scene.lam.index else 5)
