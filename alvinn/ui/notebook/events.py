"""The browser's keys and mouse, as the pygame events that a window would get."""

from collections.abc import Iterator, Mapping
from typing import Any

import pygame

NAMED_KEYS = {
    "ArrowLeft": pygame.K_LEFT,
    "ArrowRight": pygame.K_RIGHT,
    "ArrowUp": pygame.K_UP,
    "ArrowDown": pygame.K_DOWN,
    "Enter": pygame.K_RETURN,
    "Shift": pygame.K_LSHIFT,
} | {
    name: getattr(pygame, f"K_{name.upper()}")
    for name in ("PageUp", "PageDown", "Home", "End", "Escape", "Backspace", "Delete", "F1")
}
PLACES = {"BracketLeft": "LEFTBRACKET", "BracketRight": "RIGHTBRACKET"}
WINDOW_EVENTS = {"blur": pygame.WINDOWFOCUSLOST, "leave": pygame.WINDOWLEAVE}


def translated(
    event: Mapping[str, Any], size: tuple[int, int], typing: bool
) -> Iterator[pygame.Event]:
    """The browser gives places as shares of the picture, whose `size` is in pixels."""
    kind, pos = event["type"], (event.get("x", 0) * size[0], event.get("y", 0) * size[1])
    if kind in ("keydown", "keyup"):
        name, code = event["key"], event["code"]
        text = name if len(name) == 1 else ""
        place = PLACES.get(code, code.removeprefix("Key").removeprefix("Digit"))
        yield pygame.Event(
            pygame.KEYDOWN if kind == "keydown" else pygame.KEYUP,
            key=ord(text.lower()[0]) if text else NAMED_KEYS.get(name, pygame.K_UNKNOWN),
            scancode=getattr(pygame, f"KSCAN_{place}", pygame.KSCAN_UNKNOWN),
            mod=pygame.KMOD_LSHIFT if event.get("shift") else pygame.KMOD_NONE,
            unicode=text,
        )
        if typing and text and kind == "keydown":
            yield pygame.Event(pygame.TEXTINPUT, text=text)
    elif kind == "move":
        buttons = tuple(bool(event["buttons"] & bit) for bit in (1, 4, 2))  # left, middle, right
        yield pygame.Event(pygame.MOUSEMOTION, pos=pos, buttons=buttons)
    elif kind in ("down", "up"):
        yield pygame.Event(
            pygame.MOUSEBUTTONDOWN if kind == "down" else pygame.MOUSEBUTTONUP,
            pos=pos,
            button=max(event["button"], 0) + 1,
        )
    elif kind == "wheel":
        yield pygame.Event(pygame.MOUSEWHEEL, x=0, y=event["up"])
    else:
        yield pygame.Event(WINDOW_EVENTS[kind])
