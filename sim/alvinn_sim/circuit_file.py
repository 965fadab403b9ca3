"""A circuit from a file of points: x_m, y_m, and perhaps the widths to the right and the left."""

import csv
import json
import math
import re
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from alvinn_sim.arrays import Floats
from alvinn_sim.layout import Layout, bearings, blurred, by_the_metre
from alvinn_sim.section import beside

MAX_BYTES = 20_000_000
LAP_M, WIDTH_M, DEFAULT_WIDTH_M = (100, 200_000), (4, 60), 10.0
TIGHTEST_M = 3.5  # the middle of the road may bend more tightly than the car, which can go wide
SMOOTHING_M = 1.5
FORMAT = "Each row is x_m, y_m, w_tr_right_m, w_tr_left_m, and the widths may be left out."
ROLES = {
    "x": "xm?",
    "y": "ym?",
    "right": ".*right.*|w(tr)?rm?",
    "left": ".*left.*|w(tr)?lm?",
    "width": "(w|(track)?width)m?",
}
COMMENT = re.compile(r'[ "]*#(?!N/A|[A-Z/0]+[!?])')  # but not a spreadsheet's #N/A or #REF!


def read_layout(path: Path) -> Layout:
    """Raises ValueError, with one line that names the file and the row."""
    try:
        if path.stat().st_size > MAX_BYTES or not path.is_file():
            raise ValueError(f"a circuit is a text file of at most {MAX_BYTES // 10**6} MB.")
        data = path.read_bytes()
        return _layout(*_table(data.decode(json.detect_encoding(data), "replace")))
    except OSError as error:
        raise ValueError(f"Cannot read the circuit {path}: {error.strerror}.") from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _cells(line: str) -> list[str]:
    mark = next((mark for mark in ";\t|" if mark in line), "," if "," in line else " ")
    try:
        cells = next(csv.reader([line.strip(" ")], delimiter=mark, skipinitialspace=True), [])
    except csv.Error:
        cells = [line]
    return [cell.strip() for cell in cells]


def _number(cell: str) -> float:
    """NaN if it is not one. A comma that is left in a cell is a decimal comma."""
    try:
        value = float(cell.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        return math.nan
    return value if abs(value) < 1e9 else math.nan


def _table(text: str) -> tuple[NDArray[np.int64], Floats]:
    """The number of each row that holds a point, and its x, y, right and left. NaN is left out."""
    columns: dict[str, int] = {}
    rows, points, most = list[int](), [], 4
    for row, line in enumerate(text.splitlines(), 1):
        cells = _cells(line.lstrip("# "))
        while cells and not cells[-1]:
            cells.pop()
        if {"x", "y"} <= (named := _roles(cells)).keys():
            columns, most = named, len(cells)
            continue
        if not cells or COMMENT.match(line):
            continue
        if not rows and all(math.isnan(_number(cell)) for cell in cells):
            continue  # a title, units, or a header in other words
        if len(cells) > most or (not columns and len(cells) == 3):
            raise ValueError(f"row {row} has {len(cells)} values. {FORMAT}")
        point = {}
        for role, column in (columns or dict(zip(ROLES, range(4), strict=False))).items():
            cell = cells[column] if column < len(cells) else ""
            point[role] = _number(cell)
            if math.isnan(point[role]) and (cell or role in ("x", "y")):
                raise ValueError(f"row {row} has {cell[:20]!r} for {role}, not a number. {FORMAT}")
        half = point.get("width", math.nan) / 2
        points.append((point["x"], point["y"], point.get("right", half), point.get("left", half)))
        rows.append(row)
    return np.array(rows), np.array(points).reshape(-1, 4)


def _roles(cells: list[str]) -> dict[str, int]:
    if not cells or not math.isnan(_number(cells[-1])):
        return {}
    words = [re.sub("[^a-z]", "", cell.lower()) for cell in cells]
    return {
        role: column
        for role, pattern in ROLES.items()
        for column, word in enumerate(words)
        if re.fullmatch(pattern, word)
    }


def _layout(rows: NDArray[np.int64], table: Floats) -> Layout:
    if np.isnan(table[:, 2]).all() != np.isnan(table[:, 3]).all():
        raise ValueError(f"row {rows[0]} has the width of only one side. {FORMAT}")
    for side in table[:, 2:].T:
        given = np.flatnonzero(~np.isnan(side))
        side[:] = (
            np.interp(range(len(side)), given, side[given]) if len(given) else DEFAULT_WIDTH_M / 2
        )
    widths = table[:, 2] + table[:, 3]
    if (odd := (widths < WIDTH_M[0]) | (widths > WIDTH_M[1]) | (table[:, 2:] < 0).any(1)).any():
        right, left = table[odd.argmax(), 2:]
        raise ValueError(
            f"row {rows[odd.argmax()]} has widths of {right:g} and {left:g} m. "
            f"Neither may be negative, and together they must make {WIDTH_M[0]} to {WIDTH_M[1]} m."
        )
    steps = np.hypot(*(np.roll(table[:, :2], -1, axis=0) - table[:, :2]).T)
    distinct = steps > 1e-6  # many files repeat their first point at the end
    rows, table, steps = rows[distinct], table[distinct], steps[distinct]
    if len(rows) < 4:
        raise ValueError(f"a circuit needs 4 different points or more, not {len(rows)}. {FORMAT}")
    if steps[-1] > max(50, 3 * steps[:-1].max()):
        raise ValueError(
            f"the last point, in row {rows[-1]}, is {steps[-1]:,.0f} m from the first, in row "
            f"{rows[0]}. Correct them, or add the points that close the lap."
        )
    if not LAP_M[0] <= steps.sum() <= LAP_M[1]:
        raise ValueError(
            f"the lap is {steps.sum():,.6g} m long, with its longest step after row "
            f"{rows[steps.argmax()]}. Give the points in metres, for a lap of {LAP_M[0]} m "
            f"to {LAP_M[1] // 1000} km."
        )
    table[:, :2] -= table[0, :2]  # map coordinates run to millions
    x, y, right, left = (blurred(column, SMOOTHING_M) for column in _curve(table, steps).T)
    points = np.column_stack([x, y])
    headings, curvatures = bearings(points)
    if np.abs(curvatures).max() > 1 / TIGHTEST_M:
        nearest = np.hypot(*(table[:, :2] - points[np.abs(curvatures).argmax()]).T).argmin()
        raise ValueError(
            f"near row {rows[nearest]} the road turns too sharply for a car. Look for a point that "
            f"is mistyped or out of order, or round the corner to a radius of 6 m."
        )
    # Inside a bend there is no more road than its radius, whatever the file says.
    near = sliding_window_view(np.pad(curvatures, 8, mode="wrap"), 17)
    right = blurred(np.minimum(right, 0.8 / np.maximum(near.max(axis=1), 1e-6)), 2)
    left = blurred(np.minimum(left, 0.8 / np.maximum(-near.min(axis=1), 1e-6)), 2)
    # Our roads lie evenly about their centre line, so move it to the middle.
    middle = beside(np.column_stack([points, headings]), blurred(right - left, 3) / 2)
    return by_the_metre(middle, right + left)


def _curve(table: Floats, steps: Floats) -> Floats:
    """The table's columns at each metre of a smooth, closed curve through its points."""
    from scipy.interpolate import CubicSpline  # slow to import, and only files need it

    along = np.concatenate([[0], np.cumsum(steps)])
    closed = np.vstack([table, table[:1]])
    # A spline would bulge between the two ends of a straight, so straights get more points.
    pieces = np.ceil(steps / max(5.0, 2 * float(np.median(steps))))
    knots = np.interp(range(int(pieces.sum()) + 1), [0, *np.cumsum(pieces)], along)
    places = np.column_stack([np.interp(knots, along, column) for column in closed.T[:2]])
    metres = np.linspace(0, along[-1], round(along[-1]), endpoint=False)
    sides = [np.interp(metres, along, column) for column in closed.T[2:]]
    return np.column_stack([CubicSpline(knots, places, bc_type="periodic")(metres), *sides])
