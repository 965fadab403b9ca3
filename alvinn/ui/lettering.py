"""Words and formulas as pictures, kept so that each is drawn only once."""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pygame

from alvinn.ui.theme import Colour

KOREAN_FONTS = "applesdgothicneo,malgungothic,"
ASIAN_FONTS = "notosanscjksc,wenquanyimicrohei,microsoftyahei,hiraginosansgb,arialunicodems"


@cache
def font(pixels: int, bold: bool = False, mono: bool = False) -> pygame.Font:
    """DejaVu, from Matplotlib's data: the same on every machine, with Greek and arrows."""
    pygame.font.init()
    spec = find_spec("matplotlib")  # finding it is quick; importing it is not
    assert spec and spec.origin
    name = f"DejaVuSans{'Mono' if mono else ''}{'-Bold' if bold else ''}.ttf"
    return pygame.Font(Path(spec.origin).parent / "mpl-data/fonts/ttf" / name, max(1, pixels))


def font_for(text: str, pixels: int, bold: bool = False, mono: bool = False) -> pygame.Font:
    """DejaVu has no Chinese, Japanese or Korean, so such names borrow one of the system's fonts."""
    usual = font(pixels, bold, mono)
    if max(text, default="") < "\u2e80":
        return usual
    korean = any("가" <= c <= "힣" for c in text)
    return _system_font(KOREAN_FONTS * korean + ASIAN_FONTS, pixels) or usual


@cache
def _system_font(names: str, pixels: int) -> pygame.Font | None:
    path = pygame.font.match_font(names)
    return pygame.Font(path, max(1, pixels)) if path else None


@lru_cache(maxsize=2048)
def words(
    text: str, pixels: int, colour: Colour, bold: bool, mono: bool, widest: int
) -> tuple[pygame.Surface, int]:
    """One line, and its size in pixels, which is smaller than asked if that is needed to fit."""
    text = "".join(c if c.isprintable() else "?" for c in text)
    while pixels > 4 and font_for(text, pixels, bold, mono).size(text)[0] > widest:
        pixels -= 1
    return font_for(text, pixels, bold, mono).render(text, True, colour), pixels


@lru_cache(maxsize=256)
def wrapped(text: str, pixels: int, widest: int) -> tuple[str, ...]:
    lines: list[str] = []
    for paragraph in text.split("\n"):
        lines.append("")
        for word in paragraph.split():
            longer = f"{lines[-1]} {word}".strip()
            if lines[-1] and font_for(longer, pixels).size(longer)[0] > widest:
                lines.append(word)
            else:
                lines[-1] = longer
    return tuple(lines)


@lru_cache(maxsize=256)
def formula(
    tex: str, pixels: int, colour: Colour, room: tuple[int, int]
) -> tuple[pygame.Surface, int]:
    """Typeset by Matplotlib's mathtext, which takes many milliseconds: keep numbers out of it."""
    from matplotlib.font_manager import FontProperties
    from matplotlib.mathtext import MathTextParser

    style = FontProperties(size=pixels, math_fontfamily="stix")
    ink = np.asarray(MathTextParser("agg").parse(f"${tex}$", dpi=72, prop=style).image)
    excess = max(ink.shape[1] / max(1, room[0]), ink.shape[0] / max(1, room[1]))
    if excess > 1 and pixels > 4:
        return formula(tex, max(4, min(pixels - 1, int(pixels / excess))), colour, room)
    rgba = np.dstack([np.full((*ink.shape, 3), colour), ink]).astype(np.uint8)
    return pygame.image.frombytes(rgba.tobytes(), (ink.shape[1], ink.shape[0]), "RGBA"), pixels
