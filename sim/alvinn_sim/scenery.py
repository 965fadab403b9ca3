"""Trees, rocks, posts and other cut-outs: what they look like, and where they stand."""

import numpy as np
from numpy.typing import NDArray

from alvinn_sim.arrays import Floats
from alvinn_sim.kinds import Colour

CORNERS = 14  # every outline has this many, so that all can be placed in one operation
POST_EVERY_M = 24
OAK, BIRCH, PINE, BUSH, POST = range(5)


def _blob(x: float, y: float, width: float, height: float, lumpy: float = 0.06) -> Floats:
    angle = np.linspace(0, 2 * np.pi, CORNERS, endpoint=False)
    lumps = 1 + lumpy * np.sin(angle * 4 + 9 * x + 5 * y)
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

Part = tuple[Floats, Colour, float]  # outline, colour, and how much lying snow whitens it


def _oak(dark: Colour, middle: Colour, light: Colour) -> list[Part]:
    return [
        (_pole(0.035, 0, 0.5), (86, 66, 48), 0.0),
        (_blob(0, 0.64, 0.36, 0.35), dark, 0.25),
        (_blob(-0.07, 0.70, 0.27, 0.26), middle, 0.6),
        (_blob(-0.13, 0.78, 0.15, 0.14), light, 0.9),
    ]


def _birch(dark: Colour, middle: Colour, light: Colour) -> list[Part]:
    return [
        (_pole(0.02, 0, 0.5), (206, 200, 184), 0.0),
        (_blob(0, 0.63, 0.2, 0.37), dark, 0.25),
        (_blob(-0.04, 0.68, 0.15, 0.29), middle, 0.6),
        (_blob(-0.07, 0.76, 0.08, 0.16), light, 0.9),
    ]


def _bush(shaded: Colour, dark: Colour, middle: Colour, light: Colour) -> list[Part]:
    return [
        (_blob(0.35, 0.32, 0.5, 0.36), shaded, 0.4),
        (_blob(-0.1, 0.45, 0.62, 0.5), dark, 0.5),
        (_blob(-0.2, 0.55, 0.42, 0.35), middle, 0.8),
        (_blob(-0.3, 0.66, 0.2, 0.17), light, 0.95),
    ]


def _rock(dark: Colour, middle: Colour, light: Colour) -> list[Part]:
    return [
        (_outline((0.3, 0), (0.6, 0.5), (1.0, 0.42), (1.2, 0)), dark, 0.3),
        (_outline((-0.8, 0), (-0.6, 0.7), (-0.1, 1), (0.45, 0.8), (0.7, 0)), dark, 0.3),
        (_outline((-0.8, 0), (-0.6, 0.7), (-0.1, 1), (0.15, 0.55), (0.05, 0)), middle, 0.6),
        (_outline((-0.6, 0.7), (-0.1, 1), (0.45, 0.8), (0.15, 0.55)), light, 0.95),
    ]


def _arm(side: int, low: float, high: float) -> Floats:
    """A cactus's: out from the trunk, then up."""
    out = [(0, low), (0.17, low), (0.23, low + 0.03), (0.25, low + 0.09), (0.25, high - 0.03)]
    back = [(0.2, high), (0.15, high - 0.03), (0.15, low + 0.1), (0, low + 0.09)]
    return _outline(*[(side * x, y) for x, y in out + back])


_TRUNK = [(-0.07, 0), (-0.07, 0.94), (-0.04, 0.99), (0, 1), (0.04, 0.99), (0.07, 0.94), (0.07, 0)]
_NOTHING: Part = (_outline((0, 0)), (0, 0, 0), 0.0)

# Each shape has a usual height in metres, and is a cut-out 1 high in four parts: stem, body, and
# two touches for a close look. OpenCV's quick fill needs an outline that no horizontal line
# crosses more than twice. The first five are the meadow's, which `plant` chooses among.
_SHAPES: dict[str, tuple[float, list[Part]]] = {
    "oak": (7.0, _oak((44, 94, 48), (62, 120, 56), (88, 146, 66))),
    "birch": (7.5, _birch((96, 132, 48), (130, 160, 58), (166, 184, 76))),
    "pine": (
        8.5,
        [
            (_pole(0.025, 0, 0.2), (78, 58, 44), 0.0),
            (_outline((0, 1), *_BOUGHS, *_SUNNY_SIDE), (28, 74, 54), 0.15),
            (_outline((0, 1), (-0.02, 0.14), *_SUNNY_SIDE), (42, 98, 64), 0.55),
            (_outline((0, 1), (-0.01, 0.72), (-0.11, 0.7)), (58, 116, 72), 0.95),
        ],
    ),
    "bush": (1.3, _bush((48, 92, 44), (58, 108, 48), (76, 130, 56), (102, 152, 66))),
    "post": (
        1.0,
        [
            (_pole(0.06, 0, 1), (238, 238, 232), 0.0),
            (_pole(0.056, 0.66, 0.88), (44, 44, 48), 0.0),
            (_pole(0.03, 0.71, 0.83), (240, 110, 40), 0.0),
            (_pole(0.06, 0, 0.08), (170, 172, 160), 0.9),
        ],
    ),
    "red oak": (7.0, _oak((142, 44, 28), (188, 66, 32), (222, 108, 44))),
    "beech": (7.5, _oak((176, 92, 26), (218, 130, 34), (242, 172, 58))),
    "gold birch": (7.5, _birch((196, 148, 34), (228, 186, 48), (248, 218, 96))),
    "bracken": (1.1, _bush((104, 58, 30), (132, 72, 32), (164, 96, 38), (194, 130, 52))),
    "heather": (0.9, _bush((58, 44, 66), (78, 54, 90), (110, 70, 122), (146, 98, 152))),
    "sage": (0.8, _bush((116, 118, 80), (134, 136, 92), (156, 156, 108), (180, 178, 130))),
    "yew": (5.5, _oak((18, 48, 34), (28, 66, 42), (44, 86, 52))),
    "plane tree": (5.0, _oak((76, 96, 78), (96, 118, 92), (122, 142, 110))),
    "sandstone": (1.1, _rock((150, 100, 72), (190, 134, 94), (216, 166, 120))),
    "chalk": (1.0, _rock((160, 162, 160), (206, 206, 198), (236, 234, 224))),
    "cactus": (
        4.6,
        [
            (_arm(-1, 0.36, 0.74), (74, 128, 76), 0.1),
            (_outline(*_TRUNK), (56, 108, 66), 0.1),
            (_arm(1, 0.48, 0.84), (56, 108, 66), 0.1),
            (_outline(*_TRUNK[:4], (-0.01, 0)), (84, 140, 82), 0.3),
        ],
    ),
    "street lamp": (
        5.5,
        [
            (_pole(0.012, 0, 0.92), (58, 60, 66), 0.0),
            (_blob(0, 0.95, 0.04, 0.045), (250, 244, 214), 0.0),
            (_outline((-0.055, 0.97), (0, 1.02), (0.055, 0.97)), (58, 60, 66), 0.9),
            (_pole(0.024, 0, 0.14), (58, 60, 66), 0.0),
        ],
    ),
    "bin": (
        1.1,
        [
            (_outline((-0.26, 0), (-0.32, 0.9), (0.32, 0.9), (0.26, 0)), (72, 76, 82), 0.0),
            (_pole(0.37, 0.86, 1), (50, 52, 58), 0.9),
            (_outline((-0.22, 0.05), (-0.27, 0.8), (-0.1, 0.8), (-0.08, 0.05)), (98, 102, 110), 0),
            _NOTHING,
        ],
    ),
    "cone": (
        1.1,
        [
            (_pole(0.42, 0, 0.08), (190, 76, 20), 0.0),
            (_outline((-0.28, 0.06), (-0.05, 1), (0.05, 1), (0.28, 0.06)), (246, 112, 30), 0.0),
            (_outline((-0.19, 0.43), (-0.14, 0.65), (0.14, 0.65), (0.19, 0.43)), (244,) * 3, 0.0),
            _NOTHING,
        ],
    ),
    "pot plant": (
        4.5,
        [
            (_blob(0, 0.62, 0.27, 0.38), (40, 106, 60), 0.0),
            (_outline((-0.13, 0), (-0.19, 0.3), (0.19, 0.3), (0.13, 0)), (184, 96, 62), 0.0),
            (_blob(-0.05, 0.68, 0.18, 0.27), (66, 140, 76), 0.0),
            (_outline((-0.21, 0.26), (-0.21, 0.32), (0.21, 0.32), (0.21, 0.26)), (204, 116, 78), 0),
        ],
    ),
    "ball": (
        1.6,
        [
            (_blob(0, 0.5, 0.5, 0.5, 0), (40, 96, 190), 0.0),
            (_blob(0, 0.5, 0.3, 0.5, 0), (240, 238, 230), 0.0),
            (_blob(0, 0.5, 0.11, 0.5, 0), (220, 56, 50), 0.0),
            _NOTHING,
        ],
    ),
    "block": (1.0, [(_pole(0.3, 0, 1), (0, 0, 0), 0.0), *[_NOTHING] * 3]),  # for solids' shadows
}
SHAPES = tuple(_SHAPES)
PLANTS = [name for name in SHAPES if name not in ("post", "street lamp", "block")]
HEIGHTS_M = np.array([height for height, _ in _SHAPES.values()])
OUTLINES, COLOURS, SNOW_COVER = (
    np.array([[part[i] for part in parts] for _, parts in _SHAPES.values()], float)
    for i in range(3)
)
BLOCK = SHAPES.index("block")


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
    height = rng.uniform(0.75, 1.25, len(metre)) * HEIGHTS_M[shape]
    height[shape == POST] = 1.0
    offset = edges[metre, side] + gap * (2 * side - 1)
    order = np.argsort(metre, kind="stable")
    order = order[(side[order] == 1) | (metre[order] < length - clear_left_m)]
    return metre[order], offset[order], shape[order], height[order]
