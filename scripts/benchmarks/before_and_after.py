"""The two commands that people wait for, against the same in an earlier commit. Needs git."""

import os
import resource
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from .common import ALVINN, RECORDING_SEED, section, table

BEFORE, ROUNDS = "fd32f99", 3
PROJECT = Path(__file__).parents[2]
COMMANDS = ("evaluate --km 20", "train lap --out model.npz --overwrite")


def run() -> str:
    with tempfile.TemporaryDirectory() as scratch:
        old, work = Path(scratch, "before"), Path(scratch, "work")
        work.mkdir()
        archive = ["git", "archive", BEFORE, "--output", f"{old}.tar"]
        subprocess.run(archive, cwd=PROJECT, check=True)
        shutil.unpack_archive(f"{old}.tar", old)
        # Both train on the earlier commit's recording. Short runs first fill Python's caches.
        _timed(old, work, f"record lap --driver teacher --seconds 180 --seed {RECORDING_SEED}")
        for code in (old, PROJECT):
            _timed(code, work, "evaluate --km 0.1")
            _timed(code, work, COMMANDS[1])
        rows = []
        for command in COMMANDS:
            rounds = [
                (*_timed(old, work, command), *_timed(PROJECT, work, command))
                for _ in range(ROUNDS)
            ]
            cpu_was, wall_was, cpu, wall = map(median, zip(*rounds, strict=True))
            times = (f"{s:.2f}" for s in (cpu_was, cpu, cpu_was / cpu, wall_was, wall))
            rows.append([f"`alvinn {command.partition(' --out')[0]}`", *times])
    return section(
        "Before and after",
        f"Seconds for the whole command, start-up and workers included, now and at commit "
        f"{BEFORE}: the median of {ROUNDS} runs each, taken by turns. CPU time is summed over "
        "every thread and process. `lap` is three minutes of the scripted teacher.",
        table(["Command", "CPU before", "CPU now", "Ratio", "Wall before", "Wall now"], rows),
    )


def _timed(code: Path, folder: Path, command: str) -> tuple[float, float]:
    """CPU and wall seconds. The command sets its own threads, as it would for a user."""
    environment = {name: v for name, v in os.environ.items() if not name.endswith("_THREADS")}
    environment["PYTHONPATH"] = os.pathsep.join(map(str, (code, code / "sim")))
    environment |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "compiled")}
    cpu_s, wall_s = _children_cpu_s(), time.perf_counter()
    words = [*ALVINN, *command.split()]
    subprocess.run(words, cwd=folder, env=environment, check=True, capture_output=True)
    return _children_cpu_s() - cpu_s, time.perf_counter() - wall_s


def _children_cpu_s() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime
