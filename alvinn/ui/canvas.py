"""Drawing in layout units, which are pixels at 1280x720 and grow with the window."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import cv2
import numpy as np
import pygame

from alvinn.arrays import Floats, Frame
from alvinn.ui import lettering
from alvinn.ui.box import Box, Point
from alvinn.ui.theme import Colour, Theme

LEAST_WIDTH, LEAST_HEIGHT = 960, 720  # every layout has at least this much room: 4:3

Align = Literal["left", "centre", "right"]
_ACROSS = {"left": 0.0, "centre": 0.5, "right": 1.0}


class Written(NamedTuple):
    """A line as it ended up on the canvas, so that tests can look for overlaps and small print."""

    text: str
    box: Box
    size: float


class Still:
    """Part of a picture that changes less often than the rest, and is copied in between."""

    def __init__(self) -> None:
        self._key: object = None
        self._pixels = pygame.Surface((0, 0))
        self._written: list[Written] = []
        self._explained: list[tuple[Box, str]] = []

    def draw(self, canvas: "Canvas", box: Box, key: object, draw: Callable[[], None]) -> None:
        """`draw` is called only if `key`, the place or the theme has changed."""
        rect = canvas.rect(box).clip(canvas.surface.get_rect())
        key = key, box, canvas.scale, canvas.theme
        if key == self._key:
            canvas.surface.blit(self._pixels, rect)
            canvas.written += self._written
            canvas.explained += self._explained
            return
        written, explained = len(canvas.written), len(canvas.explained)
        draw()
        self._key, self._pixels = key, canvas.surface.subsurface(rect).copy()
        self._written, self._explained = canvas.written[written:], canvas.explained[explained:]


class Canvas:
    def __init__(self, surface: pygame.Surface, theme: Theme) -> None:
        self.surface, self.theme = surface, theme
        width, height = surface.get_size()
        self.scale = min(width / LEAST_WIDTH, height / LEAST_HEIGHT)
        self.area = Box(0, 0, width / self.scale, height / self.scale)
        self.written: list[Written] = []
        self.explained: list[tuple[Box, str]] = []
        surface.fill(theme.background)

    def explain(self, box: Box, words: str) -> None:
        """Say what is in the box, to whoever points at it. Where boxes nest, the smallest wins."""
        self.explained.append((box, words))

    def rect(self, box: Box) -> pygame.Rect:
        """The box in pixels."""
        (x, y, width, height), scale = box, self.scale
        left, top = round(x * scale), round(y * scale)
        right, bottom = round((x + width) * scale), round((y + height) * scale)
        return pygame.Rect(left, top, max(1, right - left), max(1, bottom - top))

    def _pixels(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def fill(self, box: Box, colour: Colour, radius: float = 0, opacity: float = 1) -> None:
        rect, rounding = self.rect(box), round(radius * self.scale)
        if opacity == 1:
            pygame.draw.rect(self.surface, colour, rect, border_radius=rounding)
            return
        glass = pygame.Surface(rect.size, pygame.SRCALPHA)
        tint = (*colour, round(255 * opacity))
        pygame.draw.rect(glass, tint, glass.get_rect(), border_radius=rounding)
        self.surface.blit(glass, rect)

    def outline(self, box: Box, colour: Colour, width: float = 2, radius: float = 0) -> None:
        rounding = round(radius * self.scale)
        pygame.draw.rect(self.surface, colour, self.rect(box), self._pixels(width), rounding)

    def panel(self, box: Box, title: str = "", size: float = 16) -> Box:
        """A card, with a title if given. Returns the room left inside."""
        self.fill(box, self.theme.panel, radius=8)
        inside = box.inset(10, 8)
        if title:
            heading, inside = inside.cut_top(size * 1.3, gap=5)
            self.text(title, heading, size, self.theme.muted)
        return inside

    def lines(self, points: Sequence[Point] | Floats, colour: Colour, width: float = 2) -> None:
        """A smooth line through the points."""
        if len(points) > 1:
            corners = (np.asarray(points) * (16 * self.scale)).astype(np.int32)
            ink, thickness = self._ink(colour), self._pixels(width)
            cv2.polylines(self._as_array(), [corners], False, ink, thickness, cv2.LINE_AA, 4)

    def polygon(self, points: Sequence[Point] | Floats, colour: Colour) -> None:
        corners = (np.asarray(points) * (16 * self.scale)).astype(np.int32)
        cv2.fillPoly(self._as_array(), [corners], self._ink(colour), cv2.LINE_AA, 4)

    def circle(self, centre: Point, radius: float, colour: Colour, width: float = 0) -> None:
        """Filled, unless a line width is given."""
        x, y, r = (round(16 * self.scale * length) for length in (*centre, radius))
        thickness = self._pixels(width) if width else cv2.FILLED
        cv2.circle(self._as_array(), (x, y), r, self._ink(colour), thickness, cv2.LINE_AA, 4)

    def _as_array(self) -> Frame:
        """The surface's own bytes, for OpenCV, whose thick lines are smooth."""
        pixels = np.frombuffer(self.surface.get_buffer(), np.uint8)  # type: ignore[call-overload]
        return np.asarray(pixels).reshape(self.surface.get_height(), -1, 4)

    def _ink(self, colour: Colour) -> list[int]:
        return list((self.surface.map_rgb(colour) & 0xFFFFFFFF).to_bytes(4, "little"))

    def picture(self, image: Frame, box: Box, smooth: bool = False) -> None:
        """An RGB image stretched over the box: blocky, as a retina should be, unless `smooth`."""
        rect = self.rect(box)
        pixels = cv2.cvtColor(image, cv2.COLOR_RGB2BGRA)  # as the surface has them, so a plain copy
        if pixels.shape[1::-1] != rect.size:
            style = cv2.INTER_LINEAR if smooth else cv2.INTER_NEAREST
            pixels = cv2.resize(pixels, rect.size, interpolation=style)
        shown = pygame.image.frombuffer(pixels.data, rect.size, "BGRA")
        shown.set_alpha(None)
        self.surface.blit(shown, rect)

    def text(
        self,
        text: str,
        box: Box,
        size: float = 18,
        colour: Colour | None = None,
        align: Align = "left",
        bold: bool = False,
        mono: bool = False,
    ) -> Box:
        """One line, centred in the box's height and shrunk if too wide. Returns where it went."""
        ink, widest = colour or self.theme.text, self.rect(box).width
        drawn = lettering.words(text, self._pixels(size), ink, bold, mono, widest)
        return self._place(text, *drawn, box, align)

    def text_width(self, text: str, size: float, bold: bool = False) -> float:
        return (lettering.font_for(text, self._pixels(size), bold).size(text)[0] + 2) / self.scale

    def paragraph(
        self, text: str, box: Box, size: float = 18, colour: Colour | None = None
    ) -> None:
        """Wrapped from the top of the box, and shrunk if too long."""
        while True:
            lines = lettering.wrapped(text, self._pixels(size), self.rect(box).width)
            if len(lines) * size * 1.3 <= box.height or size <= 6:
                break
            size -= 1
        for number, line in enumerate(lines):
            self.text(
                line, Box(box.x, box.y + number * size * 1.3, box.width, size * 1.3), size, colour
            )

    def formula(
        self,
        tex: str,
        box: Box,
        size: float = 26,
        colour: Colour | None = None,
        align: Align = "centre",
    ) -> Box:
        """Mathematics in TeX's notation, without the dollars, shrunk if too large."""
        ink = colour or self.theme.text
        drawn = lettering.formula(tex, self._pixels(size), ink, self.rect(box).size)
        return self._place(tex, *drawn, box, align)

    def _place(self, text: str, ink: pygame.Surface, pixels: int, box: Box, align: Align) -> Box:
        width, height = ink.get_width() / self.scale, ink.get_height() / self.scale
        x, y = box.x + _ACROSS[align] * (box.width - width), box.y + (box.height - height) / 2
        self.surface.blit(ink, (round(x * self.scale), round(y * self.scale)))
        self.written.append(Written(text, Box(x, y, width, height), pixels / self.scale))
        return self.written[-1].box
