"""The cockpit's instruments: the strips, the inside of the net, and how the lesson is going."""

import math

import numpy as np

from alvinn.driving.session import Session
from alvinn.pilot.arbiter import UNSURE
from alvinn.pilot.output_code import OutputCode
from alvinn.pilot.saliency import saliency
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas, Still
from alvinn.ui.theme import DARK
from alvinn.ui.widgets.chart import Chart, ticks
from alvinn.ui.widgets.pictures import captioned, range_image, retina_image, signed_image
from alvinn.ui.widgets.strips import gauge, pointer, strip
from alvinn.ui.widgets.units import UnitsPanel
from alvinn.ui.windscreen import short_name

MOST_STRIPS = 5

MEANINGS = {
    "retina": "The camera's picture, shrunk: one input to the net for each pixel.",
    "it recalls": "The remembered scene that is most like this one. "
    "The worse the match, the lower the confidence.",
    "steers by": "Which pixels move the steering, found by backprop. "
    "Brightening an orange one steers right, and a blue one left.",
    "range": "A second retina: what the range finder meets, seen from above, with our car as "
    "the triangle. It shows other cars, and nothing of the road.",
    "cost": "J measures how wrong the outputs are. The targets are soft hills, so even a perfect "
    "net has some cost: that floor is taken off, and 0 here is perfect.",
    "driver": "The driver's steering, as the hill of outputs that would copy it.",
    "net": "One cell for each output unit, from hard left to hard right: bright is near 1. "
    "The net steers to the middle of the brightest hill.",
    "speed": "A second group of output units, from slow to fast. "
    "The blue pointer is the net's choice, and the orange one is the car's speed.",
    "confidence": "How sure the net is that it can drive here. If no net is, the car stops.",
    "lesson": "The gauge fills as the net gets the steering right on driving "
    "that it has not learned from yet.",
    "score": "An intervention is a moment when a person would have had to take over. "
    "Only the net's own driving is scored.",
}


class Dashboard:
    def __init__(self, session: Session) -> None:
        self.session, self.units = session, UnitsPanel(session)
        self._side = Still()

    def draw(self, canvas: Canvas, box: Box, size: float, hints: bool = True) -> Box:
        """Returns the room left for the road. `size` is that of the smallest print."""
        session = self.session
        side, main = box.cut_right(min(470, max(23 * size, 0.33 * box.width)))
        rows = 1 + min(MOST_STRIPS, len(session.models))
        speeds = any("speed" in model.codes for model in session.models)
        height = 20 + 1.3 * size + rows * (44 if rows == 2 else 36) + 40 * speeds
        strips, road = main.cut_bottom(height)
        _strips(canvas, canvas.panel(strips), session, speeds, size)
        # The side changes once a step. It is redrawn a picture later, as a step's own is busy.
        step = session.world.steps + (session.lag < 0.8)
        silenced = [sorted(units) for units in session.silenced]
        key = step, size, silenced, self.units.chosen, session.net_steers, session.drive.stretch
        self._side.draw(canvas, side, key, lambda: self._draw_side(canvas, side, size, hints))
        return road

    def _draw_side(self, canvas: Canvas, box: Box, size: float, hints: bool) -> None:
        session = self.session
        sees, hidden, cost, status = box.rows(1.12, 1.1, 0.8, 0.72)
        if not self.units.draw_large(canvas, box._replace(height=cost.bottom - box.y), size):
            _sees(canvas, canvas.panel(sees, "What the net sees", size + 1), session, size)
            self.units.draw(canvas, hidden, size)
            _cost(canvas, cost, session, size)
        if session.net_steers:
            _score(canvas, canvas.panel(status), session, size)
        else:
            _lesson(canvas, canvas.panel(status), session, size, hints)


def _sees(canvas: Canvas, box: Box, session: Session, size: float) -> None:
    model = session.arbiter.models[session.arbiter.leader]
    prediction = session.arbiter.predictions[session.arbiter.leader]
    shape = model.retina.shape
    camera, ranges = np.split(prediction.activations[0], [math.prod(shape)])
    pictures = {"retina": retina_image(camera, shape)}
    if model.range_retina:
        pictures["range"] = range_image(ranges, model.range_retina.shape)
    if model.memory:
        pictures["it recalls"] = model.memory.recall(model.fitted(session.seen.frame))
    pictures["steers by"] = signed_image(saliency(model, prediction), shape)
    cells = box.columns(*[1] * len(pictures), gap=6)
    for cell, (name, image) in zip(cells, pictures.items(), strict=True):
        sized = name == "retina" and len(pictures) < 4
        place = captioned(canvas, cell, image, f"{shape[0]}×{shape[1]} " * sized + name, size)
        canvas.explain(cell, MEANINGS[name])
        if name == "range" and model.range_retina:  # with the car itself on it, for scale
            rows = model.range_retina.ahead_m[::-1]
            up = float(np.interp(1, rows, np.arange(len(rows)) + 0.5)) / len(rows)
            x, y = place.at(0.5, 1 - up)
            canvas.polygon([(x, y - 6), (x - 4, y + 5), (x + 4, y + 5)], DARK.bad)


def _cost(canvas: Canvas, box: Box, session: Session, size: float) -> None:
    curve = session.models[session.arbiter.leader].curve
    room = canvas.panel(box, "Cost J, above its floor", size + 1)
    top = float(f"{1.05 * np.max(curve, initial=0, where=np.isfinite(curve)):.2g}") or 1
    steps = max(len(curve) - 1, 1 if session.correcting else 120)
    plot = Chart(canvas, room, {}, ticks(0, top), x_range=(0, steps), size=size)
    plot.line(np.arange(len(curve)), curve, canvas.theme.net, 2)
    canvas.explain(box, MEANINGS["cost"])


def _strips(canvas: Canvas, box: Box, session: Session, speeds: bool, size: float) -> None:
    theme, arbiter, models = canvas.theme, session.arbiter, session.models
    others = [i for i in range(len(models)) if i != arbiter.leader]
    shown = sorted([arbiter.leader, *others[: MOST_STRIPS - 1]])
    widest = max((model.code for model in models), key=lambda code: code.high)
    heading, body = box.cut_top(1.3 * size, gap=4)

    def cells(row: Box) -> tuple[Box, Box, Box]:
        name, rest = row.cut_left(6.4 * size if len(models) == 1 else 7.4 * size, gap=6)
        sure, band = rest.cut_right(6.6 * size)
        return name, band, sure

    _, band, sure = cells(heading)
    canvas.text("left", band, size, theme.muted)
    canvas.text("straight", band, size, theme.muted, "centre")
    canvas.text("right", band, size, theme.muted, "right")
    canvas.text("confidence", sure, size, theme.muted, "centre")
    canvas.explain(sure._replace(height=box.height), MEANINGS["confidence"])
    if speeds:
        row, body = body.cut_bottom(34, gap=6)
        if code := models[arbiter.leader].codes.get("speed"):
            _speed_strip(canvas, cells(row), session, code, size)

    first, *rows = body.rows(*[1] * (1 + len(shown)), gap=6)
    name, band, _ = cells(first)
    hands_on = not session.net_steers
    canvas.text("driver", name, size + 3, theme.driver, bold=hands_on)
    target = widest.encode(np.array([session.steering]))[0] * hands_on
    strip(canvas, band, target, widest, session.steering if hands_on else None, DARK.driver)
    canvas.explain(band, MEANINGS["driver"])

    for number, row in zip(shown, rows, strict=True):
        code, prediction = models[number].code, arbiter.predictions[number]
        name, band, sure = cells(row)
        steers = session.net_steers and number == arbiter.leader
        colour = theme.net if number == arbiter.leader else theme.muted
        canvas.text(short_name(session.names[number]), name, size + 3, colour, bold=steers)
        band = band.inset(band.width * (1 - code.high / widest.high) / 2, 0)  # one scale for all
        strip(canvas, band, prediction.outputs, code, prediction.steering, DARK.net)
        canvas.explain(band, MEANINGS["net"])
        if steers:
            canvas.outline(band.inset(-2), theme.net, 3, radius=3)
        confidence = arbiter.confidences[number]
        figure, bar = sure.cut_right(3 * size, gap=4)
        colour = theme.good if confidence >= UNSURE else theme.bad
        gauge(canvas, bar.inset(0, bar.height / 2 - 6), confidence, colour)
        canvas.text(f"{confidence:.0%}", figure, size, align="right")


def _speed_strip(
    canvas: Canvas, cells: tuple[Box, Box, Box], session: Session, code: OutputCode, size: float
) -> None:
    prediction = session.arbiter.predictions[session.arbiter.leader]
    name, band, figure = cells
    canvas.text("speed", name, size + 3, canvas.theme.net)
    strip(canvas, band, prediction.groups["speed"], code, session.world.car.speed_mps, DARK.driver)
    pointer(canvas, band, code, prediction.values["speed"], DARK.net)
    canvas.text(f"{prediction.speed:.0f} m/s", figure, size + 1, align="right")
    canvas.explain(band._replace(width=figure.right - band.x), MEANINGS["speed"])


def _lesson(canvas: Canvas, box: Box, session: Session, size: float, hints: bool) -> None:
    theme, learner = canvas.theme, session.learner
    top, middle, bottom = box.rows(1, 1, 1, gap=2)
    readiness = learner.readiness
    if session.not_learning:
        words, colour = session.not_learning, theme.bad
    elif not session.tuition.learned:
        words, colour = "Watching", theme.muted
    elif session.correcting:
        words, colour = f"Correcting {short_name(session.names[session.pupil])}", theme.driver
    elif readiness.ready:
        words, colour = "Ready" + ": Space hands over" * hints, theme.good
    else:
        words, colour = "Learning as it watches", theme.driver
    canvas.text(words, top, size + 4, colour, bold=True)
    if session.correcting:
        canvas.text("Space hands back" * hints, middle, size + 2)
    else:
        colour = theme.good if readiness.ready else theme.driver
        gauge(canvas, middle.inset(0, middle.height / 2 - 7), readiness.level, colour)
        canvas.explain(box, MEANINGS["lesson"])
    seen = f"{readiness.seconds:.0f} s learned · {learner.buffer.size:,} examples"
    canvas.text(seen, bottom, size + 1, theme.muted)


def _score(canvas: Canvas, box: Box, session: Session, size: float) -> None:
    theme, score, world = canvas.theme, session.drive.score, session.world
    top, middle, bottom = box.rows(1, 1, 1, gap=2)
    canvas.text(f"The net has driven {score.km:.2f} km", top, size + 3, bold=True)
    canvas.text(f"Interventions: {score.interventions}", middle, size + 2)
    if world.course.traffic != "none":
        more = f"Cars met: {score.cars_met} · collisions: {score.collisions}"
    elif score.free:
        more = f"Mean speed: {score.speed_mps:.1f} m/s"
    else:
        more = f"Off centre: {abs(world.offset_m):.2f} m (RMS {score.offset_rms_m:.2f})"
    canvas.text(more, bottom, size + 1, theme.muted)
    canvas.explain(box, MEANINGS["score"])
