"""Deciding which records of a log can be used, and putting their steering on our scale."""

import math
from collections import Counter

import numpy as np

from alvinn.errors import AlvinnError
from alvinn.recordings.images import ImageChecker, Size, UnusableImage
from alvinn.recordings.limits import MAX_IMAGE_BYTES
from alvinn.recordings.locating import locate
from alvinn.recordings.log import Log

OVERSHOOT = 1.01  # joysticks report a little past full lock
STRAY_SHARE = 0.01  # more labels than this outside a format's range mean another scale


def screen_labels(log: Log, steering_range: tuple[float, float] | None) -> None:
    for entry in log.entries:
        if not entry.skip and math.isnan(entry.steering):
            entry.skip = "steering not a number"
    entries = [entry for entry in log.entries if not entry.skip]
    if not entries:
        return
    labels = np.clip([entry.steering for entry in entries], -1e12, 1e12)
    span = f"{log.folder.path}: the steering runs from {labels.min():g} to {labels.max():g}"
    stray = np.abs(labels) > OVERSHOOT
    fits = stray.sum() <= (max(1, STRAY_SHARE * len(labels)) if log.states_range else 0)
    fits &= not stray.all()

    # One option serves all the recordings of a command, so degrees meant for a table must not
    # shrink the labels of a tub beside it.
    if steering_range and log.states_range and fits and max(map(abs, steering_range)) > 1:
        log.notes.append("The steering already runs from -1 to 1, so --steering-range is ignored.")
        steering_range = None
    if steering_range:
        left, right = steering_range
        labels = 2 * (labels - left) / (right - left) - 1
        beyond = int(np.sum(np.abs(labels) > OVERSHOOT))
        if 2 * beyond > len(labels):
            raise AlvinnError(
                f"{span}, mostly outside --steering-range {left:g} {right:g}. "
                "Give the values for full left and full right."
            )
        if beyond:
            log.notes.append(f"{beyond:,} labels beyond --steering-range count as full lock.")
    elif fits:
        for index in np.flatnonzero(stray):
            entries[index].skip = "steering out of range"
    else:
        raise AlvinnError(
            f"{span}, outside -1 to 1. Give the values for full left and full right with "
            "--steering-range LEFT RIGHT, such as -25 25 for degrees or 0 180 for a servo."
        )
    for entry, label in zip(entries, np.clip(labels, -1, 1).tolist(), strict=True):
        entry.steering = label


def screen_images(log: Log, excluded: set[str]) -> Counter[Size]:
    """Replace each path as written by the file that was found. Returns a count of each size."""
    folder, entries = log.folder, [entry for entry in log.entries if not entry.skip]
    found = locate(folder, (entry.image for entry in entries))
    sides = locate(folder, (side for entry in entries for side in entry.sides or ()))
    checker, sizes, one_eyed = ImageChecker(), Counter[Size](), 0
    for entry in entries:
        if entry.image not in found:
            entry.skip = "missing image"
            continue
        entry.image = found[entry.image]
        try:
            size = checker.size(folder.read(entry.image, MAX_IMAGE_BYTES))
        except UnusableImage as reason:
            entry.skip = str(reason)
        except AlvinnError:
            entry.skip = "image too large"
        except OSError:
            entry.skip = "unreadable image"
        else:
            sizes[size] += 1  # excluded frames too: excluding must not change the frames' size
            if entry.image in excluded:
                entry.skip = "excluded"
        if entry.sides:
            left, right = map(sides.get, entry.sides)
            entry.sides = (left, right) if left and right else None
            one_eyed += entry.sides is None
    if one_eyed:
        log.notes.append(f"{one_eyed:,} frames lack a side camera's image.")
    if folder.links_out and any(entry.skip == "missing image" for entry in entries):
        log.notes.append(
            f"Links that lead out of the folder, such as {min(folder.links_out)!r}, are not "
            "followed. Copy the files in."
        )
    return sizes
