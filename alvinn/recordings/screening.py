"""Deciding which records of a log can be used, and putting their steering on our scale."""

import math

import numpy as np

from alvinn.arrays import Floats
from alvinn.errors import AlvinnError
from alvinn.recordings.images import ImageChecker, UnusableImage
from alvinn.recordings.limits import MAX_IMAGE_BYTES
from alvinn.recordings.locating import locate
from alvinn.recordings.log import Log

# Donkeycar does not clamp what an RC transmitter sends. A table gets less room, as its unit is
# unknown and radians are not much larger.
OVERSHOOT, TABLE_OVERSHOOT = 1.5, 1.25
ROUNDING = 1.01
STRAY_SHARE = 0.01  # more labels than this outside a format's range mean another scale
DEGREES = 10  # a range that goes beyond this cannot be meant for labels from -1 to 1


def screen_labels(logs: list[Log], steering_range: tuple[float, float] | None) -> None:
    """One range serves all the logs of a command, so it goes to those that can be meant."""
    for entry in (entry for log in logs for entry in log.usable()):
        if math.isnan(entry.steering):
            entry.skip = "steering not a number"
    labels = [np.clip([entry.steering for entry in log.usable()], -1e12, 1e12) for log in logs]
    fit = list(map(_fits, logs, labels))
    reach = max(map(abs, steering_range or (0,)))
    # Labels that already fit are rescaled only if the range can have been meant for them.
    for_tables = all(fit) or reach < DEGREES
    for_tubs = all(fit) and reach <= 1 and all(log.states_range for log in logs)
    for log, values, fits in zip(logs, labels, fit, strict=True):
        meant = for_tubs and not log.rig if log.states_range else for_tables
        if steering_range and (meant or not fits):
            values = _rescaled(log, values, *steering_range)
        elif not fits:
            raise AlvinnError(
                f"{_span(log, values)}, outside -1 to 1. Give the values for full left and full "
                "right with --steering-range LEFT RIGHT, such as -25 25 for degrees or 0 180 for "
                "a servo."
            )
        else:
            values[np.abs(values) > OVERSHOOT] = math.nan
            if steering_range:
                log.notes.append(
                    "--steering-range is ignored for this one, whose steering already runs from "
                    "-1 to 1."
                )
        if beyond := np.sum(np.abs(values) > ROUNDING):
            log.notes.append(f"{beyond:,} labels past full lock count as full lock.")
        for entry, label in zip(log.usable(), np.clip(values, -1, 1).tolist(), strict=True):
            entry.steering, entry.skip = label, "steering out of range" if math.isnan(label) else ""


def _fits(log: Log, labels: Floats) -> bool:
    if not log.states_range:
        return bool(np.all(np.abs(labels) <= TABLE_OVERSHOOT))
    strays = int(np.sum(np.abs(labels) > OVERSHOOT))
    return not strays or strays <= min(max(1, STRAY_SHARE * len(labels)), len(labels) - 1)


def _rescaled(log: Log, labels: Floats, left: float, right: float) -> Floats:
    scaled = 2 * (labels - left) / (right - left) - 1
    if 2 * np.sum(np.abs(scaled) > TABLE_OVERSHOOT) > len(labels):
        raise AlvinnError(
            f"{_span(log, labels)}, mostly outside --steering-range {left:g} {right:g}. "
            "Give the values for full left and full right."
        )
    log.read_as += f", with {left:g} as full left and {right:g} as full right"
    return scaled


def _span(log: Log, labels: Floats) -> str:
    return f"{log.folder.path}: the steering runs from {labels.min():g} to {labels.max():g}"


def screen_images(log: Log) -> None:
    """Replace each path as written by the file that was found, and check that file."""
    folder, entries = log.folder, log.usable()
    found = locate(folder, (entry.image for entry in entries))
    sides = locate(folder, (side for entry in entries for side in entry.sides or ()))
    checker, one_eyed = ImageChecker(), 0
    for entry in entries:
        if entry.image not in found:
            entry.skip = "missing image"
            continue
        entry.image = found[entry.image]
        try:
            entry.size = checker.size(folder.read(entry.image, MAX_IMAGE_BYTES))
        except UnusableImage as reason:
            entry.skip = str(reason)
        except AlvinnError:
            entry.skip = "image too large"
        except OSError:
            entry.skip = "unreadable image"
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
