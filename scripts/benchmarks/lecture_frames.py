"""How long each picture of the lecture takes, clicked through in a real window. Needs Xvfb."""

import time
from collections.abc import Callable, Iterator

import numpy as np
import pygame

from alvinn.api.lecture import prepare
from alvinn.lessons import SCENES
from alvinn.lessons.programme import Programme
from alvinn.ui.app import FRAME_RATE, Show, Window
from alvinn.ui.lecture.stage import Lecture

from .common import section, table
from .frame_times import real_display

SIZE, SHARE = (1280, 720), 0.4  # of each step's own time is played
LONG_STEPS_S = {("hidden-layer", 2): 4, ("recovery", 0): 3, ("driving", 1): 9, ("challenge", 0): 23}


def run() -> str:
    with real_display():
        rows = [
            [
                f"`{name}`",
                f"{first:.0f}",
                *(f"{ms:.1f}" for ms in np.percentile(rest, (50, 99, 100))),
            ]
            for name, (first, *rest) in frames_ms(time.perf_counter, visible=True)
        ]
    return section(
        "The lecture's frame times",
        "Milliseconds to update, draw and present one picture at {}x{} in a real window under "
        "Xvfb, which has no graphics hardware; 60 a second allows 16.7. Page Down goes through "
        "every step of every scene, and the pictures at its presses are counted.".format(*SIZE),
        table(["Scene", "Opening", "Median", "99th percentile", "Longest after it"], rows),
    )


def frames_ms(clock: Callable[[], float], visible: bool) -> Iterator[tuple[str, list[float]]]:
    prepare(0)
    marks = [clock()]
    programme = Programme()
    window = Window(Lecture(programme), Show(size=SIZE), visible)
    for name in SCENES:
        for step, cue in enumerate(programme.scene.cues):
            for _ in range(round(LONG_STEPS_S.get((name, step), SHARE * cue.seconds) * FRAME_RATE)):
                if visible:
                    pygame.event.pump()
                window.advance(1 / FRAME_RATE)
                window.draw()
                marks.append(clock())
            window.handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_PAGEDOWN))
        yield name, (1000 * np.diff(marks)).tolist()
        marks = marks[-1:]
    window.screen.close()
    window.close()
