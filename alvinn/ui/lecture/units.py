"""A pupil's hidden units as pictures of their weights. Click one to see it large, or silence it."""

from alvinn.arrays import Array
from alvinn.lessons.dials import Button
from alvinn.lessons.pupil import Pupil
from alvinn.lessons.scene import Scene
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.theme import BLACK, DARK
from alvinn.ui.widgets.inputs import Spot, input_row, spot
from alvinn.ui.widgets.pictures import grid, signed_image
from alvinn.ui.widgets.strips import gauge

STEERING_ERROR = "The RMS error of the front wheels' angle, on a road that the net has not seen."
WEIGHTS = "weights, laid out as the retina is: orange is positive, and blue negative."


def unit_picture(canvas: Canvas, box: Box, scene: Scene, pupil: Pupil, unit: int) -> Spot:
    canvas.picture(signed_image(pupil.trainer.Thetas[0][unit, 1:], pupil.retina.shape), box)
    canvas.explain(box, f"Hidden unit {unit + 1}'s {WEIGHTS} Click to see it large, or silence it.")
    if unit in pupil.silenced:
        canvas.fill(box, BLACK, opacity=0.55)
        for side in (0, 1):
            canvas.lines([box.at(side, 0), box.at(1 - side, 1)], DARK.bad, 3)
    return spot(box, scene.look_at, (pupil, unit))


def unit_pictures(
    canvas: Canvas, box: Box, scene: Scene, pupil: Pupil, activity: Array | None = None
) -> list[Spot]:
    """A net with no hidden layer shows some of its output units instead."""
    if len(pupil.layers) > 2:
        cells = list(grid(box, pupil.layers[1], 32 / 30, gap=5))
        for unit, level in enumerate([] if activity is None else activity.tolist()):
            bar, cells[unit] = cells[unit].cut_bottom(0.09 * cells[unit].height, gap=2)
            gauge(canvas, bar, level * (unit not in pupil.silenced), canvas.theme.text)
            canvas.explain(bar, "How active this unit is now, from 0 to 1.")
        return [unit_picture(canvas, cell, scene, pupil, unit) for unit, cell in enumerate(cells)]
    for output, cell in zip((6, 12, 17, 23), grid(box, 4, 32 / 30, gap=5), strict=True):
        canvas.picture(signed_image(pupil.trainer.Thetas[0][output, 1:], pupil.retina.shape), cell)
        canvas.explain(cell, f"Output unit {output + 1}'s {WEIGHTS}")
    return []


def close_up(canvas: Canvas, box: Box, scene: Scene) -> list[Spot]:
    """Over the box, if a unit has been clicked. A click anywhere else on it puts it away."""
    if not scene.close_up:
        return []
    pupil, unit = scene.close_up
    canvas.written = [line for line in canvas.written if not box.holds(line.box.centre)]
    canvas.explained = [each for each in canvas.explained if not box.holds(each[0].centre)]
    buttons, room = canvas.panel(box, f"Hidden unit {unit + 1}", 22).cut_bottom(44)
    canvas.outline(box, canvas.theme.net, 3, radius=8)
    unit_picture(canvas, room.fit(32 / 30), scene, pupil, unit)
    label = "Wake it" if unit in pupil.silenced else "Silence it"
    choices = [
        Button(label, "", lambda: pupil.silence(unit)),
        Button("Back", "", lambda: scene.look_at(None)),
    ]
    return [spot(box, scene.look_at, None), *input_row(canvas, buttons, choices)]
