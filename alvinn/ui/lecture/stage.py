"""The stage: one scene at a time, between a title and a takeaway, worked by a clicker."""

from importlib import import_module

import pygame

from alvinn.errors import AlvinnError
from alvinn.ui import lettering
from alvinn.ui.app import Screen
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.lecture import SCENES
from alvinn.ui.lecture.backprop import Backprop
from alvinn.ui.lecture.challenge import Challenge
from alvinn.ui.lecture.cost import Cost
from alvinn.ui.lecture.driving import Driving
from alvinn.ui.lecture.gradient_check import GradientChecking
from alvinn.ui.lecture.initialisation import Initialisation
from alvinn.ui.lecture.junction import Junction
from alvinn.ui.lecture.material import material
from alvinn.ui.lecture.network import Network
from alvinn.ui.lecture.recovery import Recovery
from alvinn.ui.lecture.scene import TICKS_PER_SECOND, Scene
from alvinn.ui.lecture.training import Training
from alvinn.ui.lecture.unrolling import Unrolling
from alvinn.ui.theme import BLACK
from alvinn.ui.widgets.inputs import Button, input_row, is_click
from alvinn.ui.widgets.keys import Keys, key_bar

SCENE_TYPES: tuple[type[Scene], ...] = (  # in the order of SCENES
    Network,
    Cost,
    Backprop,
    Unrolling,
    GradientChecking,
    Initialisation,
    Training,
    Recovery,
    Driving,
    Junction,
    Challenge,
)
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

    def __init__(self, scene: str = SCENES[0], seed: int = 0, unattended: bool = False) -> None:
        if scene not in SCENES:
            raise AlvinnError(f"No scene is called {scene!r}. Try {', '.join(SCENES)}.")
        if seed < 0:
            raise AlvinnError("The seed must be 0 or more.")
        self.seed, self.unattended, self.blank = seed, unattended, False
        self._opened: dict[int, Scene] = {}  # a scene is as it was left when one comes back to it
        self._unused_ticks = 0.0
        self._gamepads: list[pygame.joystick.JoystickType] = []
        self._pause = Button("Pause", pygame.K_p, self._toggle_pause)
        self.buttons = [
            self._pause,
            Button("Step", pygame.K_n, self._step),
            Button("Reset", pygame.K_r, self._reset),
            Button("◀", None, lambda: self._go(self.number - 1)),
            Button("▶", None, lambda: self._go(self.number + 1)),
        ]
        self.number = SCENES.index(scene)
        self.default_seconds = self.scene.seconds

    @property
    def scene(self) -> Scene:
        if self.number not in self._opened:
            self._opened[self.number] = SCENE_TYPES[self.number](self.seed)
        return self._opened[self.number]

    def _go(self, number: int) -> None:
        if 0 <= number < len(SCENES):
            self.number, self.paused = number, False

    def _toggle_pause(self) -> None:
        self.paused = not self.paused

    def _step(self) -> None:
        self.paused = True
        self.scene.step()

    def _reset(self) -> None:
        self.scene.close()
        del self._opened[self.number]

    def keys(self) -> Keys:
        stage = [
            (cap.rstrip(" ←→") if self.scene.steers else cap, does) for cap, does in STAGE_KEYS
        ]
        return list(dict([*self.scene.keys(), *stage]).items())  # each key once

    def handle(self, event: pygame.Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        if key is not None or is_click(event):
            self.unattended = False
            if self.blank or key in (pygame.K_b, pygame.K_PERIOD):
                self.blank = not self.blank  # as in a slide show, anything brings the picture back
                return
        if event.type == pygame.JOYDEVICEADDED:  # kept open here, for scenes that are yet to come
            self._gamepads.append(pygame.joystick.Joystick(event.device_index))
        elif event.type in (pygame.KEYUP, pygame.MOUSEBUTTONUP):
            for scene in self._opened.values():  # or what was held on leaving would stay held
                scene.handle(event)
        elif not any(button.handle(event) for button in self.buttons) and not self._navigate(key):
            self.scene.handle(event)

    def _navigate(self, key: int | None) -> bool:
        free = not self.scene.steers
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
        self._heading(canvas, heading)
        scene.draw(canvas, body)
        input_row(canvas, inputs, scene.inputs)
        canvas.text(scene.takeaway, takeaway, 25, canvas.theme.driver, "centre", bold=True)

    def _heading(self, canvas: Canvas, line: Box) -> None:
        self._pause.label = "Play" if self.paused else "Pause"
        buttons, line = line.cut_right(440)
        hint, line = line.cut_right(74)
        number, title = line.cut_left(62, gap=6)
        canvas.text(f"{self.number + 1}/{len(SCENES)}", number, 20, canvas.theme.muted)
        canvas.text(self.scene.title, title, 30, bold=True)
        key_bar(canvas, hint.inset(0, 8), [], 16)
        input_row(canvas, buttons, self.buttons, gap=6)

    def close(self) -> None:
        for scene in self._opened.values():
            scene.close()
