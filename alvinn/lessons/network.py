"""The network: from a live frame to steering, with one output or K, one-hot or a hill."""

from alvinn.driving.drive import Drive, Rules
from alvinn.driving.drivers import NetDriver, ScriptedDriver
from alvinn.lessons.dials import Button, Dial, counts
from alvinn.lessons.duel import shove
from alvinn.lessons.material import CODE, LAYERS, material, unseen_course
from alvinn.lessons.pupil import Pupil, random_start
from alvinn.lessons.scene import Scene
from alvinn.pilot.output_code import OutputCode

CODES = ((1, True), (7, False), (7, True), (30, False), (30, True))  # K, and whether a hill
STEPS, STEPS_PER_TICK, LAMBDA = 1200, 4, 0.1


class Network(Scene):
    title = "The network"
    takeaway = "A hill over K outputs steers more finely than one-hot."
    seconds = 17.0

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.material = material(seed)
        self.pupils = {code: self._pupil(*code) for code in CODES}
        self.errors_deg = {
            code: pupil.error_deg(self.material.held_out) for code, pupil in self.pupils.items()
        }
        self.drive = Drive(unseen_course(seed))
        self._teacher = ScriptedDriver("teacher", self.drive.world)
        self.outputs = Dial("Outputs K", "K", counts(1, 7, 30), 30)
        self.hill = Dial("Targets", "G", {"one-hot": False, "Gaussian hill": True}, True)
        push = Button("Shove the car", "X", lambda: shove(self.drive))
        self.inputs = [self.outputs, self.hill, push]
        k, g = "K", "G"
        self.tour = {7: k, 9: k, 11: g, 13: k, 15: g, 16.5: "X"}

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
        if self.ticks <= STEPS // STEPS_PER_TICK + len(CODES):
            for pupil in self.pupils.values():
                pupil.learn(STEPS_PER_TICK)
            code = CODES[self.ticks % len(CODES)]
            self.errors_deg[code] = self.pupils[code].error_deg(self.material.held_out)
        if self.car_steps:
            driver = NetDriver([self.pupil.model]) if self.pupil.done else self._teacher
            self.drive.step(driver, Rules.SCORED)
