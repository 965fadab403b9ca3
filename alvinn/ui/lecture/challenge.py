"""Draws the `challenge` scene: the lesson in the cockpit, then the race over the board."""

import math

from alvinn.lessons.challenge import HASTE, Challenge
from alvinn.lessons.contest import LESSON_S, RACE_S, Runoff
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.cockpit import Cockpit
from alvinn.ui.lecture.duel import draw_road
from alvinn.ui.theme import DARK, WHITE, mix
from alvinn.ui.widgets.road import badge
from alvinn_sim.car import DT

BOARD_ROWS = 6


def draw(canvas: Canvas, scene: Challenge, box: Box, cockpit: Cockpit) -> None:
    theme = canvas.theme
    if scene.typed is None and not scene.race:
        top, box = box.cut_top(34, gap=6)
        cockpit.draw_in(canvas, box, 16)
        haste = "" if scene.volunteer else f", at {HASTE}× speed"
        who, clock = top.columns(3, 1)
        canvas.text(f"Teaching: {scene.name}{haste}", who, 26, theme.driver, bold=True)
        left_s = math.ceil(LESSON_S - scene.session.world.time_s)
        canvas.text(f"{left_s} s to go", clock, 26, align="right", bold=True)
        return
    board, box = box.cut_bottom(0.42 * box.height, gap=8)
    _board(canvas, scene, canvas.panel(board))
    if scene.typed is not None:
        question, name, how = canvas.panel(box).inset(20).rows(1, 2, 1)
        canvas.text("Who is next? Type your name.", question, 30, align="centre")
        canvas.text(f"{scene.typed}▏", name, 56, theme.driver, "centre", bold=True)
        words = "Enter starts.  ← → steer,  ↑ is the throttle and ↓ the brake."
        canvas.text(words, how, 24, theme.muted, "centre")
    elif scene.race:
        _race(canvas, scene, box, scene.race)


def _race(canvas: Canvas, scene: Challenge, box: Box, race: Runoff) -> None:
    furthest = max(car.placing.metres for car in race.cars)
    for side, (car, cell) in enumerate(zip(race.cars, box.columns(1, 1), strict=True)):
        moving = race.steps_left and not scene.hurry and car.waiting_s < DT / 2
        draw_road(canvas, cell, car, f"{car.name}: its net", side, scene.lag if moving else 0)
        distance = cell.inset(8).cut_bottom(44)[0]
        badge(canvas, distance, f"{car.placing.metres} m", 32, WHITE, "right")
        middle = cell.inset(8)._replace(y=cell.y + 100, height=52)
        if not car.taught:
            badge(canvas, middle, "It learned nothing", 28, DARK.bad, "centre")
        elif not race.steps_left and car.placing.metres == furthest:
            badge(canvas, middle, "★ Winner", 34, WHITE, "centre")
        elif race.steps_left and car.waiting_s > DT / 2:
            badge(canvas, middle, f"Waits {math.ceil(car.waiting_s)} s", 28, DARK.bad, "centre")
    clock = f"{math.ceil(race.steps_left * DT)} s" if race.steps_left else "End"
    badge(canvas, box.inset(8)._replace(height=36), clock, 24, WHITE, "right")


def _board(canvas: Canvas, scene: Challenge, box: Box) -> None:
    theme, places = canvas.theme, list(enumerate(scene.ranking(), 1))
    latest = scene.race.cars[0].placing if scene.race and not scene.race.steps_left else None
    places[BOARD_ROWS - 1 :] = [p for p in places[BOARD_ROWS:] if p[1] == latest] or places[
        BOARD_ROWS - 1 :
    ]
    box = box.inset(max(0, box.width - 820) / 2, 0)
    canvas.explain(box, f"How far each net got in {RACE_S} s. An intervention costs it 6 s.")
    heading, *rows = box.rows(*[1] * (1 + BOARD_ROWS), gap=0)
    shares, titles = (3, 1.3, 1.4), ("Net taught by", "interventions", f"metres in {RACE_S} s")
    for column, (title, cell) in enumerate(zip(titles, heading.columns(*shares), strict=True)):
        canvas.text(title, cell, 19, theme.muted, "right" if column else "left")
    for (place, entry), row in zip(places, rows, strict=False):
        if entry == latest:
            canvas.fill(row.inset(-6, 1), mix(theme.panel, theme.line, 0.55), radius=5)
        texts = f"{place}. {entry.name}", str(entry.interventions), str(entry.metres)
        for column, (text, cell) in enumerate(zip(texts, row.columns(*shares), strict=True)):
            canvas.text(text, cell, 23, None, "right" if column else "left", place == 1)
