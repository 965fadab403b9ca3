"""Trees, bushes and posts: what they look like, and where they stand."""

import numpy as np
from numpy.typing import NDArray

from alvinn_sim.arrays import Floats

CORNERS = 14  # every outline has this many, so that all can be placed in one operation
POST_EVERY_M = 24
OAK, BIRCH, PINE, BUSH, POST = range(5)


def _blob(x: float, y: float, width: float, height: float) -> Floats:
    angle = np.linspace(0, 2 * np.pi, CORNERS, endpoint=False)
    lumps = 1 + 0.06 * np.sin(angle * 4 + 9 * x + 5 * y)
    return np.column_stack([x + width * lumps * np.sin(angle), y + height * lumps * np.cos(angle)])


def _outline(*corners: tuple[float, float]) -> Floats:
    return np.array([*corners, *[corners[-1]] * (CORNERS - len(corners))])


def _pole(half_width: float, bottom: float, top: float) -> Floats:
    return _outline(
        (-half_width, bottom),
        (-half_width * 0.8, top),
        (half_width * 0.8, top),
        (half_width, bottom),
    )


_BOUGHS = [(0.12, 0.68), (0.06, 0.68), (0.19, 0.42), (0.11, 0.42), (0.26, 0.14)]
_SUNNY_SIDE = [(-x, y) for x, y in reversed(_BOUGHS)]

# Each shape is a cut-out 1 high, in four parts: stem, body, and two touches for a close look.
# A part is (outline, colour, how much lying snow whitens it). OpenCV's quick fill needs an
# outline that no horizontal line crosses more than twice.
_SHAPES = [
    [
        (_pole(0.035, 0, 0.5), (86, 66, 48), 0.0),
        (_blob(0, 0.64, 0.36, 0.35), (44, 94, 48), 0.25),
        (_blob(-0.07, 0.70, 0.27, 0.26), (62, 120, 56), 0.6),
        (_blob(-0.13, 0.78, 0.15, 0.14), (88, 146, 66), 0.9),
    ],
    [
        (_pole(0.02, 0, 0.5), (206, 200, 184), 0.0),
        (_blob(0, 0.63, 0.2, 0.37), (96, 132, 48), 0.25),
        (_blob(-0.04, 0.68, 0.15, 0.29), (130, 160, 58), 0.6),
        (_blob(-0.07, 0.76, 0.08, 0.16), (166, 184, 76), 0.9),
    ],
    [
        (_pole(0.025, 0, 0.2), (78, 58, 44), 0.0),
        (_outline((0, 1), *_BOUGHS, *_SUNNY_SIDE), (28, 74, 54), 0.15),
        (_outline((0, 1), (-0.02, 0.14), *_SUNNY_SIDE), (42, 98, 64), 0.55),
        (_outline((0, 1), (-0.01, 0.72), (-0.11, 0.7)), (58, 116, 72), 0.95),
    ],
    [
        (_blob(0.35, 0.32, 0.5, 0.36), (48, 92, 44), 0.4),
        (_blob(-0.1, 0.45, 0.62, 0.5), (58, 108, 48), 0.5),
        (_blob(-0.2, 0.55, 0.42, 0.35), (76, 130, 56), 0.8),
        (_blob(-0.3, 0.66, 0.2, 0.17), (102, 152, 66), 0.95),
    ],
    [
        (_pole(0.06, 0, 1), (238, 238, 232), 0.0),
        (_pole(0.056, 0.66, 0.88), (44, 44, 48), 0.0),
        (_pole(0.03, 0.71, 0.83), (240, 110, 40), 0.0),
        (_pole(0.06, 0, 0.08), (170, 172, 160), 0.9),
    ],
]
OUTLINES = np.array([[part[0] for part in shape] for shape in _SHAPES])
WIDTHS = np.ptp(OUTLINES[..., 0], axis=-1)
COLOURS = np.array([[part[1] for part in shape] for shape in _SHAPES], dtype=float)
SNOW_COVER = np.array([[part[2] for part in shape] for shape in _SHAPES])


def plant(
    edges: Floats, clear_left_m: int, rng: np.random.Generator
) -> tuple[NDArray[np.int64], Floats, NDArray[np.int64], Floats]:
    """(metre, offset, shape, height) of each thing beside a road with these left and right edges.

    The last `clear_left_m` on the left stay empty, for another road to come in.
    """
    length = len(edges) - 1
    plants, posts = length // 5, np.arange(6, length, POST_EVERY_M)
    metre = np.concatenate([rng.integers(0, length, plants), posts, posts])
    side = np.concatenate([rng.integers(0, 2, plants), 0 * posts, 0 * posts + 1])
    shape = np.full(len(metre), POST)
    shape[:plants] = rng.choice([OAK, BIRCH, PINE, BUSH], plants, p=[0.3, 0.15, 0.33, 0.22])
    gap = np.where(shape == POST, 0.9, rng.uniform(2.8, 17, len(metre)))
    height = rng.uniform(0.75, 1.25, len(metre)) * np.array([7.0, 7.5, 8.5, 1.3, 0])[shape]
    height[shape == POST] = 1.0
    offset = edges[metre, side] + gap * (2 * side - 1)
    order = np.argsort(metre, kind="stable")
    order = order[(side[order] == 1) | (metre[order] < length - clear_left_m)]
    return metre[order], offset[order], shape[order], height[order]
