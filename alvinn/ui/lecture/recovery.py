"""Recovery: the same drive teaches two nets, one with shifted views of it and one without."""

import numpy as np
import pygame

from alvinn.learning.labels import steering_for
from alvinn.learning.views import View
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.lecture.duel import Car, draw_roads, draw_traces, pens, shove
from alvinn.ui.lecture.material import material, unseen_course
from alvinn.ui.lecture.pupil import DEGREES, Pupil, PupilDriver
from alvinn.ui.lecture.scene import DOWN_UP, J_K, Scene
from alvinn.ui.lecture.view_lesson import LESSON_FRAMES, LESSON_S, view_lesson
from alvinn.ui.theme import DARK
from alvinn.ui.widgets.chart import keyed
from alvinn.ui.widgets.inputs import Button, Slider
from alvinn.ui.widgets.pictures import hidden_units
from alvinn.ui.widgets.strips import strip

NAMES = "Without views", "With views"
SHIFTS_M = {f"{shift:g} m": shift for shift in (0, 0.25, 0.5, 0.75, 1, 1.25)}
TURNS_DEG = {f"{turn:g}°": turn for turn in (0.0, 2, 4, 6, 8, 10)}


class Recovery(Scene):
    title = "Learning to recover"
    takeaway = "A good driver never shows a recovery, so redraw the view."
    seconds = 16.0  # a second after the last shove

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._material = material(seed)
        self.shift = Slider("Views shifted up to", DOWN_UP, SHIFTS_M, 1, self._start)
        self.turn = Slider("Views turned up to", J_K, TURNS_DEG, 6, self._start)
        self.inputs = [self.shift, self.turn, Button("Shove both cars", pygame.K_x, self._shove)]
        self.tour = dict.fromkeys((5, 10, 15), pygame.K_x)
        self._start()

    def _start(self) -> None:
        shift_m, turn_deg, camera = self.shift.value, self.turn.value, self._material.recipe.camera
        self.views = [View(camera, side * shift_m, side * turn_deg) for side in (-1, 0, 1)]
        self._lesson = view_lesson(self.seed, shift_m, turn_deg)
        self._pupils: list[Pupil] = []
        self.cars: list[Car] = []

    def _shove(self) -> None:
        shove(*(car.drive for car in self.cars))

    def work(self) -> None:
        if not self.cars:
            self._learn()
        elif self.car_steps:
            for car in self.cars:
                car.step()

    def _learn(self) -> None:
        self._pupils = next(self._lesson)
        if self._pupils and self._pupils[0].done:
            retina, course = self._material.recipe.retina, unseen_course(self.seed)
            self.cars = [
                Car(name, PupilDriver(pupil, retina), course)
                for name, pupil in zip(NAMES, self._pupils, strict=True)
            ]

    def draw(self, canvas: Canvas, box: Box) -> None:
        bottom, roads = box.cut_bottom(226)
        traces, views = bottom.columns(1, 1)
        if self.cars:
            draw_roads(canvas, roads, self.cars, self.lag)
        else:
            self._draw_lesson(canvas, roads)
        draw_traces(canvas, canvas.panel(traces), self.cars, ("without", "with"))
        self._draw_views(
            canvas, canvas.panel(views, "One frame, its widest views, and their labels", 18)
        )

    def _draw_lesson(self, canvas: Canvas, box: Box) -> None:
        for side, (cell, pen) in enumerate(zip(box.columns(1, 1), pens(canvas.theme), strict=True)):
            name, weights, caption = canvas.panel(cell).rows(1, 5, 1)
            keyed(canvas, name, NAMES[side], pen, 24)
            words = f"Watching {LESSON_S} s of the scripted teacher"
            if self._pupils:
                pupil = self._pupils[side]
                hidden_units(canvas, weights, pupil.Thetas[0], self._material.recipe.retina.shape)
                words = f"Learning from {len(pupil.Y):,} examples"
            canvas.text(words, caption, 21, align="centre")

    def _draw_views(self, canvas: Canvas, box: Box) -> None:
        """The teacher's drive plays at a third of its speed, with the views drawn from it."""
        moments, recipe = self._material.moments, self._material.recipe
        frame, aim = moments[self.ticks // 12 % LESSON_FRAMES]
        names = "moved left", "real", "moved right"
        for name, view, cell in zip(names, self.views, box.columns(1, 1, 1, gap=8), strict=True):
            title, picture, band, label = cell.rows(22, 106, 20, 24, gap=2)
            canvas.text(name, title, 18, align="centre", bold=name == "real")
            picture = picture.fit(4 / 3)
            canvas.picture(view.redraw(frame), picture, smooth=True)
            steering = float(steering_for(view.aim(aim)))
            targets = recipe.code.encode(np.array([steering]))[0]
            band = band._replace(x=picture.x, width=picture.width)
            strip(canvas, band, targets, recipe.code, steering, DARK.driver)
            angle = round(DEGREES * steering)
            words = f"{abs(angle)}° {'right' if angle > 0 else 'left'}" if angle else "straight"
            canvas.text(f"y: {words}", label, 18, canvas.theme.driver, "centre", bold=True)
