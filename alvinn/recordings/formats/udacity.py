"""The log of Udacity's simulator: centre, left, right, steering, throttle, brake, speed."""

import re
from collections.abc import Iterator

from alvinn.recordings.formats import columns
from alvinn.recordings.formats.cells import SAMPLE, Cells, is_number
from alvinn.recordings.images import is_image
from alvinn.recordings.log import number

NUMBERS = ["steering", "throttle", "brake", "speed"]
RANGES = ((-1, 1), (-1, 1), (0, 1), (0, 200))  # the speed is in miles an hour
WHOLE = re.compile(r"-?(0|[1-9]\d*)(E[-+]\d+)?", re.IGNORECASE)
FRACTION = re.compile(r"\d+(E[-+]\d+)?", re.IGNORECASE)
NO_IMAGE = {"", "None", "null", "nan", "NaN", "NA"}


def has_layout(cells: Cells, images: dict[int, set[str]]) -> bool:
    """Centre, left and right (or two gaps), four numbers, and no header to say otherwise."""
    first = min(images, default=0)
    in_order = columns.cameras(images) == {"centre": first, "left": first + 1, "right": first + 2}
    rows = [row[first:] for row in cells.rows[:SAMPLE]]
    fits = [
        len(row) >= 7 and is_number(row[3]) and (in_order or {*row[1:3]} <= NO_IMAGE)
        for row in rows
    ]
    # Steering goes both ways, and the simulator's throttle does not.
    signed = [any(number(cell) < 0 for cell in cells.column(first + i)) for i in (3, 4)]
    return (
        bool(images)
        and signed != [False, True]
        and 2 * sum(fits) > len(rows)
        and columns.named_steering(cells) in ([], [first + 3])
        and first + 3 not in columns.named(cells, columns.NOT_STEERING)
    )


def name_columns(cells: Cells, first: int) -> None:
    """Give the table the header that the simulator leaves out."""
    if len(cells.header) <= first + 7:
        _rejoin_decimals(cells, first + 3)
    if not columns.named_steering(cells):
        cells.refuse_split_rows()
        names = ["centre", "left", "right", *NUMBERS]
        cells.header[:] = [""] * first + names + [""] * (cells.width - first - len(names))


def mend_paths(cells: Cells) -> None:
    if sum(map(is_image, cells.rows[0])) == 3:
        cells.rows[:] = map(_without_split_paths, cells.rows)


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
