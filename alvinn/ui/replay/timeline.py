"""A whole recording in one bar: the driver's steering, the net's error, and what is excluded."""

import numpy as np

from alvinn.learning.review import Review
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.theme import mix

STEERING_SHARE = 0.6  # of the bar's height, when the net's error goes beneath


def frame_at(bar: Box, x: float, frames: int) -> int:
    return min(frames - 1, max(0, int((x - bar.x) / bar.width * frames)))


def clock(seconds: float) -> str:
    minutes, tenths = divmod(round(10 * seconds), 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def timeline(
    canvas: Canvas, box: Box, review: Review, index: int, marked: range, size: float
) -> Box:
    """Returns the bar itself."""
    theme = canvas.theme
    labels, bar = box.cut_left(3.6 * size, gap=6)
    upper, lower = labels.rows(STEERING_SHARE, 1 - STEERING_SHARE, gap=0)
    canvas.text("driver", upper if review.model else labels, size, theme.driver)
    if review.model:
        canvas.text("error", lower, size, theme.net)
    _traces(canvas, bar, review)

    def x_of(frame: float) -> float:
        return bar.at(frame / len(review), 0)[0]

    if marked:
        span = Box(x_of(marked.start), bar.y, x_of(marked.stop) - x_of(marked.start), bar.height)
        canvas.fill(span, theme.extra, opacity=0.25)
        canvas.outline(span.inset(-1), theme.extra, 2)
    for frame in review.worst:
        x, y = x_of(frame + 0.5), bar.bottom
        canvas.polygon([(x, y), (x - 5, y + 7), (x + 5, y + 7)], theme.bad)
    x = x_of(index + 0.5)
    canvas.fill(Box(x - 1, bar.y - 3, 2, bar.height + 3), theme.text)
    canvas.circle((x, bar.y - 1), 4, theme.text)
    return bar


def _traces(canvas: Canvas, bar: Box, review: Review) -> None:
    """Each column shows the extremes of its frames, so that no spike falls between two."""
    theme, width, height = canvas.theme, round(bar.width), round(bar.height)
    starts = np.arange(width) * len(review) // width
    steering = review.recording.steering / max(0.1, np.abs(review.recording.steering).max())
    down = ((np.arange(height) + 0.5) / height)[:, np.newaxis]

    middle = STEERING_SHARE / 2 if review.model else 0.5
    top = middle * (1 - np.maximum(np.maximum.reduceat(steering, starts), 0)) - 0.6 / height
    bottom = middle * (1 - np.minimum(np.minimum.reduceat(steering, starts), 0)) + 0.6 / height
    ink = ((down >= top) & (down <= bottom)).astype(np.uint8)
    if review.model:
        errors = np.maximum.reduceat(review.errors, starts)
        ink[down > 1 - 0.95 * (1 - STEERING_SHARE) * errors / max(errors.max(), 1e-9)] = 2

    # Excluded frames are faded and hatched, so that colour is not the only sign.
    out = np.logical_or.reduceat(review.excluded, starts)
    ink[:, out] += 3
    ink[:, out] = np.where(
        (np.arange(height)[:, np.newaxis] + np.flatnonzero(out)) % 9 < 2, 6, ink[:, out]
    )
    colours = [theme.background, theme.driver, theme.net]
    colours += [mix(colour, theme.line, 0.75) for colour in colours] + [theme.muted]
    canvas.picture(np.array(colours, np.uint8).take(ink, axis=0), bar)
