"""The end of the lecture's video: a net for each kind of road, and the most confident steers."""

from collections import deque

from alvinn.driving.bundled import bundled_for
from alvinn.driving.session import Session
from alvinn.lessons.dials import Button
from alvinn.lessons.scene import AtTheWheel
from alvinn_sim.car import STEPS_PER_SECOND
from alvinn_sim.world import Course

APPROACH_M, TRACE_S = 70, 12


class Junction(AtTheWheel):
    title = "The junction"
    takeaway = "One net for each road, and the most confident one steers."
    seconds = 9.0

    def __init__(self, seed: int) -> None:
        # Leg 0 of a seed may be a road that the bundled nets learned from.
        course = Course("junction", seed=seed, leg=2)
        super().__init__(seed)
        self.session = Session(course, "keys", bundled_for("junction"))
        self.confidences: deque[list[float]] = deque(maxlen=TRACE_S * STEPS_PER_SECOND)
        self.inputs = [Button("Skip to a junction", "J", self._skip)]
        self._skip()

    def _skip(self) -> None:
        world = self.session.world
        world.along_m = world.road.section_at(world.along_m + APPROACH_M + 1).end_m - APPROACH_M
        world.put_back()
        self.session.drive.frame = world.frame()
        self.confidences.clear()

    def tick(self) -> None:
        steps = self.session.world.steps
        super().tick()
        if self.session.world.steps > steps and self.session.arbiter.confidences:
            self.confidences.append(self.session.arbiter.confidences)
