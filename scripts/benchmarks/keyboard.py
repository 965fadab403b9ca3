"""The main job through the real window: teach by real key presses, press Q, then drive.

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
from alvinn_sim.car import DEFAULT_SPEED, STEPS_PER_SECOND, steering_towards
from alvinn_sim.keys import KeySteering
from alvinn_sim.world import Course, World

from .common import ALVINN, RECORDING_SEED, SCORE_COLUMNS, cells, driven, section, table

SECONDS, KM, LATE_S, LOOK_M = 60, 10, 0.25, 10.0
DEMO_S = 10
KEYS = {-1: "Left", 1: "Right"}


@contextmanager
def display() -> Iterator[dict[str, str]]:
    """The environment of a new, private X display."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp"]
    command.append("-noreset")  # or it turns clients away for a moment whenever the last one leaves
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout
            number = int(server.stdout.readline())
            yield {**os.environ, "DISPLAY": f":{number}", "SDL_VIDEODRIVER": "x11"}
        finally:
            server.terminate()


def run() -> str:
    with tempfile.TemporaryDirectory() as scratch, display() as environment:
        presses = teach_with_keys(Path(scratch, "drive"), RECORDING_SEED, environment)
        recording = alvinn.open_recording(Path(scratch, "drive"))
        nets = {
            "The one saved on pressing Q": alvinn.load_model(Path(scratch, "model.npz")),
            "`alvinn train` on the saved drive": alvinn.train([recording]),
        }
        own = _offsets(recording, RECORDING_SEED)
        started = time.perf_counter()
        ready = _demo(environment)
        demo_s = time.perf_counter() - started
    return section(
        "Through the real window",
        f"`alvinn demo --driver keys` under Xvfb, steered for {SECONDS} s by {presses} real key "
        f"presses from a scripted hand that watches the camera frames and acts {LATE_S} s late. "
        f"Its own offset from the lane centre is {np.sqrt(np.mean(np.square(own))):.2f} m RMS, and "
        f"{np.abs(own).max():.2f} m at most. Each net then drives roads that it has not seen.",
        table(["Net", *SCORE_COLUMNS], [[n, *cells(driven([net], KM))] for n, net in nets.items()]),
        f"In the same window, `alvinn demo --seconds {DEMO_S}` takes {demo_s:.1f} s from the "
        f"command to its end. Its net takes the wheel after {ready:.1f} s of driving; the gauge "
        "never fills in under 7.5 s.",
    )


def teach_with_keys(folder: Path, seed: int, environment: dict[str, str]) -> int:
    """`folder` is where the drive will appear. Returns the number of key presses."""

    def xdotool(*words: str) -> None:
        subprocess.run(["xdotool", *words], env=environment, check=True)

    command = [*ALVINN, "demo", "--driver", "keys", "--seed", str(seed)]
    held, presses, frames, wheel = 0, 0, 0, KeySteering()
    decided = deque[tuple[float, int]]()
    xdotool("mousemove", "960", "540")  # with no window manager, the keys go where the pointer is
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, cwd=folder.parent, env=environment, stdout=quiet) as demo:
        while demo.poll() is None and frames < SECONDS * STEPS_PER_SECOND:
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
        xdotool("keyup", "Left", "keyup", "Right", "key", "q")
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
    command = [*ALVINN, "demo", "--seconds", str(DEMO_S), "--json"]
    result = json.loads(subprocess.check_output(command, env=environment))
    return float(result["ready_seconds"])
