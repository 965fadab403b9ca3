"""Colours. The accents follow Okabe and Ito's palette, which suits colour-blind viewers."""

from dataclasses import dataclass

Colour = tuple[int, int, int]

WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)


@dataclass(frozen=True)
class Theme:
    background: Colour
    panel: Colour
    line: Colour  # borders, axes and empty tracks
    text: Colour
    muted: Colour  # secondary text
    net: Colour  # blue: the network, and negative numbers
    driver: Colour  # orange: whoever it learns from, and positive numbers
    good: Colour
    bad: Colour  # never the only sign of trouble: say it in words too
    extra: Colour


DARK = Theme(
    background=(14, 17, 23),
    panel=(26, 31, 41),
    line=(62, 71, 88),
    text=(238, 241, 246),
    muted=(166, 176, 192),
    net=(86, 180, 233),
    driver=(240, 170, 30),
    good=(40, 196, 150),
    bad=(244, 112, 52),
    extra=(214, 138, 180),
)
LIGHT = Theme(
    background=(228, 232, 238),
    panel=(255, 255, 255),
    line=(176, 184, 197),
    text=(14, 18, 26),
    muted=(68, 78, 94),
    net=(0, 102, 170),
    driver=(172, 104, 0),
    good=(0, 122, 88),
    bad=(190, 64, 0),
    extra=(160, 70, 124),
)


def mix(a: Colour, b: Colour, share: float) -> Colour:
    """So much of the way from `a` to `b`."""
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue
