"""The two retinas again, step for step, as ONNX nodes. The tests hold each to its original.

Pictures are batch x planes x rows x columns, and sums and means keep their axes.
"""

import numpy as np
from onnx import TensorProto

from alvinn.interop.onnx_graph import Value
from alvinn.net import Array
from alvinn.pilot import camera_bands, road_retina
from alvinn.pilot.camera_retina import TRACE, CameraRetina
from alvinn.pilot.retina import averaging_matrix

Size = tuple[int, int]  # rows, columns


def road_inputs(retina: road_retina.RoadRetina, picture: Value, size: Size) -> Value:
    levels = picture.op("Cast", to=TensorProto.INT64)
    table = picture.graph.constant(road_retina.LEVELS.T.ravel())
    shares = table.op("Gather", levels + np.array([0, 256, 512]).reshape(3, 1, 1))
    small = _between(shares.sum(1), *retina.matrices(*size))
    centred = small - small.mean(3)
    spread = ((centred * centred).mean(3) + road_retina.FAINT**2).op("Sqrt")
    return (centred / spread * road_retina.CONTRAST).op("Flatten")


def camera_inputs(retina: CameraRetina, picture: Value, size: Size) -> Value:
    working = camera_bands.working_size(*size)
    logs = (_shrink(picture, size, working) + camera_bands.DARK).op("Log")
    planes = _mix(logs, camera_bands.OPPONENTS)
    bands = _edges(planes.cut(1, 0, 1), working)
    if retina.colour == "edges":
        bands = bands.op("Concat", _edges(planes.cut(1, 1, 3), working), axis=1)
    elif retina.colour == "tints":
        bands = bands.op("Concat", _tints(planes, working), axis=1)
    cells = _between(bands, *retina.matrices(*camera_bands.patch_grid(*working)))
    return (cells + TRACE).op("Sqrt").op("Transpose", perm=(0, 2, 3, 1)).op("Flatten")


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
    return planes.op("Conv", matrix[:, :, np.newaxis, np.newaxis])


def _shrink(planes: Value, old: Size, new: Size) -> Value:
    if old == new:
        return planes
    rows, columns = (averaging_matrix(n, 0, n, cells) for n, cells in zip(old, new, strict=True))
    return _between(planes, rows, columns)


def _between(planes: Value, rows: Array, columns: Array) -> Value:
    return planes.graph.constant(rows) @ planes @ columns.T
