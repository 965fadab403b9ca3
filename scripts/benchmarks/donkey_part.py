"""How often the Donkeycar part keeps its throttle on, at home and in other places.

ALVINN_DATA names the folder that holds the three public recordings.
"""

import os
import sys
import tempfile
from pathlib import Path
from statistics import fmean

import cv2
import numpy as np

import alvinn
from alvinn.interop.donkey_part import AlvinnPilot
from alvinn.recordings.recording import Recording

from .common import section, table

PLACES = ("donkey-v2-track", "donkey-v1-tape", "udacity-lake")
HOLDOUT = 0.2


def throttle_on(path: Path, recording: Recording) -> str:
    part = AlvinnPilot(path)
    # The same car's camera is carried to each place, so its frames keep their size.
    size, frames = part.arbiter.models[0].frame_size, map(recording.frame, range(len(recording)))
    seen = (np.asarray(cv2.resize(f, size, interpolation=cv2.INTER_AREA), np.uint8) for f in frames)
    return f"{100 * fmean(part.run(frame)[1] > 0 for frame in seen):.1f}%"


def run() -> str:
    if "ALVINN_DATA" not in os.environ:
        sys.exit("Set ALVINN_DATA to the folder that holds the recordings.")
    places = [alvinn.open_recording(Path(os.environ["ALVINN_DATA"], name)) for name in PLACES]
    rows = []
    for name, home in zip(PLACES, places, strict=True):
        cut = len(home) - round(HOLDOUT * len(home))
        with tempfile.TemporaryDirectory() as folder:
            alvinn.train([home.part(0, cut)]).save(path := Path(folder, "model.npz"))
            unseen = [home.part(cut, len(home)) if place is home else place for place in places]
            rows.append([name, *(throttle_on(path, place) for place in unseen)])
    return section(
        "The Donkeycar part's throttle",
        "The share of frames on which the throttle is on. Each model learns from the first four "
        "fifths of one public recording. The part is then shown, in order, the last fifth of that "
        "one, and the whole of each other, stretched to its camera's size. Confidence was "
        "developed on these recordings. `python scripts/benchmark.py donkey_part`",
        table(["Learned from", *(f"Shown {name}" for name in PLACES)], rows),
    )
