"""The replay window: what each key and the mouse do."""

from collections.abc import Generator
from pathlib import Path

import pygame

from alvinn.errors import AlvinnError
from alvinn.files import unused_name
from alvinn.learning.review import Review
from alvinn.ui.app import Screen
from alvinn.ui.box import Point
from alvinn.ui.canvas import Canvas
from alvinn.ui.replay.film import film
from alvinn.ui.replay.timeline import frame_at
from alvinn.ui.replay.view import Targets, replay_view
from alvinn.ui.theme import DARK
from alvinn.ui.widgets.keys import Keys, key_bar

SLOWEST, FASTEST = 1 / 8, 64
JUMP_S, NOTICE_S, STOCK_S = 10.0, 4.0, 0.5
HOLD_S, HELD_SPEED = 0.3, 3.0  # an arrow held for this long scrubs at this speed
WORK_S = 0.006  # of each sixtieth of a second, for the net to see more frames
ARROWS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}
SHIFTS = (pygame.K_LSHIFT, pygame.K_RSHIFT)
HOW_TO_MARK = "Mark a stretch first: I at its start, O at its end"


class Replay(Screen):
    title = "ALVINN replay"

    def __init__(self, review: Review, start: int = 0, close_at_end: bool = False) -> None:
        self.review, self.close_at_end = review, close_at_end
        self.speed, self.marked, self.glow = 1.0, range(0), True
        self.targets: Targets | None = None  # as last drawn
        self._position = float(start)  # in frames
        self._held, self._held_s = 0, 0.0  # the direction of an arrow key that is down
        self._dragging = self._shifted = False
        self._anchor: int | None = None  # where a drag that marks began
        self._visited: int | None = None  # the last of the worst moments jumped to
        self._notice, self._notice_s, self._stock_s = "", 0.0, 0.0
        self._film: Generator[float, None, None] | None = None
        self._film_path, self._theme = Path(), DARK

    @property
    def index(self) -> int:
        return int(self._position)

    def keys(self) -> Keys:
        worst = [("N B", "next worst, back"), ("S", "steers by")] if self.review.model else []
        return [
            ("Space", "play" if self.paused else "pause"),
            ("← →", "step"),
            *worst,
            ("I O", "mark"),
            ("X", "exclude"),
            ("R", "restore"),
            ("V", "video"),
            ("↑ ↓", "speed"),
            ("C", "clear the marks"),
            ("PgUp PgDn", f"back, on {JUMP_S:g} s"),
            ("Home End", "first, last frame"),
            ("Drag", "scrub along the bar"),
            ("Shift drag", "mark along the bar"),
        ]

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key in SHIFTS:
            self._shifted = event.type == pygame.KEYDOWN
        elif event.type == pygame.KEYDOWN:
            try:
                self._press(event.key)
            except AlvinnError as error:
                self._say(str(error))
        elif event.type == pygame.KEYUP and ARROWS.get(event.key) == self._held:
            self._held = 0
        elif event.type == pygame.MOUSEWHEEL:
            self._stop_at(self.index - event.y)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button in (1, 3):
            self._click(event.pos, marking=event.button == 3 or self._shifted)
        elif event.type == pygame.MOUSEMOTION and self._dragging:
            self._drag(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and event.button in (1, 3):
            self._dragging = False

    def _press(self, key: int) -> None:
        index, count, marked = self.index, len(self.review), self.marked
        match key:
            case pygame.K_SPACE | pygame.K_p:
                self.paused = not self.paused
                if not self.paused and index == count - 1:
                    self._go(0)
            case pygame.K_LEFT | pygame.K_RIGHT:
                self._held, self._held_s = ARROWS[key], 0.0
                self._stop_at(index + self._held)
            case pygame.K_UP | pygame.K_DOWN:
                wanted = self.speed * (2 if key == pygame.K_UP else 0.5)
                self.speed = min(FASTEST, max(SLOWEST, wanted))
            case pygame.K_PAGEUP | pygame.K_PAGEDOWN:
                jump = JUMP_S * self.review.frame_rate
                self._go(index + (jump if key == pygame.K_PAGEDOWN else -jump))
            case pygame.K_HOME | pygame.K_END:
                self._go(0 if key == pygame.K_HOME else count - 1)
            case pygame.K_n | pygame.K_b:
                self._visit_worst(1 if key == pygame.K_n else -1)
            case pygame.K_i:
                self.marked = range(index, max(marked.stop, index + 1))
            case pygame.K_o:
                self.marked = range(min(marked.start, index) if marked else index, index + 1)
            case pygame.K_s:
                self.glow = not self.glow
            case pygame.K_c:
                self.marked = range(0)
            case pygame.K_x | pygame.K_DELETE:
                self._set_excluded(marked, True)
            case pygame.K_r:
                here = (s for s in self.review.excluded_stretches() if index in s)
                self._set_excluded(marked or next(here, marked), False)
            case pygame.K_v:
                self._start_or_stop_film()

    def _go(self, position: float) -> None:
        self._position = min(len(self.review) - 1, max(0.0, position))

    def _stop_at(self, index: int) -> None:
        self._go(index)
        self.paused = True

    def _click(self, place: Point, marking: bool) -> None:
        if self.targets is None:
            return
        if self.targets.bar.inset(-10).holds(place):
            frame = frame_at(self.targets.bar, place[0], len(self.review))
            self._dragging, self._anchor = True, frame if marking else None
            self._drag(place)
        for row, frame in self.targets.rows:
            if row.holds(place):
                self._visited = frame
                self._stop_at(frame)

    def _drag(self, place: Point) -> None:
        assert self.targets
        self._stop_at(frame_at(self.targets.bar, place[0], len(self.review)))
        if self._anchor is not None:
            self.marked = range(min(self._anchor, self.index), max(self._anchor, self.index) + 1)

    def _visit_worst(self, step: int) -> None:
        worst = self.review.worst
        if not worst:
            self._say("No frames to rank" if self.review.model else "That needs a --model")
            return
        rank = worst.index(self._visited) + step if self._visited in worst else 0
        self._visited = worst[rank % len(worst)]
        self._stop_at(self._visited)

    def _set_excluded(self, frames: range, out: bool) -> None:
        if not frames:
            self._say(HOW_TO_MARK if out else "Go to an excluded stretch, or mark one")
            return
        self.review.set_excluded(frames, out)
        self.marked = range(0)
        if self.index not in frames:  # so that R undoes X, wherever playing had got to
            self._go(frames.start)
        self.paused = True
        span = f"frames {frames.start}:{frames.stop}"
        self._say(f"Excluded {span}. R restores them" if out else f"Restored {span}")

    def _start_or_stop_film(self) -> None:
        if self._film:
            self.close()
            self._say(f"Stopped: {self._film_path} has what was filmed so far")
            return
        self._film_path, self.paused = unused_name(Path("replay.mp4")), True
        frames = self.marked or range(len(self.review))
        self._film = film(self.review, frames, self._film_path, self._theme, self.glow)

    def _continue_film(self, pictures: Generator[float, None, None]) -> None:
        try:
            self._say(f"Saving {self._film_path}: {next(pictures):.0%}. V stops")
        except StopIteration:
            self._film = None
            self._say(f"Saved {self._film_path}")
        except (AlvinnError, OSError) as error:
            self._film = None
            self._say(f"Not saved: {error}")

    def _say(self, notice: str) -> None:
        self._notice, self._notice_s = notice, NOTICE_S

    def update(self, seconds: float) -> None:
        review = self.review
        self._notice_s -= seconds
        self._held_s += seconds
        if self._held and self._held_s > HOLD_S:
            self._go(self._position + self._held * HELD_SPEED * seconds * review.frame_rate)
        elif not self.paused:
            self._position += self.speed * seconds * review.frame_rate
            if self._position >= len(review):
                self._stop_at(len(review) - 1)
                self.done = self.done or self.close_at_end
        if self._film:
            self._continue_film(self._film)
        if review.waiting:
            review.work(self.index, 2 * WORK_S if self.paused else WORK_S)
            self._stock_s += seconds
            if self._stock_s >= STOCK_S:
                self._stock_s = 0.0
                review.take_stock()

    def draw(self, canvas: Canvas) -> None:
        self._theme = canvas.theme
        bar, room = canvas.area.inset(10).cut_bottom(26)
        pace = "paused" if self.paused else f"{self.speed:g}×"
        notice = self._notice if self._notice_s > 0 else ""
        self.targets = replay_view(
            canvas,
            room,
            self.review,
            self.index,
            glow=self.glow,
            marked=self.marked,
            pace=pace,
            notice=notice,
        )
        key_bar(canvas, bar, self.keys())

    def close(self) -> None:
        if self._film:
            self._film.close()
            self._film = None
