"""The stage: one scene at a time, between its title and its cue, worked by a clicker."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module

import pygame

from alvinn.lessons.dials import Button
from alvinn.lessons.programme import Programme
from alvinn.lessons.scene import AtTheWheel
from alvinn.ui.app import Screen
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.cockpit import Cockpit
from alvinn.ui.theme import BLACK
from alvinn.ui.widgets.inputs import Spot, inert, input_row, spot
from alvinn.ui.widgets.keys import Keys, key_bar

CAPS = {
    pygame.K_UP: "↑",
    pygame.K_DOWN: "↓",
    pygame.K_LEFT: "←",
    pygame.K_RIGHT: "→",
    pygame.K_SPACE: "Space",
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_PAGEDOWN: "PgDn",
    pygame.K_PAGEUP: "PgUp",
    pygame.K_HOME: "Home",
    pygame.K_END: "End",
}
STAGE_KEYS = [
    ("PgDn →", "next step"),
    ("PgUp ←", "previous step"),
    ("[ ]", "previous or next scene"),
    ("1…15 End", "go to a scene"),
    ("P", "pause"),
    ("N", "single step"),
    ("R", "reset the scene"),
    ("B .", "blank screen"),
]


class Lecture(Screen):
    """When `bare`, only the scene's figure is drawn. The keys still work."""

    title = "ALVINN: the lecture"

    def __init__(self, programme: Programme, bare: bool = False) -> None:
        self.programme, self.bare, self.blank = programme, bare, False
        self.default_seconds = programme.seconds
        self.spots: list[Spot] = []  # as last drawn
        self._held: Spot | None = None
        self._cockpit: Cockpit | None = None
        self._gamepads: list[pygame.joystick.JoystickType] = []

    def __repr__(self) -> str:
        return f"<Lecture: {self.programme.name}, step {self.programme.scene.place.name}>"

    @property
    def cockpit(self) -> Cockpit | None:
        """The keys and instruments of a scene in which anyone can steer."""
        scene = self.programme.scene
        if not isinstance(scene, AtTheWheel):
            return None
        if not self._cockpit or self._cockpit.session is not scene.session:
            self._cockpit = Cockpit(scene.session)
            self._cockpit.hints = not self.bare
            scene.advance = self._cockpit.update
        return self._cockpit

    def keys(self) -> Keys:
        scene, cockpit = self.programme.scene, self.cockpit
        own = [(each.keys, each.label.rstrip(" =:")) for each in scene.inputs]
        if cockpit and isinstance(scene, AtTheWheel):
            unused = [*scene.barred.split(), "1-9", "P"]
            own += [("A D", "take the wheel and steer")] * scene.open_to_drivers
            own += filter(lambda each: each[0] not in unused, cockpit.keys())
        return [*own, *STAGE_KEYS]

    def handle(self, event: pygame.Event) -> None:
        programme, key = self.programme, event.key if event.type == pygame.KEYDOWN else 0
        cap = CAPS.get(key) or (chr(key).upper() if 32 < key < 127 else "")
        click = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if key or click:
            programme.unattended, self.attended = False, True
        if self.blank and (key or click):
            self.blank = False  # as in a slide show, anything brings the picture back
        elif event.type == pygame.JOYDEVICEADDED:  # kept open here, for scenes yet to come
            self._gamepads.append(pygame.joystick.Joystick(event.device_index))
        elif event.type in (pygame.KEYUP, pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self._held = None
            if self._cockpit:  # or what was held on leaving its scene would stay held
                self._cockpit.handle(event)
        elif event.type == pygame.MOUSEMOTION and self._held:
            self._held.action(event.pos)
        elif click and (hits := [each for each in self.spots if each.box.holds(event.pos)]):
            self._held = hits[-1] if hits[-1].drags else None
            hits[-1].action(event.pos)
        elif programme.scene.typed is not None and cap not in ("PgDn", "PgUp", "←", "→"):
            self._type(event, cap)
        elif not (cap and self._press(cap)):
            self._drive(event, cap)
        self.typing = programme.scene.typed is not None

    def _type(self, event: pygame.Event, cap: str) -> None:
        scene, key = self.programme.scene, event.key if event.type == pygame.KEYDOWN else 0
        if event.type == pygame.TEXTINPUT:
            scene.type(f"{scene.typed}{event.text}")
        elif key == pygame.K_BACKSPACE:
            scene.type((scene.typed or "")[:-1])
        elif key == pygame.K_ESCAPE:
            scene.typed = None
        elif cap == "Enter":
            scene.enter()

    def _press(self, cap: str) -> bool:
        if cap in ("B", "."):
            self.blank = True
        elif cap == "P" or (cap == "Space" and not self.cockpit):
            self.paused = not self.paused
        elif cap == "N":
            self.paused = True
            self.programme.scene.step()
        elif self.programme.press(cap):
            self.paused = False
        else:
            return self.programme.scene.press(cap)
        return True

    def _drive(self, event: pygame.Event, cap: str) -> None:
        scene, cockpit = self.programme.scene, self.cockpit
        if cockpit and isinstance(scene, AtTheWheel):
            if not scene.open_to_drivers:
                cockpit.dashboard.units.handle(event)
            elif cap not in scene.barred.split():
                scene.tinkered |= cap in scene.cockpit_keys
                cockpit.handle(event)

    def _tap(self, cap: str) -> None:
        """As if the key had been pressed."""
        key = next((key for key in CAPS if CAPS[key] == cap), None) or ord(cap.lower())
        self.handle(pygame.Event(pygame.KEYDOWN, key=key))

    def update(self, seconds: float) -> None:
        if not (self.paused or self.blank):
            _ = self.cockpit  # which takes over the passing of its session's time
            self.programme.advance(seconds)

    def draw(self, canvas: Canvas) -> None:
        self.spots = []
        if self.blank:
            canvas.fill(canvas.area, BLACK)
            return
        area, scene, cockpit = canvas.area, self.programme.scene, self.cockpit
        body = area.fit(min(2.0, max(4 / 3, area.width / area.height))).inset(10, 8)
        if not self.bare:
            heading, body = body.cut_top(40, gap=8)
            caption, body = body.cut_bottom(34, gap=8)
            inputs, body = body.cut_bottom(60, gap=8)
            self.spots += [inert(each.inset(-10, -8)) for each in (heading, caption, inputs)]
            self._heading(canvas, heading)
            self._inputs(canvas, inputs)
            ink = canvas.theme.driver if scene.concluded else canvas.theme.text
            canvas.text(scene.caption, caption, 25, ink, "centre", scene.concluded)
        draw = import_module(f"alvinn.ui.lecture.{self.programme.name.replace('-', '_')}").draw
        self.spots += draw(canvas, scene, body, *[cockpit] if cockpit else []) or []

    def _buttons(self, labels: Sequence[tuple[str, str]]) -> list[Button]:
        return [Button(label, cap, partial(self._tap, cap)) for cap, label in labels]

    def _inputs(self, canvas: Canvas, row: Box) -> None:
        scene = self.programme.scene
        keys = list(scene.cockpit_keys.items()) if isinstance(scene, AtTheWheel) else []
        self.spots += input_row(canvas, row, [*scene.inputs, *self._buttons(keys)], scene.tinker)

    def _heading(self, canvas: Canvas, line: Box) -> None:
        theme, programme, scene = canvas.theme, self.programme, self.programme.scene
        buttons, line = line.cut_right(322)
        hint, line = line.cut_right(74)
        dots, line = line.cut_right(16 * len(scene.cues))
        number, title = line.cut_left(62, gap=6)
        canvas.text(f"{programme.number + 1}/{len(programme.names)}", number, 20, theme.muted)
        canvas.text(scene.title, title, 30, bold=True)
        key_bar(canvas, hint.inset(0, 8), [], 16)
        canvas.explain(dots, "This scene's steps. The last is its conclusion.")
        for step, dot in enumerate(dots.columns(*[1] * len(scene.cues), gap=0)):
            canvas.circle(dot.centre, 5, theme.driver if step <= scene.place.index else theme.line)
            self.spots.append(spot(dot, scene.place.select, step))
        labelled = self._buttons([("P", "Play" if self.paused else "Pause"), ("R", "Reset")])
        arrows = [each._replace(keys="") for each in self._buttons([("PgUp", "◀"), ("PgDn", "▶")])]
        self.spots += input_row(canvas, buttons, [*labelled, *arrows], gap=6)

    def close(self) -> None:
        self.farewell = self.programme.close()
