"""How long each picture takes in the real window: update, draw and present. Needs Xvfb."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from functools import partial
from unittest.mock import patch

import numpy as np
import pygame

from alvinn.driving.bundled import bundled_for
from alvinn.driving.session import Session
from alvinn.ui.app import FRAME_RATE, Screen, Show, Window, has_display
from alvinn.ui.cockpit import Cockpit
from alvinn_sim.world import Course

from .common import section, table
from .keyboard import display

SIZE = 1280, 720
COCKPIT_S = 10
PRESSES = "adlawdlawdlaeudlaswd ladl"  # one every 0.4 s


def _learning(course: Course) -> Cockpit:
    session = Session(course, "novice", automatic=False)
    session.keeper.wanted = session.tuition.wanted = True  # saved as a person's drive is
    return Cockpit(session)


COCKPITS: dict[str, Callable[[], Screen]] = {
    f"Learning: {name}": partial(_learning, course)
    for name, course in {
        "one-lane, mixed weather": Course(weather="mixed"),
        "mixed landscapes": Course(landscape="mixed"),
        "a circuit": Course("circuit"),
        "traffic": Course("two-lane", traffic="moving"),
        "a town circuit, traffic, rain": Course(
            "circuit", "rain", landscape="town", traffic="moving"
        ),
    }.items()
}


@contextmanager
def real_display() -> Iterator[None]:
    """This process's windows open on a private display, and what they save is thrown away."""
    with (
        display() as environment,
        patch.dict(os.environ, environment),
        tempfile.TemporaryDirectory() as scratch,
        chdir(scratch),
    ):
        pygame.display.quit()
        assert has_display()
        yield
        pygame.display.quit()


def run() -> str:
    with real_display():
        rows = [[name, *times(make)] for name, make in COCKPITS.items()]
        nets = partial(Session, Course("junction"), "keys", bundled_for("junction"))
        rows.append(["Three nets, corrected", *times(lambda: Cockpit(nets()), PRESSES)])
    return section(
        "Frame times",
        "Milliseconds to update, draw and present one picture at {}x{} in a real window under "
        "Xvfb, which has no graphics hardware; 60 a second allows 16.7. The opening runs to the "
        "first picture. While learning, the drive and the net are being saved. The three nets get "
        "a key press every 0.4 s: steering, landscape, weather, erase, undo and save.".format(
            *SIZE
        ),
        table(["Screen", "Opening", "Median", "99th percentile", "Longest after it"], rows),
    )


def times(make: Callable[[], Screen], presses: str = "") -> list[str]:
    start, keys = time.perf_counter(), iter(presses)
    window = Window(make(), Show(size=SIZE), visible=True)
    window.draw()
    marks = [time.perf_counter()]
    for frame in range(COCKPIT_S * FRAME_RATE):
        pygame.event.pump()
        if frame % 24 == 23 and (key := next(keys, None)):
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                window.handle(pygame.Event(kind, key=ord(key)))
        window.advance(1 / FRAME_RATE)
        window.draw()
        marks.append(time.perf_counter())
    window.screen.close()
    window.close()
    spread = np.percentile(np.diff(marks), (50, 99, 100))
    return [f"{1000 * (marks[0] - start):.0f}", *(f"{1000 * s:.1f}" for s in spread)]
