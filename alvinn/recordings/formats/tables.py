"""A table with a row for each frame: Udacity's driving log, any other, or a video's."""

import math
import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from alvinn.errors import AlvinnError
from alvinn.recordings.folder import Folder
from alvinn.recordings.formats import columns, udacity
from alvinn.recordings.formats.cells import Cells, is_number, read_cells, words
from alvinn.recordings.images import is_image
from alvinn.recordings.log import DAMAGED, Choices, Entry, Log, file_name, number, seconds, some

CLOCK = re.compile(r"[1-9]\d{7}|(?<!\d)\d\d?(\D\d\d){2}(?!\d)|(?<!\d)[012]\d([0-5]\d){2}[-_.]\d")
CAMERA_COLUMN = r"(cam|camera|sensor)(_(id|name))?|frame_id"
FRAME_NUMBER = re.compile(r"(?<!cam)(?<!camera)(?<!cam_)(?<!camera_)\d+(?=[^/\\]*$)")  # or a time
MOST_CAMERAS = 12


def read_tables(folder: Folder, names: list[str], choices: Choices) -> Log:
    """One log, or the numbered logs of one drive after another."""
    logs, lister = [_read_table(folder, name, choices) for name in names], dict[str, str]()
    if len(logs) == 1:
        return logs[0]
    for name, log in zip(names, logs, strict=True):
        for entry in log.entries:
            entry.session = name, entry.session
            if entry.image and lister.setdefault(entry.image, name) != name:
                raise AlvinnError(
                    f"{folder.path} has several logs, and {lister[entry.image]} and {name} list "
                    "the same images. Give the path of the one to read."
                )
    return replace(
        logs[0],
        entries=[entry for log in logs for entry in log.entries],
        read_as=" and ".join(dict.fromkeys(log.read_as for log in logs)),
        notes=[f"{len(logs)} logs are read as one: {some(names)}."]
        + [note for log in logs for note in log.notes],
        states_range=all(log.states_range for log in logs),
    )


def _read_table(folder: Folder, name: str, choices: Choices) -> Log:
    cells = read_cells(folder, name)
    log = Log("table", folder, [], states_range=False, in_seconds=False)
    udacity.mend_paths(cells)
    described = columns.image_columns(cells)
    if udacity.has_layout(cells, described):
        log.format, log.states_range, log.in_seconds = "udacity", True, True
        udacity.name_columns(cells, min(described))
    if len(cells.header) == 2 and list(described) == [0]:
        _rejoin_decimals(cells)
    asked, cameras = columns.asked_for(cells, choices.image), columns.cameras(described)
    image = asked if asked in described else columns.main_image_column(cells, described)
    three = len(cameras) == 3 and cameras["centre"] == image
    sides = [cameras["left"], cameras["right"]] if three else []
    if sides:
        log.format = "udacity"
    steering = read_rows(cells, log, choices)
    kind = "a Udacity log" if log.format == "udacity" else "a table"
    log.read_as = f"{kind} (images: {cells.titles([image])}; steering: {cells.titles([steering])})"
    if unused := [i for i in described if i not in (image, *sides)]:
        log.notes.append(f"Other images are not used: {cells.titles(unused)}.")

    paths = cells.column(image)
    firsts = [re.sub(r"(\.\w{3,4});.*", r"\1", path) if ";" in path else path for path in paths]
    if firsts != paths:
        log.notes.append("Of the several images in each cell, the first is used.")
    for entry, path in zip(log.entries, firsts, strict=True):
        entry.image, entry.skip = path, "" if is_image(path) else DAMAGED
    if sides:
        for entry, *pair in zip(log.entries, *map(cells.column, sides), strict=True):
            entry.sides = (pair[0], pair[1]) if all(map(is_image, pair)) else None
    # A row that stops at its steering, when the others go on, was cut off: perhaps mid-number.
    if len(cells.rows[-1]) == steering + 1 < len(cells.rows[0]) and log.states_range:
        log.entries[-1].skip = DAMAGED
    if not (_keep_one_camera(cells, log, choices) or asked == image or choices.image is None):
        choices.pass_over("--image-column", log, f"images are in {cells.titles(described)}")
    _number_frames(log.entries)
    return log


def read_rows(cells: Cells, log: Log, choices: Choices) -> int:
    """Give the log an entry for each row, with all but its image. Returns the steering's column."""
    cells.refuse_split_rows()
    steering = columns.asked_for(cells, choices.steering)
    # Among several logs, a bare number is meant for those that have no name for their steering.
    if not choices.alone and str(choices.steering).isdecimal() and columns.named_steering(cells):
        steering = None
    if steering is None or cells.share(steering, is_image) > 0.5:
        if choices.steering is not None:
            numeric = [i for i in range(cells.width) if cells.share(i, is_number) > 0.5]
            choices.pass_over("--steering-column", log, f"numbers are in {cells.titles(numeric)}")
        steering = columns.steering_column(cells)

    def values(pattern: str) -> list[float]:
        found = [i for i in columns.named(cells, pattern) if i != steering]
        return list(map(number, cells.column(found[0] if found else None)))

    times = values(columns.TIME)
    if 2 * sum(map(math.isnan, times)) > len(times):  # then from a date anywhere in the row
        texts = (" ".join(file_name(c) if is_image(c) else c for c in row) for row in cells.rows)
        times = _steadied(list(map(seconds, texts)))
        log.least_pause = 1  # what follows the seconds may count frames, and not be a fraction
    elif not log.in_seconds:
        log.least_pause = 0
    rows = zip(
        *(cells.column(steering), times),
        *map(values, (columns.SPEED, columns.THROTTLE, columns.BRAKE)),
        strict=True,
    )
    log.entries = [
        Entry("", number(label), time=time, speed=speed, throttle=pedal - max(0, brake))
        for label, time, speed, pedal, brake in rows
    ]
    return steering


def _steadied(times: list[float]) -> list[float]:
    """Fractions that have lost their zeros make time run back, and then only seconds count."""
    unsteady = any(b < a and b // 1 == a // 1 for a, b in pairwise(times))
    return [time // 1 for time in times] if unsteady else times


def _rejoin_decimals(cells: Cells) -> None:
    """Under the header image,steering the row a.jpg,-0,25 can only mean -0.25."""
    for _, row in cells.split_rows(2):
        if len(row) == 3 and row[2][:1].isdigit() and is_number(joined := ".".join(row[1:])):
            row[1:] = [joined]


def _number_frames(entries: list[Entry]) -> None:
    """By the last number in each image's name, unless that is a time of day."""
    names = [file_name(entry.image) for entry in entries]
    if 2 * sum(CLOCK.search(name) is not None for name in names) < len(names):
        for entry, name in zip(entries, names, strict=True):
            entry.number = number("".join(re.findall(r"[0-9]+", name)[-1:]))


def _keep_one_camera(cells: Cells, log: Log, choices: Choices) -> bool:
    """Some logs have a row for each camera. Returns whether `--image-column` chose among them."""
    column = columns.named(cells, CAMERA_COLUMN)
    labels = cells.column(column[0]) if column else []
    if "frame_id" in cells.header and any(map(is_number, labels[:1])):  # then it counts frames
        labels = []
    if stated := 1 < len(set(labels)) <= MOST_CAMERAS and len(labels) >= 2 * len(set(labels)):
        keys = labels
    else:
        keys = [FRAME_NUMBER.sub("", entry.image) for entry in log.entries]
    counts = Counter(keys)
    names = [key for key, count in counts.items() if 4 * count > max(counts.values())]
    if not 1 < len(names) <= min(MOST_CAMERAS, len(keys) / 2):
        return False
    roles = columns.cameras({i: columns.path_words(name) for i, name in enumerate(names)})
    in_turn = sum(a == b != c for a, b, c in zip(keys, keys[len(names) :], keys[1:], strict=False))
    # Folders called left and right may as well sort frames by their steering, but not evenly.
    even = min(counts[name] for name in names) > 0.9 * max(counts.values())
    if not (stated or in_turn > 0.7 * (len(keys) - len(names)) or (even and len(roles) > 1)):
        return False
    wanted = set(words(str(choices.image)))
    chosen = [name for name in names if choices.image and wanted <= set(words(name))]
    if len(chosen) != 1 and "centre" not in roles:
        raise AlvinnError(
            f"{cells.path} has a row for each of several cameras: {some(names, MOST_CAMERAS)}. "
            "Name the one to steer by with --image-column."
        )
    main = chosen[0] if len(chosen) == 1 else names[roles["centre"]]
    rows = {n: [e for e, key in zip(log.entries, keys, strict=True) if key == n] for n in names}
    log.entries = rows.pop(main)
    sides = [rows.get(names[roles[side]], []) for side in ("left", "right") if side in roles]
    if paired := [len(side) for side in sides] == [len(log.entries)] * 2:
        for entry, left, right in zip(log.entries, *sides, strict=True):
            entry.sides = left.image, right.image
    log.notes.append(
        f"Each camera has its own rows. Those of {some([main])} are the frames; the other "
        f"{len(keys) - len(log.entries):,} ({some(list(rows))}) "
        f"{'give the side cameras' if paired else 'are left out'}."
    )
    return len(chosen) == 1
