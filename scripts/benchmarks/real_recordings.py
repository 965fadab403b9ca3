"""Our net against PilotNet, on three public recordings. It needs PyTorch.

ALVINN_DATA names the folder that holds the recordings. PILOTNET_CACHE may name a folder in which
PilotNet's scores are kept between runs, since each takes minutes; empty it after changing PilotNet.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict
from pathlib import Path
from statistics import mean

import alvinn
from alvinn.recordings.recording import Recording

from . import pilotnet

SOURCES = {  # each is on GitHub, under the MIT licence
    "donkey-v2-track": "autorope/donkeycar",
    "donkey-v1-tape": "AustinHLee2/donkeycar",
    "udacity-lake": "msh8261/selfdriver",
}
TIMED = "donkey-v1-tape"  # the longest: PilotNet's time hardly depends on length, but ours does
SEEDS, HOLDOUT = (0, 1, 2), 0.2
ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"), "1"
)


def split(path: Path) -> tuple[Recording, Recording]:
    recording = alvinn.open_recording(path)
    cut = len(recording) - round(HOLDOUT * len(recording))
    return recording.part(0, cut), recording.part(cut, len(recording))


def ours(path: Path, seed: int) -> dict[str, float]:
    """The report of the whole command, with its wall-clock time from outside."""
    with tempfile.TemporaryDirectory() as folder:
        command = [str(Path(sys.executable).with_name("alvinn")), "train", str(path), "--json"]
        command += ["--out", f"{folder}/model.npz", "--holdout", str(HOLDOUT), "--seed", str(seed)]
        started = time.perf_counter()
        report = subprocess.check_output(command, env=os.environ | ONE_THREAD)
        return {**json.loads(report), "wall_seconds": time.perf_counter() - started}


def theirs(path: Path, seed: int, cache: Path) -> pilotnet.Result:
    training, holdout = split(path)
    kept = cache / f"{path.name}-{len(training)}-{len(holdout)}-seed{seed}.json"
    if not kept.exists():
        cache.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps(asdict(pilotnet.train_and_score(training, holdout, seed))))
    return pilotnet.Result(**json.loads(kept.read_text()))


def run() -> str:
    if "ALVINN_DATA" not in os.environ:
        raise SystemExit(f"Set ALVINN_DATA to the folder that holds {', '.join(SOURCES)}.")
    data = Path(os.environ["ALVINN_DATA"])
    rows, ratios, seconds = [], [], {}
    with tempfile.TemporaryDirectory() as scratch:
        cache = Path(os.environ.get("PILOTNET_CACHE", scratch))
        for name, source in SOURCES.items():
            reports = [ours(data / name, seed) for seed in SEEDS]
            our_errors = [report["holdout_rmse"] for report in reports]
            their_errors = [theirs(data / name, seed, cache).rmse for seed in SEEDS]
            ratios.append(mean(our_errors) / mean(their_errors))
            seconds[name] = mean(report["wall_seconds"] for report in reports)
            rows.append(
                f"| `{name}` | [{source}](https://github.com/{source}) "
                f"| {reports[0]['holdout_constant_rmse']:.3f} | {_spread(their_errors)} "
                f"| {_spread(our_errors)} | {ratios[-1]:.2f} | {seconds[name]:.1f} s |"
            )
    timed = pilotnet.train_and_score(*split(data / TIMED), SEEDS[0])
    table = "\n".join(rows)
    return f"""## Real recordings, against PilotNet

Steering RMSE on the last fifth of each recording, against its raw labels: the mean and range of
{len(SEEDS)} seeds. Ours is `alvinn train REC --holdout {HOLDOUT}` with default settings, timed from
outside on one thread. PilotNet is NVIDIA's convolutional net in PyTorch, with the same split,
mirroring and side cameras, trained for {pilotnet.STEPS:,} batches of {pilotnet.BATCH}. It is given
the better of its best validation checkpoint and its last weights. The recordings are under the MIT
licence, and their labels are their drivers' own. Our method was developed on these three, with
validation blocks from their first four fifths.

| Recording | From | Constant | PilotNet | Ours | Ratio | Our time |
|---|---|---|---|---|---|---|
{table}

| Figure | Measured | Target |
|---|---|---|
| Mean ratio | {mean(ratios):.2f} | at most 1.0 |
| Worst ratio | {max(ratios):.2f} | at most 1.1 |
| PilotNet's training on `{TIMED}`, one thread | {timed.seconds:.0f} s \
(best checkpoint at {timed.seconds_to_best:.0f} s) | |
| That over our whole command | {timed.seconds / seconds[TIMED]:.1f}x | at least 10x |
"""


def _spread(errors: list[float]) -> str:
    return f"{mean(errors):.3f} ({min(errors):.3f} to {max(errors):.3f})"
