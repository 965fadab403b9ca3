"""How long each picture takes in the real window: update, draw and present. Needs Xvfb."""

import os
import time
from collections.abc import Callable
from functools import partial
from unittest.mock import patch

import numpy as np
import pygame

from alvinn.driving.bundled import bundled_for
from alvinn.driving.session import Session
from alvinn.lessons import SCENES
from alvinn.ui.app import FRAME_RATE, Screen, Show, Window, has_display
from alvinn.ui.cockpit import Cockpit
from alvinn.ui.lecture.stage import Lecture, prepare
from alvinn_sim.world import Course

from .common import section, table
from .keyboard import display

SIZES = ((1280, 720), (1920, 1080))
LONGEST_S = 20


def run() -> str:
    screens: dict[str, Callable[[], Screen]] = {
        "Cockpit, learning in mixed weather": lambda: Cockpit(
            Session(Course(weather="mixed"), "novice")
        ),
        "Cockpit, three nets": lambda: Cockpit(
            Session(Course("junction"), "keys", bundled_for("junction"))
        ),
        **{f"`{name}`": partial(Lecture, name, unattended=True) for name in SCENES},
    }
    with display() as environment, patch.dict(os.environ, environment):
        pygame.display.quit()
        assert has_display()
        prepare(0)
        rows = [[name, *(_times(make, size) for size in SIZES)] for name, make in screens.items()]
        pygame.display.quit()
    return section(
        "Frame times",
        "Milliseconds to update, draw and present one picture in a real window under Xvfb, which "
        "has no graphics hardware: median / 99th percentile / longest, the opening included. Each "
        "lecture scene works its own controls. Targets for the 99th percentile: 16 and 33.",
        table(["Screen", *("{}x{}".format(*size) for size in SIZES)], rows),
    )


def _times(make: Callable[[], Screen], size: tuple[int, int]) -> str:
    marks = [time.perf_counter()]
    screen = make()
    window = Window(screen, Show(size=size), visible=True)
    for _ in range(round(min(LONGEST_S, screen.default_seconds) * FRAME_RATE)):
        pygame.event.pump()
        screen.update(1 / FRAME_RATE)
        window.draw()
        marks.append(time.perf_counter())
    screen.close()
    window.close()
    return "{:.1f} / {:.1f} / {:.0f}".format(*np.percentile(np.diff(marks), (50, 99, 100)) * 1000)
