"""The main job through the real window: real key presses, then train, then drive.

Needs Xvfb and xdotool. A scripted hand watches the frames that the recorder writes, as a person
watches the screen, and presses the arrow keys a quarter of a second later.
"""

import json
import os
import subprocess
import tempfile
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image

import alvinn
from alvinn_sim.camera import Camera
from alvinn_sim.car import DEFAULT_SPEED, steering_towards
from alvinn_sim.keys import KeySteering
from alvinn_sim.world import Course, World

from .common import ALVINN, RECORDING_SEED, SCORE_COLUMNS, cells, driven, section, table

SECONDS, RUNS, LATE_S, LOOK_M = 60, 3, 0.25, 10.0
KEYS = {-1: "Left", 1: "Right"}


@contextmanager
def display() -> Iterator[dict[str, str]]:
    """The environment of a new, private X display."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout
            number = int(server.stdout.readline())
            yield {**os.environ, "DISPLAY": f":{number}", "SDL_VIDEODRIVER": "x11"}
        finally:
            server.terminate()


def run() -> str:
    rows = []
    with tempfile.TemporaryDirectory() as scratch, display() as environment:
        for number in range(RUNS):
            folder, seed = Path(scratch, str(number)), RECORDING_SEED + number
            presses = record_with_keys(folder, seed, environment)
            recording = alvinn.open_recording(folder)
            own = _offsets(recording, seed)
            own_cells = f"{np.sqrt(np.mean(np.square(own))):.2f}", f"{np.abs(own).max():.2f}"
            score = driven([alvinn.train([recording])], 20, number=number)
            rows.append([presses, *own_cells, *cells(score)])
        started = time.perf_counter()
        ready = _demo(environment)
        handover_s = time.perf_counter() - started
    return section(
        "Through the real window",
        f"`alvinn record` under Xvfb, steered for {SECONDS} s by real key presses from a scripted "
        f"hand that watches the camera frames and acts {LATE_S} s late. A net then learns from "
        "each recording with default settings.",
        table(["Key presses", "Its RMS offset, m", "Its largest, m", *SCORE_COLUMNS], rows),
        f"In the same window, `alvinn demo` has the net driving {handover_s:.1f} s after the "
        f"command, of which {ready:.1f} s is spent watching it learn (target: under 15 s).",
    )


def record_with_keys(folder: Path, seed: int, environment: dict[str, str]) -> int:
    """Returns the number of key presses."""

    def xdotool(*words: str) -> None:
        subprocess.run(["xdotool", *words], env=environment, check=True)

    command = [*ALVINN, "record", str(folder), "--seconds", str(SECONDS), "--seed", str(seed)]
    held, presses, frames, wheel = 0, 0, 0, KeySteering()
    decided = deque[tuple[float, int]]()
    xdotool("mousemove", "960", "540")  # with no window manager, the keys go where the pointer is
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as recorder:
        while recorder.poll() is None:
            if (folder / f"frames/{frames + 1:06}.png").exists():  # so the one before it is whole
                aside_m = _road_aside_m(folder / f"frames/{frames:06}.png")
                # It knows roughly where its own presses have left the wheel.
                error = steering_towards(aside_m, LOOK_M) - wheel.steering
                key, frames = int(np.sign(error)) * (abs(error) > 0.05), frames + 1
                wheel.step(key, DEFAULT_SPEED)
                decided.append((time.perf_counter() + LATE_S - 1 / 15, key))  # one frame old
            while decided and decided[0][0] <= time.perf_counter():
                if (key := decided.popleft()[1]) != held:
                    release = ["keyup", "--delay", "0", KEYS[held]] if held else []
                    xdotool(*release, *(["keydown", "--delay", "0", KEYS[key]] if key else []))
                    held, presses = key, presses + bool(key)
            time.sleep(0.003)
    xdotool("keyup", "Left", "keyup", "Right")
    return presses


def _road_aside_m(image: Path) -> float:
    """How far right of straight ahead the grey of the road is, LOOK_M away."""
    camera = Camera()
    column, row = camera.pixels(np.array([1.0, LOOK_M, 0]))
    _, green, blue = np.asarray(Image.open(image), dtype=int)[round(row)].T
    road, middle = np.flatnonzero(blue > green - 10), (camera.width - 1) / 2
    return float((np.median(road) - middle) / (column - middle)) if len(road) else 0.0


def _offsets(recording: alvinn.Recording, seed: int) -> list[float]:
    """A recording holds no centre line, so its steering is played again in the same world."""
    world, offsets = World(Course(seed=seed)), []
    for i, steering in enumerate(recording.steering):
        if i and recording.stretch[i] != recording.stretch[i - 1]:
            world.put_back()
        world.step(steering)
        offsets.append(world.offset_m)
    return offsets


def _demo(environment: dict[str, str]) -> float:
    """Runs the demo just past its handover."""
    command = [*ALVINN, "demo", "--seconds", "8.2", "--json"]
    result = json.loads(subprocess.check_output(command, env=environment))
    assert result["km"] > 0
    return float(result["ready_seconds"])
