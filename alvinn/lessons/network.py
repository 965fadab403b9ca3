"""The network: from a live frame to steering, with one output or K, one-hot or a hill."""

from functools import partial

from alvinn.driving.drive import Drive, Rules
from alvinn.driving.drivers import NetDriver, ScriptedDriver
from alvinn.lessons.dials import Button, Dial, counts
from alvinn.lessons.duel import shove
from alvinn.lessons.material import CODE, LAYERS, material, unseen_course
from alvinn.lessons.pupil import Pupil, random_start
from alvinn.lessons.scene import Cue, Scene
from alvinn.pilot.output_code import OutputCode

CODES = ((1, True), (7, False), (7, True), (30, False), (30, True))  # K, and whether a hill
STEPS, STEPS_PER_TICK, LAMBDA = 1200, 4, 0.1


class Network(Scene):
    title = "The network"

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.material = material(seed)
        self.pupils = {code: self._pupil(*code) for code in CODES}
        self.errors_deg = {
            code: pupil.error_deg(self.material.held_out) for code, pupil in self.pupils.items()
        }
        self.drive = Drive(unseen_course(seed))
        self._teacher = ScriptedDriver("teacher", self.drive.world)
        away = partial(self.look_at, None)
        self.outputs = Dial(
            "Outputs K",
            "K",
            counts(1, 7, 30),
            30,
            away,
            about="How many output units share the steering between them.",
        )
        self.hill = Dial(
            "Targets",
            "G",
            {"one-hot": False, "Gaussian hill": True},
            True,
            away,
            about="One-hot turns on one unit. A hill also turns on its neighbours, in part.",
        )
        push = Button("Shove the car", "X", lambda: shove(self.drive))
        self.inputs = [self.outputs, self.hill, push]
        K, hill = self.outputs, self.hill
        self.script(
            Cue("A picture goes in and steering comes out, through L = 3 layers.", seconds=5),
            Cue("Each layer that feeds another has a bias unit, which is always +1."),
            Cue("The simplest output is one unit, whose size is the steering.", {K: 1}),
            Cue(
                "With 7 classes, one-hot, how will it steer between two of them?",
                {K: 7, hill: False},
            ),
            Cue("Coarsely: it was only ever told the nearest class.", reveals="errors"),
            Cue("A hill of targets lets neighbours share the answer.", {hill: True}),
            Cue(
                "ALVINN has 30. Shove the car, and watch the hill move.",
                {K: 30},
                action=push.action,
            ),
            Cue("A hill over K outputs steers more finely than one-hot."),
        )

    def _pupil(self, units: int, hill: bool) -> Pupil:
        code = OutputCode(units, hill=max(0.7, CODE.hill * (units / CODE.units) ** 2) * hill)
        layers = *LAYERS[:-1], units
        start = random_start(layers, self.seed)
        return Pupil(start, self.material.training, STEPS, LAMBDA, layers, code)

    @property
    def chosen(self) -> tuple[int, bool]:
        """One output has no choice of targets: its target is the steering itself."""
        return self.outputs.value, self.hill.value or self.outputs.value == 1

    @property
    def pupil(self) -> Pupil:
        return self.pupils[self.chosen]

    def tick(self) -> None:
        super().tick()
        for pupil in self.pupils.values():
            pupil.learn(STEPS_PER_TICK)
        if self.ticks % 3 == 0:
            code = CODES[self.ticks // 3 % len(CODES)]
            self.errors_deg[code] = self.pupils[code].error_deg(self.material.held_out)
        if self.car_steps:
            driver = NetDriver([self.pupil.model()]) if self.pupil.done else self._teacher
            self.drive.step(driver, Rules.SCORED)
