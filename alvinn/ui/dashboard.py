"""The cockpit's instruments: the road, the steering strips, and the inside of the net."""

import numpy as np

from alvinn.driving.session import Session
from alvinn.pilot.arbiter import UNSURE
from alvinn.pilot.saliency import saliency
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.theme import DARK, WHITE
from alvinn.ui.widgets.chart import Series, chart
from alvinn.ui.widgets.pictures import captioned, hidden_units, retina_image, signed_image
from alvinn.ui.widgets.road import badge, road_map, road_view
from alvinn.ui.widgets.strips import gauge, strip

MOST_STRIPS = 5
LONGEST_NAME = 12


def dashboard(canvas: Canvas, box: Box, session: Session, notice: str, size: float) -> Box:
    """Returns where the road is. `size` is that of the smallest print."""
    side, main = box.cut_right(min(470, max(23 * size, 0.33 * box.width)))
    rows = 1 + min(MOST_STRIPS, len(session.models))
    strips, road = main.cut_bottom(20 + 1.3 * size + rows * (44 if rows == 2 else 36))
    _road(canvas, road, session, notice, size)
    _strips(canvas, canvas.panel(strips), session, size)

    sees, hidden, cost, status = side.rows(1.12, 1, 0.9, 0.72)
    model = session.models[session.arbiter.leader]
    prediction = session.arbiter.predictions[session.arbiter.leader]
    shape, activations = model.retina.shape, prediction.activations
    pictures = {
        f"{shape[0]}×{shape[1]} retina": retina_image(activations[0], shape),
        "it recalls": model.memory.recall(session.seen) if model.memory else session.seen,
        "steers by": signed_image(saliency(model, prediction), shape),
    }
    cells = canvas.panel(sees, "What the net sees", size + 1).columns(1, 1, 1, gap=6)
    for cell, (caption, image) in zip(cells, pictures.items(), strict=True):
        captioned(canvas, cell, image, caption, size)
    room = canvas.panel(hidden, "Hidden units: weights and activity", size + 1)
    hidden_units(canvas, room, model.Thetas[0], shape, activations[1])
    room = canvas.panel(cost, "Cost J, above its floor", size + 1)
    steps = max(len(model.curve) - 1, 120 if session.learner else 1)
    chart(canvas, room, [Series(model.curve, canvas.theme.net)], (0, steps), size=size)
    _status(canvas, canvas.panel(status), session, size)
    return road


def _road(canvas: Canvas, box: Box, session: Session, notice: str, size: float) -> None:
    world = session.world
    road_view(canvas, box, world, session.lag)
    top, rest = box.inset(10).cut_top(38, gap=6)
    bottom, rest = rest.cut_bottom(32)
    if session.net_steers:
        name = _name(session, session.arbiter.leader)
        who = f"The {name} net is steering" if len(session.models) > 1 else "The net is steering"
    elif session.person_steers:
        who = "You are steering"
    else:
        who = f"The scripted {session.driver_name} is steering"
    corner, top = top.cut_right(112)
    badge(canvas, top, who, 22, DARK.net if session.net_steers else DARK.driver)
    road_map(canvas, corner._replace(height=112), world)
    if session.writer:
        state, colour = ("○ REC", WHITE) if session.net_steers else ("● REC", DARK.bad)
        line = rest._replace(height=30, width=top.width)
        badge(canvas, line, f"{state}  {session.writer.frames} frames on disk", size + 1, colour)
    left, right = bottom.columns(1, 1)
    speed = world.car.speed_mps
    badge(canvas, left, f"{speed:.0f} m/s · {speed * 3.6:.0f} km/h", size + 2)
    badge(canvas, right, f"{world.kind} · {world.forecast.name}", size + 2, align="right")
    if notice:
        badge(canvas, Box(rest.x, box.y + 130, rest.width, 46), notice[:90], 26, align="centre")


def _name(session: Session, number: int) -> str:
    name = session.names[number]
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"


def _strips(canvas: Canvas, box: Box, session: Session, size: float) -> None:
    theme, arbiter = canvas.theme, session.arbiter
    others = [i for i in range(len(session.models)) if i != arbiter.leader]
    shown = sorted([arbiter.leader, *others[: MOST_STRIPS - 1]])
    widest = max((model.code for model in session.models), key=lambda code: code.high)
    heading, body = box.cut_top(1.3 * size, gap=4)

    def cells(row: Box) -> tuple[Box, Box, Box]:
        name, rest = row.cut_left(6.4 * size if len(session.models) == 1 else 7.4 * size, gap=6)
        sure, band = rest.cut_right(6.6 * size)
        return name, band, sure

    _, band, sure = cells(heading)
    canvas.text("left", band, size, theme.muted)
    canvas.text("straight", band, size, theme.muted, "centre")
    canvas.text("right", band, size, theme.muted, "right")
    canvas.text("confidence", sure, size, theme.muted, "centre")

    first, *rows = body.rows(*[1] * (1 + len(shown)), gap=6)
    name, band, _ = cells(first)
    hands_on = not session.net_steers
    canvas.text("driver", name, size + 3, theme.driver, bold=hands_on)
    target = widest.encode(np.array([session.steering]))[0] * hands_on
    strip(canvas, band, target, widest, session.steering if hands_on else None, DARK.driver)

    for number, row in zip(shown, rows, strict=True):
        code, prediction = session.models[number].code, arbiter.predictions[number]
        name, band, sure = cells(row)
        steers = session.net_steers and number == arbiter.leader
        colour = theme.net if number == arbiter.leader else theme.muted
        canvas.text(_name(session, number), name, size + 3, colour, bold=steers)
        band = band.inset(band.width * (1 - code.high / widest.high) / 2, 0)  # one scale for all
        strip(canvas, band, prediction.outputs, code, prediction.steering, DARK.net)
        if steers:
            canvas.outline(band.inset(-2), theme.net, 3, radius=3)
        confidence = arbiter.confidences[number]
        figure, bar = sure.cut_right(3 * size, gap=4)
        gauge(
            canvas,
            bar.inset(0, bar.height / 2 - 6),
            confidence,
            theme.good if confidence >= UNSURE else theme.bad,
        )
        canvas.text(f"{confidence:.0%}", figure, size, align="right")


def _status(canvas: Canvas, box: Box, session: Session, size: float) -> None:
    theme, score = canvas.theme, session.drive.score
    top, middle, bottom = box.rows(1, 1, 1, gap=2)
    if session.learner and not session.net_steers:
        readiness = session.learner.readiness
        words = "Ready: Space hands over" if readiness.ready else "Learning as it watches"
        colour = theme.good if readiness.ready else theme.driver
        canvas.text(words, top, size + 4, colour, bold=True)
        gauge(canvas, middle.inset(0, middle.height / 2 - 7), readiness.level, colour)
        seen = f"{readiness.seconds:.0f} s seen · {session.learner.buffer.size:,} examples"
        canvas.text(seen, bottom, size + 1, theme.muted)
    else:
        canvas.text(f"The net has driven {score.metres / 1000:.2f} km", top, size + 3, bold=True)
        canvas.text(f"Interventions: {score.interventions}", middle, size + 2)
        offset = f"Off centre: {abs(session.world.offset_m):.2f} m"
        canvas.text(f"{offset} (RMS {score.offset_rms_m:.2f})", bottom, size + 1, theme.muted)
