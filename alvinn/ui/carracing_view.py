"""The window for CarRacing: the race, what the net sees, and what it answers."""

from statistics import fmean

import numpy as np
import pygame

from alvinn.driving import loop
from alvinn.interop.carracing.pilot import CarRacingDriver
from alvinn.interop.carracing.world import STEPS_PER_S, CarRacing
from alvinn.pilot.model import Prediction
from alvinn.ui.app import Screen
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.theme import DARK
from alvinn.ui.widgets.keys import Keys, key_bar
from alvinn.ui.widgets.pictures import captioned, hidden_units
from alvinn.ui.widgets.road import badge
from alvinn.ui.widgets.strips import strip

SCENE_ASPECT = 5 / 4  # the scene's true shape, which Gymnasium squeezes into 600x400
MOST_SECONDS = 0.04  # for one picture: a slow machine shows slow motion rather than a stutter


class CarRacingView(Screen):
    title = "ALVINN in CarRacing"
    default_seconds = 20.0  # the longest that an episode can last

    def __init__(self, pilot: CarRacingDriver, seed: int) -> None:
        self.pilot, self._owed_s = pilot, 0.0
        self.scores: list[float] = []  # of the episodes that ran to their end
        self._start(seed)

    def _start(self, seed: int) -> None:
        self.world = CarRacing(seed)
        self.pilot.reset()

    def keys(self) -> Keys:
        return [("N", "next track"), ("P", "pause")]

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_n:
            self._start(self.world.seed + 1)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_p:
            self.paused = not self.paused

    def update(self, seconds: float) -> None:
        self._owed_s += 0 if self.paused else min(seconds, MOST_SECONDS)
        while self._owed_s >= 1 / STEPS_PER_S:
            self._owed_s -= 1 / STEPS_PER_S
            loop.step(self.world, self.pilot)
            if self.world.over:
                self.scores.append(round(self.world.score, 6))
                self._start(self.world.seed + 1)

    def draw(self, canvas: Canvas) -> None:
        model, frame = self.pilot.model, self.world.senses().frame
        bar, room = canvas.area.inset(10).cut_bottom(26)
        key_bar(canvas, bar, self.keys())
        main, side = room.cut_left(min(0.64 * room.width, SCENE_ASPECT * (room.height - 130)))
        scene, outputs = main.cut_top(main.width / SCENE_ASPECT)
        sees, hidden, status = side.rows(2.2, 3.5, 1)
        prediction = self.pilot.predict(frame)
        retina, hidden_activity, *_ = prediction.activations

        canvas.picture(self.world.picture(), scene, smooth=True)
        words = "Paused" if self.paused else "The net is driving"
        badge(canvas, scene.inset(10)._replace(height=38), words, 22, DARK.net)
        self._outputs(canvas, canvas.panel(outputs), prediction)

        left, right = canvas.panel(sees, "What the net sees").columns(1, 1)
        grey = (255 * retina).astype(np.uint8).reshape(model.retina.shape)
        captioned(canvas, left, frame, "96×96 observation", 15)
        captioned(canvas, right, grey.repeat(3, axis=2), "{}×{} retina".format(*grey.shape), 15)
        room = canvas.panel(hidden, "Hidden units: weights and activity")
        hidden_units(canvas, room, model.Thetas[0], model.retina.shape, hidden_activity)
        self._status(canvas, canvas.panel(status))

    def _outputs(self, canvas: Canvas, box: Box, prediction: Prediction) -> None:
        codes = self.pilot.model.codes
        rows = [
            ("steering", "left", "right"),
            ("speed", f"{codes['speed'].low:g}", f"{codes['speed'].high:g} m/s"),
        ]
        for row, (name, low, high) in zip(box.rows(1, 1, gap=6), rows, strict=True):
            name_box, rest = row.inset(0, max(0, row.height - 64) / 2).cut_left(125)
            ends, band = rest.cut_bottom(18, gap=2)
            canvas.text(name, name_box._replace(height=band.height), 18, canvas.theme.net)
            strip(
                canvas,
                band,
                prediction.groups[name],
                codes[name],
                prediction.values[name],
                DARK.net,
            )
            canvas.text(low, ends, 15, canvas.theme.muted)
            canvas.text(high, ends, 15, canvas.theme.muted, "right")

    def _status(self, canvas: Canvas, box: Box) -> None:
        world, scores = self.world, self.scores
        top, middle, bottom = box.rows(1, 1, 1, gap=2)
        canvas.text(f"Track {world.seed}: {round(world.score)} points", top, 19, bold=True)
        canvas.text(f"Speed bar: {world.senses().speed_mps:.0f} m/s", middle, 17)
        past = f"Last {scores[-1]:.1f}, mean {fmean(scores):.1f}. " if scores else ""
        canvas.text(f"{past}Solved is 900", bottom, 16, canvas.theme.muted)
