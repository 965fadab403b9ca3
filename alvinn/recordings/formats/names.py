"""A folder of images with no log, whose labels are in their names: DeepPiCar's and JetBot's."""

import math
import re
import uuid
from contextlib import suppress

from alvinn.recordings.folder import Folder, natural_order
from alvinn.recordings.formats.clock import DATE_AND_TIME
from alvinn.recordings.images import ImageChecker, UnusableImage, is_image
from alvinn.recordings.limits import MAX_IMAGE_BYTES, check_record_count
from alvinn.recordings.log import Choices, Entry, Log, number

ANGLE = re.compile(r"(?P<drive>|.*\D)(?P<frame>\d+)_(?P<label>[-+]?\d{1,4}(\.\d+)?)\.\w+")
TARGET = re.compile(r"(xy_|(?=.*-.*-))(?P<label>\d{1,4})_\d{1,4}_(?P<frame>[\da-f-]+)\.\w+")


def labelled(folder: Folder) -> list[re.Match[str]]:
    """The images that have a label, if most do. A last number that counts frames is not one."""
    images = list(filter(is_image, folder.files()))
    for pattern in (TARGET, ANGLE):
        found = [m for m in map(pattern.fullmatch, images) if m and not DATE_AND_TIME.search(m[0])]
        frames = {(m.groupdict().get("drive"), m["frame"]) for m in found}
        if len(found) > max(2, len(images) / 2) and len(frames) == len(found):
            return found
    return []


def read_names(folder: Folder, _: Choices) -> Log:
    check_record_count(len(folder.files()), folder.path)
    found = labelled(folder)
    log = _targets(folder, found) if found[0].re is TARGET else _angles(folder, found)
    others = set(filter(is_image, folder.files())) - {match[0] for match in found}
    log.entries += [Entry(name, skip="no label in its name") for name in others]
    return log


def _angles(folder: Folder, found: list[re.Match[str]]) -> Log:
    """lap_012_085.png is frame 12 of the drive called lap, steering at 85."""
    entries = [
        Entry(match[0], number(match["label"]), number(match["frame"]), session=match["drive"])
        for match in sorted(found, key=lambda m: (natural_order(m["drive"]), number(m["frame"])))
    ]
    read_as = "labelled images (steering: the last number in each name)"
    return Log("names", folder, entries, read_as, states_range=False)


def _targets(folder: Folder, found: list[re.Match[str]]) -> Log:
    """xy_041_020_ID.jpg has the point to head for 41 pixels from the left."""
    width = 100
    for match in found:
        with suppress(UnusableImage):
            width, _ = ImageChecker().size(folder.read(match[0], MAX_IMAGE_BYTES))
            break
    if width > 200 and all(int(match["label"]) <= 100 for match in found):
        width = 100  # JetBot's first notebook wrote a percentage
    found = sorted(found, key=lambda match: (len(match["frame"]), match["frame"]))
    entries = [
        Entry(match[0], 2 * int(match["label"]) / width - 1, time=_time(match["frame"]))
        for match in found
    ]
    if not any(math.isnan(entry.time) for entry in entries):
        entries.sort(key=lambda entry: entry.time)
    read_as = f"JetBot's images (steering: the x in each name, from 0 to {width})"
    return Log("names", folder, entries, read_as)


def _time(identifier: str) -> float:
    """JetBot's identifiers hold the time, but do not sort by it."""
    with suppress(ValueError):
        if (parsed := uuid.UUID(identifier)).version == 1:
            return parsed.time / 1e7
    return math.nan
