"""ALVINN's added views, with no calibration: each slides the picture's rows by different amounts.

Over flat ground, moving sideways slides a row in proportion to how far it is below the horizon.
Turning slides every row alike, and a bend in the road slides the far rows most. A pose is those
three, each given as the number of pixels by which it moves the aim to the right.
"""

import cv2
import numpy as np

from alvinn.arrays import Array, Floats, Frame
from alvinn.learning.any_camera.geometry import Geometry
from alvinn.pilot.camera_retina import CameraRetina
from alvinn.pilot.edge_retina import HEIGHT, WIDTH, EdgeRetina
from alvinn.pilot.road_retina import RoadRetina

PoolingRetina = EdgeRetina | CameraRetina | RoadRetina

WIDEST = np.array([16.0, 10.0, 11.0])  # shift, turn and bend


def random_poses(count: int, rng: np.random.Generator) -> Floats:
    return rng.triangular(-WIDEST, 0, WIDEST, (count, 3))


def redraw(frames: Frame, poses: Floats, geometry: Geometry) -> Frame:
    """A stack of frames, each from its own pose."""
    count, height, width, _ = frames.shape
    slides = (_slides(poses, geometry, height) * width).astype(np.float32).reshape(-1, 1)
    columns = np.arange(width, dtype=np.float32) - slides
    rows = np.repeat(np.arange(count * height, dtype=np.float32), width).reshape(-1, width)
    stack = frames.reshape(-1, width, 3)
    drawn = cv2.remap(stack, columns, rows, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT_101)
    return np.asarray(drawn, np.uint8).reshape(frames.shape)


def look(retina: PoolingRetina, frames: Frame) -> Array:
    """A row of inputs for each frame."""
    if isinstance(retina, EdgeRetina):
        return retina.each(frames)
    return np.array([retina(frame) for frame in frames])


def patched(
    inputs: Array, others: Array, poses: Floats, geometry: Geometry, retina: PoolingRetina
) -> Array:
    """The inputs, with `others` in the cells that the real camera did not see.

    However those parts of a picture are filled, they look unlike the rest, and their side and
    width give the label away. A net then steers by them, and is lost on a real road.
    """
    rows, columns, _ = retina.shape
    slides = _slides(poses, geometry, HEIGHT) @ retina.matrices(HEIGHT, WIDTH)[0].T
    centres = (np.arange(columns) + 0.5) / columns - 0.5
    outside = np.abs(centres - slides[..., np.newaxis]) - 0.5
    unseen = np.clip(outside * columns + 0.5, 0, 1).astype(np.float32)[..., np.newaxis]
    change = unseen * (others - inputs).reshape(len(inputs), rows, columns, -1)
    return np.asarray(inputs + change.reshape(inputs.shape))


def _slides(poses: Floats, geometry: Geometry, height: int) -> Floats:
    """poses x rows: how far each row moves to the right, as a share of the picture's width."""
    rows = (np.arange(height) + 0.5) * HEIGHT / height - 0.5
    near = (rows - geometry.horizon) / geometry.aim_row
    # A bend would slide the horizon without limit, so it ends at four times the aim's distance.
    each = np.array([np.maximum(near, 0), np.ones(height), 1 / np.maximum(near, 0.25)])
    return np.asarray(poses @ each / WIDTH)
