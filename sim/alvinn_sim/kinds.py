"""The kinds of road, each described across its width."""

from dataclasses import dataclass
from typing import NamedTuple

Colour = tuple[float, float, float]


class Surface(NamedTuple):
    colour: Colour
    snow: float  # how much of it lying snow hides
    wet: float  # how much rain darkens it


ASPHALT = Surface((98, 100, 108), 0.14, 0.30)
WORN_ASPHALT = Surface((106, 108, 115), 0.16, 0.30)
GRAVEL = Surface((140, 136, 112), 0.85, 0.20)
EARTH = Surface((178, 142, 100), 0.22, 0.30)
RUT = Surface((160, 124, 86), 0.08, 0.35)
WHITE = Surface((232, 232, 226), 0.20, 0.05)
YELLOW = Surface((236, 190, 52), 0.20, 0.05)


class Across(NamedTuple):
    """A place across the road: so many lane widths plus so many metres right of the lane centre."""

    lanes: float
    metres: float = 0.0


class Band(NamedTuple):
    surface: Surface
    left: Across
    right: Across
    dashed: bool = False
    marking: bool = False  # too thin to matter far away


def line(surface: Surface, lanes: float, dashed: bool = False) -> Band:
    return Band(surface, Across(lanes, -0.07), Across(lanes, 0.07), dashed, marking=True)


def edge(lanes: float, inward_m: float) -> Band:
    return Band(WHITE, Across(lanes), Across(lanes, inward_m), marking=True)


@dataclass(frozen=True)
class Kind:
    name: str
    lane_width_m: tuple[float, float]  # it wanders between these
    bands: tuple[Band, ...]  # in painting order
    left_edge: Across
    right_edge: Across
    symmetric: bool = False  # its mirror image is the same kind of road
    ragged_m: float = 0.0  # how uneven its edges are
    radius_m: tuple[float, float] = (25, 120)
    bend_deg: tuple[float, float] = (25, 100)
    straight_m: tuple[float, float] = (15, 70)
    easing_m: int = 10  # a bend tightens over this distance


ONE_LANE = Kind(
    "one-lane",
    (3.0, 3.8),
    (
        Band(GRAVEL, Across(-0.5, -0.2), Across(0.5, 0.2)),
        Band(WORN_ASPHALT, Across(-0.5), Across(0.5)),
    ),
    Across(-0.5),
    Across(0.5),
    symmetric=True,
    ragged_m=0.03,
)
TWO_LANE = Kind(
    "two-lane",
    (3.2, 3.7),
    (
        Band(ASPHALT, Across(-1.5, -0.35), Across(0.5, 0.35)),
        line(WHITE, -1.5),
        line(YELLOW, -0.5),
        line(WHITE, 0.5),
    ),
    Across(-1.5, -0.35),
    Across(0.5, 0.35),
)
DIRT = Kind(
    "dirt",
    (3.3, 4.3),
    (
        Band(EARTH, Across(-0.5), Across(0.5)),
        Band(RUT, Across(0, -1.0), Across(0, -0.6), marking=True),
        Band(RUT, Across(0, 0.6), Across(0, 1.0), marking=True),
    ),
    Across(-0.5),
    Across(0.5),
    symmetric=True,
    ragged_m=0.1,
)
HIGHWAY = Kind(
    "highway",
    (3.5, 3.8),
    (
        Band(ASPHALT, Across(-2.5, -0.8), Across(0.5, 2.0)),
        line(YELLOW, -2.5),
        line(WHITE, -1.5, dashed=True),
        line(WHITE, -0.5, dashed=True),
        line(WHITE, 0.5),
    ),
    Across(-2.5, -0.8),
    Across(0.5, 2.0),
    radius_m=(400, 1500),
    bend_deg=(6, 25),
    straight_m=(60, 250),
    easing_m=40,
)
CIRCUIT = Kind(
    "circuit",
    (8.0, 13.0),
    (Band(ASPHALT, Across(-0.5), Across(0.5)), edge(-0.5, 0.3), edge(0.5, -0.3)),
    Across(-0.5),
    Across(0.5),
    symmetric=True,
)

KINDS = {kind.name: kind for kind in (ONE_LANE, TWO_LANE, DIRT, HIGHWAY, CIRCUIT)}
JUNCTION_KINDS = (ONE_LANE, TWO_LANE, DIRT)
ROADS = (*KINDS, "junction")
