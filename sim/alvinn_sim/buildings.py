"""The solid things that stand by the road: buildings, rocks and giant furniture."""

from itertools import product

import numpy as np

from alvinn_sim.kinds import Colour
from alvinn_sim.solids import BACK, BOTTOM, FRONT, TOP, Face, Solid, box

WINDOW: Colour = (62, 74, 90)
LAMPLIGHT: Colour = (230, 180, 90)
WOOD: Colour = (120, 78, 48)
_CONCRETE = [(176, 176, 178), (150, 152, 158), (200, 198, 192), (128, 130, 136), (172, 160, 152)]
_TOYS = [(220, 60, 52), (52, 110, 210), (246, 200, 50), (60, 170, 96)]


def _windows(walls: list[Face], bays: int, floors: int) -> list[Face]:
    return [
        wall.inset(
            ((bay + 0.2) / bays, (bay + 0.8) / bays),
            ((floor + 0.3) / floors, (floor + 0.75) / floors),
            WINDOW,
            LAMPLIGHT if (side + 2 * bay + floor * floor) % 3 else (0, 0, 0),
        )
        for (side, wall), bay, floor in product(enumerate(walls), range(bays), range(floors))
    ]


def _block(half_m: float, bays: int, floors: int) -> Solid:
    span, eaves, height = (-half_m, half_m), (-half_m - 0.15, half_m + 0.15), 3.0 * floors
    walls = box(span, span, (0, height))[:TOP]
    parapet = box(eaves, eaves, (height, height + 0.5), 0.7)[:TOP]
    return Solid([*walls, *_windows(walls, bays, floors), *parapet], _CONCRETE)


def _house() -> Solid:
    walls = box((-2.4, 2.4), (-2.8, 2.8), (0, 5.2))[:TOP]
    roof = box((-2.6, 2.6), (-3, 3), (5.2, 7.4), (92, 94, 104), ((0, 0), (-1.6, 1.6)))[:TOP]
    return Solid([*walls, *_windows(walls, 2, 2), *roof], _CONCRETE)


def _butte() -> Solid:
    foot = box((-3, 3), (-3.4, 3.4), (0, 1.6), 0.92, ((-2.1, 2.0), (-2.3, 2.5)))
    cliff = box((-2.1, 2.0), (-2.3, 2.5), (1.6, 4.6), 1.0, ((-1.8, 1.3), (-2.0, 1.7)))
    seams = [side.inset((0, 1), (0.5, 0.62), (150, 84, 58)) for side in cliff[:TOP]]
    return Solid([*foot[:TOP], *cliff[:TOP], *seams], [(214, 128, 84), (200, 140, 96)])


def _legs(half_x: float, half_y: float, height: float) -> list[Face]:
    return [
        face
        for x, y in product((-half_x, half_x), (half_y, -half_y))
        for face in box((x - 0.2, x + 0.2), (y - 0.2, y + 0.2), (0, height))[:TOP]
    ]


def _table() -> Solid:
    top = box((-3, 3), (-4, 4), (7, 7.6), 1.1)
    return Solid([top[BOTTOM], *_legs(2.5, 3.5, 7), *top[:TOP]], [WOOD, (226, 222, 212)])


def _chair() -> Solid:
    seat = box((-1.9, 1.9), (-1.9, 1.9), (4, 4.5), 1.1)
    posts = [box((x - 0.2, x + 0.2), (1.5, 1.9), (4.5, 9))[:TOP] for x in (-1.7, 1.7)]
    slats = [box((-1.5, 1.5), (1.6, 1.8), (z, z + 0.9), 1.1)[FRONT:TOP] for z in (6.2, 7.9)]
    back = [face for part in (*slats, *posts) for face in part]
    return Solid([seat[BOTTOM], *_legs(1.7, 1.7, 4), *back, *seat[:TOP]], [WOOD, *_TOYS[:2]])


def _bookcase() -> Solid:
    case, rng = box((-2.6, 2.6), (-1.2, 1.2), (0, 10), WOOD)[:TOP], np.random.default_rng(7)
    faces = [*case]
    for low in (0.05, 0.37, 0.69):
        faces.append(case[BACK].inset((0.06, 0.94), (low, low + 0.27), (48, 32, 22)))
        for left in np.arange(0.08, 0.8, 0.125):
            up = low, low + rng.uniform(0.16, 0.25)
            faces.append(case[BACK].inset((left, left + 0.11), up, _TOYS[rng.integers(4)]))
    return Solid(faces)


def _carton() -> Solid:
    sides = box((-1.5, 1.5), (-1.8, 1.8), (0, 2.6), (214, 170, 116))[: TOP + 1]
    tape = [sides[side].inset((0.44, 0.56), (0.6, 1), (206, 186, 150)) for side in (FRONT, BACK)]
    tape.append(sides[TOP].inset((0.44, 0.56), (0, 1), (232, 212, 172)))
    return Solid([*sides, *tape, sides[BACK].inset((0.1, 0.36), (0.15, 0.4), (226, 226, 220))])


def _toy_brick() -> Solid:
    sides = box((-0.7, 0.7), (-0.7, 0.7), (0, 1.4))[: TOP + 1]
    labels = [side.inset((0.25, 0.75), (0.25, 0.75), (236, 232, 220)) for side in sides]
    return Solid([*sides, *labels], _TOYS)


TOWER, OFFICE, HOUSE, BUTTE = _block(4.0, 3, 5), _block(3.2, 2, 3), _house(), _butte()
TABLE, CHAIR, BOOKCASE, CARTON, TOY_BRICK = _table(), _chair(), _bookcase(), _carton(), _toy_brick()
