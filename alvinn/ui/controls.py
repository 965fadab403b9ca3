"""Keys, mouse and gamepad, turned into what a person's hands are doing."""

import pygame

from alvinn.driving.person import Person, past_dead_zone

KEYS = {pygame.K_LEFT: -1, pygame.K_a: -1, pygame.K_RIGHT: 1, pygame.K_d: 1}
MOUSE_TRAVEL = 260  # layout units from straight to full steering
MOUSE_NUDGE = 40  # less movement than this does not take the wheel from the net


class Controls:
    """Every device is always live. The mouse steers while dragged, or always if `mouse` is set."""

    def __init__(self, person: Person, mouse: bool = False) -> None:
        self.person, self._mouse = person, mouse
        self.middle_x = 0.0  # where the mouse steers straight
        self.gamepads: dict[int, pygame.joystick.JoystickType] = {}
        self._down: list[int] = []  # the latest key wins
        self._dragging = False
        self._rest_x = 0.0

    def handle(self, event: pygame.Event) -> bool:
        """Whether this was someone steering, who should therefore be given the wheel."""
        if event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key in KEYS:
            return self._key(event.key, event.type == pygame.KEYDOWN)
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button == 1:
            self._dragging = event.type == pygame.MOUSEBUTTONDOWN
            self._point(event.pos[0])
            return self._dragging
        if event.type == pygame.MOUSEMOTION and (self._mouse or self._dragging):
            self._point(event.pos[0])
            if abs(event.pos[0] - self._rest_x) > MOUSE_NUDGE:
                self._rest_x = event.pos[0]
                return True
        elif event.type == pygame.JOYAXISMOTION and event.axis == 0:
            self.person.axis = past_dead_zone(event.value)
            return self.person.axis != 0
        elif event.type == pygame.JOYDEVICEADDED:  # also sent at the start for those already there
            gamepad = pygame.joystick.Joystick(event.device_index)
            self.gamepads[gamepad.get_instance_id()] = gamepad  # it reports only while it is kept
        elif event.type == pygame.JOYDEVICEREMOVED:
            self.gamepads.pop(event.instance_id, None)
            self.person.axis = None
        return False

    def _key(self, key: int, down: bool) -> bool:
        self._down = [held for held in self._down if held != key] + [key] * down
        self.person.held = KEYS[self._down[-1]] if self._down else 0
        if down:
            self.person.tapped, self.person.axis = KEYS[key], None
        return down

    def _point(self, x: float) -> None:
        axis = max(-1.0, min(1.0, (x - self.middle_x) / MOUSE_TRAVEL))
        self.person.axis = axis if self._mouse or self._dragging else None
