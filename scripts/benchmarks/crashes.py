"""Killing each command that writes, at random moments, and checking what is left."""

import os
import signal
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np

import alvinn

from .common import ALVINN, section, table

KILLS = 100
COMMANDS = {
    "record": "record lap --driver novice --seconds 600",
    "train": "train ../earlier --out model.npz --overwrite",
    "on the fly": "demo --driver novice --record lap --out model.npz --overwrite --seconds 600",
}


def run() -> str:
    rng, rows = np.random.default_rng(0), []
    with tempfile.TemporaryDirectory() as scratch:
        for command in ("record earlier --driver teacher --seconds 10", "train earlier"):
            started = time.perf_counter()
            subprocess.run(
                [*ALVINN, *command.split()], cwd=scratch, check=True, capture_output=True
            )
        training_s = time.perf_counter() - started
        earlier = _contents(Path(scratch, "earlier"))
        for name, command in COMMANDS.items():
            counts, most_lost = Counter[str](), 0
            for trial in range(KILLS):
                folder = Path(scratch, f"{name} {trial}")
                folder.mkdir()
                (folder / "model.npz").write_bytes(Path(scratch, "model.npz").read_bytes())
                how = signal.SIGINT if trial % 4 == 0 else signal.SIGKILL
                longest_s = 1.1 * training_s if name == "train" else 0.3
                _interrupt(command, folder, rng.uniform(0, longest_s), how)
                begun = len(list(folder.glob("lap/frames/*.png")))
                try:
                    alvinn.load_model(folder / "model.npz")
                    saved = len(alvinn.open_recording(folder / "lap")) if begun > 1 else 0
                except alvinn.AlvinnError:
                    counts["unreadable"] += 1
                else:
                    most_lost = max(most_lost, begun - saved)
                counts["recording"] += begun > 1
            harmed = "no" if _contents(Path(scratch, "earlier")) == earlier else "YES"
            rows.append([name, KILLS, counts["recording"], counts["unreadable"], most_lost, harmed])
    return section(
        "Nothing lost",
        "Each command is stopped at random moments, three times in four by SIGKILL and otherwise "
        "by Ctrl-C, while `train` and `demo` are asked to overwrite a model. Afterwards the model "
        "and the recording must open. A second of driving is 15 frames.",
        table(
            [
                "Command",
                "Stopped",
                "Mid-recording",
                "Unreadable",
                "Most frames lost",
                "Earlier files harmed",
            ],
            rows,
        ),
    )


def _interrupt(command: str, folder: Path, after_s: float, how: signal.Signals) -> None:
    with subprocess.Popen(
        [*ALVINN, *command.split()],
        cwd=folder,
        env={**os.environ, "SDL_VIDEODRIVER": "dummy"},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while "lap" in command and not (folder / "lap").exists() and process.poll() is None:
            time.sleep(0.001)  # a recorder's moments are counted from when it first writes
        time.sleep(after_s)
        process.send_signal(how)


def _contents(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
