"""Our training time against PilotNet's. It needs PyTorch and ALVINN_DATA."""

from . import pilotnet
from .camera_speed import training_seconds
from .common import section, table
from .real_recordings import HOLDOUT, folder, split

TIMED = "donkey-v1-tape"  # the longest: PilotNet's time hardly depends on length, but ours does


def run() -> str:
    ours = training_seconds(folder(TIMED), "--holdout", str(HOLDOUT))
    theirs = pilotnet.train_and_score(*split(folder(TIMED)), seed=0)
    times = {
        "`alvinn train`, the whole command": ours,
        "PilotNet, to its best checkpoint": theirs.seconds_to_best,
        f"PilotNet, all {pilotnet.STEPS:,} batches": theirs.seconds,
    }
    return section(
        "Training, against PilotNet",
        f"On one thread, on the first four fifths of `{TIMED}`. PilotNet's times leave out "
        "importing PyTorch.",
        table(("Training", "Seconds"), [[name, f"{time:.1f}"] for name, time in times.items()]),
    )
