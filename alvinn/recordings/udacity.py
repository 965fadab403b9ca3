"""The log of Udacity's simulator: centre, left, right, steering, throttle, brake, speed."""

import re
from collections.abc import Iterator

from alvinn.recordings.cells import SAMPLE, Cells, is_image, is_number
from alvinn.recordings.folder import Folder
from alvinn.recordings.log import DAMAGED, Entry, Log, file_name, number, seconds

CAMERAS = ("cent", "left", "right")
RANGES = ((-1, 1), (-1, 1), (0, 1), (0, 200))  # steering, throttle, brake, miles an hour
WHOLE = re.compile(r"-?(0|[1-9]\d*)(E[-+]\d+)?", re.IGNORECASE)
FRACTION = re.compile(r"\d+(E[-+]\d+)?", re.IGNORECASE)
NO_IMAGE = {"", "None", "null", "nan", "NaN", "NA"}
MPS_PER_MPH = 0.44704


def is_udacity(cells: Cells) -> bool:
    """Three cameras, of which the side ones may have been left empty."""
    rows = cells.rows[:SAMPLE]
    if _named_cameras(cells) or any(sum(map(is_image, row)) == 3 for row in rows):
        return True
    sideless = [len(row) >= 7 and is_image(row[0]) and {*row[1:3]} <= NO_IMAGE for row in rows]
    return 2 * sum(sideless) > len(rows)


def read_udacity(folder: Folder, cells: Cells, steering: int | None) -> Log:
    """`steering` is its column if the header names it. Otherwise the usual order holds."""
    cells.rows[:] = map(_without_split_paths, cells.rows)
    first = next((i for i in range(len(cells.rows[0])) if cells.share(i, is_image) > 0.5), 0)
    cameras = _named_cameras(cells) or [first, first + 1, first + 2]
    steering = first + 3 if steering is None else steering
    speed = first + 6 if steering == first + 3 else None
    if "speed" in cells.header:
        speed = cells.header.index("speed")
    if steering == first + 3 and len(cells.header) <= first + 7:
        _rejoin_decimals(cells, steering)
    cells.refuse_split_rows()

    entries = []
    columns = [cells.column(i) for i in (*cameras, steering, speed)]
    for centre, left, right, label, mph in zip(*columns, strict=True):
        entry = Entry(centre, number(label), time=seconds(file_name(centre)))
        entry.speed = number(mph) * MPS_PER_MPH
        entry.sides = (left, right) if is_image(left) and is_image(right) else None
        entry.skip = "" if is_image(centre) else DAMAGED
        entries.append(entry)
    # A row that stops at its steering, when the others go on, was cut off: perhaps mid-number.
    if len(cells.rows[-1]) == steering + 1 < len(cells.rows[0]):
        entries[-1].skip = DAMAGED
    return Log("udacity", folder, entries)


def _named_cameras(cells: Cells) -> list[int]:
    named = [[i for i, name in enumerate(cells.header) if side in name] for side in CAMERAS]
    found = all(len(columns) == 1 for columns in named)
    return [i for (i,) in named] if found and cells.share(named[0][0], is_image) > 0.5 else []


def _without_split_paths(row: list[str]) -> list[str]:
    """The simulator does not quote a folder called "Smith, Jo", so its path arrives in pieces."""
    kept: list[str] = []
    piece = False
    for cell, after in zip(row, [*row[1:], ""], strict=True):
        starts_path = cell.startswith("/") or cell[1:3] in (":\\", ":/")
        piece = (piece or starts_path) and not is_image(cell) and bool(after)
        if not piece:
            kept.append(cell)
    return kept


def _rejoin_decimals(cells: Cells, start: int) -> None:
    """Read -0,18,1,0,30,19 as the only four numbers that the simulator could have written."""
    for line, row in cells.split_rows(start + len(RANGES)):
        pieces = [cell for cell in row[start:] if is_number(cell)]
        if any(map(is_image, row[start:])):  # not decimals: half a row, and a whole one after it
            row[:] = [""]
            continue
        readings = list(_readings(pieces, RANGES))
        if len({float(reading[0]) for reading in readings}) != 1:
            raise cells.ambiguous_commas(line, row)
        row[start:] = readings[0]


def _readings(pieces: list[str], ranges: tuple[tuple[int, int], ...]) -> Iterator[list[str]]:
    """Every way to join neighbouring pieces so that there is one number in each range."""
    if not pieces or not ranges:
        if not pieces and not ranges:
            yield []
        return
    if not WHOLE.fullmatch(pieces[0]):
        return
    low, high = ranges[0]
    for taken in (1, 2) if pieces[1:] and FRACTION.fullmatch(pieces[1]) else (1,):
        text = ".".join(pieces[:taken])
        # The simulator writes no trailing zeros, so 1,0 is two numbers.
        if low <= number(text) <= high and not re.fullmatch(r".*\.\d*0", text):
            for rest in _readings(pieces[taken:], ranges[1:]):
                yield [text, *rest]
