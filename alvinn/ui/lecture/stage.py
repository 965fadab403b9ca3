"""The stage: one scene at a time, between a title and a takeaway, worked by a clicker."""

from importlib import import_module

import pygame

from alvinn.errors import AlvinnError
from alvinn.lessons import SCENES, open_scene
from alvinn.lessons.dials import Button
from alvinn.lessons.material import material
from alvinn.lessons.scene import TICKS_PER_SECOND, AtTheWheel, Scene
from alvinn.ui import lettering
from alvinn.ui.app import Screen
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.cockpit import Cockpit
from alvinn.ui.theme import BLACK
from alvinn.ui.widgets.inputs import Spot, input_row
from alvinn.ui.widgets.keys import Keys, key_bar

CAPS = {pygame.K_UP: "↑", pygame.K_DOWN: "↓", pygame.K_SPACE: "Space", pygame.K_RETURN: "Enter"}
JUMPS = {**{ord(digit): number for number, digit in enumerate("1234567890")}, pygame.K_END: 10}
STAGE_KEYS = [
    ("PgDn →", "next scene"),
    ("PgUp ←", "previous scene"),
    ("1…0 End", "go to a scene"),
    ("P", "pause"),
    ("N", "single step"),
    ("R", "reset the scene"),
    ("B .", "blank screen"),
]


def prepare(seed: int) -> None:
    """Do the slow things before the window opens, so that no scene has to do them on stage."""
    material(seed)
    import_module("scipy.optimize")
    lettering.formula("J", 20, BLACK, (100, 100))


class Lecture(Screen):
    """When `unattended`, each scene works its own controls, until someone presses something."""

    title = "ALVINN: the lecture"

    def __init__(self, scene: str = "network", seed: int = 0, unattended: bool = False) -> None:
        if scene not in SCENES:
            raise AlvinnError(f"No scene is called {scene!r}. Try {', '.join(SCENES)}.")
        if seed < 0:
            raise AlvinnError("The seed must be 0 or more.")
        self.seed, self.unattended, self.blank = seed, unattended, False
        self._opened: dict[int, Scene] = {}  # a scene is as it was left when one comes back to it
        self._unused_ticks = 0.0
        self._gamepads: list[pygame.joystick.JoystickType] = []
        self._cockpit: Cockpit | None = None
        self._spots: list[Spot] = []  # as last drawn
        self._held: Spot | None = None
        self.buttons = [
            Button("Pause", "P", self._toggle_pause),
            Button("Step", "N", self._step),
            Button("Reset", "R", self._reset),
            Button("◀", "", lambda: self._go(self.number - 1)),
            Button("▶", "", lambda: self._go(self.number + 1)),
        ]
        self.number = SCENES.index(scene)
        self.default_seconds = self.scene.seconds

    @property
    def scene(self) -> Scene:
        if self.number not in self._opened:
            self._opened[self.number] = open_scene(self.name, self.seed)
        return self._opened[self.number]

    @property
    def name(self) -> str:
        return SCENES[self.number]

    @property
    def cockpit(self) -> Cockpit | None:
        """The keys and instruments of a scene in which anyone can steer."""
        scene = self.scene
        if not isinstance(scene, AtTheWheel):
            return None
        if not self._cockpit or self._cockpit.session is not scene.session:
            self._cockpit = Cockpit(scene.session)
        return self._cockpit

    def _go(self, number: int) -> None:
        if 0 <= number < len(SCENES):
            self.number, self.paused = number, False

    def _toggle_pause(self) -> None:
        self.paused = not self.paused

    def _step(self) -> None:
        self.paused = True
        self.scene.step()

    def _reset(self) -> None:
        del self._opened[self.number]

    def keys(self) -> Keys:
        own = [(each.keys, each.label.rstrip(" =:")) for each in self.scene.inputs]
        return list(
            dict([*STAGE_KEYS, *(self.cockpit.keys() if self.cockpit else []), *own]).items()
        )

    def handle(self, event: pygame.Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        click = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if key is not None or click:
            self.unattended = False
            if self.blank or key in (pygame.K_b, pygame.K_PERIOD):
                self.blank = not self.blank  # as in a slide show, anything brings the picture back
                return
        if event.type == pygame.JOYDEVICEADDED:  # kept open here, for scenes that are yet to come
            self._gamepads.append(pygame.joystick.Joystick(event.device_index))
        elif event.type in (pygame.KEYUP, pygame.MOUSEBUTTONUP):
            self._held = None
            if self._cockpit:  # or what was held on leaving its scene would stay held
                self._cockpit.handle(event)
        elif event.type == pygame.MOUSEMOTION and self._held:
            self._held.action(event.pos)
        elif click and (hits := [spot for spot in self._spots if spot.box.holds(event.pos)]):
            self._held = hits[-1] if hits[-1].drags else None
            hits[-1].action(event.pos)
        elif not (key and self._press(key)) and self.cockpit:
            self.cockpit.handle(event)

    def _press(self, key: int) -> bool:
        cap = CAPS.get(key) or (chr(key).upper() if 32 < key < 127 else "?")
        for button in self.buttons:
            if button.keys == cap:
                button.action()
                return True
        return self._navigate(key) or self.scene.press(cap)

    def _navigate(self, key: int | None) -> bool:
        free = not self.cockpit
        if key == pygame.K_PAGEDOWN or (free and key == pygame.K_RIGHT):
            self._go(self.number + 1)
        elif key == pygame.K_PAGEUP or (free and key == pygame.K_LEFT):
            self._go(self.number - 1)
        elif key in JUMPS:
            self._go(JUMPS[key])
        elif free and key == pygame.K_SPACE:
            self._toggle_pause()
        else:
            return False
        return True

    def update(self, seconds: float) -> None:
        if self.paused or self.blank:
            return
        self._unused_ticks += seconds * TICKS_PER_SECOND
        while self._unused_ticks > 1 - 1e-6:
            self._unused_ticks -= 1
            if self.unattended:
                self.scene.perform()
            self.scene.tick()

    def draw(self, canvas: Canvas) -> None:
        if self.blank:
            canvas.fill(canvas.area, BLACK)
            return
        area, scene = canvas.area, self.scene
        page = area.fit(min(2.0, max(4 / 3, area.width / area.height))).inset(10, 8)
        heading, page = page.cut_top(40, gap=8)
        takeaway, page = page.cut_bottom(34, gap=8)
        inputs, body = page.cut_bottom(60, gap=8)
        draw = import_module(f"alvinn.ui.lecture.{self.name.replace('-', '_')}").draw
        spots = draw(canvas, scene, body, *[self.cockpit] if self.cockpit else []) or []
        self._spots = [
            *spots,
            *self._heading(canvas, heading),
            *input_row(canvas, inputs, scene.inputs),
        ]
        canvas.text(scene.takeaway, takeaway, 25, canvas.theme.driver, "centre", bold=True)

    def _heading(self, canvas: Canvas, line: Box) -> list[Spot]:
        self.buttons[0] = self.buttons[0]._replace(label="Play" if self.paused else "Pause")
        buttons, line = line.cut_right(440)
        hint, line = line.cut_right(74)
        number, title = line.cut_left(62, gap=6)
        canvas.text(f"{self.number + 1}/{len(SCENES)}", number, 20, canvas.theme.muted)
        canvas.text(self.scene.title, title, 30, bold=True)
        key_bar(canvas, hint.inset(0, 8), [], 16)
        return input_row(canvas, buttons, self.buttons, gap=6)

    def close(self) -> None:
        for scene in self._opened.values():
            if isinstance(scene, AtTheWheel):
                scene.session.close()
