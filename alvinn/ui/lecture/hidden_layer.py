"""Draws the `hidden-layer` scene: each car over what it sees and what it has learned."""

from alvinn.lessons.hidden_layer import GREY, HiddenLayer
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.lecture.duel import draw_road, pens
from alvinn.ui.lecture.units import close_up, unit_pictures
from alvinn.ui.theme import DARK
from alvinn.ui.widgets.chart import keyed
from alvinn.ui.widgets.inputs import Spot
from alvinn.ui.widgets.pictures import retina_image
from alvinn.ui.widgets.strips import gauge, strip


def draw(canvas: Canvas, scene: HiddenLayer, box: Box) -> list[Spot]:
    theme, spots, halves = canvas.theme, [], box.columns(1, 1)
    for side, (half, pupil, name) in enumerate(zip(halves, scene.pupils, scene.names, strict=True)):
        below, road = half.cut_bottom(0.46 * half.height, gap=8)
        sees, weights = canvas.panel(below).columns(1, 1.7)
        label, weights = weights.cut_top(24, gap=3)
        whose = "Hidden units'" if len(pupil.layers) > 2 else "Four outputs'"
        canvas.text(f"{whose} weights", label, 18, theme.muted, "centre")
        if not scene.cars:
            spots += unit_pictures(canvas, weights, scene, pupil)
            title, words, bar, _ = canvas.panel(road).rows(3, 2, 0.6, 3)
            keyed(canvas, title, name, pens(theme)[side], 24)
            canvas.text(f"Learning from {len(pupil.Y):,} examples", words, 22, align="centre")
            gauge(canvas, bar, pupil.trainer.steps / pupil.steps, pens(theme)[side].colour)
            continue
        car = scene.cars[side]
        draw_road(canvas, road, car, name, side, 0 if scene.held else scene.lag)
        prediction = pupil.model().predict(car.drive.frame)
        spots += unit_pictures(canvas, weights, scene, pupil, prediction.activations[1])
        label, retina, band, shape = sees.rows(24, 130, 34, 26, gap=4)
        canvas.text("Retina", label, 18, theme.muted, "centre")
        canvas.picture(retina_image(prediction.activations[0], GREY.shape), retina.fit(32 / 30))
        canvas.explain(retina, "All that the net sees: brightness, with no colour.")
        strip(
            canvas,
            band,
            prediction.outputs,
            pupil.code,
            prediction.steering,
            pens(DARK)[side].colour,
        )
        canvas.explain(band, "Its K = 30 outputs, from hard left to hard right.")
        canvas.text("-".join(map(str, pupil.layers)), shape, 19, align="centre")
        canvas.explain(shape, f"The units in each of its L = {len(pupil.layers)} layers.")
    return [*spots, *close_up(canvas, halves[0], scene)]
