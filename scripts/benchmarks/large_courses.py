"""Time and memory at the usual size and at ten times it: circuits, traffic and comparisons."""

import math
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from alvinn.pilot.model_file import BUNDLED

from .common import section, table

MEASURED = """
import resource, time, alvinn
from alvinn.driving.drive import Drive, scripted_samples
from alvinn_sim.world import Course
{}
print(time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""
JOBS = {
    "Read a circuit of {} km, and lap it with the scripted teacher": (
        7,
        "assert alvinn.evaluate(driver='teacher', road='{0}.csv', km={0} * 1.2, workers=1).laps",
    ),
    "{} minutes in moving traffic, with the camera and the scan": (
        6,
        "drive = Drive(Course('two-lane', traffic='moving'))\n"
        "for _ in scripted_samples(drive, 'teacher', 60 * {}): pass",
    ),
    "Compare {} models over 0.1 km": (30, "alvinn.compare('{}', km=0.1, workers=1)"),
}


def run() -> str:
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        for times in (1, 10):
            _write_circuit(Path(scratch, f"{7 * times}.csv"), 7000 * times)
            (folder := Path(scratch, str(30 * times))).mkdir()
            for number in range(30 * times):
                shutil.copy(BUNDLED / "one-lane.npz", folder / f"{number}.npz")
        for words, (usual, code) in JOBS.items():
            for size in (usual, 10 * usual):
                command = [sys.executable, "-c", MEASURED.format(code.format(size))]
                cpu_s, peak_mb = map(float, subprocess.check_output(command, cwd=scratch).split())
                rows.append([words.format(size), f"{cpu_s:.1f}", f"{peak_mb:.0f}"])
    return section(
        "Large courses and classes",
        "Each job is a new process on one core, start-up included.",
        table(["Job", "CPU, s", "Peak memory, MB"], rows),
    )


def _write_circuit(path: Path, metres: int) -> None:
    """A wavy ring, with a point every 5 m."""
    angles = np.linspace(0, math.tau, metres // 5, endpoint=False)
    radii = metres / math.tau + 20 * np.sin(angles * (metres // 250))
    np.savetxt(path, np.column_stack([radii * np.cos(angles), radii * np.sin(angles)]), "%.3f", ",")
