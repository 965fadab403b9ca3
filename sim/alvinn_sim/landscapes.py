"""Landscapes: the colours, textures, markings and props that dress a road of any shape."""

import colorsys
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from alvinn_sim import buildings, scenery, textures
from alvinn_sim.kinds import (
    ASPHALT,
    EARTH,
    GRAVEL,
    RUT,
    WHITE,
    WORN_ASPHALT,
    YELLOW,
    Colour,
    Surface,
)
from alvinn_sim.solids import Solid

ROADWAYS = (ASPHALT, WORN_ASPHALT, EARTH, RUT)
SPELL_S = 18.0


class Stripe(NamedTuple):
    """A line painted along a road that has no lines of its own."""

    surface: Surface
    across: float  # 0 is the road's left edge, and 1 its right
    dashed: bool = False


@dataclass(frozen=True, eq=False)
class Landscape:
    name: str
    ground: tuple[Colour, Colour]  # where the grain is black, and white
    hills: tuple[Colour, Colour]  # far, and near
    props: tuple[str, ...]  # what stands in place of the meadow's oak, birch, pine, bush and post
    tarmac: Colour | None = None  # None keeps the road's own colour; and so for the next four
    earth: Colour | None = None
    shoulder: Colour | None = None
    white: Colour | None = None
    yellow: Colour | None = None
    paved: bool = True  # if not, the road is only its lines
    stripes: tuple[Stripe, ...] = ()
    line_m: float | None = None  # the width of every line, if not the road's own
    solids: tuple[Solid, ...] = ()  # each takes a tree's place, where there is room; largest first
    built: float = 1.0  # the share of such places that they take
    pattern: str = "grass"
    skyline: str = "hills"
    grit: float = 0.3  # how much of the ground's grain shows on the road
    snow: float = 1.0  # how much falling snow lies

    def colour(self, surface: Surface) -> Colour:
        own, shade = {
            ASPHALT: (self.tarmac, 0.94),
            WORN_ASPHALT: (self.tarmac, 1.0),
            EARTH: (self.earth, 1.0),
            RUT: (self.earth, 0.88),
            GRAVEL: (self.shoulder, 1.0),
            WHITE: (self.white, 1.0),
            YELLOW: (self.yellow, 1.0),
        }.get(surface, (None, 1.0))
        return surface.colour if own is None else (own[0] * shade, own[1] * shade, own[2] * shade)


EDGES = Stripe(WHITE, 0), Stripe(WHITE, 1)
NAMED = {
    landscape.name: landscape
    for landscape in (
        Landscape(
            "meadow",
            ((20, 78, 26), (158, 186, 88)),
            ((70, 104, 110), (58, 104, 62)),
            ("oak", "birch", "pine", "bush", "post"),
        ),
        Landscape(
            "desert",
            ((192, 152, 100), (255, 238, 190)),
            ((176, 84, 52), (214, 164, 104)),
            ("cactus", "sandstone", "sage", "cactus", "post"),
            tarmac=(62, 60, 64),
            earth=(128, 80, 56),
            shoulder=(170, 146, 114),
            solids=(buildings.BUTTE,),
            built=0.12,
            pattern="ripples",
            skyline="mesas",
        ),
        Landscape(
            "chalk",
            ((8, 26, 20), (80, 98, 62)),
            ((62, 72, 104), (40, 58, 46)),
            ("yew", "chalk", "heather", "heather", "post"),
            tarmac=(216, 214, 204),
            earth=(226, 216, 188),
            shoulder=(134, 136, 118),
            white=(52, 54, 60),
            yellow=(206, 120, 24),
        ),
        Landscape(
            "autumn",
            ((96, 36, 12), (244, 172, 62)),
            ((112, 88, 104), (142, 76, 36)),
            ("red oak", "gold birch", "beech", "bracken", "post"),
            tarmac=(112, 108, 108),
            earth=(84, 66, 54),
            shoulder=(128, 102, 70),
            pattern="leaves",
        ),
        Landscape(
            "town",
            ((92, 92, 94), (196, 196, 196)),
            ((84, 92, 110), (92, 96, 106)),
            ("plane tree", "bin", "plane tree", "bin", "street lamp"),
            tarmac=(104, 104, 106),
            earth=(184, 182, 178),
            shoulder=(170, 170, 170),
            solids=(buildings.TOWER, buildings.OFFICE, buildings.HOUSE),
            pattern="slabs",
            skyline="roofs",
            grit=0.08,
        ),
        Landscape(
            "floor",
            ((104, 62, 32), (216, 164, 106)),
            ((190, 206, 196), (244, 242, 234)),
            ("pot plant", "ball", "cone", "ball", "cone"),
            white=(244, 244, 238),
            yellow=(250, 214, 40),
            paved=False,
            stripes=EDGES,
            line_m=0.28,
            solids=(
                buildings.TABLE,
                buildings.BOOKCASE,
                buildings.CHAIR,
                buildings.CARTON,
                buildings.TOY_BRICK,
            ),
            built=0.6,
            pattern="planks",
            skyline="room",
            snow=0.15,
        ),
    )
}
MEADOW = NAMED["meadow"]
LANDSCAPES = (*NAMED, "mixed", "random")


def invent(rng: np.random.Generator) -> Landscape:
    """A landscape that nobody has seen. The road is lighter than the ground as often as darker,
    and by enough to stay in sight when rain has darkened it.
    """

    def tinted(level: float, most: float, hue: float | None = None) -> Colour:
        hue = rng.random() if hue is None else hue
        tint = np.array(colorsys.hsv_to_rgb(hue % 1, rng.uniform(0, most), 1))
        tint *= level / (tint @ (0.3, 0.59, 0.11))
        red, green, blue = np.minimum(tint, 255).tolist()
        return red, green, blue

    if rng.random() < 0.5:
        ground = rng.uniform(40, 105)
        road = rng.uniform(1.75 * ground + 20, 225)
    else:
        ground = rng.uniform(105, 205)
        road = rng.uniform(35, 0.65 * ground)
    hue, swing = rng.random(), rng.uniform(25, 60)
    lines = tinted(238 if road < 140 else 45, 0.3)
    edges = [(), (), EDGES, tuple(edge._replace(dashed=True) for edge in EDGES)][rng.integers(4)]
    centre = (Stripe(YELLOW, 0.5, dashed=True),) if rng.random() < 0.25 else ()
    like = list(NAMED.values())[rng.integers(len(NAMED))]
    return Landscape(
        "random",
        (tinted(max(8, ground - swing), 0.8, hue), tinted(ground + swing, 0.6, hue + 0.05)),
        (tinted(95, 0.4), tinted(0.8 * ground, 0.6, hue)),
        (*rng.choice(scenery.PLANTS, 4).tolist(), like.props[scenery.POST]),
        tarmac=tinted(road, 0.3),
        earth=tinted(road, 0.5),
        shoulder=tinted(road + rng.random() * (ground - road), 0.3),
        white=lines,
        yellow=tinted(200 if road < 140 else 80, 0.9),
        stripes=edges + centre,
        line_m=rng.uniform(0.12, 0.24),
        solids=like.solids,
        built=like.built,
        pattern=str(rng.choice(list(textures.PATTERNS))),
        skyline=like.skyline,
        grit=rng.uniform(0.05, 0.3),
    )


class Itinerary:
    """The landscape at any time. "mixed" goes through every named one, in a seeded order, in 108 s.

    It changes at a stroke: halfway between a dark road and a pale one there would be no road.
    """

    def __init__(self, name: str, rng: np.random.Generator) -> None:
        self._order = [NAMED[each] for each in rng.permutation(list(NAMED))]
        self._steady = {**NAMED, "random": invent(rng)}
        self.name = name

    def at(self, time_s: float) -> Landscape:
        if self.name == "mixed":
            return self._order[int(time_s // SPELL_S) % len(self._order)]
        return self._steady[self.name]
