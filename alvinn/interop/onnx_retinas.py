"""The retinas again, step for step, as ONNX nodes. The tests hold each to its original.

Pictures are batch x planes x rows x columns, and sums and means keep their axes. Only float
arithmetic is used, because OpenCV 4 has no integer tensors, and so no tables to look up.
"""

from collections.abc import Callable
from typing import Any

import cv2
import numpy as np

from alvinn.arrays import Array
from alvinn.interop.onnx_graph import Value
from alvinn.pilot import camera_bands, edge_retina, overhead_retina, range_retina, road_retina
from alvinn.pilot.camera_retina import TRACE, CameraRetina
from alvinn.pilot.retina import averaging_matrix
from alvinn_sim.range_finder import ANGLES, RANGE_M

Size = tuple[int, int]  # rows, columns

SQUARINGS = 16  # enough to tell apart two eigenvalues that differ by 1 in 5,000


def road_cells(retina: road_retina.RoadRetina, picture: Value, size: Size) -> Value:
    logs = (picture + 8.0).op("Log")
    if retina.bands == "road":
        glare = ((picture.cut(1, 2, 3) - 175.0) / 50.0).clip(0, 1.2)
        bands = _mix(logs, np.array([[0.4, -1.5, 0.9]])) - glare * 0.3
    else:
        bands = _mix(logs, road_retina.OPPONENTS[: 1 if retina.bands == "grey" else 3])
    if retina.bands == "underfoot":
        apart = bands - _between(bands, *road_retina.underfoot_matrices(*size))
        bands = (apart * apart).sum(1).op("Sqrt").clip(0, road_retina.UNLIKE) * -1.0
    small = _between(bands, *retina.matrices(*size))
    if retina.bands == "contrast":
        spread = _between(bands, *road_retina.contrast_matrices(*size)).shaped(3, 8 * 24)
        small = (small * _first_component(spread).shaped(3, 1, 1)).sum(1)
    centred = small - small.mean(3)
    length = ((centred * centred).mean(3).sum(1) + retina.faint**2).op("Sqrt")
    return centred / length * road_retina.CONTRAST


def _first_component(samples: Value) -> Value:
    """ONNX has no eigenvectors. But a high power of the covariance is v v', for the first one."""
    power = samples @ samples.transposed(0, 2, 1) + 1e-12 * np.eye(3)[np.newaxis]
    for _ in range(SQUARINGS):
        power = power / (power * power).sum(2).sum(1).op("Sqrt")
        power = power @ power
    row = power.cut(1, 0, 1)  # v times its own first element, which settles the sign
    return row / ((row * row).sum(2) + 1e-30).op("Sqrt")


def edge_cells(retina: edge_retina.EdgeRetina, picture: Value, size: Size) -> Value:
    small = edge_retina.HEIGHT, edge_retina.WIDTH
    rows, columns = _resizing(size, small), _resizing(size[::-1], small[::-1])
    logs = (_between(picture, rows[retina.top : retina.bottom], columns) + camera_bands.DARK).op(
        "Log"
    )
    sobel = np.outer([1, 2, 1], [-1, 0, 1])
    x, y = (
        logs.op(
            "Conv", np.multiply.outer(camera_bands.OPPONENTS, k), kernel_shape=(3, 3), pads=(1,) * 4
        )
        for k in (sobel, sobel.T)
    )
    xx, yy, xy = (_between(p.sum(1), *retina.patches()) for p in (x * x, y * y, x * y))
    strength = xx + yy
    strength += strength.mean(3) * edge_retina.RIVALRY + edge_retina.FAINT**2
    lean = (xx - yy).op("Concat", xy * 2.0, axis=1) / strength
    cells = _between(_mix(lean, camera_bands.TUNING).op("Relu"), *retina.cells())
    return (cells + edge_retina.TRACE).op("Sqrt")


def _resizing(old: Size, new: Size) -> Array:
    """What cv2.resize does to the rows. We ask it, as it stops averaging if either side grows."""
    stripes = (np.tile(one[:, np.newaxis], min(old[1], new[1])) for one in np.eye(old[0]))
    shares = [cv2.resize(s, new[::-1], interpolation=cv2.INTER_AREA)[:, 0] for s in stripes]
    return np.array(shares, float).T


def overhead_cells(retina: overhead_retina.OverheadRetina, picture: Value, size: Size) -> Value:
    """Once the camera has zoomed in, and without the original's rounding to whole levels."""
    rows, columns, _ = retina.shape
    (across, _, left), (_, down, top) = retina.samples_to_pixels()

    def interpolation(places: Array, pixels: int) -> Array:
        return np.asarray(np.maximum(1 - np.abs(places[:, np.newaxis] - np.arange(pixels)), 0))

    fine = _between(
        picture.cut(1, 0, 1).op("Max", picture.cut(1, 1, 2)),
        interpolation(top + down * np.arange(2 * rows), size[0]),
        interpolation(left + across * np.arange(2 * columns), size[1]),
    )
    road, grass = float(overhead_retina.ROAD_LEVEL), float(overhead_retina.GRASS_LEVEL)
    on_road = ((fine - grass) / (road - grass)).clip(0, 1)
    return _shrink(on_road, (2 * rows, 2 * columns), (rows, columns))


def range_cells(retina: range_retina.RangeRetina, scan: Value) -> Value:
    scan = scan.clip(0, RANGE_M).shaped(len(ANGLES), 1)
    right, ahead = (scan * f(ANGLES).reshape(1, -1, 1) for f in (np.sin, np.cos))
    rows = len(retina.ahead_m)
    # np.interp, as a sum of ramps: the row falls by one from each edge to the next.
    edges = np.array(
        [[[retina.ahead_m[-1] - 4, *retina.ahead_m[::-1], retina.ahead_m[0] + 10]]], float
    )
    row = ((ahead - edges[..., :-1]) / np.diff(edges)).clip(0, 1).sum(2) * -1.0 + float(rows)
    half_width = ahead.op("Relu") * float(retina.widening) + float(retina.half_width_m)
    column = (right / half_width + 1.0) * ((retina.columns - 1) / 2)

    def tents(place: Value, cells: int, width: float) -> Value:
        distance = (place - np.arange(cells, dtype=float).reshape(1, 1, -1)).op("Abs")
        return (distance / -width + 1.0).op("Relu")

    met = ((scan - RANGE_M) * -1e6).clip(0, 1)
    in_row = tents(row, rows, 1.0) * (met * scan / 30.0)
    cells = in_row.transposed(0, 2, 1) @ tents(column, retina.columns, 2.0)
    return cells.op("Tanh") * range_retina.BRIGHTNESS


def camera_cells(retina: CameraRetina, picture: Value, size: Size) -> Value:
    working = camera_bands.working_size(*size)
    logs = (_shrink(picture, size, working) + camera_bands.DARK).op("Log")
    planes = _mix(logs, camera_bands.OPPONENTS)
    bands = _edges(planes.cut(1, 0, 1), working)
    if retina.colour == "edges":
        bands = bands.op("Concat", _edges(planes.cut(1, 1, 3), working), axis=1)
    elif retina.colour == "tints":
        bands = bands.op("Concat", _tints(planes, working), axis=1)
    cells = _between(bands, *retina.matrices(*camera_bands.patch_grid(*working)))
    return (cells + TRACE).op("Sqrt")


def _edges(planes: Value, size: Size) -> Value:
    (rows, columns), grid = size, camera_bands.patch_grid(*size)
    x = (planes.cut(3, 2, columns) - planes.cut(3, 0, -2)).cut(2, 1, -1)
    y = (planes.cut(2, 2, rows) - planes.cut(2, 0, -2)).cut(3, 1, -1)
    xx, yy, xy = (_shrink(p.sum(1), (rows - 2, columns - 2), grid) for p in (x * x, y * y, x * y))
    lean = (xx - yy).op("Concat", xy * 2.0, axis=1) / (xx + yy + camera_bands.FAINT**2)
    return _mix(lean, camera_bands.TUNING).op("Relu")


def _tints(planes: Value, size: Size) -> Value:
    small = _shrink(planes, size, camera_bands.patch_grid(*size))
    small = small - small.mean(3)
    spread = ((small * small).mean(2, 3) + camera_bands.FAINT**2).op("Sqrt")
    small = small / spread * camera_bands.TINT_GAIN
    return small.op("Concat", small.op("Neg"), axis=1).op("Relu")


def _mix(planes: Value, matrix: Array) -> Value:
    """Each row of the matrix makes a new plane from the old ones."""
    return planes.op("Conv", matrix[:, :, np.newaxis, np.newaxis], kernel_shape=(1, 1))


def _shrink(planes: Value, old: Size, new: Size) -> Value:
    if old == new:
        return planes
    rows, columns = (averaging_matrix(n, 0, n, cells) for n, cells in zip(old, new, strict=True))
    return _between(planes, rows, columns)


def _between(planes: Value, rows: Array, columns: Array) -> Value:
    """rows @ planes @ columns.T, with each constant on the right, where OpenCV wants it."""
    return ((planes @ columns.T).transposed(0, 1, 3, 2) @ rows.T).transposed(0, 1, 3, 2)


RETINAS: dict[str, Callable[[Any, Value, Size], Value]] = {
    "road": road_cells,
    "edge": edge_cells,
    "camera": camera_cells,
    "overhead": overhead_cells,
}
