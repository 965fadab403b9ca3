"""Our net against PilotNet, on three public recordings. It needs PyTorch.

ALVINN_DATA names the folder that holds the recordings. PILOTNET_CACHE may name a folder in which
PilotNet's scores are kept between runs, since each takes minutes; empty it after changing PilotNet.
"""

import json
import os
import tempfile
from dataclasses import asdict
from pathlib import Path
from statistics import mean

import alvinn
from alvinn.learning.any_camera.report import will_drive
from alvinn.recordings.recording import Recording

from . import pilotnet
from .common import section, table

SOURCES = {  # each is on GitHub, under the MIT licence
    "donkey-v2-track": "autorope/donkeycar",
    "donkey-v1-tape": "AustinHLee2/donkeycar",
    "udacity-lake": "msh8261/selfdriver",
}
SEEDS, HOLDOUT = (0, 1, 2), 0.2


def split(path: Path) -> tuple[Recording, Recording]:
    recording = alvinn.open_recording(path)
    cut = len(recording) - round(HOLDOUT * len(recording))
    return recording.part(0, cut), recording.part(cut, len(recording))


def theirs(path: Path, seed: int, cache: Path) -> pilotnet.Result:
    training, holdout = split(path)
    kept = cache / f"{path.name}-{len(training)}-{len(holdout)}-seed{seed}.json"
    if not kept.exists():
        cache.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps(asdict(pilotnet.train_and_score(training, holdout, seed))))
    return pilotnet.Result(**json.loads(kept.read_text()))


def folder(name: str) -> Path:
    if "ALVINN_DATA" not in os.environ:
        raise SystemExit(f"Set ALVINN_DATA to the folder that holds {', '.join(SOURCES)}.")
    return Path(os.environ["ALVINN_DATA"]) / name


def run() -> str:
    rows, ratios = [], []
    with tempfile.TemporaryDirectory() as scratch:
        cache = Path(os.environ.get("PILOTNET_CACHE", scratch))
        for name, source in SOURCES.items():
            models = [alvinn.train(folder(name), holdout=HOLDOUT, seed=seed) for seed in SEEDS]
            our_errors = [model.notes["holdout_rmse"] for model in models]
            their_errors = [theirs(folder(name), seed, cache).rmse for seed in SEEDS]
            ratios.append(mean(our_errors) / mean(their_errors))
            rows.append(
                [
                    f"[`{name}`](https://github.com/{source})",
                    f"{models[0].notes['holdout_constant_rmse']:.3f}",
                    _spread(their_errors),
                    _spread(our_errors),
                    f"{ratios[-1]:.2f}",
                    f"{sum(map(will_drive, models))} of {len(SEEDS)}",
                ]
            )
    return section(
        "Real recordings, against PilotNet",
        "Steering RMSE on the last fifth of each recording, against its raw labels: the mean and "
        f"range of {len(SEEDS)} seeds. Ours is `alvinn train REC --holdout {HOLDOUT}`. PilotNet "
        "has the same split, mirror images and side cameras, and trains for "
        f"{pilotnet.STEPS:,} batches of {pilotnet.BATCH}. It is given the better of its best "
        "validation checkpoint and its last weights. The recordings are under the MIT licence, and "
        "their labels are their drivers' own. Our method was developed on these three, with these "
        "scores in view, so other recordings may favour it less. "
        f"The mean ratio is {mean(ratios):.2f}.",
        table(
            ("Recording", "Constant", "PilotNet", "Ours", "Ratio", "Judged likely to drive"), rows
        ),
    )


def _spread(errors: list[float]) -> str:
    return f"{mean(errors):.3f} ({min(errors):.3f} to {max(errors):.3f})"
