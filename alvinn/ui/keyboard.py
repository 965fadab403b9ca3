"""Keys that mean the same on every keyboard layout."""

import string

import pygame

_US_LAYOUT = {
    getattr(pygame, f"KSCAN_{c.upper()}"): ord(c) for c in string.ascii_lowercase + string.digits
} | {pygame.KSCAN_LEFTBRACKET: ord("["), pygame.KSCAN_RIGHTBRACKET: ord("]")}
_BY_PLACE = {*map(ord, "ad" + string.digits)}


def meant_key(event: pygame.Event) -> int:
    """The letter on the key, if that is a Latin one; otherwise what a US keyboard has there.

    The steering keys and the digits always go by place: AZERTY has Q where the left hand steers.
    """
    key: int = event.key
    place = _US_LAYOUT.get(getattr(event, "scancode", None))
    latin = 0 < key < 128 or key & 1 << 30  # that bit marks arrows and the like
    if place is None or (key == pygame.K_q and getattr(event, "mod", 0) & pygame.KMOD_CTRL):
        return key
    return place if place in _BY_PLACE or not latin else key
