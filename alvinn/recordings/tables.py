"""A table of image and steering. Udacity's driving log is one, with two more cameras."""

import re

from alvinn.errors import AlvinnError
from alvinn.recordings import udacity
from alvinn.recordings.cells import SAMPLE, Cells, is_image, is_number, read_cells
from alvinn.recordings.folder import Folder
from alvinn.recordings.log import DAMAGED, Entry, Log, file_name, number, number_in_name, seconds

# Tried in turn, so that "steering" wins over "steering_torque", and that over "camera_angle".
STEERING_NAMES = (
    r"(user_)?(steer|steering)(_?(wheel_)?angle)?",
    r"(user_)?(wheel_)?angle",
    r".*(steer|lenk|volant|direc|braquage|sterz|转向).*",
    r".*(angle|[aá]ngulo|winkel|servo).*",
)
OTHER_NAMES = r".*(throttle|speed|brake|time|index).*|id|frame|row|n"


def read_table(folder: Folder, name: str) -> Log:
    cells = read_cells(folder, name)
    if udacity.is_udacity(cells):
        return udacity.read_udacity(folder, cells, _named_steering(cells))
    width = max(map(len, cells.rows[:SAMPLE]), default=0)
    images = [i for i in range(width) if cells.share(i, is_image) > 0.5]
    if not images:
        raise AlvinnError(
            f"{cells.path} has no column of image files. "
            "Give each row an image's file name and its steering, with a comma between."
        )
    numeric = [i for i in range(width) if cells.share(i, is_number) > 0.5]
    if len(cells.header) == 2 and images == [0]:
        _rejoin_decimals(cells)
    cells.refuse_split_rows()
    steering, times = cells.column(_steering_column(cells, numeric)), _times(cells)

    entries = [
        Entry(
            image,
            number(label),
            number_in_name(image),
            time,
            skip="" if is_image(image) else DAMAGED,
        )
        for image, label, time in zip(cells.column(images[0]), steering, times, strict=True)
    ]
    log = Log("table", folder, entries, states_range=False, in_seconds=False)
    if len(images) > 1:
        log.notes.append(f"Of several columns of images, column {images[0] + 1} is used.")
    return log


def _named_steering(cells: Cells) -> int | None:
    for pattern in STEERING_NAMES:
        named = [i for i, name in enumerate(cells.header) if re.fullmatch(pattern, name)]
        named = [i for i in named if cells.share(i, is_image) < 0.5]
        if len(named) > 1:
            raise AlvinnError(
                f"{cells.path}: both {cells.header[named[0]]} and {cells.header[named[1]]} could "
                "be the steering. Call just one column steering."
            )
        if named:
            return named[0]
    return None


def _steering_column(cells: Cells, numeric: list[int]) -> int:
    """The column with the name, or else the only one that could be it."""
    if (named := _named_steering(cells)) is not None:
        return named
    others = [
        i for i, name in enumerate(cells.header) if not name or re.fullmatch(OTHER_NAMES, name)
    ]
    possible = [i for i in numeric if i not in others]
    if len(possible) == 1:
        return possible[0]
    if not possible:
        raise AlvinnError(f"{cells.path} has no steering. Add a column called steering.")
    commas = ", and use decimal points, not commas" if any(cells.split_rows(2)) else ""
    raise AlvinnError(
        f"{cells.path} is ambiguous: any of {len(possible)} columns could be the steering. "
        f"Add a header row that calls one of them steering{commas}."
    )


def _rejoin_decimals(cells: Cells) -> None:
    """Under the header image,steering the row a.jpg,-0,25 can only mean -0.25."""
    for _, row in cells.split_rows(2):
        if len(row) == 3 and row[2][:1].isdigit() and is_number(joined := ".".join(row[1:])):
            row[1:] = [joined]


def _times(cells: Cells) -> list[float]:
    """From a column of times in any unit, or else from a date anywhere in the row."""
    clocks = [i for i, name in enumerate(cells.header) if name.startswith("time")]
    if clocks and cells.share(clocks[0], is_number) > 0.5:
        return [number(cell) for cell in cells.column(clocks[0])]
    texts = (" ".join(file_name(c) if is_image(c) else c for c in row) for row in cells.rows)
    return [seconds(text) for text in texts]
