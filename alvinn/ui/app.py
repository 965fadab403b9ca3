"""The window and its loop. With no display, the same screen runs unseen, at full speed."""

import os
import sys
from abc import ABC, abstractmethod
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import pygame

from alvinn.driving.drive import check_seconds
from alvinn.errors import AlvinnError
from alvinn.files import check_writable
from alvinn.ui import capture
from alvinn.ui.canvas import Canvas
from alvinn.ui.theme import DARK, LIGHT
from alvinn.ui.widgets.keys import Keys, help_overlay

FRAME_RATE = 60
SMALLEST, LARGEST = (320, 240), (7680, 4320)
WINDOW_KEYS = [("F", "full screen"), ("T", "light or dark"), ("H", "this help"), ("Q", "quit")]


class Screen(ABC):
    """Whatever fills a window. Mouse positions reach it in the canvas's layout units."""

    title = "ALVINN"
    default_seconds = 10.0  # how long to run when nobody is there to close the window
    paused = False  # time spent paused does not count towards --seconds
    done = False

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
        if not all(a <= n <= b for a, n, b in zip(SMALLEST, self.size, LARGEST, strict=True)):
            raise AlvinnError("The size must be from {}x{} to {}x{}.".format(*SMALLEST, *LARGEST))
        if self.seconds is not None:
            check_seconds(self.seconds)
        for path, kinds in ((self.screenshot, [".png"]), (self.video, list(capture.FRAME_RATES))):
            if path and path.suffix.lower() not in kinds:
                raise AlvinnError(f"{path} must end in {' or '.join(kinds)}.")
            if path:
                check_writable(path, self.overwrite)
        gif = self.video and self.video.suffix.lower() == ".gif"
        if gif and (self.seconds or 0) > capture.MAX_GIF_S:
            raise AlvinnError(
                f"A GIF can last {capture.MAX_GIF_S} s at most. Save an .mp4 instead."
            )


def has_display() -> bool:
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


class Window:
    """A screen, the surface that it is drawn on, and the keys that every window has."""

    def __init__(self, screen: Screen, show: Show, visible: bool = False) -> None:
        self.screen, self.visible, self.theme = screen, visible, LIGHT if show.light else DARK
        self.helping = self.full = False
        self._scale, self._real = 1.0, None
        if visible:
            pygame.joystick.init()
            desktop = pygame.display.get_desktop_sizes()[0]
            size = min(show.size[0], desktop[0]), min(show.size[1], desktop[1])
            self._real = pygame.Window(screen.title, size, resizable=True)
            self._real.minimum_size = SMALLEST
        self.surface = pygame.Surface(show.size, depth=32)

    def handle(self, event: pygame.Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        if event.type == pygame.VIDEORESIZE:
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
        self._scale = canvas.scale
        self.screen.draw(canvas)
        if self.helping:
            help_overlay(canvas, [*self.screen.keys(), *WINDOW_KEYS])
        if self._real and display:
            display.blit(self.surface)
            self._real.flip()
        return canvas

    def close(self) -> None:
        if self._real:
            self._real.destroy()


def run(screen: Screen, show: Show) -> None:
    """Until the window is closed or the time is up."""
    with ExitStack() as ending:
        ending.callback(pygame.display.quit)
        ending.callback(screen.close)
        window, limit_s = Window(screen, show, has_display()), show.seconds
        ending.callback(window.close)
        if limit_s is None and (show.screenshot or show.video or not window.visible):
            limit_s = screen.default_seconds
        film, film_rate = None, 0
        if show.video:
            film = ending.enter_context(capture.filming(show.video, show.size, show.overwrite))
            film_rate = capture.FRAME_RATES[show.video.suffix.lower()]

        clock, elapsed_s, frames = pygame.Clock(), 0.0, 0
        while not screen.done and (limit_s is None or elapsed_s < limit_s - 1e-6):
            seconds = 1 / FRAME_RATE
            if window.visible:
                late_s = min(clock.tick(FRAME_RATE) / 1000, 0.1)
                seconds = seconds if film else late_s  # a film keeps even time, however slow
                for event in pygame.event.get():
                    window.handle(event)
            elapsed_s += 0 if screen.paused and window.visible else seconds
            screen.update(seconds)
            filmed = film and frames % (FRAME_RATE // film_rate) == 0
            if window.visible or filmed:
                window.draw()
            if film and filmed:
                film(window.surface)
            frames += 1
        if show.screenshot:
            still = Window(screen, show)  # at the size asked for, even if the desktop is smaller
            still.theme = window.theme
            capture.save_still(still.draw().surface, show.screenshot, show.overwrite)
