"""Draws the `challenge` scene."""

import math

from alvinn.lessons.challenge import BOARD_ROWS, NOVICE, NOVICE_SPEED, Challenge
from alvinn.lessons.contest import LESSON_S, Runoff
from alvinn.lessons.scene import TICKS_PER_SECOND
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.cockpit import Cockpit
from alvinn.ui.lecture.duel import draw_roads, draw_traces
from alvinn.ui.theme import WHITE, mix
from alvinn.ui.widgets.road import badge


def draw(canvas: Canvas, scene: Challenge, box: Box, cockpit: Cockpit) -> None:
    if scene.race:
        _race(canvas, scene, box, scene.race)
        return
    top, box = box.cut_top(40, gap=6)
    cockpit.draw_in(canvas, box, 16)
    who = f"{NOVICE}, {NOVICE_SPEED}× speed" if scene.name == NOVICE else scene.name
    canvas.text(who, top, 26, canvas.theme.driver, bold=True)
    left_s = max(0, math.ceil(LESSON_S - scene.session.world.time_s))
    canvas.text(f"{left_s} s to go", top, 26, align="right", bold=True)
    if scene.countdown:
        words = f"Steer with ← and →   {math.ceil(scene.countdown / TICKS_PER_SECOND)}"
        canvas.text(words, top, 26, align="centre", bold=True)


def _race(canvas: Canvas, scene: Challenge, box: Box, race: Runoff) -> None:
    below, roads = box.cut_bottom(226)
    moving = race.seconds_left and not scene.hurry
    draw_roads(canvas, roads, race.cars, scene.lag if moving else 0)
    clock = f"{race.seconds_left} s to go" if race.seconds_left else "Finished"
    badge(canvas, roads.inset(8)._replace(height=36), clock, 22, WHITE, "right")
    if not race.seconds_left:
        winner = min((0, 1), key=lambda side: race.entries[side].rank)
        line = roads.columns(1, 1)[winner].inset(8)._replace(y=roads.y + 60, height=56)
        badge(canvas, line, "★ Winner", 36, WHITE, "centre")
    board, traces = below.cut_right(max(560, below.width / 2))
    draw_traces(canvas, canvas.panel(traces), race.cars, ("pupil", "teacher"))
    _board(canvas, scene, canvas.panel(board))


def _board(canvas: Canvas, scene: Challenge, box: Box) -> None:
    theme, places = canvas.theme, list(enumerate(scene.ranking(), 1))
    latest = next(place for place in places if place[1].name == scene.name)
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
        if entry.name == scene.name:
            canvas.fill(row.inset(-4, 1), mix(theme.panel, theme.line, 0.55), radius=5)
        texts = (
            f"{place}. {entry.name}",
            str(entry.score.interventions),
            f"{100 * entry.score.offset_rms_m:.1f}",
            f"{100 * entry.own.offset_rms_m:.1f}" if entry.own else "",
        )
        for column, (text, cell) in enumerate(zip(texts, row.columns(*shares), strict=True)):
            canvas.text(text, cell, 21, None, "right" if column else "left", place == 1)
