"""From a tub on disk to training's inputs: ours beside Donkeycar's own Tub with Pillow.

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

from .common import section, table

TUB = "donkey-v2-track"
SIZE = (80, 60)  # what training shrinks a 160x120 frame to
ROUNDS = {1_000: 5, 10_000: 2, 50_000: 1}

# Each runs in its own process, as importing Donkeycar prints and changes global state.
OURS = f"""
from alvinn import open_recording

def read(path):
    recording = open_recording(path).resized({SIZE})
    return sum(recording.frame(i).size for i in range(len(recording)))
"""
DONKEYCAR = f"""
import logging
import numpy as np
from donkeycar.parts.tub_v2 import Tub
from PIL import Image
logging.disable(logging.INFO)

def read(path):
    tub = Tub(path, read_only=True)
    paths = (tub.images_base_path + "/" + record["cam/image_array"] for record in tub)
    values = sum(np.asarray(Image.open(path).resize({SIZE})).size for path in paths)
    tub.close()
    return values
"""
TIMER = """
import sys, time
read(sys.argv[2])  # so that neither side's lazy imports are timed
start = time.process_time()
values = read(sys.argv[1])
print(values, time.process_time() - start)
"""


def run() -> str:
    with tempfile.TemporaryDirectory() as scratch:
        public = Path(shutil.copytree(Path(os.environ["ALVINN_DATA"]) / TUB, Path(scratch, TUB)))
        rows = [
            _row(lengthen(public, Path(scratch, str(frames)), frames), public, rounds)
            for frames, rounds in ROUNDS.items()
        ]
    return section(
        "Reading a tub",
        f"Opening `{TUB}` (160x120 JPEG) and getting every frame as an {SIZE[0]}x{SIZE[1]} RGB "
        "array, which is what training starts from. The retina is not included. Donkeycar's `Tub` "
        "opens each image with Pillow and resizes it, as its own training does; we decode at half "
        "size, and also check every image for damage. CPU time, from the disk cache, best of "
        "alternating runs. Longer tubs repeat the records. Memory is our peak while opening.",
        table(["Frames", "Ours, frames/s", "Donkeycar, frames/s", "Ratio", "Memory"], rows),
    )


def _row(tub: Path, warm_up: Path, rounds: int) -> list[str]:
    open_recording(warm_up)  # so that lazy imports are not counted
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
    rates = [f"{frames / seconds:,.0f}" for seconds in best.values()]
    return [f"{frames:,}", *rates, f"{best[DONKEYCAR] / best[OURS]:.1f}x", f"{peak / 1e6:.0f} MB"]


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
