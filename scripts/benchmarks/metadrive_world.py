"""MetaDrive as a world for the loop, and two scripted drivers to record in it.

METADRIVE_PYTHON names the Python of its environment. It needs a display, such as Xvfb.
"""

import json
import os
import subprocess
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import numpy as np
from PIL import Image

from alvinn.driving.loop import Control, Senses

from . import metadrive_server
from .metadrive_server import HEIGHT, WIDTH

STEP_S = 0.1


class MetaDrive:
    def __init__(self, commands: IO[bytes], replies: IO[bytes], km: float) -> None:
        self._commands, self._replies, self._km = commands, replies, km
        self.metres, self.departures, self.offsets_m = 0.0, 0, list[float]()
        self._read()

    @property
    def over(self) -> bool:
        return self.metres >= 1000 * self._km

    @property
    def offset_rms_m(self) -> float:
        return float(np.sqrt(np.mean(np.square(self.offsets_m))))

    def senses(self) -> Senses:
        return Senses(self._frame, self.state["speed_mps"])

    def advance(self, control: Control) -> bool:
        self._commands.write(f"{control.steering}\n".encode())
        self._commands.flush()
        self._read()
        self.metres += self.state["speed_mps"] * STEP_S
        self.departures += self.state["strayed"]
        self.offsets_m.append(self.state["offset_m"])
        return bool(self.state["moved"])

    def _read(self) -> None:
        self.state = json.loads(self._replies.readline())
        pixels = self._replies.read(HEIGHT * WIDTH * 3)
        self._frame = np.frombuffer(pixels, np.uint8).reshape(HEIGHT, WIDTH, 3)


@contextmanager
def opened(seed: int, km: float = np.inf, verges: str = "green") -> Iterator[MetaDrive]:
    command = [os.environ["METADRIVE_PYTHON"], "-EP", metadrive_server.__file__, str(seed), verges]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        yield MetaDrive(server.stdin, server.stdout, km)


def follower(world: MetaDrive) -> Callable[[], float]:
    return lambda: float(np.clip(world.state["follower"], -1, 1))


def tapper(world: MetaDrive) -> Callable[[], float]:
    """It acts 0.2 s late, misjudges its aim, and either lets go or taps 0.25 of full lock."""
    rng, seen = np.random.default_rng(0), deque([0.0, 0.0])
    owed = misjudged = 0.0

    def steer() -> float:
        nonlocal owed, misjudged
        misjudged = 0.95 * misjudged + rng.normal(0, 0.008)
        seen.append(world.state["bearing"] + misjudged)
        owed += seen.popleft()
        tap = 0.25 * float(np.sign(owed)) * (abs(owed) > 0.15)
        owed = float(np.clip(owed - tap, -0.25, 0.25))
        return tap

    return steer


def record(folder: Path, driver: str, seconds: float, seed: int) -> None:
    """A table of image and steering, with no clock. Nothing marks where the car was moved."""
    folder.mkdir(parents=True)
    rows = ["image,steering"]
    with opened(seed) as world:
        steer = {"follower": follower, "tapper": tapper}[driver](world)
        for number in range(round(seconds / STEP_S)):
            steering = steer()
            Image.fromarray(world.senses().frame).save(folder / f"{number}.jpg", quality=90)
            rows.append(f"{number}.jpg,{steering:.4f}")
            world.advance(Control(steering))
        print(f"{driver}: {world.departures} departures, RMS {world.offset_rms_m:.2f} m")
    (folder / "log.csv").write_text("\n".join(rows) + "\n")
