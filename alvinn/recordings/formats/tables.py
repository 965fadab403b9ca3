"""A table with a row for each frame: Udacity's driving log, any other, or a video's."""

import math
import re
from dataclasses import replace

from alvinn.errors import AlvinnError
from alvinn.recordings.folder import Folder
from alvinn.recordings.formats import clock, columns, udacity
from alvinn.recordings.formats.camera_rows import keep_one_camera
from alvinn.recordings.formats.cells import Cells, is_number, read_cells
from alvinn.recordings.images import is_image
from alvinn.recordings.log import DAMAGED, Choices, Entry, Log, file_name, last_number, number, some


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
    firsts = [re.sub(r"(\.\w{3,4});.*", r"\1", path) for path in paths]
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
    if not (keep_one_camera(cells, log, choices.image) or asked == image or choices.image is None):
        choices.pass_over("--image-column", log, f"images are in {cells.titles(described)}")
    names = [file_name(entry.image) for entry in log.entries]
    if not clock.named_by_time(names):
        for entry, image_name in zip(log.entries, names, strict=True):
            entry.number = last_number(image_name)
    return log


def read_rows(cells: Cells, log: Log, choices: Choices) -> int:
    """Give the log an entry for each row, with all but its image. Returns the steering's column."""
    cells.refuse_split_rows()
    steering = columns.asked_for(cells, choices.steering)
    # Among several logs, a bare number is meant for those that have no name for their steering.
    if not choices.alone and str(choices.steering).isdecimal() and columns.named_steering(cells):
        steering = None
    if steering is None or steering in cells.holding(is_image):
        if choices.steering is not None:
            numeric = cells.holding(is_number)
            choices.pass_over("--steering-column", log, f"numbers are in {cells.titles(numeric)}")
        steering = columns.steering_column(cells)

    def values(pattern: str) -> list[float]:
        found = [i for i in columns.named(cells, pattern) if i != steering]
        return list(map(number, cells.column(found[0] if found else None)))

    times = values(columns.TIME)
    if 2 * sum(map(math.isnan, times)) > len(times):  # then from a date anywhere in the row
        texts = (" ".join(file_name(c) if is_image(c) else c for c in row) for row in cells.rows)
        times = clock.times_in(texts)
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


def _rejoin_decimals(cells: Cells) -> None:
    """Under the header image,steering the row a.jpg,-0,25 can only mean -0.25."""
    for _, row in cells.split_rows(2):
        if len(row) == 3 and row[2][:1].isdigit() and is_number(joined := ".".join(row[1:])):
            row[1:] = [joined]
