"""Killing each command that writes, at random moments, and checking what is left."""

import multiprocessing
import os
import signal
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np

import alvinn
import alvinn.api.demo  # these are loaded here once, and not in each of the processes
import alvinn.api.export
import alvinn.api.record
import alvinn.api.train
from alvinn.cli.main import main

from .common import section, table

KILLS = 50
TRAFFIC = "--road two-lane --traffic moving"
COMMANDS = {
    "record": "record lap --driver novice --seconds 600",
    "record in traffic": f"record lap --driver novice --seconds 600 {TRAFFIC}",
    "on the fly": "demo --driver novice --record lap --out model.npz --overwrite --seconds 600",
    "train": "train ../earlier --from model.npz --out next.npz --overwrite",
    "export": "export ../earlier tub",
}


def run() -> str:
    rng, rows = np.random.default_rng(0), []
    with tempfile.TemporaryDirectory() as scratch:
        earlier = alvinn.api.record.record(Path(scratch, "earlier"), driver="teacher", seconds=5)
        model, before = alvinn.train(Path(scratch, "earlier")), _contents(Path(scratch, "earlier"))
        assert isinstance(earlier, alvinn.Recording)
        for name, command in COMMANDS.items():
            counts, longest_s = Counter[str](), 0.2
            for trial in range(0 if "lap" in command else -1, KILLS):
                folder = Path(scratch, f"{name} {trial}")
                model.save(folder / "model.npz")
                model.save(folder / "next.npz")
                if trial < 0:  # one whole run, to learn how long it takes
                    longest_s = 1.1 * _interrupt(command, folder, 60, signal.SIGKILL)
                    continue
                how = signal.SIGINT if trial % 4 == 0 else signal.SIGKILL
                _interrupt(command, folder, rng.uniform(0, longest_s), how)
                try:
                    counts["lost"] = max(counts["lost"], _frames_lost(folder, len(earlier)))
                except alvinn.AlvinnError:
                    counts["unreadable"] += 1
                counts["recording"] += (folder / "lap/frames/000001.png").exists()
            harmed = "no" if _contents(Path(scratch, "earlier")) == before else "YES"
            rows.append([name, counts["recording"], counts["unreadable"], counts["lost"], harmed])
    return section(
        "Nothing lost",
        f"Each command is stopped at {KILLS} random moments, three times in four by SIGKILL and "
        "otherwise by Ctrl-C, while `train` and `demo` are asked to overwrite a model. Afterwards "
        "the models and the recording must open, and a tub must be whole or absent. A second of "
        "driving is 15 frames.",
        table(
            ["Command", "Mid-recording", "Unreadable", "Most frames lost", "Earlier files harmed"],
            rows,
        ),
    )


def _frames_lost(folder: Path, exported: int) -> int:
    for model in folder.glob("[!.]*.npz"):
        alvinn.load_model(model)
    if (folder / "tub").exists():
        return exported - len(alvinn.open_recording(folder / "tub"))
    begun = len(list(folder.glob("lap/frames/*.png")))
    return begun - len(alvinn.open_recording(folder / "lap")) if begun > 1 else 0


def _interrupt(command: str, folder: Path, after_s: float, how: signal.Signals) -> float:
    """Returns how long it ran. A recorder's moments are counted from when it first writes."""
    process = multiprocessing.get_context("fork").Process(target=_obey, args=(command, folder))
    process.start()
    while "lap" in command and not (folder / "lap").exists() and process.is_alive():
        time.sleep(0.001)
    started = time.perf_counter()
    process.join(after_s)
    if process.is_alive() and process.pid:
        os.kill(process.pid, how)
    process.join()
    return time.perf_counter() - started


def _obey(command: str, folder: Path) -> None:
    os.chdir(folder)
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    main(command.split())


def _contents(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
