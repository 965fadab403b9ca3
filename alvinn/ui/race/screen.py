"""The race's window: what is shown at each moment, and the keys."""

import math

import pygame

from alvinn.driving.race import FINAL_CARS, GRID_S, Moment, Tournament
from alvinn.ui.app import Screen
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.race import boards
from alvinn.ui.race.track import Helicopter
from alvinn.ui.widgets.keys import Keys, key_bar
from alvinn.ui.widgets.road import badge, road_map
from alvinn_sim.bodywork import Body

FAST = 3  # times real speed
PODIUM_S = 6.0  # in a video
ONWARD = (pygame.K_PAGEDOWN, pygame.K_RIGHT, pygame.K_RETURN)


class RaceScreen(Screen):
    title = "ALVINN race"
    default_seconds = math.inf  # until the podium

    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self._helicopter = tournament, Helicopter()
        self.fast, self.followed = False, 0  # the place that the camera follows, from 0
        self._played_s = 0.0

    def keys(self) -> Keys:
        racing = self.tournament.moment is Moment.RACING
        onward = ("real speed" if self.fast else "fast forward") if racing else "go on"
        return [("Space", "pause"), ("→", onward), ("↑ ↓", "follow another place")]

    def handle(self, event: pygame.Event) -> None:
        if event.type != pygame.KEYDOWN:
            return
        if event.key in (pygame.K_SPACE, pygame.K_p, pygame.K_PAGEUP):
            self.paused = not self.paused
        elif event.key in ONWARD:
            self.fast = self.tournament.moment is Moment.RACING and not (self.fast or self.paused)
            self.paused = False
            self.tournament.move_on()
        elif event.key in (pygame.K_UP, pygame.K_DOWN):
            self.followed += 1 if event.key == pygame.K_DOWN else -1
            self.followed %= len(self.tournament.heat.entrants)

    def update(self, seconds: float) -> None:
        if self.paused:
            return
        tournament = self.tournament
        self._played_s += seconds
        if tournament.moment is not Moment.RACING:
            self.fast, self.followed = False, 0
        seconds *= FAST if self.fast else 1
        tournament.advance(seconds)
        self._helicopter.advance(seconds)
        if tournament.finished:
            self.default_seconds = min(self.default_seconds, self._played_s + PODIUM_S)

    def draw(self, canvas: Canvas) -> None:
        tournament, heat = self.tournament, self.tournament.heat
        footer, body = canvas.area.inset(10, 8).cut_bottom(24, gap=8)
        if tournament.moment is Moment.RACING:
            self._draw_racing(canvas, body)
        else:
            heading, body = body.cut_top(70)
            if tournament.sat_out:
                line, body = body.cut_bottom(34)
                boards.sitting_out(canvas, line, list(tournament.sat_out), tournament.moment_s)
            if tournament.moment is Moment.GRID:
                title = f"{heat.title} starts in {math.ceil(GRID_S - tournament.moment_s)}"
                boards.roll_call(canvas, body, heat.entrants)
            elif tournament.moment is Moment.RESULT:
                title = f"After {heat.title.lower()}"
                boards.qualifying(canvas, body, heat, tournament.order()[:FINAL_CARS])
            else:
                title = "The podium"
                boards.podium(canvas, body, tournament.order(), tournament.moment_s)
            canvas.text(title + " (paused)" * self.paused, heading, 52, align="centre", bold=True)
        if not tournament.finished:
            key_bar(canvas, footer, self.keys())

    def _draw_racing(self, canvas: Canvas, body: Box) -> None:
        tournament, heat = self.tournament, self.tournament.heat
        standings = heat.standings()
        # Once the leader is home, the interest lies with the first of those still racing.
        racing = [entrant for entrant in standings if entrant.finish_s is None] or standings[-1:]
        followed = racing[min(self.followed, len(racing) - 1)]
        board, view = body.cut_left(max(370, 0.33 * body.width))
        boards.standings(canvas, board, heat, standings, followed)
        self._helicopter.draw(canvas, view, heat, standings, followed)
        line, _ = view.inset(10).cut_top(44)
        badge(canvas, line, f"{heat.title}   {heat.clock_s:.0f} s", 28)
        state = "paused" if self.paused else f"{FAST}x" if self.fast else ""
        to_go = f"{tournament.metres - followed.along_m:,.0f} m to go"
        badge(canvas, line, state or to_go, 28, align="right")
        cars = [Body(e.at(heat.clock_s)[0], boards.paint(e)) for e in reversed(standings)]
        corner = Box(view.right - 220, view.bottom - 220, 210, 210)
        road_map(canvas, corner, followed.drive.world, cars)
