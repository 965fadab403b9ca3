"""The window for CarRacing: the race, what the net sees, and what it answers."""

from statistics import fmean
from typing import Protocol

import numpy as np
import pygame

from alvinn.arrays import Frame
from alvinn.net import Array
from alvinn.pilot.output_code import OutputCode
from alvinn.ui.app import Screen
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.theme import DARK
from alvinn.ui.widgets.keys import Keys, key_bar
from alvinn.ui.widgets.pictures import Shape, captioned, hidden_units
from alvinn.ui.widgets.road import badge
from alvinn.ui.widgets.strips import strip

SCENE_ASPECT = 5 / 4  # the scene's true shape, which Gymnasium squeezes into 600x400
MOST_SECONDS = 0.04  # for one picture: a slow machine shows slow motion rather than a stutter


class Racing(Protocol):
    """What the view needs. alvinn.interop.carracing.exhibition provides it."""

    seed: int
    scores: list[float]
    Thetas: list[Array]
    codes: tuple[OutputCode, OutputCode]  # for steering, and for speed
    retina_shape: Shape

    @property
    def observation(self) -> Frame: ...
    @property
    def score(self) -> float: ...
    @property
    def speed_m_s(self) -> float: ...
    def start(self, seed: int) -> None: ...
    def advance(self, seconds: float) -> None: ...
    def picture(self) -> Frame: ...
    def activity(self) -> tuple[Array, Array, Array, Array]: ...


class CarRacingView(Screen):
    title = "ALVINN in CarRacing"
    default_seconds = 20.0  # the longest that an episode can last

    def __init__(self, racing: Racing) -> None:
        self.racing = racing

    def keys(self) -> Keys:
        return [("N", "next track"), ("P", "pause")]

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_n:
            self.racing.start(self.racing.seed + 1)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_p:
            self.paused = not self.paused

    def update(self, seconds: float) -> None:
        if not self.paused:
            self.racing.advance(min(seconds, MOST_SECONDS))

    def draw(self, canvas: Canvas) -> None:
        racing = self.racing
        bar, room = canvas.area.inset(10).cut_bottom(26)
        key_bar(canvas, bar, self.keys())
        main, side = room.cut_left(min(0.64 * room.width, SCENE_ASPECT * (room.height - 130)))
        scene, outputs = main.cut_top(main.width / SCENE_ASPECT)
        sees, hidden, status = side.rows(2.2, 3.5, 1)
        retina, hidden_activity, steering, speed = racing.activity()

        canvas.picture(racing.picture(), scene, smooth=True)
        words = "Paused" if self.paused else "The net is driving"
        badge(canvas, scene.inset(10)._replace(height=38), words, 22, DARK.net)
        self._outputs(canvas, canvas.panel(outputs), steering, speed)

        left, right = canvas.panel(sees, "What the net sees").columns(1, 1)
        grey = (255 * retina).astype(np.uint8).reshape(racing.retina_shape)
        captioned(canvas, left, racing.observation, "96×96 observation", 15)
        captioned(canvas, right, grey.repeat(3, axis=2), "{}×{} retina".format(*grey.shape), 15)
        room = canvas.panel(hidden, "Hidden units: weights and activity")
        hidden_units(canvas, room, racing.Thetas[0], racing.retina_shape, hidden_activity)
        self._status(canvas, canvas.panel(status))

    def _outputs(self, canvas: Canvas, box: Box, steering: Array, speed: Array) -> None:
        steering_code, speed_code = self.racing.codes
        rows = [
            ("steering", steering, steering_code, "left", "right"),
            ("target speed", speed, speed_code, f"{speed_code.low:g}", f"{speed_code.high:g} m/s"),
        ]
        for row, (name, outputs, code, low, high) in zip(box.rows(1, 1, gap=6), rows, strict=True):
            name_box, rest = row.inset(0, max(0, row.height - 64) / 2).cut_left(125)
            ends, band = rest.cut_bottom(18, gap=2)
            canvas.text(name, name_box._replace(height=band.height), 18, canvas.theme.net)
            strip(canvas, band, outputs, code, code.decode(outputs), DARK.net)
            canvas.text(low, ends, 15, canvas.theme.muted)
            canvas.text(high, ends, 15, canvas.theme.muted, "right")

    def _status(self, canvas: Canvas, box: Box) -> None:
        racing, scores = self.racing, self.racing.scores
        top, middle, bottom = box.rows(1, 1, 1, gap=2)
        canvas.text(f"Track {racing.seed}: {round(racing.score)} points", top, 19, bold=True)
        canvas.text(f"Speed bar: {racing.speed_m_s:.0f} m/s", middle, 17)
        past = f"Last {scores[-1]:.1f}, mean {fmean(scores):.1f}. " if scores else ""
        canvas.text(f"{past}Solved is 900", bottom, 16, canvas.theme.muted)
