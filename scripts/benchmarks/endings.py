"""A person's drive in the real window, ended in every way; and random input. Needs Xvfb."""

import os
import pty
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path

import numpy as np
import pygame

import alvinn
from alvinn.driving.bundled import bundled_for
from alvinn.driving.session import Session
from alvinn.ui.app import Show, Window
from alvinn.ui.cockpit import Cockpit
from alvinn_sim.world import Course

from .common import ALVINN, section, table
from .keyboard import display

FRAMES, EVENTS = 135, 10_000
ENDINGS = {
    "Q": None,
    "Ctrl-C": signal.SIGINT,
    "SIGTERM": signal.SIGTERM,
    "The terminal is closed": signal.SIGHUP,
    "SIGKILL": signal.SIGKILL,
}
KEYS = [*map(ord, "aaddwlgxzceusp th129"), pygame.K_UP, pygame.K_DOWN, pygame.K_ESCAPE]


def run() -> str:
    with display() as environment:
        rows = [[name, *ended(ending, environment)] for name, ending in ENDINGS.items()]
    sessions: list[Callable[[], Session]] = [
        lambda: Session(Course(), "keys"),
        lambda: Session(Course("circuit", traffic="moving"), "novice"),
        lambda: Session(Course("two-lane", landscape="mixed", traffic="parked"), "mouse"),
        lambda: Session(Course("junction"), "keys", bundled_for("junction")),
    ]
    steps = 0
    for seed, make in enumerate(sessions):
        with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
            steps += rattled(make(), EVENTS // len(sessions), np.random.default_rng(seed))
    return section(
        "Endings",
        f"`alvinn demo --driver keys`, steered by real key presses, and ended once {FRAMES} frames "
        "were on disk. The table gives what could be opened afterwards.",
        table(["Ending", "Exit status", "Frames in the drive", "Frames that the net saw"], rows),
        f"{EVENTS:,} random key, mouse, gamepad and resize events over four cockpits ({steps:,} "
        "steps of driving) raised nothing, and every file that they saved opened.",
    )


def ended(ending: signal.Signals | None, environment: dict[str, str]) -> list[int]:
    def xdotool(words: str) -> None:
        subprocess.run(["xdotool", *words.split()], env=environment, check=True)

    terminal, line = pty.openpty()
    xdotool("mousemove 960 540")
    with tempfile.TemporaryDirectory() as scratch:
        demo = subprocess.Popen(
            [*ALVINN, "demo", "--driver", "keys"],
            cwd=scratch,
            env=environment,
            stdout=line,
            stderr=line,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        os.close(line)
        while not Path(scratch, f"drive/frames/{FRAMES:06}.png").exists() and demo.poll() is None:
            xdotool("key --delay 150 Left Right")
            time.sleep(0.05)
        if ending is signal.SIGHUP:
            os.close(terminal)
        demo.send_signal(ending) if ending else xdotool("key q")
        status = demo.wait(timeout=60)
        if ending is not signal.SIGHUP:
            os.close(terminal)
        net = alvinn.load_model(Path(scratch, "model.npz"))
        return [status, len(alvinn.open_recording(Path(scratch, "drive"))), net.notes["frames"]]


def rattled(session: Session, events: int, rng: np.random.Generator) -> int:
    """Returns the steps driven."""
    window = Window(Cockpit(session), Show(size=(640, 480)))
    for number in range(events):
        window.handle(_event(window, rng))
        window.advance(0.03)
        if number % 10 == 0:
            window.draw()
    window.screen.close()
    assert all(alvinn.load_model(path) for path in Path().glob("*.npz"))
    assert (
        sum(len(alvinn.open_recording(f)) for f in session.keeper.folders) == session.keeper.frames
    )
    return session.world.steps


def _event(window: Window, rng: np.random.Generator) -> pygame.Event:
    kinds = [pygame.KEYDOWN, pygame.KEYUP] * 6 + [
        *(pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEMOTION, pygame.VIDEORESIZE),
        *(pygame.JOYAXISMOTION, pygame.CONTROLLERAXISMOTION, pygame.JOYBUTTONDOWN),
        *(pygame.JOYDEVICEREMOVED, pygame.WINDOWFOCUSLOST, pygame.MOUSEBUTTONDOWN),
    ]
    kind, (w, h) = int(rng.choice(kinds)), rng.integers(1, 900, 2).tolist()
    value = rng.uniform(-1, 1) * (32767 if kind == pygame.CONTROLLERAXISMOTION else 1)
    pos = tuple(rng.uniform(-0.1, 1.1, 2) * window.surface.get_size())
    button, axis, key = int(rng.integers(1, 4)), int(rng.integers(6)), int(rng.choice(KEYS))
    return pygame.Event(
        kind, key=key, pos=pos, button=button, axis=axis, value=value, w=w, h=h, instance_id=0
    )
