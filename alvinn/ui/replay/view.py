"""The picture of a replay: one frame with the steering over it, and the instruments round it."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from alvinn.arrays import Array, Frame
from alvinn.learning.assessment import opinion
from alvinn.learning.review import NEARBY, WORST, Review
from alvinn.pilot.arbiter import UNSURE
from alvinn.pilot.model import Prediction
from alvinn.pilot.output_code import OutputCode
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.replay.timeline import clock, timeline
from alvinn.ui.theme import BLACK, DARK, WHITE, Colour
from alvinn.ui.widgets.chart import Chart, ticks
from alvinn.ui.widgets.pictures import signed_image
from alvinn.ui.widgets.road import badge
from alvinn.ui.widgets.strips import gauge, strip

SIZE = 15  # of the smallest print
LEFT, RIGHT = (255, 70, 200), (60, 255, 225)  # no road or verge has such colours
LONGEST_NAME = 28


class Targets(NamedTuple):
    """What the mouse can press."""

    bar: Box
    rows: list[tuple[Box, int]]  # of the list, each with the frame that it goes to


def replay_view(
    canvas: Canvas,
    box: Box,
    review: Review,
    index: int,
    *,
    glow: bool,
    marked: range = range(0),
    pace: str = "1×",
    notice: str = "",
) -> Targets:
    """With `glow`, the frame shows what the net steers by."""
    prediction = opinion(review.model, review.recording, index) if review.model else None
    bottom, top = box.cut_bottom(122)
    side, main = top.cut_right(min(440, 0.35 * top.width))
    strips, picture = main.cut_bottom(126 if prediction else 82)
    _picture(canvas, picture, review, index, glow, prediction, notice)
    _strips(canvas, canvas.panel(strips), review, index, prediction)

    traces, listing = side.rows(1, 1.12)
    _traces(canvas, traces, review, index)
    rows = _list(canvas, listing, review, index)
    heading, room = canvas.panel(bottom).cut_top(1.4 * SIZE, gap=8)
    _heading(canvas, heading, review, index, marked, pace)
    return Targets(timeline(canvas, room.inset(0, 2), review, index, marked, SIZE), rows)


def _picture(
    canvas: Canvas,
    box: Box,
    review: Review,
    index: int,
    glow: bool,
    prediction: Prediction | None,
    notice: str,
) -> None:
    canvas.fill(box, BLACK)
    frame, pull = review.recording.frame(index), None
    if glow and prediction and review.attention:
        frame = _glowing(frame, pull := review.attention(prediction))
    shown = box.fit(frame.shape[1] / frame.shape[0])
    canvas.picture(frame // 2 if review.excluded[index] else frame, shown, smooth=True)
    steering = float(review.recording.steering[index])
    top, rest = box.inset(10).cut_top(32, gap=6)
    bottom, rest = rest.cut_bottom(34)
    left, right = bottom.columns(1, 1)
    _pointer(canvas, shown, steering / review.reach, DARK.driver, 9)
    badge(canvas, left, f"driver {steering:+.2f}{_pedals(review, index)}", 20, DARK.driver)
    if prediction:
        _pointer(canvas, shown, prediction.steering / review.reach, DARK.net, 4)
        words = f"net {prediction.steering:+.2f}{_pace(prediction.speed, prediction.throttle)}"
        badge(canvas, right, words, 20, DARK.net, "right")
    if pull is not None:
        line, rest = rest.cut_bottom(28, gap=0)
        badge(canvas, line, "pulls left", SIZE, LEFT)
        badge(canvas, line, "pulls right", SIZE, RIGHT, "right")
        canvas.explain(line, "What the net steers by: which way each place pulls it. S hides this.")
    if prediction and review.model and (ranges := review.model.range_retina):
        cells = prediction.activations[0][-math.prod(ranges.shape) :]
        corner = Box(rest.right - 150, rest.bottom - 92, 150, 60)
        canvas.picture(signed_image(cells, ranges.shape), corner)
        canvas.outline(corner, DARK.line, 1)
        label = corner._replace(y=corner.bottom + 2, height=24)
        badge(canvas, label, "range scan", SIZE, align="right")

    name = review.recording.path.absolute().name
    left, right = top.columns(3, 1)
    badge(canvas, left, name if len(name) <= LONGEST_NAME else f"{name[:LONGEST_NAME]}…", SIZE + 2)
    if review.excluded[index]:
        badge(canvas, right, "excluded", SIZE + 2, DARK.bad, "right")
    if review.warning:
        line, rest = rest.cut_top(32, gap=6)
        badge(canvas, line, review.warning, SIZE + 2, DARK.bad)
    if notice:
        plate = rest._replace(height=60)
        canvas.fill(plate, BLACK, radius=7, opacity=0.78)
        if canvas.text_width(notice, 20) < plate.width - 20:
            canvas.text(notice, plate, 20, WHITE, "centre")
        else:
            canvas.paragraph(notice, plate.inset(10, 6), 18, WHITE)


def _glowing(frame: Frame, pull: Array) -> Frame:
    """The frame, tinted where it pulls the steering. Faint pulls are left clear."""
    pull = np.asarray(cv2.resize(pull, frame.shape[1::-1], interpolation=cv2.INTER_LINEAR))
    tint = np.array([LEFT, RIGHT], np.uint8).take(pull > 0, axis=0)
    cover = np.clip(1.3 * np.abs(pull) - 0.15, 0, 0.8).astype(np.float32)
    return np.asarray(cv2.blendLinear(tint, frame, cover, 1 - cover), np.uint8)


def _pedals(review: Review, index: int) -> str:
    """The driver's speed or throttle, where the net has one to set beside it."""
    recording, groups = review.recording, review.model.codes if review.model else {}
    motion, throttle = recording.odometry, recording.throttle
    return _pace(
        motion.speed_mps[index] if motion and "speed" in groups else None,
        throttle[index] if throttle is not None and "throttle" in groups else None,
    )


def _pace(speed: float | None, throttle: float | None) -> str:
    if speed is not None:
        return f" · {speed:.1f} m/s"
    return "" if throttle is None else f" · throttle {throttle:.2f}"


def _pointer(canvas: Canvas, box: Box, share: float, colour: Colour, width: float) -> None:
    """A curve that bends as hard as the steering. Few cameras say enough to draw the true path."""
    ahead = np.linspace(0, 1, 16)
    x = box.centre[0] + 0.36 * box.width * share * ahead**2
    y = box.bottom - 8 - 0.5 * box.height * ahead * (1 - 0.25 * abs(share) * ahead)
    for ink, thickness in ((BLACK, width + 2), (colour, width)):
        canvas.lines(np.column_stack([x, y]), ink, thickness)
        canvas.circle((x[-1], y[-1]), thickness + 2, ink)


def _strips(
    canvas: Canvas, box: Box, review: Review, index: int, prediction: Prediction | None
) -> None:
    theme, steering = canvas.theme, review.recording.steering[index : index + 1]
    code = review.model.code if review.model else OutputCode(30, -review.reach, review.reach)
    names, bands = box.cut_left(4.4 * SIZE, gap=6)
    if prediction:
        sure, bands = bands.cut_right(6.2 * SIZE)
    shares = (0.55, 1, 1) if prediction else (0.55, 1)
    name, band = names.rows(*shares, gap=5), bands.rows(*shares, gap=5)
    canvas.text("left", band[0], SIZE, theme.muted)
    canvas.text("straight", band[0], SIZE, theme.muted, "centre")
    canvas.text("right", band[0], SIZE, theme.muted, "right")
    canvas.text("driver", name[1], SIZE + 3, theme.driver)
    strip(canvas, band[1], code.encode(steering)[0], code, float(steering[0]), DARK.driver)
    if prediction:
        canvas.text("net", name[2], SIZE + 3, theme.net)
        strip(canvas, band[2], prediction.outputs, code, prediction.steering, DARK.net)
        title, figure, bar = sure.rows(*shares, gap=5)
        canvas.text("confidence", title, SIZE, theme.muted, "centre")
        canvas.text(f"{prediction.confidence:.0%}", figure, SIZE + 7, align="centre")
        colour = theme.good if prediction.confidence >= UNSURE else theme.bad
        gauge(canvas, bar.inset(0, bar.height / 2 - 6), prediction.confidence, colour)


def _traces(canvas: Canvas, box: Box, review: Review, index: int) -> None:
    theme, near = canvas.theme, review.nearby(index)
    frames, window = np.array(near, float), slice(near.start, near.stop)

    def chart(room: Box, title: str, *levels: float) -> Chart:
        inside, span = canvas.panel(room, title, SIZE + 1), (index - NEARBY, index + NEARBY)
        drawn = Chart(canvas, inside, {}, ticks(*levels), x_range=span, size=SIZE)
        canvas.lines([drawn.box.at(0.5, 0), drawn.box.at(0.5, 1)], theme.muted, 1)
        return drawn

    if review.model:
        box, lower = box.rows(1.7, 1)
        chart(lower, "Confidence", 0, 1).line(frames, review.confidence[window], theme.good, 2)
    title = f"Steering, ±{NEARBY / review.frame_rate:.0f} s (right is up)"
    steering = chart(box, title, -review.reach, 0, review.reach)
    steering.line(frames, review.recording.steering[window], theme.driver, 2)
    steering.line(frames, review.steering[window], theme.net, 2)


def _list(canvas: Canvas, box: Box, review: Review, index: int) -> list[tuple[Box, int]]:
    """The worst moments; or, with no net to be wrong, the excluded stretches."""
    if review.model:
        done = f" ({1 - review.waiting / len(review):.0%} searched)" if review.waiting else ""
        title = f"Worst moments{done}"
        gaps = np.abs(review.steering[review.worst] - review.recording.steering[review.worst])
        entries = [
            (frame, f"frame {frame}", f"off by {gap:.2f}")
            for frame, gap in zip(review.worst, gaps, strict=True)
        ]
    else:
        stretches = review.excluded_stretches()
        title = f"Excluded stretches: {len(stretches)}"
        first = sum(stretch.stop <= index for stretch in stretches) - WORST // 2
        first = max(0, min(first, len(stretches) - WORST))
        entries = [
            (s.start, f"{s.start}:{s.stop}", f"{len(s) / review.frame_rate:.1f} s")
            for s in stretches[first : first + WORST]
        ]
    room = canvas.panel(box, title, SIZE + 1)
    if not entries and not review.model:
        words = "Mark a stretch with I and O, or drag along the bar with Shift. X excludes it."
        canvas.paragraph(f"{words}\n\nGive --model to see a net's steering too.", room, SIZE + 1)
    targets = []
    for row, (frame, where, what) in zip(room.rows(*[1] * WORST, gap=0), entries, strict=False):
        if frame == index:
            canvas.fill(row.inset(-4, 0), canvas.theme.line, radius=4)
        when, place, amount = row.columns(0.7, 1.3, 1, gap=4)
        canvas.text(clock(frame / review.frame_rate), when, SIZE)
        canvas.text(where, place, SIZE, canvas.theme.muted)
        canvas.text(what, amount, SIZE, align="right")
        targets.append((row, frame))
    return targets


def _heading(
    canvas: Canvas, box: Box, review: Review, index: int, marked: range, pace: str
) -> None:
    theme, (left, middle, right) = canvas.theme, box.columns(1.75, 0.85, 1.15)
    now, end = clock(index / review.frame_rate), clock(len(review) / review.frame_rate)
    canvas.text(f"{now} of {end} · frame {index} · {pace}", left, SIZE + 1)
    if marked:
        canvas.text(f"marked {marked.start}:{marked.stop}", middle, SIZE + 1, theme.extra, "centre")
    facts = f"{np.count_nonzero(review.excluded):,} excluded"
    if review.assessment and not review.waiting:
        facts += f" · RMSE {review.assessment.rmse:.3f}"
    canvas.text(facts, right, SIZE + 1, theme.muted, "right")
