"""Saving a stretch of a replay as a video, a picture at a time, while the window stays alive."""

import math
from collections.abc import Generator
from pathlib import Path

import pygame

from alvinn.learning.review import Review
from alvinn.ui import capture
from alvinn.ui.canvas import Canvas
from alvinn.ui.replay.view import replay_view
from alvinn.ui.theme import Theme

SIZE = (1280, 720)


def film(
    review: Review, frames: range, path: Path, theme: Theme, glow: bool
) -> Generator[float, None, None]:
    """Yields the share done. Closed early, it keeps what it has."""
    surface, step = pygame.Surface(SIZE, depth=32), review.frame_rate / capture.FRAME_RATES[".mp4"]
    pictures = math.ceil(len(frames) / step)
    with capture.filming(path, SIZE, overwrite=False) as add:
        for number in range(pictures):
            index = frames[min(len(frames) - 1, int(number * step))]
            review.work_nearby(index)
            canvas = Canvas(surface, theme)
            replay_view(canvas, canvas.area.inset(10), review, index, glow=glow)
            add(surface)
            yield number / pictures
