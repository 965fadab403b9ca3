"""Every command on a usual input and on a far larger one: time, and peak memory."""

import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from .common import ALVINN, section, table
from .tub_speed import TUB, lengthen

SCALED = (
    ("record", "record {} --driver novice --seconds {seconds}"),
    ("train", "train {} --out {}.npz"),
    ("inspect", "inspect {}"),
    ("evaluate --recording", "evaluate {}.npz --recording {}"),
    ("replay --screenshot", "replay {} --screenshot {}.png"),
    ("export", "export {} {}-exported"),
)
FIXED = (
    "demo",
    "drive --road junction --screenshot drive.png",
    "lecture training --screenshot lecture.png",
    "gradcheck",
    "inspect short.npz --plot model.png",
    "export short.npz short.onnx",
    "carracing --episodes 1",
)


def run() -> str:
    with tempfile.TemporaryDirectory() as scratch:

        def timed(command: str) -> str:
            start, environment = time.perf_counter(), {**os.environ, "SDL_VIDEODRIVER": "dummy"}
            process = subprocess.Popen(
                [*ALVINN, *command.split()], cwd=scratch, env=environment, stdout=subprocess.DEVNULL
            )
            _, status, usage = os.wait4(process.pid, 0)
            assert status == 0, command
            return f"{time.perf_counter() - start:.1f} s, {usage.ru_maxrss / 1024:.0f} MB"

        rows = []
        for name, command in SCALED:
            lines = (
                command.replace("{}", folder).format(seconds=seconds)
                for folder, seconds in (("short", 60), ("long", 600))
            )
            rows.append([f"`{name}`", "1 and 10 minutes", *map(timed, lines)])
        public = Path(shutil.copytree(Path(os.environ["ALVINN_DATA"]) / TUB, Path(scratch, TUB)))
        for frames in (2000, 20_000):
            lengthen(public, Path(scratch, str(frames)), frames)
        for name, command in SCALED[1:3]:
            lines = (command.replace("{}", folder) for folder in ("2000", "20000"))
            rows.append([f"`{name}`", "tubs of 2,000 and 20,000 frames", *map(timed, lines)])
        drives = (timed(f"evaluate short.npz --km {km}") for km in (10, 100))
        rows.append(["`evaluate`", f"10 and 100 km, on {os.cpu_count()} cores", *drives])
        demo = "demo --road two-lane --traffic moving --driver novice"
        demos = (timed(f"{demo} --seconds {seconds}") for seconds in (30, 300))
        rows.append([f"`{demo}`", "30 s and 5 minutes", *demos])
        rows += [[f"`{command}`", "", timed(command), ""] for command in FIXED]
    return section(
        "Commands",
        "Wall time and the largest process's peak memory, with no display.",
        table(["Command", "Inputs", "Usual", "Ten times the size"], rows),
    )
