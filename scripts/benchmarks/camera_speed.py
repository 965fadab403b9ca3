"""How long `alvinn train` takes on a tub, from start to finish."""

import subprocess
import tempfile
import time
from pathlib import Path

from alvinn.driving.drive import record_in_memory
from alvinn.interop.tub_export import export_tub
from alvinn_sim.camera import Camera
from alvinn_sim.car import DT
from alvinn_sim.course import Course

from .common import ALVINN, RECORDING_SEED, section

FRAMES = 4000


def training_seconds(recording: Path, *options: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        command = [*ALVINN, "train", str(recording), "--out", f"{folder}/model.npz", *options]
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - started


def run() -> str:
    with tempfile.TemporaryDirectory() as folder:
        course, tub = Course(seed=RECORDING_SEED, camera=Camera(160, 120)), Path(folder) / "tub"
        export_tub(record_in_memory(course, "novice", FRAMES * DT), tub)
        seconds = training_seconds(tub)
    return section(
        "Training on any camera",
        f"`alvinn train` on a tub of {FRAMES:,} frames of 160x120 takes {seconds:.1f} s from start "
        "to finish, on one thread.",
    )
