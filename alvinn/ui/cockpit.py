"""The cockpit: what each key does to a live session. `windscreen` and `dashboard` draw it."""

import math
from collections.abc import Sequence

import pygame

from alvinn.driving.drive import Fault
from alvinn.driving.session import Session
from alvinn.errors import AlvinnError
from alvinn.ui.app import Screen, has_display
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.controls import Controls
from alvinn.ui.dashboard import Dashboard
from alvinn.ui.notebook import in_notebook
from alvinn.ui.widgets.keys import Keys, key_bar
from alvinn.ui.windscreen import Windscreen, lap_time
from alvinn_sim.car import MAX_SPEED
from alvinn_sim.landscapes import LANDSCAPES
from alvinn_sim.weather import WEATHERS

ERASE_S, NOTICE_S, COUNTDOWN_S = 5, 3.0, 3.0
SHOVE_M, TWIST_DEG, SPEED_STEP = 0.9, 10.0, 2.0
COVERS = (0.0, 0.25, 0.5, 1.0)
GHOSTS = {"best": "the best lap", "you": "your best lap", "net": "the net's best lap", "": "none"}
# With nobody there to end it, a demo waits so long for the net, which then drives for so long.
LONGEST_LESSON_S, NET_DRIVES_S, NET_DRIVES_FREE_S = 300.0, 17.0, 90.0


def _after(current: str, names: Sequence[str]) -> str:
    return names[(names.index(current) + 1) % len(names)]


class Cockpit(Screen):
    def __init__(self, session: Session) -> None:
        self.session = session
        self.controls = Controls(session.person, mouse=session.driver_name == "mouse")
        self.windscreen, self.dashboard = Windscreen(session), Dashboard(session)
        self.units = self.dashboard.units
        self.hints = True  # whether the picture may name keys
        self.default_seconds = 25.0
        self.attended = session.person_steers
        self._notice, self._notice_s = "", 0.0
        self._side = 1  # twists go left and right by turns
        # A person needs a moment to find the keys.
        waiting = session.person_steers and (in_notebook() or has_display())
        self._countdown_s = COUNTDOWN_S if waiting else 0.0
        self.paused = waiting

    def keys(self) -> Keys:
        session = self.session
        return [
            ("← →", "steer"),
            *[("↑ ↓", "pedals")] * session.person.pedals,
            ("Space", "take the wheel" if session.net_steers else "hand over"),
            ("E", f"erase {ERASE_S} s"),
            ("W", "weather"),
            ("L", "landscape"),
            *[("G", "ghost")] * bool(session.world.laps),
            ("X", "shove"),
            ("C", "cover camera"),
            ("P", "pause"),
            *[("↑ ↓", "speed")] * (not session.person.pedals),
            ("U", "undo erase"),
            ("S", "save a copy now"),
            ("Z", "twist the car"),
            ("1-9", "silence a hidden unit"),
            ("Drag", "steer by mouse"),
        ]

    def handle(self, event: pygame.Event) -> None:
        if self.units.handle(event):
            return
        if self.controls.handle(event):
            self._take_wheel()
            if self._countdown_s:
                self._countdown_s, self.paused = 0.0, False
        elif event.type == pygame.JOYBUTTONDOWN:
            self._swap()
        elif event.type == pygame.JOYDEVICEADDED:
            self.say("Gamepad ready: any button hands over")
        elif event.type == pygame.KEYDOWN:
            try:
                self._press(event.key)
            except (AlvinnError, OSError) as error:  # the run goes on, so nothing learned is lost
                self.say(str(error))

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
                world.forecast.name = _after(world.forecast.name, WEATHERS)
            case pygame.K_l:
                world.itinerary.name = _after(world.itinerary.name, LANDSCAPES)
                self.say(f"Landscape: {world.itinerary.name}")
            case pygame.K_g if world.laps:
                self.windscreen.ghost = _after(self.windscreen.ghost, list(GHOSTS))
                self.say(f"Ghost: {GHOSTS[self.windscreen.ghost]}")
            case pygame.K_x:
                right = world.offset_m <= 0  # across the centre, not over the limit
                session.drive.shove(right_m=SHOVE_M if right else -SHOVE_M)
                self.say(f"Shoved {SHOVE_M} m {'right' if right else 'left'}")
            case pygame.K_z:
                self._side = -self._side
                session.drive.shove(turn_deg=self._side * TWIST_DEG)
                self.say(f"Twisted {TWIST_DEG:g}° {'right' if self._side > 0 else 'left'}")
            case pygame.K_c:
                world.covered = COVERS[(COVERS.index(world.covered) + 1) % len(COVERS)]
            case pygame.K_e | pygame.K_BACKSPACE:
                erased_s = session.erase(ERASE_S)
                self.say(
                    f"Erased {erased_s:.1f} s. U undoes it" if erased_s else "Nothing to erase"
                )
            case pygame.K_u:
                back_s = session.undo_erase()
                self.say(f"Put back {back_s:.1f} s" if back_s else "Nothing to undo")
            case pygame.K_s if session.tuition.learned:
                session.keeper.wanted = True
                session.tuition.snapshot(self.say)
            case pygame.K_s:
                self.say("The net has learned nothing to save")

    def _take_wheel(self) -> None:
        self.session.take_wheel()
        self.attended = True

    def _swap(self) -> None:
        if self.session.net_steers:
            self._take_wheel()
        elif self.session.can_hand_over:
            self.session.hand_over()
        else:
            self.say("The net has learned nothing yet")

    def say(self, notice: str) -> None:
        self._notice, self._notice_s = notice, NOTICE_S

    def update(self, seconds: float) -> None:
        self._notice_s -= seconds
        self.windscreen.update(seconds)
        if self._countdown_s:
            self._countdown_s = max(0.0, self._countdown_s - seconds)
            self.paused = self._countdown_s > 0
        elif not self.paused:
            session, was_ready = self.session, self.session.ready_after_s is not None
            laps = session.world.laps
            bests = dict(laps.bests) if laps else {}
            session.advance(seconds)
            if laps and (best := laps.bests.get(laps.by)) and best is not bests.get(laps.by):
                self.say(f"Best lap: {lap_time(best.seconds)}")
            if session.ready_after_s is not None and not was_ready:
                ready = "Ready: press Space" if self.hints else "Ready"
                self.say("The net takes the wheel" if session.net_steers else ready)
            if mishap := session.mishap:
                session.mishap = None
                if mishap is Fault.COLLIDED:
                    self.windscreen.jolt()
                self.say(f"{mishap.value.capitalize()}: put back")
            if session.automatic:
                lesson_s = session.ready_after_s or min(session.world.time_s, LONGEST_LESSON_S)
                drives_s = NET_DRIVES_FREE_S if session.person.pedals else NET_DRIVES_S
                self.default_seconds = max(25.0, lesson_s + drives_s)

    def draw(self, canvas: Canvas) -> None:
        bar, room = canvas.area.inset(10).cut_bottom(26)
        self.draw_in(canvas, room)
        key_bar(canvas, bar, self.keys())

    def draw_in(self, canvas: Canvas, box: Box, size: float = 15) -> None:
        """Everything but the keys. `size` is that of the smallest print."""
        session, notice = self.session, self._notice if self._notice_s > 0 else ""
        if self._countdown_s:
            notice = f"Drive with the {session.driver_name}…  {math.ceil(self._countdown_s)}"
        elif self.paused:
            notice = notice or "Paused"
        elif session.net_steers and session.arbiter.lost:
            notice = "I am lost. Please take the wheel"
        road = self.dashboard.draw(canvas, box, size, self.hints)
        self.windscreen.draw(canvas, road, notice, size)
        self.controls.middle_x = road.centre[0]

    def close(self) -> None:
        self.session.close()
        self.farewell = self.session.farewell
