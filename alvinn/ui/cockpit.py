"""The cockpit: what each key does to a live session. `dashboard` draws it."""

import math
from pathlib import Path

import pygame

from alvinn.driving.person import DEVICES
from alvinn.driving.session import Session
from alvinn.errors import AlvinnError
from alvinn.files import unused_name
from alvinn.ui.app import Screen, has_display
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.controls import Controls
from alvinn.ui.dashboard import dashboard
from alvinn.ui.widgets.keys import Keys, key_bar
from alvinn_sim.car import MAX_SPEED
from alvinn_sim.drivers import SCRIPTED
from alvinn_sim.weather import WEATHERS

ERASE_S, NOTICE_S, COUNTDOWN_S = 5, 3.0, 3.0
SHOVE_M, TWIST_DEG, SPEED_STEP = 0.9, 10.0, 2.0
COVERS = (0.0, 0.25, 0.5, 1.0)


def check_driver(driver: str, pictures_only: bool = True) -> None:
    """Refuse an unknown driver, and a recording of a person who has no window to drive in."""
    if driver not in (*DEVICES, *SCRIPTED):
        raise AlvinnError(
            f"No driver is called {driver!r}. Try {', '.join([*DEVICES, *SCRIPTED])}."
        )
    if driver in DEVICES and not pictures_only and not has_display():
        raise AlvinnError(
            "There is no display to drive in. Use --driver teacher or --driver novice."
        )


class Cockpit(Screen):
    def __init__(self, session: Session) -> None:
        self.session = session
        self.controls = Controls(session.person, mouse=session.driver_name == "mouse")
        self.default_seconds = 60.0 if session.driver_name == "novice" else 25.0
        self._notice, self._notice_s = "", 0.0
        self._side = 1  # shoves go left and right by turns
        # A person needs a moment to find the keys.
        self._countdown_s = COUNTDOWN_S if session.person_steers and has_display() else 0.0
        self.paused = self._countdown_s > 0

    def keys(self) -> Keys:
        session = self.session
        keys = [
            ("← →", "steer"),
            ("Space", "take the wheel" if session.net_steers else "hand over"),
            ("W", "weather"),
            ("X", "shove"),
            ("C", "cover camera"),
            ("↑ ↓", "speed"),
            ("P", "pause"),
        ]
        if session.learner:
            keys[2:2] = [("E", f"erase {ERASE_S} s"), ("S", "save")]
        return [*keys, ("Z", "twist the car"), ("Drag", "steer by mouse")]

    def handle(self, event: pygame.Event) -> None:
        if self.controls.handle(event):
            self.session.take_wheel()
            if self._countdown_s:
                self._countdown_s, self.paused = 0.0, False
        elif event.type == pygame.JOYBUTTONDOWN:
            self._swap()
        elif event.type == pygame.JOYDEVICEADDED:
            self._say("Gamepad ready: any button hands over")
        elif event.type == pygame.KEYDOWN:
            self._press(event.key)

    def _press(self, key: int) -> None:
        session, world = self.session, self.session.world
        match key:
            case pygame.K_SPACE:
                self._swap()
            case pygame.K_p:
                self._countdown_s, self.paused = 0.0, not self.paused
            case pygame.K_UP | pygame.K_DOWN:
                wanted = world.cruise_mps + (SPEED_STEP if key == pygame.K_UP else -SPEED_STEP)
                world.cruise_mps = min(MAX_SPEED, max(SPEED_STEP, wanted))
            case pygame.K_w:
                following = WEATHERS.index(world.forecast.name) + 1
                world.forecast.name = WEATHERS[following % len(WEATHERS)]
            case pygame.K_x:
                self._side = (
                    -1 if world.offset_m > 0 else 1
                )  # across the centre, not over the limit
                session.drive.shove(right_m=self._side * SHOVE_M)
                self._say(f"Shoved {SHOVE_M} m {'right' if self._side > 0 else 'left'}")
            case pygame.K_z:
                self._side = -self._side
                session.drive.shove(turn_deg=self._side * TWIST_DEG)
                self._say(f"Twisted {TWIST_DEG:g}° {'right' if self._side > 0 else 'left'}")
            case pygame.K_c:
                world.covered = COVERS[(COVERS.index(world.covered) + 1) % len(COVERS)]
                self._say(f"Camera {world.covered:.0%} covered")
            case pygame.K_e | pygame.K_BACKSPACE if session.learner:
                session.erase(ERASE_S)
                self._say(f"Erased the last {ERASE_S} seconds")
            case pygame.K_s if session.learner:
                self._save()

    def _swap(self) -> None:
        if self.session.net_steers:
            self.session.take_wheel()
        elif self.session.can_hand_over:
            self.session.hand_over()
        else:
            self._say("The net has seen nothing yet")

    def _save(self) -> None:
        session = self.session
        if not session.can_hand_over:
            self._say("There is nothing to save yet")
            return
        try:
            model_path = unused_name(Path("model.npz"))
            session.models[0].save(model_path)
            writer = session.writer or session.record_to(unused_name(Path("drive")))
            self._say(f"Saved {model_path}; the drive is in {writer.path.name}")
        except (AlvinnError, OSError) as error:  # the run goes on, so nothing learned is lost
            self._say(f"Not saved: {error}")

    def _say(self, notice: str) -> None:
        self._notice, self._notice_s = notice, NOTICE_S

    def update(self, seconds: float) -> None:
        self._notice_s -= seconds
        if self._countdown_s:
            self._countdown_s = max(0.0, self._countdown_s - seconds)
            self.paused = self._countdown_s > 0
        elif not self.paused:
            session, was_ready = self.session, self.session.ready_after_s is not None
            interventions = session.drive.score.interventions - session.drive.score.stops
            session.advance(seconds)
            if session.drive.score.interventions - session.drive.score.stops > interventions:
                self._say("Intervention: put back on the lane")
            if session.ready_after_s is not None and not was_ready:
                self._say("The net takes the wheel" if session.net_steers else "Ready: press Space")

    def draw(self, canvas: Canvas) -> None:
        bar, room = canvas.area.inset(10).cut_bottom(26)
        self.draw_in(canvas, room)
        key_bar(canvas, bar, self.keys())

    def draw_in(self, canvas: Canvas, box: Box, size: float = 15) -> None:
        """Everything but the keys. `size` is that of the smallest print."""
        notice = self._notice if self._notice_s > 0 else ""
        if self._countdown_s:
            notice = f"Steer with the {self.session.driver_name}…  {math.ceil(self._countdown_s)}"
        elif self.paused:
            notice = "Paused"
        elif self.session.net_steers and self.session.arbiter.lost:
            notice = "I am lost. Please take the wheel"
        self.controls.middle_x = dashboard(canvas, box, self.session, notice, size).centre[0]

    def close(self) -> None:
        self.session.close()
