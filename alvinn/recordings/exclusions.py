"""Leaving frames out of a recording, reversibly: a list of their images is kept beside the log."""

import json
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np

from alvinn.arrays import Mask
from alvinn.errors import AlvinnError
from alvinn.files import whole_file
from alvinn.recordings.folder import Folder, natural_order
from alvinn.recordings.limits import MAX_SETTINGS_BYTES
from alvinn.recordings.log import parse_json
from alvinn.recordings.recording import Recording

SIDECAR = "alvinn-excluded.json"


def read_exclusions(folder: Folder) -> set[str]:
    if SIDECAR not in folder.files():
        return set()
    saved = parse_json(folder.text(SIDECAR, MAX_SETTINGS_BYTES))
    images = saved.get("excluded_images") if isinstance(saved, dict) else None
    if not isinstance(images, list) or not all(isinstance(image, str) for image in images):
        raise AlvinnError(
            f"{folder.path / SIDECAR} is damaged. Mend it, or delete it to restore every frame."
        )
    return set(images)


def write_exclusions(folder: Path, images: set[str]) -> None:
    if not images:
        (folder / SIDECAR).unlink(missing_ok=True)
        return
    text = json.dumps({"excluded_images": sorted(images, key=natural_order)}, indent=1)
    with whole_file(folder / SIDECAR, ours=True) as scratch:
        scratch.write_text(text + "\n", encoding="utf-8")


def excluded(recording: Recording) -> Mask:
    """Which frames are excluded now. Open the recording with `include_excluded` to see any."""
    marks = np.zeros(len(recording), dtype=bool)
    for path, images in _images(recording, 0, len(recording) if recording.origin else 0).items():
        saved = read_exclusions(Folder(path))
        marks[[index for index, image in images.items() if image in saved]] = True
    return marks


def exclude(recording: Recording, start: int, stop: int) -> None:
    """Leave out the frames from `start` up to but not including `stop`, from the next opening."""
    _change(recording, start, stop, set.union)


def restore(recording: Recording, start: int, stop: int) -> None:
    """Undo `exclude` for these frames."""
    _change(recording, start, stop, set.difference)


def _change(
    recording: Recording, start: int, stop: int, combine: Callable[[set[str], set[str]], set[str]]
) -> None:
    for path, images in _images(recording, start, stop).items():
        write_exclusions(path, combine(read_exclusions(Folder(path)), set(images.values())))


def _images(recording: Recording, start: int, stop: int) -> dict[Path, dict[int, str]]:
    """Frame number -> image, for each log's folder: a recording may be several tubs."""
    images: dict[Path, dict[int, str]] = defaultdict(dict)
    for index in range(max(0, start), min(stop, len(recording))):
        if recording.origin is None:
            raise AlvinnError("This recording is only in memory. Record to a folder to exclude.")
        origin = recording.origin(index)
        images[origin.folder][index] = origin.image
    return images
