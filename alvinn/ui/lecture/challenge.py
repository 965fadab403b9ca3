"""The challenge: a volunteer drives for a minute, then their net races the teacher's."""

import math

import numpy as np
import pygame

from alvinn.driving.score import Score
from alvinn.driving.session import Session
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.controls import Controls
from alvinn.ui.lecture.contest import LESSON_S, RACE_S, Entry, Race
from alvinn.ui.lecture.duel import draw_roads, draw_traces, pens
from alvinn.ui.lecture.scene import TICKS_PER_SECOND, Scene
from alvinn.ui.theme import DARK, WHITE, mix
from alvinn.ui.widgets.inputs import NOWHERE, Button, is_click
from alvinn.ui.widgets.keys import Keys
from alvinn.ui.widgets.pictures import hidden_units
from alvinn.ui.widgets.road import badge, road_view
from alvinn.ui.widgets.strips import gauge, strip
from alvinn_sim.car import DT
from alvinn_sim.world import Course

NOVICE, NOVICE_SPEED = "Scripted novice", 2  # times real time
COUNTDOWN_S, BOARD_ROWS = 3, 5


class Challenge(Scene):
    """Until someone volunteers, the scripted novice stands in, in fast motion."""

    title = "The challenge"
    takeaway = "Your net learns from your driving. Can it beat the teacher's?"
    seconds = LESSON_S / NOVICE_SPEED + RACE_S + 2
    steers = True

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.board: dict[str, Entry] = {}
        self._volunteers = 0
        self.inputs = [
            Button("New volunteer", pygame.K_v, self._volunteer),
            Button("Scripted novice", pygame.K_o, self._stand_in),
            Button("Skip ahead", pygame.K_RETURN, self._skip),
        ]
        self._road = NOWHERE
        self._stand_in()

    def _begin(self, name: str, driver: str, countdown_s: int) -> None:
        self.name, self._countdown = name, countdown_s * TICKS_PER_SECOND
        self.session = Session(Course(seed=self.seed), driver, automatic=False)
        self._controls = Controls(self.session.person)
        self.own = Score()
        self.race: Race | None = None
        self._hurry = False

    def _stand_in(self) -> None:
        self._begin(NOVICE, "novice", 0)

    def _volunteer(self) -> None:
        self._volunteers += 1
        self._begin(f"Volunteer {self._volunteers}", "keys", COUNTDOWN_S)

    def _skip(self) -> None:
        """End the lesson here, or run the rest of the race in fast motion."""
        if self.race:
            self._hurry = True
        elif self.session.can_hand_over:
            self.race = Race(self.name, self.session.models[0], self.own, self.seed)

    def handle(self, event: pygame.Event) -> bool:
        if super().handle(event) or (is_click(event) and not self._road.holds(event.pos)):
            return True
        if self._controls.handle(event) and self.name == NOVICE and not self.race:
            self._volunteer()  # whoever reaches for the wheel has volunteered
        return True

    def keys(self) -> Keys:
        return [("← →", "steer"), ("Drag", "steer by mouse"), *super().keys()]

    def work(self) -> None:
        if self.race:
            if self.car_steps or self._hurry:
                self.race.step()
            if not self.race.seconds_left:
                self.board |= {entry.name: entry for entry in self.race.entries}
        elif self._countdown:
            self._countdown -= 1
        else:
            self._teach()

    def _teach(self) -> None:
        world, steps = self.session.world, self.session.world.steps
        self.session.advance((NOVICE_SPEED if self.name == NOVICE else 1) / TICKS_PER_SECOND)
        if world.steps > steps:
            self.own.count(world.car.speed_mps * DT, DT, world.offset_m)
        if world.time_s >= LESSON_S - 1e-6:
            self._skip()

    def ranking(self) -> list[Entry]:
        """Fewest interventions first, then nearest the centre. A race in progress is included."""
        racing = {entry.name: entry for entry in self.race.entries} if self.race else {}
        return sorted((self.board | racing).values(), key=lambda entry: entry.rank)

    def draw(self, canvas: Canvas, box: Box) -> None:
        if self.race:
            self._draw_race(canvas, box, self.race)
        else:
            self._draw_lesson(canvas, box)

    def _draw_lesson(self, canvas: Canvas, box: Box) -> None:
        below, above = box.cut_bottom(132)
        self._road, weights = above.columns(1.7, 1)
        self._draw_road(canvas)
        model, prediction = self.session.models[0], self.session.arbiter.predictions[0]
        room = canvas.panel(weights, "The net's hidden units", 18)
        hidden_units(canvas, room, model.Thetas[0], model.retina.shape, prediction.activations[1])
        self._draw_progress(canvas, below)

    def _draw_road(self, canvas: Canvas) -> None:
        session = self.session
        road_view(canvas, self._road, session.world, session.lag)
        self._controls.middle_x = self._road.centre[0]
        top, rest = self._road.inset(10).cut_top(44)
        who = f"{NOVICE}, {NOVICE_SPEED}× speed" if self.name == NOVICE else self.name
        badge(canvas, top, who, 24, DARK.driver)
        left_s = max(0, math.ceil(LESSON_S - session.world.time_s))
        badge(canvas, top, f"{left_s} s to go", 24, WHITE, "right")
        if self._countdown:
            words = f"Steer with ← and →   {math.ceil(self._countdown / TICKS_PER_SECOND)}"
            badge(canvas, rest._replace(height=60), words, 36, WHITE, "centre")
        elif self.name == NOVICE:
            badge(canvas, rest.cut_bottom(36)[0], "Press V to volunteer", 22)

    def _draw_progress(self, canvas: Canvas, box: Box) -> None:
        theme, session = canvas.theme, self.session
        strips, status = box.columns(1.7, 1)
        code, prediction = session.models[0].code, session.arbiter.predictions[0]
        rows = (
            ("driver", code.encode(np.array([session.steering]))[0], session.steering),
            ("net", prediction.outputs, prediction.steering),
        )
        for (name, outputs, steering), row, pen, dark in zip(
            rows, canvas.panel(strips).rows(1, 1), pens(theme), pens(DARK), strict=True
        ):
            label, band = row.cut_left(84)
            canvas.text(name, label, 22, pen.colour, bold=True)
            strip(canvas, band, outputs, code, steering, dark.colour)
        assert session.learner
        readiness = session.learner.readiness
        title, bar, wobble = canvas.panel(status).rows(1, 0.45, 1)
        colour = theme.good if readiness.ready else theme.driver
        state = "Ready to race" if readiness.ready else "Learning as it watches"
        canvas.text(state, title, 22, colour, bold=True)
        gauge(canvas, bar, readiness.level, colour)
        canvas.text(f"Off centre: {100 * self.own.offset_rms_m:.0f} cm RMS", wobble, 20)

    def _draw_race(self, canvas: Canvas, box: Box, race: Race) -> None:
        below, roads = box.cut_bottom(226)
        moving = race.seconds_left and not self._hurry
        draw_roads(canvas, roads, race.cars, self.lag if moving else 0)
        clock = f"{race.seconds_left} s to go" if race.seconds_left else "Finished"
        badge(canvas, roads.inset(8)._replace(height=36), clock, 22, WHITE, "right")
        if not race.seconds_left:
            winner = min((0, 1), key=lambda side: race.entries[side].rank)
            line = roads.columns(1, 1)[winner].inset(8)._replace(y=roads.y + 60, height=56)
            badge(canvas, line, "★ Winner", 36, WHITE, "centre")
        board, traces = below.cut_right(max(560, below.width / 2))
        draw_traces(canvas, canvas.panel(traces), race.cars, ("pupil", "teacher"))
        self._draw_board(canvas, canvas.panel(board))

    def _draw_board(self, canvas: Canvas, box: Box) -> None:
        theme, places = canvas.theme, list(enumerate(self.ranking(), 1))
        latest = next(place for place in places if place[1].name == self.name)
        if latest[0] > BOARD_ROWS:
            places[BOARD_ROWS - 1] = latest
        top, heading, *rows = box.rows(0.8, 0.8, *[1] * min(BOARD_ROWS, max(3, len(places))), gap=0)
        shares = 2.6, 1.45, 0.9, 0.9
        canvas.text("Scoreboard", top, 21, bold=True)
        canvas.text("RMS cm off centre", top, 18, theme.muted, "right")
        titles = "net taught by", "interventions", "net", "driver"
        for column, (title, cell) in enumerate(zip(titles, heading.columns(*shares), strict=True)):
            canvas.text(title, cell, 18, theme.muted, "right" if column else "left")
        for (place, entry), row in zip(places, rows, strict=False):
            if entry.name == self.name:
                canvas.fill(row.inset(-4, 1), mix(theme.panel, theme.line, 0.55), radius=5)
            texts = (
                f"{place}. {entry.name}",
                str(entry.score.interventions),
                f"{100 * entry.score.offset_rms_m:.1f}",
                f"{100 * entry.own.offset_rms_m:.1f}" if entry.own else "",
            )
            for column, (text, cell) in enumerate(zip(texts, row.columns(*shares), strict=True)):
                canvas.text(text, cell, 21, None, "right" if column else "left", place == 1)
