"""Keys, mouse and gamepad, turned into what a person's hands are doing."""

import pygame
from pygame._sdl2 import controller

from alvinn.driving.person import Person, past_dead_zone

STEERING = {pygame.K_LEFT: -1, pygame.K_a: -1, pygame.K_RIGHT: 1, pygame.K_d: 1}
PEDALS = {pygame.K_DOWN: -1, pygame.K_UP: 1}
TRIGGERS = {pygame.CONTROLLER_AXIS_TRIGGERLEFT: -1, pygame.CONTROLLER_AXIS_TRIGGERRIGHT: 1}
MOUSE_TRAVEL = 260  # layout units from straight to full steering
MOUSE_NUDGE = 40  # less movement than this does not take the wheel from the net
STICK_PEDAL_DEAD_ZONE = 0.5  # a thumb that steers also strays up and down


class Controls:
    """Every device is always live. The mouse steers while dragged, or always if `mouse` is set."""

    def __init__(self, person: Person, mouse: bool = False) -> None:
        self.person, self._mouse = person, mouse
        self.middle_x = 0.0  # where the mouse steers straight
        self.gamepads: dict[int, list[object]] = {}  # each reports only while it is kept
        self._down: list[int] = []  # the latest key wins
        self._pedals: dict[int, float] = {}  # by each trigger's sign, and 0 for the stick
        self._dragging = False
        self._rest_x = 0.0

    def handle(self, event: pygame.Event) -> bool:
        """Whether this was someone driving, who should therefore be given the wheel."""
        person, pressed = self.person, event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN)
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP:
                return self._key(event.key, pressed)
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP if event.button == 1:
                # A mere click is someone choosing the window, so it takes nothing.
                self._dragging, self._rest_x = pressed, event.pos[0]
                self._point(event.pos[0])
            case pygame.MOUSEMOTION if self._mouse or self._dragging:
                self._point(event.pos[0])
                if abs(event.pos[0] - self._rest_x) > MOUSE_NUDGE:
                    self._rest_x = event.pos[0]
                    return True
            case pygame.JOYAXISMOTION if event.axis == 0:
                person.axis = past_dead_zone(event.value)
                return person.axis != 0
            case pygame.JOYAXISMOTION if event.axis == 1:
                return self._pedal(0, past_dead_zone(-event.value, STICK_PEDAL_DEAD_ZONE))
            case pygame.CONTROLLERAXISMOTION if event.axis in TRIGGERS:
                sign = TRIGGERS[event.axis]
                return self._pedal(sign, sign * past_dead_zone(event.value / 32767))
            case pygame.JOYDEVICEADDED:  # also sent at the start for those already there
                self._plug_in(event.device_index)
            case pygame.JOYDEVICEREMOVED:
                self.gamepads.pop(event.instance_id, None)
                self._pedals.clear()
                person.axis, person.triggers = None, 0.0
            case pygame.WINDOWFOCUSLOST:
                for key in self._down:
                    self._key(key, False)
        return False

    def _plug_in(self, index: int) -> None:
        stick = pygame.joystick.Joystick(index)
        controller.init()  # axes are numbered differently on every pad; this knows the triggers
        known = [controller.Controller(index)] if controller.is_controller(index) else []
        self.gamepads[stick.get_instance_id()] = [stick, *known]

    def _key(self, key: int, down: bool) -> bool:
        person = self.person
        if key in STEERING:
            pair, signs = person.steering_keys, STEERING
            person.axis = None if down else person.axis
        elif key in PEDALS and person.pedals:
            pair, signs = person.pedal_keys, PEDALS
        else:
            return False
        self._down = [held for held in self._down if held != key] + [key] * down
        pair.held = next((signs[held] for held in reversed(self._down) if held in signs), 0)
        pair.tapped = signs[key] if down else pair.tapped
        return down

    def _pedal(self, source: int, travel: float) -> bool:
        self._pedals[source] = travel
        braking = min(self._pedals.values())
        self.person.triggers = braking if braking < 0 else max(self._pedals.values())
        return self.person.pedals and travel != 0

    def _point(self, x: float) -> None:
        axis = max(-1.0, min(1.0, (x - self.middle_x) / MOUSE_TRAVEL))
        self.person.axis = axis if self._mouse or self._dragging else None
