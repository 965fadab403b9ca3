"""The end of the lecture's video: a net for each kind of road, and the most confident steers."""

from collections import deque
from functools import partial

from alvinn.driving.bundled import bundled_for
from alvinn.driving.session import Session
from alvinn.lessons.dials import Button
from alvinn.lessons.scene import AtTheWheel, Cue
from alvinn_sim.car import STEPS_PER_SECOND
from alvinn_sim.world import Course

APPROACH_M, TRACE_S = 70, 12


class Junction(AtTheWheel):
    title = "The junction"
    cockpit_keys = {"C": "Cover camera", "W": "Weather", "Space": "Swap driver"}  # noqa: RUF012

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.confidences: deque[list[float]] = deque(maxlen=TRACE_S * STEPS_PER_SECOND)
        self.inputs = [Button("Skip to a junction", "J", self._skip)]
        self.script(
            Cue(
                "A net for each road. How can one know it is on the wrong one?",
                action=self._start,
                seconds=1,
            ),
            Cue(
                "Each asks: would I steer back if nudged? Do I know this road?",
                {},
                "driving",
                self._cover,
                9,
            ),
            Cue(
                "Cover the camera: no net knows this road.",
                action=partial(self._cover, 1),
                seconds=3,
            ),
            Cue(
                "One net for each road, and the most confident one steers.",
                action=self._cover,
                seconds=4,
            ),
        )
        self._start()

    def _start(self) -> None:
        # Leg 0 of a seed may be a road that the bundled nets learned from.
        course = Course("junction", seed=self.seed, leg=2)
        self.begin(Session(course, "keys", bundled_for("junction")))
        self._steps = 0
        self._skip()

    def _cover(self, share: float = 0) -> None:
        self.session.world.covered = share

    def _skip(self) -> None:
        world = self.session.world
        world.along_m = world.road.section_at(world.along_m + APPROACH_M + 1).end_m - APPROACH_M
        world.put_back()
        self.session.drive.frame = world.frame()
        self.confidences.clear()

    def tick(self) -> None:
        super().tick()
        if self.session.world.steps > self._steps and self.session.arbiter.confidences:
            self._steps = self.session.world.steps
            self.confidences.append(self.session.arbiter.confidences)
