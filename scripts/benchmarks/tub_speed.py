"""Opening a Donkeycar tub and decoding its frames: ours beside Donkeycar's own Tub with Pillow.

Needs donkeycar, and ALVINN_DATA set to the folder that holds the public sets.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import tracemalloc
from pathlib import Path

from alvinn import open_recording

TUB = "donkey-v2-track"
ROUNDS = 5
LONG_TUBS = (10_000, 100_000)

# Each runs in its own process, as importing Donkeycar prints and changes global state.
OURS = """
import cv2
from alvinn import open_recording
cv2.setNumThreads(1)

def read(path):
    recording = open_recording(path)
    return sum(recording.frame(i).size for i in range(len(recording)))
"""
DONKEYCAR = """
import logging
import numpy as np
from donkeycar.parts.tub_v2 import Tub
from PIL import Image
logging.disable(logging.INFO)

def read(path):
    tub = Tub(path, read_only=True)
    paths = (f"{tub.images_base_path}/{record['cam/image_array']}" for record in tub)
    values = sum(np.asarray(Image.open(path)).size for path in paths)
    tub.close()
    return values
"""
TIMER = """
import sys, time
read(sys.argv[2])  # so that neither side's lazy imports are timed
start = time.perf_counter()
values = read(sys.argv[1])
print(values, time.perf_counter() - start)
"""


def run() -> str:
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        public = Path(shutil.copytree(Path(os.environ["ALVINN_DATA"]) / TUB, Path(scratch, TUB)))
        rows.append(_row(public, public, ROUNDS))
        for frames in LONG_TUBS:
            rows.append(_row(lengthen(public, Path(scratch, str(frames)), frames), public, 1))
    return "\n".join(
        [
            "## Reading a tub",
            "",
            f"Opening `{TUB}` (160x120 JPEG) and decoding every frame at full size to an RGB "
            f"array, on one core, from the disk cache; best of {ROUNDS} alternating runs. The "
            "longer tubs repeat its records, and are timed once. Our time includes checking every "
            "image for damage, which Donkeycar's "
            "`Tub` with Pillow does not. Memory is our peak while opening. Pillow's speed "
            "depends on whether the allocator returns memory between frames, so the ratio varies.",
            "",
            "| Frames | Ours, frames/s | Donkeycar, frames/s | Ratio | Target | Memory |",
            "|---|---|---|---|---|---|",
            *rows,
            "",
        ]
    )


def _row(tub: Path, warm_up: Path, rounds: int) -> str:
    tracemalloc.start()
    frames = len(open_recording(tub))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    best, decoded = dict.fromkeys((OURS, DONKEYCAR), float("inf")), set[str]()
    for reader in [OURS, DONKEYCAR] * rounds:
        command = [sys.executable, "-c", reader + TIMER, str(tub), str(warm_up)]
        values, seconds = subprocess.check_output(command, text=True).split()[-2:]
        best[reader] = min(best[reader], float(seconds))
        decoded.add(values)
    assert len(decoded) == 1, "the two readers did different amounts of work"
    return (
        f"| {frames:,} | {frames / best[OURS]:,.0f} | {frames / best[DONKEYCAR]:,.0f} "
        f"| {best[DONKEYCAR] / best[OURS]:.1f}x | 2x | {peak / 1e6:.0f} MB |"
    )


def lengthen(source: Path, tub: Path, frames: int) -> Path:
    """A tub in which each catalog is a renumbered copy of the source's only one."""
    records = [json.loads(line) for line in (source / "catalog_0.catalog").read_text().splitlines()]
    (tub / "images").mkdir(parents=True)
    catalogs = [f"catalog_{number}.catalog" for number in range(frames // len(records))]
    for number, catalog in enumerate(catalogs):
        lines, start = [], number * len(records)
        for index, record in enumerate(records, start):
            image = f"{index}_cam_image_array_.jpg"
            (tub / "images" / image).hardlink_to(source / "images" / record["cam/image_array"])
            lines.append(json.dumps(record | {"_index": index, "cam/image_array": image}) + "\n")
        (tub / catalog).write_text("".join(lines))
        about = {"start_index": start, "line_lengths": [len(line) for line in lines]}
        (tub / f"{catalog}_manifest").write_text(json.dumps(about) + "\n")
    *head, last = (source / "manifest.json").read_text().splitlines()
    last = json.dumps(json.loads(last) | {"paths": catalogs, "current_index": frames})
    (tub / "manifest.json").write_text("\n".join([*head, last, ""]))
    return tub


if __name__ == "__main__":
    print(run())
