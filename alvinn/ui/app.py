"""The window and its loop. The same screen runs in a notebook, or unseen and at full speed."""

import itertools
import math
import os
import sys
from abc import ABC, abstractmethod
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import pygame

from alvinn.driving.drive import check_seconds
from alvinn.errors import AlvinnError, require_extra, warn
from alvinn.files import check_outputs, check_suffix
from alvinn.signals import deferred_signals
from alvinn.ui import capture
from alvinn.ui.box import Point
from alvinn.ui.canvas import Canvas
from alvinn.ui.keyboard import meant_key
from alvinn.ui.notebook import in_notebook
from alvinn.ui.theme import DARK, LIGHT
from alvinn.ui.widgets.keys import Keys, help_overlay
from alvinn.ui.widgets.tooltip import tooltip

FRAME_RATE = 60
SMALLEST, LARGEST = (320, 240), (7680, 4320)
WINDOW_KEYS = [
    ("F", "full screen"),
    ("T", "light or dark"),
    ("H", "this help"),
    ("Q, Ctrl+Q", "quit"),
]


class Screen(ABC):
    """Whatever fills a window. Mouse positions reach it in the canvas's layout units."""

    title = "ALVINN"
    default_seconds = 10.0  # how long to run when nobody is there to close the window
    paused = False  # time spent paused does not count towards --seconds
    attended = False  # a person is at work here, so default_seconds must not cut them off
    typing = False  # letters are wanted as text, so F, T, H and Q are not the window's
    done = False
    farewell = ""  # where a person's work was saved: set by close(), and shown last

    @abstractmethod
    def update(self, seconds: float) -> None:
        """Called before each picture, paused or not, with the time since the last."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    def handle(self, event: pygame.Event) -> None:  # noqa: B027
        """Any event that the window itself has no use for."""

    def keys(self) -> Keys:
        """(key, what it does), for the help overlay."""
        return []

    def close(self) -> None:  # noqa: B027
        """Called however the run ends."""


@dataclass(frozen=True)
class Show:
    screenshot: Path | None = None
    video: Path | None = None
    seconds: float | None = None
    size: tuple[int, int] = (1280, 720)
    light: bool = False
    overwrite: bool = False

    def __post_init__(self) -> None:
        sides = zip(SMALLEST, self.size, LARGEST, strict=False)
        if len(self.size) != 2 or not all(a <= n <= b for a, n, b in sides):
            raise AlvinnError("The size must be from {}x{} to {}x{}.".format(*SMALLEST, *LARGEST))
        if self.seconds is not None:
            check_seconds(self.seconds)
        check_suffix(self.screenshot, ".png")
        check_suffix(self.video, *capture.FRAME_RATES)
        check_outputs(self.screenshot, self.video, overwrite=self.overwrite)
        if self.video and self.video.suffix.lower() == ".mp4":
            require_extra("video", "av")
        gif = self.video and self.video.suffix.lower() == ".gif"
        if gif and (self.seconds or 0) > capture.MAX_GIF_S:
            raise AlvinnError(
                f"A GIF can last {capture.MAX_GIF_S} s at most. Save an .mp4 instead."
            )


def has_display() -> bool:
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")  # or SDL swallows SIGTERM
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # or Windows crops it
    if sys.platform == "linux" and not os.getenv("WAYLAND_DISPLAY"):
        # X11 can take pixels directly; going by way of OpenGL is slow where there is no GPU.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        if not os.getenv("DISPLAY"):
            os.environ.setdefault("SDL_VIDEODRIVER", "dummy")  # or SDL complains as it looks
    try:
        pygame.display.init()
    except pygame.error:  # a display is named, but nothing answers there
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        pygame.display.init()
    return pygame.display.get_driver() not in ("dummy", "offscreen")


def can_interact(show: Show) -> bool:
    """Whether a person could drive in this run. In a notebook, a picture is made unseen."""
    return not (show.screenshot or show.video) if in_notebook() else has_display()


class Window:
    """A screen, the surface that it is drawn on, and the keys that every window has.

    Unless `visible`, it is only a surface, which is what a notebook shows.
    """

    def __init__(self, screen: Screen, show: Show, visible: bool = False) -> None:
        self.screen, self.show, self.visible = screen, show, visible
        self.theme = LIGHT if show.light else DARK
        self.helping = self.full = False
        self.elapsed_s = 0.0
        self._pointer: Point | None = None
        self._scale, self._real = 1.0, None
        if visible:
            pygame.joystick.init()
            desktop = pygame.display.get_desktop_sizes()[0]
            size = min(show.size[0], desktop[0]), min(show.size[1], desktop[1])
            self._real = pygame.Window(screen.title, size, resizable=True, allow_high_dpi=True)
            self._real.minimum_size = SMALLEST
            pygame.key.stop_text_input()  # or Korean and Chinese input methods swallow letters
        self._typing = False
        self.surface = pygame.Surface(show.size, depth=32)

    @property
    def over(self) -> bool:
        return self.screen.done or self.elapsed_s >= (self.show.seconds or math.inf) - 1e-6

    def advance(self, seconds: float) -> None:
        if self.helping:  # nobody can drive what they cannot see
            return
        self.elapsed_s += 0 if self.screen.paused else seconds
        self.screen.update(seconds)
        if self._real and self._typing != self.screen.typing:
            self._typing = self.screen.typing
            (pygame.key.start_text_input if self._typing else pygame.key.stop_text_input)()

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            event = pygame.Event(event.type, {**event.dict, "key": meant_key(event)})
        if event.type in (pygame.KEYDOWN, pygame.WINDOWLEAVE):
            self._pointer = None  # a mouse left lying somewhere must not hide the picture
        key = event.key if event.type == pygame.KEYDOWN and not self.screen.typing else None
        if event.type == pygame.VIDEORESIZE and not self._real:
            size = max(event.w, SMALLEST[0]), max(event.h, SMALLEST[1])
            self.surface = pygame.Surface(size, depth=32)
        elif event.type in (pygame.QUIT, pygame.WINDOWCLOSE) or key == pygame.K_q:
            self.screen.done = True
        elif key == pygame.K_ESCAPE:  # never quits: some clickers send it
            self.helping = False
            self._set_full(False)
        elif key in (pygame.K_f, pygame.K_F11, pygame.K_F5):
            self._set_full(not self.full)
        elif key == pygame.K_t:
            self.theme = DARK if self.theme is LIGHT else LIGHT
        elif key in (pygame.K_h, pygame.K_F1):
            self.helping = not self.helping
        elif hasattr(event, "pos"):
            place = event.pos[0] / self._scale, event.pos[1] / self._scale
            pointing = event.type == pygame.MOUSEMOTION and not any(getattr(event, "buttons", ()))
            self._pointer = place if pointing else None
            self.screen.handle(pygame.Event(event.type, {**event.dict, "pos": place}))
        else:
            self.screen.handle(event)

    def _set_full(self, full: bool) -> None:
        if self._real and full:
            self._real.set_fullscreen(desktop=True)  # on whichever monitor it is: the projector
        elif self._real:
            self._real.set_windowed()
        self.full = full

    def draw(self) -> Canvas:
        display = self._real.get_surface() if self._real else None
        if display and display.get_size() != self.surface.get_size():
            self.surface = pygame.Surface(display.get_size(), depth=32)
        canvas = Canvas(self.surface, self.theme)
        # On a Retina screen the mouse moves in points, and there are more pixels than points.
        density = self.surface.get_width() / self._real.size[0] if self._real else 1
        self._scale = canvas.scale / density
        self.screen.draw(canvas)
        if self.helping:
            help_overlay(canvas, [*self.screen.keys(), *WINDOW_KEYS])
        if self._pointer:
            tooltip(canvas, self._pointer)
        if self._real and display:
            display.blit(self.surface)
            self._real.flip()
        return canvas

    def close(self) -> None:
        if self._real:
            self._real.destroy()


def run(screen: Screen, show: Show) -> bool:
    """Until the window is closed or the time is up.

    In a notebook it returns False at once, and the screen lives on in the cell's output.
    """
    if in_notebook() and can_interact(show):
        require_extra("notebook", "anywidget")
        from alvinn.ui.notebook import embed

        embed(Window(screen, show))
        return False
    with deferred_signals() as signals:
        finished = False
        try:
            _play(screen, show, signals)
            finished = not signals
        finally:
            if screen.farewell and not finished:  # the caller will not get to say it
                warn(screen.farewell)
    return True


def _play(screen: Screen, show: Show, signals: list[int]) -> None:
    with ExitStack() as ending:
        ending.callback(pygame.display.quit)
        with ExitStack() as playing:
            playing.callback(screen.close)  # a person's work is put away before any film
            window = Window(screen, show, can_interact(show))
            playing.callback(window.close)
            film = None
            if show.video:
                film = ending.enter_context(capture.filming(show.video, show.size, show.overwrite))
            _loop(window, film, signals)
            if show.screenshot:
                still = Window(screen, show)  # at the size asked for, even on a smaller desktop
                still.theme = window.theme
                capture.save_still(still.draw().surface, show.screenshot, show.overwrite)


def _loop(window: Window, film: capture.AddFrame | None, signals: list[int]) -> None:
    screen, show, clock = window.screen, window.show, pygame.Clock()
    timed = show.seconds is None and (show.screenshot or show.video or not window.visible)
    every = FRAME_RATE // capture.FRAME_RATES[show.video.suffix.lower()] if show.video else 1
    for frame in itertools.count():
        if not window.visible:  # nobody could end a pause
            window.elapsed_s = frame / FRAME_RATE
        time_up = timed and window.elapsed_s >= screen.default_seconds - 1e-6
        if signals or window.over or (time_up and not (screen.attended and window.visible)):
            return
        seconds = 1 / FRAME_RATE
        if window.visible:
            late_s = min(clock.tick(FRAME_RATE) / 1000, 0.1)
            seconds = seconds if film else late_s  # a film keeps even time, however slow
            for event in pygame.event.get():
                window.handle(event)
        window.advance(seconds)
        filmed = film and frame % every == 0
        if window.visible or filmed:
            window.draw()
        if film and filmed:
            film(window.surface)
