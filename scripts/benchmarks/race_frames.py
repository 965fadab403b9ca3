"""How long each picture of a race of 30 cars takes in the real window. Needs Xvfb."""

import time
from dataclasses import replace

import numpy as np
import pygame

from alvinn.arrays import Floats
from alvinn.driving.race import GRID_S, HEAT_CARS, Tournament
from alvinn.pilot.model_file import load_bundled
from alvinn.ui.app import FRAME_RATE, Show, Window
from alvinn.ui.race import RaceScreen
from alvinn_sim.world import Course

from .common import DRIVING_SEED, section, table
from .frame_times import real_display

SECONDS = 25


def run() -> str:
    net, rng = load_bundled("circuit"), np.random.default_rng(0)
    field = {
        f"net {n}": replace(net, theta=net.theta + rng.normal(0, 0.02, net.theta.shape).astype("f"))
        for n in range(HEAT_CARS)
    }
    rows = []
    with real_display():
        for landscape in ("meadow", "town"):
            course = Course("circuit", seed=DRIVING_SEED, landscape=landscape)
            times_ms = _times_ms(RaceScreen(Tournament(field, course)))
            spread = np.percentile(times_ms, (50, 99, 100))
            rows.append([landscape, f"{1000 / times_ms.mean():.0f}", *(f"{t:.1f}" for t in spread)])
    return section(
        "A race of 30 cars",
        f"The first {SECONDS} s of a race at 1280x720 under Xvfb, while the cars are closest "
        "together. The nets are the bundled circuit's, each with noise added to its weights.",
        table(["Landscape", "Frames/s", "Median, ms", "99th percentile", "Longest"], rows),
    )


def _times_ms(screen: RaceScreen) -> Floats:
    window, marks = Window(screen, Show(), visible=True), list[float]()
    while screen.tournament.heat.clock_s < SECONDS:
        pygame.event.pump()
        window.advance(1 / FRAME_RATE)
        window.draw()
        if marks or screen.tournament.moment_s >= GRID_S - 0.1:  # from the end of the countdown
            marks.append(time.perf_counter())
    window.close()
    return np.diff(marks) * 1000
