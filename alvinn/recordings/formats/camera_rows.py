"""A table in which each camera has its own rows."""

import re
from collections import Counter

from alvinn.errors import AlvinnError
from alvinn.recordings.formats import columns
from alvinn.recordings.formats.cells import Cells, words
from alvinn.recordings.log import Log, some

CAMERA_COLUMN = r"(cam|camera|sensor)(_(id|name))?|frame_id"
FRAME_NUMBER = re.compile(r"(?<!cam)(?<!camera)(?<!cam_)(?<!camera_)\d+(?=[^/\\]*$)")  # or a time
MOST_CAMERAS = 12


def keep_one_camera(cells: Cells, log: Log, wanted: str | int | None) -> bool:
    """Keep the rows of the wanted camera, or else the centre's. Returns whether `wanted` chose."""
    keys, names = _cameras(cells, log)
    if not names:
        return False
    roles = {role: names[i] for role, i in _roles(names).items()}
    chosen = [name for name in names if wanted and set(words(str(wanted))) <= set(words(name))]
    if (main := chosen[0] if len(chosen) == 1 else roles.get("centre")) is None:
        raise AlvinnError(
            f"{cells.path} has a row for each of several cameras: {some(names, MOST_CAMERAS)}. "
            "Name the one to steer by with --image-column."
        )
    rows = {n: [e for e, key in zip(log.entries, keys, strict=True) if key == n] for n in names}
    log.entries = rows.pop(main)
    sides = [rows.get(roles[side], []) for side in ("left", "right") if side in roles]
    if paired := [len(side) for side in sides] == [len(log.entries)] * 2:
        for entry, left, right in zip(log.entries, *sides, strict=True):
            entry.sides = left.image, right.image
    log.notes.append(
        f"Each camera has its own rows. Those of {some([main])} are the frames; the other "
        f"{len(keys) - len(log.entries):,} ({some(list(rows))}) "
        f"{'give the side cameras' if paired else 'are left out'}."
    )
    return len(chosen) == 1


def _cameras(cells: Cells, log: Log) -> tuple[list[str], list[str]]:
    """Each row's camera, from a column or else the image's name; and the cameras, if several."""
    for column in columns.named(cells, CAMERA_COLUMN):
        if names := _few(keys := cells.column(column)):
            return keys, names
    names = _few(keys := [FRAME_NUMBER.sub("", entry.image) for entry in log.entries])
    # Names may as well differ by lap, or by which way the car steered. But cameras take turns,
    # or else are called left and right and have as many rows each.
    in_turn = sum(a == b != c for a, b, c in zip(keys, keys[len(names) :], keys[1:], strict=False))
    counts = list(map(keys.count, names))
    even = len(_roles(names)) > 1 and min(counts) > 0.9 * max(counts)
    return keys, names if even or in_turn > 0.7 * (len(keys) - len(names)) else []


def _few(keys: list[str]) -> list[str]:
    """The common keys, if there are as many as there might be cameras."""
    counts = Counter(keys)
    most = max(counts.values())
    names = [key for key, count in counts.items() if 4 * count > most]
    return names if 1 < len(names) <= min(MOST_CAMERAS, len(keys) / 2) else []


def _roles(names: list[str]) -> dict[str, int]:
    return columns.cameras(dict(enumerate(map(columns.path_words, names))))
