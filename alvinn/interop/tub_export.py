"""Writing any recording as a version 2 tub, for Donkeycar's own tools."""

import json
import time
from os import PathLike
from pathlib import Path

import numpy as np
from PIL import Image

from alvinn.arrays import Floats
from alvinn.errors import AlvinnError
from alvinn.files import whole_file
from alvinn.progress import Progress, Work, finish
from alvinn.recordings.recording import Recording

FIELDS = {
    "cam/image_array": "image_array",
    "user/angle": "float",
    "user/throttle": "float",
    "user/mode": "str",
}
CATALOG_RECORDS = 1000
FULL_THROTTLE_MPS = 40
JPEG_QUALITY = 95
DONKEY_SECONDS_PER_FRAME = 0.05  # Donkeycar's usual rate, for a recording that has no clock


def export_tub(recording: Recording, path: str | PathLike[str]) -> None:
    """The tub appears whole or not at all."""
    finish(exporting(recording, path))


def throttle_of(recording: Recording) -> Floats | None:
    """With the sign that it was recorded with. The simulator has a speed, which stands in."""
    if recording.throttle is not None:
        return recording.throttle * recording.throttle_sign
    motion = recording.odometry
    return None if motion is None else np.clip(motion.speed_mps / FULL_THROTTLE_MPS, -1, 1)


def exporting(recording: Recording, path: str | PathLike[str]) -> Work[None]:
    path = Path(path)
    if path.exists() or path.is_symlink():
        raise AlvinnError(f"{path} already exists. Choose a new folder for the tub.")
    with whole_file(path) as scratch:
        (scratch / "images").mkdir(parents=True)
        yield from _write_tub(recording, scratch)


def _write_tub(recording: Recording, tub: Path) -> Work[None]:
    throttle = throttle_of(recording)
    now, step = time.time(), recording.seconds_per_frame or DONKEY_SECONDS_PER_FRAME
    day, catalogs = time.strftime("%y-%m-%d"), list[str]()
    for start in range(0, len(recording), CATALOG_RECORDS):
        records = []
        for index in range(start, min(start + CATALOG_RECORDS, len(recording))):
            image = f"{index}_cam_image_array_.jpg"
            picture = Image.fromarray(recording.frame(index))
            picture.save(tub / "images" / image, quality=JPEG_QUALITY)
            pedal = 0.0 if throttle is None else float(throttle[index])
            values = (image, float(recording.steering[index]), pedal, "user")
            records.append(
                {
                    "_index": index,
                    "_session_id": f"{day}_{recording.stretch[index]}",
                    "_timestamp_ms": round(1000 * (now + index * step)),
                    **dict(zip(FIELDS, values, strict=True)),
                }
            )
            yield Progress("Exporting", index / len(recording))
        catalogs.append(f"catalog_{len(catalogs)}.catalog")
        lengths, name = _write_lines(tub / catalogs[-1], *records), f"{catalogs[-1]}_manifest"
        about = {"created_at": now, "line_lengths": lengths, "path": name, "start_index": start}
        _write_lines(tub / name, about)

    stretches = sorted(set(recording.stretch.tolist())) or [0]
    ids = [f"{day}_{stretch}" for stretch in stretches]
    sessions = {"all_full_ids": ids, "last_id": stretches[-1], "last_full_id": ids[-1]}
    _write_lines(
        tub / "manifest.json",
        list(FIELDS),
        list(FIELDS.values()),
        {},
        {"created_at": now, "sessions": sessions},
        {
            "paths": catalogs,
            "current_index": len(recording),
            "max_len": CATALOG_RECORDS,
            "deleted_indexes": [],
        },
    )


def _write_lines(path: Path, *values: object) -> list[int]:
    """One JSON value on each line. Returns the lines' lengths, by which Donkeycar seeks."""
    lines = [f"{json.dumps(value)}\n".encode() for value in values]
    path.write_bytes(b"".join(lines))
    return [len(line) for line in lines]
